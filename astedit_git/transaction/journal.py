"""The journal of a write in progress, and the one procedure that settles it.

Success, failure and recovery after a crash all end in `settle`, which looks only at the disk and can
be interrupted and run again. Replacing the index is the commit point: before it the write is rolled
back, and after it the write is kept. So settling never has to write the index.

    the journal's name     the next index    the write
    journal.json           either            is rolled back
    journal-commit.json    is still there    is rolled back
    journal-commit.json    is gone           is kept
"""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..git import index
from ..git.index import Entry
from ..git.lock import IndexLock
from ..git.repository import Repository
from ..git.worktree import Unreadable, Worktree
from ..plans import disk
from ..plans.store import Store
from .files import Slot
from .intent import Intent, Swap, decode, encode
from .rollback import roll_back

_WRITING = "journal.json"
#: The journal is renamed to this once all that is left is to replace the index.
_COMMITTING = "journal-commit.json"


class Settlement(NamedTuple):
    """How a write ended."""

    plan: str
    #: False if it was rolled back.
    completed: bool
    #: Files that had been replaced and were edited since, which a rollback leaves alone.
    kept: tuple[str, ...] = ()


class Journal:
    """One write's intent on the disk, with the lock and the temporary files that belong to it."""

    def __init__(self, repository: Repository, store: Store, intent: Intent) -> None:
        self._repository = repository
        self._store = store
        self.intent = intent
        self.lock = IndexLock(intent.index_path, intent.token)
        #: A folder, so that a git that outlives us has nowhere to leave a file once it is removed.
        self.scratch = f"{intent.index_path}.astedit-{intent.token}"
        self.next_index = os.path.join(self.scratch, "index")

    @classmethod
    def find(cls, repository: Repository, store: Store) -> "Journal | None":
        """The journal that an interrupted write has left, if there is one."""
        for name in (_WRITING, _COMMITTING):
            data = store.folder.read(name)
            if data is not None:
                hint = f"check 'git status', then remove {store.folder.path(name)}"
                return cls(repository, store, decode(data, repository.git_dir, hint))
        return None

    def write(self) -> None:
        self._store.folder.write(_WRITING, data=encode(self.intent, self._repository.git_dir))

    def announce(self, swaps: Iterable[Swap]) -> None:
        """Write down the files that are about to be replaced."""
        self.intent = self.intent._replace(swaps=tuple(swaps))
        self.write()

    def commit(self) -> None:
        """Pass the commit point. For a write that stages nothing, that is the renaming of the journal."""
        self._rename(_WRITING, _COMMITTING)
        if os.path.exists(self.next_index):
            disk.replace(self.next_index, self.intent.index_path)
            disk.sync(os.path.dirname(self.intent.index_path))

    def settle(self, after_crash: bool) -> Settlement:
        """Keep the write or roll it back. If that fails the journal stays, but the index is never left locked."""
        kept: tuple[str, ...] = ()
        try:
            completed = self._decide()
            if not completed:
                kept = self._roll_back(after_crash)
            self._remove_companions()
        finally:
            self.lock.release()
        self._remove_scratch()
        if completed:
            self._store.set_state(self.intent.plan, self.intent.state)
            self._remove(_COMMITTING)
        else:
            self._remove(_WRITING)
        return Settlement(self.intent.plan, completed, kept)

    def _decide(self) -> bool:
        """Whether the write is complete. From here on, the journal's name alone says so."""
        if not os.path.exists(self._store.folder.path(_COMMITTING)):
            return False
        if not os.path.exists(self.next_index):
            return True
        # The next index is about to be removed, which would look as if it had replaced the real one.
        self._rename(_COMMITTING, _WRITING)
        return False

    def _roll_back(self, after_crash: bool) -> tuple[str, ...]:
        entries: dict[str, Entry] = {}
        if after_crash and self._was_unlocked() and self.intent.swaps:
            # Whoever removed the lock by hand may have staged a replaced file since; it is then theirs.
            entries = index.entries(self._repository)
        root = self._repository.root
        return roll_back(root, self.intent, self._store.objects, entries=entries, after_crash=after_crash)

    def _was_unlocked(self) -> bool:
        """Whether the index that git reads here is the one that was locked, and has lost that lock."""
        return not self.lock.is_held() and self.intent.index_path == self._repository.index_path

    def _remove_companions(self) -> None:
        worktree = Worktree(self._repository.root)
        for number, swap in enumerate(self.intent.swaps):
            try:
                slot = Slot.at(worktree.locate(swap.path), self.intent.token, number)
            except Unreadable:
                continue
            # `new` goes last: while it is there, a rollback knows that the file was never replaced.
            for leftover in filter(os.path.lexists, (slot.old, slot.new)):
                # In a sticky folder, only its owner may remove a link to someone else's file.
                with suppress(PermissionError):
                    os.remove(leftover)

    def _remove_scratch(self) -> None:
        for _ in range(3):  # A git that outlived a crash may still be writing there.
            if os.path.exists(self.scratch):
                shutil.rmtree(self.scratch, ignore_errors=True)

    def _rename(self, old: str, new: str) -> None:
        folder = self._store.folder
        disk.replace(folder.path(old), folder.path(new))
        disk.sync(folder.root)

    def _remove(self, name: str) -> None:
        folder = self._store.folder
        disk.remove(folder.path(name))
        disk.sync(folder.root)
