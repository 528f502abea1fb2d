"""The one write path: lock, check everything, write, stage, and either keep it all or nothing.

`_Writer.run` lists the steps, and docs/safety.md gives the promises that rest on their order. No step cleans up after
itself. However the write ends, the journal settles it.
"""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ..errors import AsteditError, LockedError, Stale, WriteError
from ..git import index
from ..git.index import Entry
from ..git.repository import Repository
from ..git.worktree import Unreadable, Worktree, sha256
from ..plans import disk
from ..plans.plan import FileChange, State, Versions
from ..plans.store import Store
from .failures import Changed, after_rollback, as_problem_of, changed_in_worktree, unsettled
from .files import Slot, copy_attributes, look_at, look_in, write_like
from .intent import Intent, Swap
from .journal import Journal, Settlement
from .signals import interruptible_once

_BYTES_IN_MEMORY = 40_000_000


def stale_sides(repository: Repository, files: Sequence[FileChange]) -> list[Stale]:
    """The index entries and worktree files that are no longer what these changes were planned for."""
    entries = index.entries(repository, index.narrowing([file.path for file in files]))
    worktree = Worktree(repository.root)
    in_index = [file.path for file in files if entries.get(file.path) != file.entry]
    in_worktree = [file.path for file in files if not look_in(worktree, file.path).holds(file.sha256)]
    return [Stale(path, "index") for path in in_index] + [Stale(path, "worktree") for path in in_worktree]


def transact(
    repository: Repository,
    store: Store,
    files: Sequence[FileChange],
    read: Callable[[str], bytes],
    outcome: tuple[str, State],
    last_chance: Callable[[], None] = lambda: None,
) -> None:
    """Make the changes and store the plan's new state. Call it while the store is exclusive.

    `read` gives the bytes of an object, and `outcome` is the plan's id with that state.
    `last_chance` is called just before the commit point. If it raises, everything is rolled back.
    """
    # Reading every object first finds a damaged one before anything is written.
    ids = {oid for file in files for oid in file.objects}
    contents = _checked_contents(ids, read)
    # Undo needs these even after a power cut, when the worktree no longer has them.
    store.objects.sync(ids)

    plan, state = outcome
    intent = Intent(token=os.urandom(6).hex(), index_path=repository.index_path, plan=plan, state=state)
    journal = Journal(repository, store, intent)
    with interruptible_once() as stop_listening:
        try:
            try:
                _Writer(repository, journal, files, contents).run(last_chance)
            finally:
                # This is inside the outer `try`, so that a signal just before it is settled too.
                stop_listening()
        except BaseException as error:
            _settle_after(error, journal)
        else:
            _settle(journal)


def _checked_contents(ids: Iterable[str], read: Callable[[str], bytes]) -> Callable[[str], bytes]:
    """Reads each object, and gives the way to get it again. Only so many stay in memory for that."""
    kept = {}
    size = 0
    for oid in ids:
        data = read(oid)
        size += len(data)
        if size <= _BYTES_IN_MEMORY:
            kept[oid] = data
    return lambda oid: kept[oid] if oid in kept else read(oid)


def _settle_after(error: BaseException, journal: Journal) -> None:
    """Settle a write that was cut short, and raise. Only a signal after the commit point comes too late to matter."""
    settled = _settle(journal)
    if not settled.completed:
        raise after_rollback(error, settled.kept) from None
    if not isinstance(error, KeyboardInterrupt):
        raise WriteError("the plan was written, but may not have reached the disk", "check the disk") from error


def _settle(journal: Journal) -> Settlement:
    try:
        return journal.settle(after_crash=False)
    except (OSError, AsteditError) as error:
        raise unsettled(error) from None


class _Writer:
    """Takes one write up to its commit point."""

    def __init__(
        self, repository: Repository, journal: Journal, files: Sequence[FileChange], read: Callable[[str], bytes]
    ) -> None:
        self._repository = repository
        self._journal = journal
        self._files = sorted(files, key=lambda file: file.path)
        self._read = read
        self._can_swap = True

    def run(self, last_chance: Callable[[], None]) -> None:
        self._lock_index()
        self._require_files_as_planned()
        self._write_worktree()
        self._build_next_index()
        last_chance()
        self._require_files_as_written()
        self._require_no_displaced_save()
        self._require_lock()
        self._journal.commit()

    def _lock_index(self) -> None:
        journal = self._journal
        # The journal comes first, so that recovery can prove that the lock is ours.
        journal.write()
        # On Windows, a mode of 0o700 would give the next index an access list that shuts out everyone else.
        os.mkdir(journal.scratch)
        with suppress(OSError):
            shutil.copymode(os.path.dirname(journal.intent.index_path), journal.scratch)
        journal.lock.acquire(journal.scratch)

    def _require_files_as_planned(self) -> None:
        stale = stale_sides(self._repository, self._files)
        if stale:
            raise Changed(stale)

    def _write_worktree(self) -> None:
        """Replace the worktree files. All the new contents are on the disk before the first file is touched."""
        changes = [(file, file.worktree) for file in self._files if file.worktree is not None]
        self._journal.announce([self._swap_for(file, versions) for file, versions in changes])

        slots = []
        for number, (file, versions) in enumerate(changes):
            slots.append(self._prepare(number, file.path, self._read(versions.after)))
        folders = {slot.folder for slot in slots}
        disk.sync_all([slot.new for slot in slots])
        disk.sync_all(folders)

        for number, swap in enumerate(self._journal.intent.swaps):
            self._replace(number, swap)
        disk.sync_all(folders)

    def _swap_for(self, file: FileChange, versions: Versions) -> Swap:
        return Swap(
            path=file.path,
            before=file.sha256 or "",
            after=sha256(self._read(versions.after)) or "",
            original=versions.before,
            blob=None if file.entry is None else file.entry.blob,
        )

    def _slot(self, number: int, path: str) -> Slot:
        """Where a file is. Each step asks anew, since a folder on the way may have become a symlink."""
        try:
            location = Worktree(self._repository.root).locate(path)
        except Unreadable:
            raise changed_in_worktree(path) from None
        return Slot.at(location, self._journal.intent.token, number)

    def _prepare(self, number: int, path: str, data: bytes) -> Slot:
        """Put the new contents beside the file."""
        slot = self._slot(number, path)
        with as_problem_of(path):
            status = os.lstat(slot.location)
            # A rename would replace a read-only file too. To root, `access` calls every file writable.
            is_writable = status.st_mode & 0o222 and os.access(slot.location, os.W_OK)
            if not is_writable:
                raise PermissionError(errno.EACCES, "the file is read-only")
            write_like(slot.new, data, status)
            copy_attributes(slot.location, slot.new)
        return slot

    def _replace(self, number: int, swap: Swap) -> None:
        """Put the new file in place. The old one stays beside it, as a way back that needs no free space."""
        slot = self._slot(number, swap.path)
        # An editor ignores git's lock, so look again at the last moment.
        if not look_at(slot.location).holds(swap.before):
            raise changed_in_worktree(swap.path)
        with as_problem_of(swap.path):
            if self._can_swap:
                self._can_swap = _replace_by_swapping(slot)
            if not self._can_swap:
                _replace_by_renaming(slot)

    def _build_next_index(self) -> None:
        """Stage the changes into a copy of the index."""
        staged = [file for file in self._files if file.index is not None]
        if not staged:
            return
        journal = self._journal
        # Keep the mtime: git uses it to decide which entries it must compare by content.
        shutil.copy2(journal.intent.index_path, journal.next_index)
        aside = self._repository.with_env(GIT_INDEX_FILE=journal.next_index)
        objects = {file.path: file.index.after for file in staged if file.index is not None}

        # Adding stores the timestamps that keep `git status` fast. Whatever it makes of a file,
        # the entry that stays is the previewed one.
        added = _add(aside, [file.path for file in staged if file.clean])
        still_wanted = {}
        for file in staged:
            if file.entry is None:
                continue
            previewed = Entry(aside.blob_id(self._read(objects[file.path])), file.entry.mode)
            if added.get(file.path) != previewed:
                still_wanted[file.path] = previewed
        index.write_blobs(aside, (self._read(objects[path]) for path in still_wanted), journal.scratch)
        index.set_entries(aside, still_wanted)

        disk.sync(journal.next_index)
        disk.sync(journal.scratch)

    def _require_files_as_written(self) -> None:
        expected = {file.path: file.sha256 for file in self._files}
        for swap in self._journal.intent.swaps:
            expected[swap.path] = swap.after
        worktree = Worktree(self._repository.root)
        changed = [path for path, digest in expected.items() if not look_in(worktree, path).holds(digest)]
        if changed:
            raise changed_in_worktree(*changed)

    def _require_no_displaced_save(self) -> None:
        """Check the old files. A save that came just as a file was replaced is there, and a rollback puts it back."""
        saved = []
        for number, swap in enumerate(self._journal.intent.swaps):
            slot = self._slot(number, swap.path)
            if look_at(slot.old).holds_other_than(swap.before):
                saved.append(swap.path)
        if saved:
            raise changed_in_worktree(*saved)

    def _require_lock(self) -> None:
        if not self._journal.lock.is_held():
            raise LockedError("the index lock was removed during the write", "run the command again")


def _replace_by_swapping(slot: Slot) -> bool:
    """Swap the new file in, which keeps even a save from this instant. False, with nothing changed, if it cannot."""
    disk.replace(slot.new, slot.old)
    if disk.swap(slot.old, slot.location):
        return True
    disk.replace(slot.old, slot.new)
    return False


def _replace_by_renaming(slot: Slot) -> None:
    try:
        os.link(slot.location, slot.old)
    except OSError:  # FAT and some network drives have no links.
        shutil.copy2(slot.location, slot.old, follow_symlinks=False)
        disk.sync(slot.old)
    disk.replace(slot.new, slot.location)


def _add(repository: Repository, paths: Sequence[str]) -> dict[str, Entry]:
    """Run `git add` on these files, and return at least their entries."""
    if not paths:
        return {}
    index.add(repository, paths)
    return index.entries(repository, index.narrowing(paths))
