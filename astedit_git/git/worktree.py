"""Reads worktree files without ever following a symlink or leaving the worktree."""

import hashlib
import os
import re
import stat

from ..rewrite.source import MAX_BYTES

_GIT_FOLDER = re.compile(r"(\.git|git~1)[. ]*(:.*)?", re.IGNORECASE | re.DOTALL)
_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Unreadable(Exception):
    def __init__(self, reason: str) -> None:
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
            raise Unreadable("symlink")
        return self._root + path

    def _is_linked(self, folder: str) -> bool:
        if folder not in self._linked:
            self._linked[folder] = self._is_linked(folder.rpartition("/")[0]) or _is_link(self._root + folder)
        return self._linked[folder]

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""
        location = self.locate(path)
        try:
            status = os.lstat(location)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("symlink" if stat.S_ISLNK(status.st_mode) else "not-a-file")
            if status.st_size > MAX_BYTES:
                raise Unreadable("too-large")
            with open(os.open(location, _READ), "rb", buffering=0) as file:
                return file.readall()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            raise Unreadable("unreadable") from None

    def digest(self, path: str) -> str | None:
        """The file's SHA-256, None if it is absent, or the reason why it cannot be read."""
        try:
            return sha256(self.read(path))
        except Unreadable as error:
            return error.reason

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
