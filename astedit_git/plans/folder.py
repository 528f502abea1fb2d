"""The store's folder: who may read it, how its files are replaced, and its one writer at a time."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..errors import LockedError
from ..git.repository import Repository
from . import disk

_PATIENCE = 10.0
_PRIVATE = 0o700
_TEMPORARY = "tmp_"


class Folder:
    """The folder `astedit` in a worktree's git folder. Its methods take the parts of a path inside it."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.root = os.path.join(repository.git_dir, "astedit")

    def path(self, *names: str) -> str:
        return os.path.join(self.root, *names)

    @cached_property
    def _mode(self) -> int:
        """The mode of a folder: private, since plans hold unstaged work, unless a group shares the repository."""
        shared = self._repository.config.get("core.sharedrepository", "umask").lower()
        if not _lets_the_group_read(shared):
            return _PRIVATE
        return stat.S_IMODE(os.stat(self._repository.git_dir).st_mode) & 0o2770

    def restrict(self, path: str, mask: int = 0o7777) -> None:
        """Give a path the store's mode, and the repository's owner if we are root. A file's `mask` is 0o666."""
        # In a shared repository the path may be someone else's, who has done this already. In a container, the
        # repository's owner may have no id that a file could be given.
        with contextlib.suppress(OSError):
            os.chmod(path, self._mode & mask)
            if sys.platform != "win32" and os.geteuid() == 0:
                owner = os.stat(self._repository.git_dir)
                os.chown(path, owner.st_uid, owner.st_gid)

    def make(self, *names: str) -> str:
        """Create a folder and those above it, and return its path."""
        for depth in range(len(names) + 1):
            path = self.path(*names[:depth])
            if not os.path.isdir(path):
                with contextlib.suppress(FileExistsError):
                    os.mkdir(path, _PRIVATE)
                self.restrict(path)
                disk.sync(os.path.dirname(path))
        return self.path(*names)

    def names(self, *folders: str) -> list[str]:
        try:
            return sorted(os.listdir(self.path(*folders)))
        except (FileNotFoundError, NotADirectoryError):
            return []

    def read(self, *names: str, last: int | None = None) -> bytes | None:
        """A file's contents, or only so many of its `last` bytes. None if it is not there."""
        try:
            with open(self.path(*names), "rb") as file:
                if last is not None:
                    file.seek(max(0, os.fstat(file.fileno()).st_size - last))
                return file.read()
        except FileNotFoundError:
            return None

    def write(self, *names: str, data: bytes | Iterable[bytes], durable: bool = True) -> None:
        """Replace a file in one step."""
        pieces = [data] if isinstance(data, bytes) else data
        self.replace(self.path(*names), pieces, by_way_of=self.make(*names[:-1]), durable=durable)

    def replace(self, path: str, pieces: Iterable[bytes], *, by_way_of: str, durable: bool) -> None:
        """`write` for a path whose folder is there. The new file grows in the folder `by_way_of`."""
        temporary = os.path.join(by_way_of, _TEMPORARY + os.urandom(8).hex())
        try:
            with open(temporary, "xb") as file:
                file.writelines(pieces)
            self.restrict(temporary, 0o666)
            if durable:
                disk.sync(temporary)
            disk.replace(temporary, path)
        except BaseException:
            disk.remove(temporary)
            raise
        if durable:
            disk.sync(os.path.dirname(path))

    def now(self) -> float:
        """The time by the clock that dates the repository's files."""
        self.write("clock", data=b"", durable=False)
        return os.stat(self.path("clock")).st_mtime

    @contextlib.contextmanager
    def exclusive(self, patience: float = _PATIENCE) -> Iterator[None]:
        """Be the only git astedit that writes in this worktree. Any earlier one has finished, or is dead."""
        path = os.path.join(self.make(), "mutex")
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            self.restrict(path, 0o666)
            deadline = time.monotonic() + patience
            while not disk.try_lock(descriptor):
                if time.monotonic() >= deadline:
                    raise LockedError("another git astedit is writing in this worktree", "try again when it is done")
                time.sleep(0.02)
            yield
        finally:
            os.close(descriptor)

    def sweep(self) -> None:
        """Remove what a killed writer left half written. Call it while exclusive."""
        for place in ((), ("plans",), ("objects",)):
            for name in self.names(*place):
                if name.startswith(_TEMPORARY):
                    disk.remove(self.path(*place, name))


def _lets_the_group_read(shared: str) -> bool:
    """What a value of `core.sharedRepository` says. It is a word such as `group`, or a mode such as `0640`."""
    if shared in ("umask", "false", "no", "off", "0"):
        return False
    if shared.startswith("0"):
        group_digit = shared[-2]
        return group_digit in "4567"
    return True
