"""Reads worktree files without ever following a symlink or leaving the worktree."""

import hashlib
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager

from ..skips import Skip
from ..text.source import MAX_BYTES

_GIT_FOLDER = re.compile(r"(\.git|git~1)[. ]*(:.*)?", re.IGNORECASE | re.DOTALL)
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Unreadable(Exception):
    def __init__(self, reason: Skip) -> None:
        super().__init__(reason)
        self.reason = reason


def sha256(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def is_safe(path: str) -> bool:
    """Whether git itself would accept this path in the index."""
    if "\0" in path or (os.name == "nt" and re.search(r"[\\:]", path)):
        return False
    return not any(part in ("", ".", "..") or _GIT_FOLDER.fullmatch(part) for part in path.split("/"))


class Worktree:
    """It remembers which folders are real ones, so make a new one to look afresh."""

    def __init__(self, root: str) -> None:
        self._root = os.path.join(root, "")
        self._linked = {"": False}

    def locate(self, path: str) -> str:
        if self._is_linked(path.rpartition("/")[0]):
            raise Unreadable(Skip.SYMLINK)
        return self._root + path

    def _is_linked(self, folder: str) -> bool:
        if folder not in self._linked:
            self._linked[folder] = self._is_linked(folder.rpartition("/")[0]) or _is_link(self._root + folder)
        return self._linked[folder]

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""
        with self._open(path) as file:
            if file is None:
                return None
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise Unreadable(Skip.TOO_LARGE)
            return file.readall()

    def digest(self, path: str) -> str | None:
        """The SHA-256 of a file of any size, None if it is absent, or the reason why it cannot be read."""
        try:
            with self._open(path) as file:
                return None if file is None else hashlib.file_digest(file, "sha256").hexdigest()
        except Unreadable as error:
            return error.reason

    @contextmanager
    def _open(self, path: str) -> Iterator[io.FileIO | None]:
        location = self.locate(path)
        try:
            mode = os.lstat(location).st_mode
            if not stat.S_ISREG(mode):
                raise Unreadable(Skip.SYMLINK if stat.S_ISLNK(mode) else Skip.NOT_A_FILE)
            with io.FileIO(os.open(location, _READ)) as file:
                yield file
        except (FileNotFoundError, NotADirectoryError):
            yield None
        except OSError:
            raise Unreadable(Skip.UNREADABLE) from None

    def stamp(self, path: str) -> str:
        """Changes whenever the file is written, even if its size and mtime are put back."""
        try:
            status = os.lstat(self._root + path)
        except OSError:
            return ""
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _is_link(location: str) -> bool:
    try:
        status = os.lstat(location)
    except OSError:
        return False
    is_junction = getattr(status, "st_reparse_tag", 0) == 0xA0000003
    return stat.S_ISLNK(status.st_mode) or is_junction
