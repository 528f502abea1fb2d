"""What each system needs for a write to last and a rename to be safe, and a lock that dies with its process."""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Callable, Collection, Iterable
from functools import cache

_THREADS = 16
_RENAME_PATIENCE = 2.0
#: The flag that makes both `renameat2` on Linux and `renamex_np` on macOS swap two names.
_SWAP = 2
_AT_FDCWD = -100
_CANNOT_SWAP = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP)


def sync(path: str, to_the_medium: bool = True) -> None:
    """Flush a file or a folder to the disk."""
    is_folder = os.path.isdir(path)
    # Windows cannot open a folder, and flushes only a file that is open for writing.
    if is_folder and sys.platform == "win32":
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        if is_folder:
            with contextlib.suppress(OSError):  # Some file systems cannot sync a folder.
                os.fsync(descriptor)
        else:
            os.fsync(descriptor)
        if to_the_medium:
            _flush_the_drive(descriptor)
    finally:
        os.close(descriptor)


def _flush_the_drive(descriptor: int) -> None:
    """Empty the drive's own cache, where fsync leaves the data on macOS."""
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):  # Network drives have no way to do it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_all(paths: Collection[str]) -> None:
    """Flush many files or folders, faster than one after another."""
    if not paths:
        return
    *others, last = paths
    if len(others) < 2 * _THREADS:
        _sync_each(others)
    else:
        from concurrent.futures import ThreadPoolExecutor

        # A file system flushes the syncs that wait at the same time as one.
        shares = [others[first::_THREADS] for first in range(_THREADS)]
        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(_sync_each, shares))
    # Flushing the drive's cache once covers them all.
    sync(last)


def _sync_each(paths: Iterable[str]) -> None:
    for path in paths:
        sync(path, to_the_medium=False)


def replace(source: str, target: str) -> None:
    """Rename over a file. Windows refuses while a virus scanner or an editor has either open, so it is tried again."""
    deadline = time.monotonic() + _RENAME_PATIENCE
    while True:
        try:
            return os.replace(source, target)
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def swap(one: str, other: str) -> bool:
    """Give two files each other's names in one step. False if the system or the file system cannot."""
    call = _swap_call()
    if call is None:
        return False
    # Python announces its own renames to audit hooks, but cannot see this one.
    sys.audit("astedit_git.swap", one, other)
    if call(os.fsencode(one), os.fsencode(other)) == 0:
        return True
    import ctypes

    number = ctypes.get_errno()
    if number in _CANNOT_SWAP:
        return False
    raise OSError(number, os.strerror(number), other)


@cache
def _swap_call() -> Callable[[bytes, bytes], int] | None:
    """The C library's function that swaps two names, if it has one."""
    if sys.platform == "win32":
        return None
    import ctypes

    library = ctypes.CDLL(None, use_errno=True)
    if hasattr(library, "renamex_np"):
        return lambda one, other: library.renamex_np(one, other, _SWAP)
    if hasattr(library, "renameat2"):
        return lambda one, other: library.renameat2(_AT_FDCWD, one, _AT_FDCWD, other, _SWAP)
    return None


def remove(path: str) -> None:
    """Remove a file, if it is there."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        os.remove(path)


def try_lock(descriptor: int) -> bool:
    """Lock a file until it is closed. False if another process has it locked."""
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
