"""The record of a write in progress, and the one procedure that settles it.

Success, failure and recovery after a crash all end in `settle`, which looks only at the disk and can
be interrupted and run again. Replacing the index is the commit point: before it the write is rolled
back, and after it the write is kept. So settling never has to write the index.
"""

import os
import shutil
import sys
from contextlib import suppress
from typing import NamedTuple

from ..errors import DamagedError
from ..git import index
from ..git.lock import IndexLock
from ..git.repository import Repository
from ..git.worktree import Unreadable, Worktree, is_safe
from ..plans import codec, disk
from ..plans.plan import State
from ..plans.store import Store

_WRITING = "journal.json"
#: The journal is renamed to this once all that is left is to replace the index.
_COMMITTING = "journal-commit.json"


class Swap(NamedTuple):
    """One worktree file: its SHA-256 before and after, the object that holds it as it was, and its blob."""

    path: str
    before: str
    after: str
    original: str
    blob: str | None


class Settlement(NamedTuple):
    plan: str
    completed: bool
    #: Files that had been replaced and were edited since, which a rollback leaves alone.
    kept: tuple[str, ...] = ()
    #: Commits that the write was to be followed by, and that have now been made.
    commits: tuple[str, ...] = ()


class Journal:
    def __init__(
        self, repository: Repository, store: Store, token: str, index_path: str, plan: str, state: State
    ) -> None:
        self._repository = repository
        self._store = store
        self._token = token
        self._plan = plan
        self._state = state
        self.swaps: list[Swap] = []
        self.index_path = index_path
        self.lock = IndexLock(index_path, token)
        #: A folder, so that a git that outlives us has nowhere to leave a file once it is removed.
        self.scratch = f"{index_path}.astedit-{token}"
        self.next_index = os.path.join(self.scratch, "index")

    @classmethod
    def find(cls, repository: Repository, store: Store) -> "Journal | None":
        for name in (_WRITING, _COMMITTING):
            if (data := store.folder.read(name)) is not None:
                hint = f"check 'git status', then remove {store.folder.path(name)}"
                body = codec.unseal(data, "the journal", hint)
                index_path = os.path.join(repository.git_dir, body["index"])
                journal = cls(
                    repository,
                    store,
                    body["token"],
                    index_path,
                    body["plan"],
                    codec.decode_state(body["state"]),
                )
                journal.swaps = [Swap(**swap) for swap in body["files"]]
                if not (body["token"] + body["plan"]).isalnum() or not all(is_safe(s.path) for s in journal.swaps):
                    raise DamagedError("the journal is damaged", hint)
                return journal
        return None

    def write(self) -> None:
        body = {
            "token": self._token,
            # Relative where it can be, so that a repository that was moved still recovers.
            "index": self.index_path.removeprefix(os.path.join(self._repository.git_dir, "")),
            "plan": self._plan,
            "state": codec.encode_state(self._state),
            "files": [swap._asdict() for swap in self.swaps],
        }
        self._store.folder.write(_WRITING, data=codec.seal(body))

    def companions(self, location: str, number: int) -> tuple[str, str]:
        """The files beside a worktree file that hold its new and its old contents."""
        stem = os.path.join(os.path.dirname(location), f".astedit-{self._token}-{number}")
        return f"{stem}.new", f"{stem}.old"

    def commit(self) -> None:
        self._rename(_WRITING, _COMMITTING)
        if os.path.exists(self.next_index):
            disk.replace(self.next_index, self.index_path)
            disk.sync(os.path.dirname(self.index_path))

    def settle(self, after_crash: bool) -> Settlement:
        """Keep the write or roll it back. If that fails the journal stays, but the index is never left locked."""
        folder = self._store.folder
        try:
            committing = os.path.exists(folder.path(_COMMITTING))
            completed = committing and not os.path.exists(self.next_index)
            if committing and not completed:
                self._rename(_COMMITTING, _WRITING)
            kept = () if completed else self._roll_back(after_crash)
            self._remove_companions()
        finally:
            self.lock.release()
        for _ in range(3):  # A git that outlived a crash may still be writing there.
            if os.path.exists(self.scratch):
                shutil.rmtree(self.scratch, ignore_errors=True)
        if completed:
            self._store.set_state(self._plan, self._state)
        disk.remove(folder.path(_COMMITTING if completed else _WRITING))
        disk.sync(folder.root)
        return Settlement(self._plan, completed, kept)

    def _rename(self, old: str, new: str) -> None:
        disk.replace(self._store.folder.path(old), self._store.folder.path(new))
        disk.sync(self._store.folder.root)

    def _remove_companions(self) -> None:
        worktree = Worktree(self._repository.root)
        for number, swap in enumerate(self.swaps):
            try:
                new, old = self.companions(worktree.locate(swap.path), number)
            except Unreadable:
                continue
            for leftover in filter(os.path.lexists, (old, new)):
                # In a sticky folder, only its owner may remove a link to someone else's file.
                with suppress(PermissionError):
                    os.remove(leftover)

    def _roll_back(self, after_crash: bool) -> tuple[str, ...]:
        """Put every replaced file back. Returns those that were edited or staged since, and so are left as they are."""
        # Whoever removed the lock by hand may have staged a replaced file since; it is then theirs.
        was_unlocked = after_crash and not self.lock.is_held() and self.index_path == self._repository.index_path
        entries = index.entries(self._repository) if was_unlocked and self.swaps else {}
        kept = []
        folders = set()
        for number, swap in enumerate(self.swaps):
            try:
                location = Worktree(self._repository.root).locate(swap.path)
            except Unreadable:
                continue
            new, old = self.companions(location, number)
            if os.path.lexists(new) or digest_of(old) == swap.after or not (after_crash or os.path.lexists(old)):
                continue  # It was never replaced, or has been put back.
            entry = entries.get(swap.path)
            if not self._put_back(swap, location, number, is_staged=entry is not None and entry.blob != swap.blob):
                kept.append(swap.path)
            folders.add(os.path.dirname(location))
        disk.sync_all([folder for folder in folders if os.path.isdir(folder)])
        return tuple(kept)

    def _put_back(self, swap: Swap, location: str, number: int, is_staged: bool) -> bool:
        """False if the file may still hold the rewrite."""
        new, old = self.companions(location, number)
        digest = digest_of(location)
        if digest == swap.before and digest_of(old) not in (swap.before, None):
            # A crash came just after the swap below had taken out a save.
            disk.replace(old, location)
            return False
        if digest in (swap.before, None, "symlink"):
            return True
        if digest != swap.after or is_staged:
            return False
        if not os.path.lexists(old):  # `git clean` takes it.
            draft = f"{new}-draft"
            disk.remove(draft)
            write_like(draft, self._store.objects.read(swap.original), os.stat(location))
            disk.sync(draft)
            disk.replace(draft, old)
        if not disk.swap(old, location):
            disk.replace(old, location)
        elif digest_of(old) != swap.after:
            # It was saved after the look above, and that save has just been taken out.
            disk.replace(old, location)
            return False
        return True


def digest_of(location: str) -> str | None:
    folder, name = os.path.split(location)
    return Worktree(folder).digest(name)


def write_like(path: str, data: bytes, model: os.stat_result) -> None:
    """Create a file with the mode and owner of another."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
    with open(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        if sys.platform != "win32":
            own = os.fstat(descriptor)
            # Only root may give a file away, and anyone may keep its group. In a container, neither may have an id.
            for owner in (model.st_uid, -1) if (own.st_uid, own.st_gid) != (model.st_uid, model.st_gid) else ():
                try:
                    os.fchown(descriptor, owner, model.st_gid)
                    break
                except OSError:
                    continue
            os.fchmod(descriptor, model.st_mode & 0o7777)
