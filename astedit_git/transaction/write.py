"""The one write path: lock, check everything, write, stage, and either keep it all or nothing."""

import errno
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FrameType

from ..errors import AsteditError, LockedError, Stale, WriteError, describe
from ..git import index
from ..git.index import Entry
from ..git.repository import Repository
from ..git.worktree import Unreadable, Worktree, sha256
from ..plans import disk
from ..plans.plan import FileChange, State
from ..plans.store import Store
from .journal import Journal, Settlement, Swap, digest_of, write_like


class Changed(Exception):
    """Something is not as it was planned. Everything but the `kept` files has been rolled back."""

    def __init__(self, stale: Iterable[Stale], kept: Sequence[str] = ()) -> None:
        self.stale = list(stale)
        self.kept = tuple(kept)


def what_was_written(kept: Sequence[str], change: str = "the rewrite") -> str:
    """The truth about a write that was rolled back. A file that someone saved meanwhile is never overwritten."""
    if not kept:
        return "nothing was written"
    return f"it was rolled back, but {change} may remain in what was saved meanwhile: {', '.join(kept)}"


def stale_sides(repository: Repository, files: Sequence[FileChange]) -> list[Stale]:
    entries = index.entries(repository, index.narrowing([file.path for file in files]))
    worktree = Worktree(repository.root)
    stale = [Stale(file.path, "index") for file in files if entries.get(file.path) != file.entry]
    return stale + [Stale(file.path, "worktree") for file in files if worktree.digest(file.path) != file.sha256]


def transact(
    repository: Repository,
    store: Store,
    files: Sequence[FileChange],
    read: Callable[[str], bytes],
    outcome: tuple[str, State],
    last_chance: Callable[[], None] = lambda: None,
) -> None:
    """Make the changes and record the plan's new state. Call it while the store is exclusive.

    `last_chance` is called just before the commit point. If it raises, everything is rolled back.
    """
    # Reading every object first finds a damaged one before anything is written.
    ids = {oid for file in files for oid in file.objects}
    contents = {oid: read(oid) for oid in ids}
    # Undo needs these even after a power cut, when the worktree no longer has them.
    store.objects.sync(contents)
    journal = Journal(repository, store, os.urandom(6).hex(), repository.index_path, *outcome)
    with _signals() as stop_listening:
        try:
            try:
                _Writer(repository, journal, sorted(files, key=lambda file: file.path), contents).run(last_chance)
            finally:
                stop_listening()
        except BaseException as error:
            settled = _settle(journal)
            if not settled.completed:
                raise _failure(error, settled.kept) from None
            if not isinstance(error, KeyboardInterrupt):
                raise WriteError("the plan was written, but may not have reached the disk", "check the disk") from error
        else:
            _settle(journal)


def _failure(error: BaseException, kept: Sequence[str]) -> BaseException:
    """What to raise for a write that was rolled back."""
    written = what_was_written(kept)
    if isinstance(error, Changed):
        return Changed(error.stale, kept)
    if isinstance(error, OSError):
        hint = "free some space or correct the permissions, then run the command again"
        return WriteError(f"cannot write {describe(error)}; {written}", hint)
    if isinstance(error, AsteditError):
        return type(error)(f"{error.message}; {written}", error.hint, error.details)
    if kept:
        return WriteError(f"the write was interrupted; {written}", "look at 'git diff'")
    return error


def _settle(journal: Journal) -> Settlement:
    try:
        return journal.settle(after_crash=False)
    except (OSError, AsteditError) as error:
        problem = describe(error) if isinstance(error, OSError) else error.message
        raise WriteError(
            f"the write could not be settled, so files may hold the rewrite: {problem}",
            "correct that, then run 'git astedit recover'",
        ) from None


@contextmanager
def _signals() -> Iterator[Callable[[], None]]:
    """The first signal interrupts the write. None interrupts the settling."""
    listening = True

    def stop() -> None:
        nonlocal listening
        listening = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        if listening:
            stop()
            raise KeyboardInterrupt

    in_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if in_main and hasattr(signal, name)]
    previous = {n: signal.signal(n, interrupt) for n in numbers if signal.getsignal(n) not in (signal.SIG_IGN, None)}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


class _Writer:
    def __init__(
        self, repository: Repository, journal: Journal, files: list[FileChange], contents: dict[str, bytes]
    ) -> None:
        self.repository = repository
        self.journal = journal
        self.files = files
        self.contents = contents
        self._can_swap = True

    def run(self, last_chance: Callable[[], None]) -> None:
        journal = self.journal
        journal.write()
        # On Windows, a mode of 0o700 would give the next index an access list that shuts out everyone else.
        os.mkdir(journal.scratch)
        with suppress(OSError):
            shutil.copymode(os.path.dirname(journal.index_path), journal.scratch)
        journal.lock.acquire(journal.scratch)
        if stale := stale_sides(self.repository, self.files):
            raise Changed(stale)

        written = [(file, file.worktree) for file in self.files if file.worktree]
        journal.swaps = [
            Swap(
                f.path,
                f.sha256 or "",
                sha256(self.contents[v.after]) or "",
                v.before,
                f.entry and f.entry.blob,
            )
            for f, v in written
        ]
        journal.write()
        unsynced = [self._prepare(number, f.path, v.after) for number, (f, v) in enumerate(written)]
        disk.sync_all(unsynced)
        folders = {os.path.dirname(path) for path in unsynced}
        disk.sync_all(folders)
        for number, swap in enumerate(journal.swaps):
            self._replace(number, swap)
        disk.sync_all(folders)
        self._stage([file for file in self.files if file.index])

        last_chance()
        expected = {file.path: file.sha256 for file in self.files} | {s.path: s.after for s in journal.swaps}
        worktree = Worktree(self.repository.root)
        stale = [Stale(path, "worktree") for path, digest in expected.items() if worktree.digest(path) != digest]
        if stale := stale or [Stale(s.path, "worktree") for n, s in enumerate(journal.swaps) if self._was_saved(n, s)]:
            raise Changed(stale)
        if not journal.lock.is_held():
            raise LockedError("the index lock was removed during the write", "run the command again")
        journal.commit()

    def _locate(self, path: str) -> str:
        try:
            return Worktree(self.repository.root).locate(path)
        except Unreadable:
            raise Changed([Stale(path, "worktree")]) from None

    def _prepare(self, number: int, path: str, oid: str) -> str:
        """Put the new contents beside the file, and return where."""
        location = self._locate(path)
        new, _ = self.journal.companions(location, number)
        with _as_problem_of(path):
            status = os.lstat(location)
            if not (status.st_mode & 0o222 and os.access(location, os.W_OK)):
                raise PermissionError(errno.EACCES, "the file is read-only")
            write_like(new, self.contents[oid], status)
            _copy_attributes(location, new)
        return new

    def _replace(self, number: int, swap: Swap) -> None:
        """Put the new file in place. The old one stays beside it, as a way back that needs no free space."""
        location = self._locate(swap.path)
        new, old = self.journal.companions(location, number)
        # An editor ignores git's lock, so look again at the last moment.
        if digest_of(location) != swap.before:
            raise Changed([Stale(swap.path, "worktree")])
        with _as_problem_of(swap.path):
            if self._can_swap:
                # A swap keeps whatever it displaces, so even a save in this instant is not lost.
                disk.replace(new, old)
                if disk.swap(old, location):
                    return
                self._can_swap = False
                disk.replace(old, new)
            try:
                os.link(location, old)
            except OSError:  # FAT and some network drives have no links.
                shutil.copy2(location, old, follow_symlinks=False)
                disk.sync(old)
            disk.replace(new, location)

    def _was_saved(self, number: int, swap: Swap) -> bool:
        """A save that came after the last look is in the old file, which a rollback puts back."""
        _, old = self.journal.companions(self._locate(swap.path), number)
        return digest_of(old) not in (swap.before, None)

    def _stage(self, files: list[FileChange]) -> None:
        if not files:
            return
        journal = self.journal
        # Keep the mtime: git uses it to decide which entries it must compare by content.
        shutil.copy2(journal.index_path, journal.next_index)
        aside = self.repository.with_env(GIT_INDEX_FILE=journal.next_index)
        blobs = {file.path: self.contents[file.index.after] for file in files if file.index}
        wanted = {f.path: Entry(aside.blob_id(blobs[f.path]), f.entry.mode) for f in files if f.entry}
        # Adding records the timestamps that keep `git status` fast. Whatever it makes of a file,
        # the entry that stays is the previewed one.
        added = [file.path for file in files if file.clean]
        index.add(aside, added)
        have = index.entries(aside, index.narrowing(added)) if added else {}
        wanted = {path: entry for path, entry in wanted.items() if have.get(path) != entry}
        index.write_blobs(aside, [blobs[path] for path in wanted], journal.scratch)
        index.set_entries(aside, wanted)
        disk.sync(journal.next_index)
        disk.sync(journal.scratch)


@contextmanager
def _as_problem_of(path: str) -> Iterator[None]:
    """Errors name the user's file, not the companion that they came from."""
    try:
        yield
    except FileNotFoundError:
        raise Changed([Stale(path, "worktree")]) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _copy_attributes(source: str, target: str) -> None:
    """Access lists and security labels, where Python can reach them."""
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):
                os.setxattr(target, name, os.getxattr(source, name))
