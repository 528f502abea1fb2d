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
from . import disk
from .journal import Journal, Swap, write_like
from .plan import FileChange, State
from .store import Store


class Changed(Exception):
    """Something is not as it was planned. Everything has been rolled back."""

    def __init__(self, stale: Iterable[Stale]) -> None:
        self.stale = list(stale)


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
) -> None:
    """Make the changes and record the plan's new state. Call it while the store is exclusive."""
    # Reading every object first finds a damaged one before anything is written.
    ids = {oid for file in files for oid in file.objects}
    contents = {oid: read(oid) for oid in ids}
    # Undo needs these even after a power cut, when the worktree no longer has them.
    store.objects.sync(contents)
    journal = Journal(repository, store, os.urandom(6).hex(), repository.index_path, *outcome)
    with _signals() as stop_listening:
        try:
            try:
                _Writer(repository, journal, sorted(files), contents).run()
            finally:
                stop_listening()
        except BaseException as error:
            completed = _settle(journal)
            if completed and isinstance(error, KeyboardInterrupt):
                return
            if isinstance(error, OSError) and not completed:
                hint = "free some space or correct the permissions, then run the command again"
                raise WriteError(f"cannot write {describe(error)}; nothing was changed", hint) from None
            raise
        _settle(journal)


def _settle(journal: Journal) -> bool:
    try:
        return journal.settle(after_crash=False).completed
    except (OSError, AsteditError) as error:
        problem = describe(error) if isinstance(error, OSError) else error.message
        raise WriteError(
            f"the write could not be settled: {problem}", "correct that, then run 'git astedit recover'"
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

    def run(self) -> None:
        journal = self.journal
        journal.write()
        os.mkdir(journal.scratch, 0o700)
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
        unsynced = [p for number, (f, v) in enumerate(written) for p in self._prepare(number, f.path, v.after)]
        disk.sync_all(unsynced)
        folders = {os.path.dirname(path) for path in unsynced}
        disk.sync_all(folders)
        for number, swap in enumerate(journal.swaps):
            self._replace(number, swap)
        disk.sync_all(folders)
        self._stage([file for file in self.files if file.index])

        expected = {file.path: file.sha256 for file in self.files} | {s.path: s.after for s in journal.swaps}
        worktree = Worktree(self.repository.root)
        stale = [Stale(path, "worktree") for path, digest in expected.items() if worktree.digest(path) != digest]
        if stale := stale or [Stale(s.path, "worktree") for n, s in enumerate(journal.swaps) if self._was_saved(n, s)]:
            raise Changed(stale)
        if not journal.lock.is_held():
            raise LockedError(
                "the index lock was removed during the write; nothing was changed", "run the command again"
            )
        journal.commit()

    def _locate(self, path: str) -> str:
        try:
            return Worktree(self.repository.root).locate(path)
        except Unreadable:
            raise Changed([Stale(path, "worktree")]) from None

    def _prepare(self, number: int, path: str, oid: str) -> list[str]:
        """Put the new contents, and a way back that needs no free space, beside the file."""
        location = self._locate(path)
        new, old = self.journal.companions(location, number)
        try:
            status = os.lstat(location)
            if not (status.st_mode & 0o222 and os.access(location, os.W_OK)):
                raise PermissionError(errno.EACCES, "the file is read-only")
            write_like(new, self.contents[oid], status)
            _copy_attributes(location, new)
            try:
                os.link(location, old)
            except OSError:  # FAT and some network drives have no links.
                shutil.copy2(location, old, follow_symlinks=False)
                return [new, old]
        except FileNotFoundError:
            raise Changed([Stale(path, "worktree")]) from None
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None
        return [new]

    def _replace(self, number: int, swap: Swap) -> None:
        location = self._locate(swap.path)
        new, _ = self.journal.companions(location, number)
        # An editor ignores git's lock, so look again at the last moment.
        if Worktree(self.repository.root).digest(swap.path) != swap.before:
            raise Changed([Stale(swap.path, "worktree")])
        os.replace(new, location)

    def _was_saved(self, number: int, swap: Swap) -> bool:
        """A save in place that came after the last look went to the old file, which a rollback puts back."""
        folder, name = os.path.split(self.journal.companions(self._locate(swap.path), number)[1])
        return Worktree(folder).digest(name) not in (swap.before, None)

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


def _copy_attributes(source: str, target: str) -> None:
    """Access lists and security labels, where Python can reach them."""
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):
                os.setxattr(target, name, os.getxattr(source, name))
