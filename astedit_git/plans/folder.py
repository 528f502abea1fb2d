"""The store's folder: who may read it, how its files are replaced, and its one writer at a time."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Iterator
from functools import cached_property

from ..errors import LockedError
from ..git.repository import Repository
from . import disk

_PATIENCE = 10.0


class Folder:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.root = os.path.join(repository.git_dir, "astedit")

    def path(self, *names: str) -> str:
        return os.path.join(self.root, *names)

    @cached_property
    def _mode(self) -> int:
        """Private, since plans hold unstaged work; in a shared repository, what its group has."""
        shared = self._repository.config.get("core.sharedrepository", "umask").lower()
        if shared in ("umask", "false", "no", "off", "0"):
            return 0o700
        mode = stat.S_IMODE(os.stat(self._repository.git_dir).st_mode) & 0o2770
        group_may_read = not shared.startswith("0") or shared[-2] in "4567"
        return mode if group_may_read else 0o700

    def restrict(self, path: str, mask: int = 0o7777) -> None:
        # In a shared repository the path may be someone else's, who has done this already. In a container, the
        # repository's owner may have no id that a file could be given.
        with contextlib.suppress(OSError):
            os.chmod(path, self._mode & mask)
            if sys.platform != "win32" and os.geteuid() == 0:
                owner = os.stat(self._repository.git_dir)
                os.chown(path, owner.st_uid, owner.st_gid)

    def make(self, *names: str) -> str:
        for depth in range(len(names) + 1):
            if not os.path.isdir(path := self.path(*names[:depth])):
                with contextlib.suppress(FileExistsError):
                    os.mkdir(path, 0o700)
                self.restrict(path)
                disk.sync(os.path.dirname(path))
        return self.path(*names)

    def names(self, *folders: str) -> list[str]:
        try:
            return sorted(os.listdir(self.path(*folders)))
        except (FileNotFoundError, NotADirectoryError):
            return []

    def read(self, *names: str) -> bytes | None:
        try:
            with open(self.path(*names), "rb") as file:
                return file.read()
        except FileNotFoundError:
            return None

    def write(self, *names: str, data: bytes, durable: bool = True) -> None:
        """Replace a file in one step."""
        folder = self.make(*names[:-1])
        draft = os.path.join(folder, f"tmp_{os.urandom(8).hex()}")
        try:
            with open(draft, "xb") as file:
                file.write(data)
            self.restrict(draft, 0o666)
            if durable:
                disk.sync(draft)
            disk.replace(draft, self.path(*names))
        except BaseException:
            disk.remove(draft)
            raise
        if durable:
            disk.sync(folder)

    def now(self) -> float:
        """The time by the clock that dates the repository's files."""
        self.write("clock", data=b"", durable=False)
        return os.stat(self.path("clock")).st_mtime

    @contextlib.contextmanager
    def exclusive(self, patience: float = _PATIENCE) -> Iterator[None]:
        """While this is held, no other git astedit is writing in this worktree; any earlier one is dead."""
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
                if name.startswith("tmp_"):
                    disk.remove(self.path(*place, name))
