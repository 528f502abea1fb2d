"""Syncing, and a lock that the system releases when its process dies."""

import contextlib
import os
import sys
from collections.abc import Collection, Iterable

_THREADS = 16


def sync(path: str) -> None:
    """Flush a file or a folder to the disk."""
    is_folder = os.path.isdir(path)
    if is_folder and sys.platform == "win32":
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        # Some file systems cannot sync a folder.
        with contextlib.suppress(OSError) if is_folder else contextlib.nullcontext():
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_all(paths: Collection[str]) -> None:
    def sync_each(share: Iterable[str]) -> None:
        for path in share:
            sync(path)

    if len(paths) < 2 * _THREADS:
        sync_each(paths)
        return
    from concurrent.futures import ThreadPoolExecutor

    # A file system flushes the syncs that wait at the same time as one.
    listed = list(paths)
    with ThreadPoolExecutor(_THREADS) as pool:
        list(pool.map(sync_each, (listed[first::_THREADS] for first in range(_THREADS))))


def remove(path: str) -> None:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        os.remove(path)


def try_lock(descriptor: int) -> bool:
    """Lock a file until it is closed."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
