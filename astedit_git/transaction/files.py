"""The files that a write handles in the worktree: where they are, what they hold, and how one is made like another."""

import os
import sys
from contextlib import suppress
from typing import NamedTuple

from ..git.worktree import Unreadable, Worktree
from ..skips import Skip


class Slot(NamedTuple):
    """Where a worktree file is, and the two companions beside it through which it is replaced.

    All three are absolute paths in one folder, so each step is a rename:

                    location    new         old
        prepared    original    rewritten
        about to    original                rewritten
        replaced    rewritten               original

    Where two names cannot be swapped, the middle step is a link from `old` to the original instead.
    """

    location: str
    new: str
    old: str

    @classmethod
    def at(cls, location: str, token: str, number: int) -> "Slot":
        stem = os.path.join(os.path.dirname(location), f".astedit-{token}-{number}")
        return cls(location, new=f"{stem}.new", old=f"{stem}.old")

    @property
    def folder(self) -> str:
        return os.path.dirname(self.location)


class Found(NamedTuple):
    """What one look at a path found: a file with this SHA-256, something that cannot be read, or nothing."""

    sha256: str | None = None
    unreadable: Skip | None = None

    def holds(self, sha256: str | None) -> bool:
        """Whether it is a file with this digest. None asks for no file."""
        return self.unreadable is None and self.sha256 == sha256

    def holds_other_than(self, sha256: str) -> bool:
        """Whether something is there, and is not a file with this digest."""
        return not self.is_absent and not self.holds(sha256)

    @property
    def is_absent(self) -> bool:
        return self.holds(None)

    @property
    def is_symlink(self) -> bool:
        return self.unreadable is Skip.SYMLINK


def look_in(worktree: Worktree, path: str) -> Found:
    try:
        return Found(sha256=worktree.digest(path))
    except Unreadable as error:
        return Found(unreadable=error.reason)


def look_at(location: str) -> Found:
    folder, name = os.path.split(location)
    return look_in(Worktree(folder), name)


def write_like(path: str, data: bytes, model: os.stat_result) -> None:
    """Create a file with the mode and owner of another."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
    with open(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        _copy_owner_and_mode(descriptor, model)


def _copy_owner_and_mode(descriptor: int, model: os.stat_result) -> None:
    if sys.platform == "win32":
        return
    own = os.fstat(descriptor)
    if (own.st_uid, own.st_gid) != (model.st_uid, model.st_gid):
        try:
            os.fchown(descriptor, model.st_uid, model.st_gid)
        except OSError:
            # Only root may give a file away, and anyone may keep its group. In a container, neither may have an id.
            with suppress(OSError):
                os.fchown(descriptor, -1, model.st_gid)
    # The mode comes last, because a change of owner clears the setuid bit.
    os.fchmod(descriptor, model.st_mode & 0o7777)


def copy_attributes(source: str, target: str) -> None:
    """Copy access lists and security labels, where Python can reach them."""
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):
                os.setxattr(target, name, os.getxattr(source, name))
