"""Reads worktree files without ever following a symlink or leaving the worktree."""

import hashlib
import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..skips import Skip
from ..text.source import MAX_BYTES

#: `.git`, and the other names by which Windows opens it.
_GIT_FOLDER = re.compile(r"(\.git|git~1)[. ]*(:.*)?", re.IGNORECASE | re.DOTALL)
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
#: The reparse tag of a junction, which is how Windows usually links a folder.
_JUNCTION = 0xA0000003


class Unreadable(Exception):
    """Something is at the path, but it cannot be read as a file of the worktree."""

    def __init__(self, reason: Skip) -> None:
        super().__init__(reason)
        self.reason = reason


def sha256(data: bytes | None) -> str | None:
    """The digest of a file's contents; None for a file that is absent."""
    if data is None:
        return None
    return hashlib.sha256(data).hexdigest()


def is_safe(path: str) -> bool:
    """Whether git itself would accept this path in the index."""
    if "\0" in path:
        return False
    if os.name == "nt" and re.search(r"[\\:]", path):
        return False
    return not any(part in ("", ".", "..") or _GIT_FOLDER.fullmatch(part) for part in path.split("/"))


class Worktree:
    """The files under a root. It remembers which folders are real ones, so make a new one to look afresh."""

    def __init__(self, root: str) -> None:
        self._root = os.path.join(root, "")
        self._linked = {"": False}

    def locate(self, path: str) -> str:
        """The absolute path of a file. It is unreadable if a folder on the way is a link."""
        if self._is_linked(_folder_of(path)):
            raise Unreadable(Skip.SYMLINK)
        return self._root + path

    def _is_linked(self, folder: str) -> bool:
        if folder not in self._linked:
            self._linked[folder] = self._is_linked(_folder_of(folder)) or _is_link(self._root + folder)
        return self._linked[folder]

    def read(self, path: str) -> bytes | None:
        """A file's contents; None if there is no such file. It may raise `Unreadable`."""
        with self._open(path) as file:
            if file is None:
                return None
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise Unreadable(Skip.TOO_LARGE)
            return file.readall()

    def head(self, path: str, size: int) -> bytes:
        """The first bytes of a file; none if it is absent or cannot be read."""
        with suppress(Unreadable), self._open(path) as file:
            if file is not None:
                return file.read(size)
        return b""

    def digest(self, path: str) -> str | None:
        """The SHA-256 of a file of any size; None if there is no such file. It may raise `Unreadable`."""
        with self._open(path) as file:
            if file is None:
                return None
            return hashlib.file_digest(file, "sha256").hexdigest()

    @contextmanager
    def _open(self, path: str) -> Iterator[io.FileIO | None]:
        location = self.locate(path)
        try:
            mode = os.lstat(location).st_mode
            if stat.S_ISLNK(mode):
                raise Unreadable(Skip.SYMLINK)
            if not stat.S_ISREG(mode):
                raise Unreadable(Skip.NOT_A_FILE)
            with io.FileIO(os.open(location, _READ)) as file:
                yield file
        except (FileNotFoundError, NotADirectoryError):
            yield None
        except OSError:
            raise Unreadable(Skip.UNREADABLE) from None

    def stamp(self, path: str) -> str:
        """A text that changes whenever the file is written, even if its size and mtime are put back."""
        try:
            status = os.lstat(self._root + path)
        except OSError:
            return ""
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def _folder_of(path: str) -> str:
    folder, _, _ = path.rpartition("/")
    return folder


def _is_link(location: str) -> bool:
    try:
        status = os.lstat(location)
    except OSError:
        return False
    is_junction = getattr(status, "st_reparse_tag", 0) == _JUNCTION
    return stat.S_ISLNK(status.st_mode) or is_junction
