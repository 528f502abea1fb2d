"""What every operation works with: the repository, its store, and a way to tell the caller what happens."""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..errors import LockedError
from ..git.repository import Repository
from ..plans.store import Store

if TYPE_CHECKING:
    from ..transaction.journal import Settlement


class EventKind(StrEnum):
    """What an event tells of."""

    PROGRESS = "progress"
    PREVIEWED = "previewed"
    APPLIED = "applied"
    DISCARDED = "discarded"
    UNDONE = "undone"
    #: An interrupted write has been settled.
    RECOVERED = "recovered"
    #: An interrupted write has been found by an operation that only reads.
    RECOVERY_DUE = "recovery-due"
    #: The rewrite is staged, but its commit was interrupted.
    COMMIT_DUE = "commit-due"
    #: A remark from `install` or the installed hook, which have no result to carry it.
    NOTE = "note"


class Event(NamedTuple):
    """Something that happened during an operation."""

    kind: EventKind
    plan: str | None = None
    #: For `progress`: the files done so far, and in all.
    done: int = 0
    total: int = 0
    #: For `recovered`: whether the write was completed or rolled back, and the edited files left alone.
    completed: bool = False
    kept: tuple[str, ...] = ()
    #: For `note`: its text.
    note: str = ""
    #: For `progress`: the files are being formatted, not searched.
    is_formatting: bool = False


class Context:
    """One repository, and the settings that change how long work takes but never its result."""

    def __init__(
        self, repository: Repository, *, jobs: int | None, uses_cache: bool, on_event: Callable[[Event], None] | None
    ) -> None:
        self.repository = repository
        self.jobs = jobs
        self.uses_cache = uses_cache
        self._on_event = on_event
        #: Only a context that `for_one_look` has made remembers any.
        self._fingerprints: dict[Hashable, dict[str, bytes]] | None = None

    @property
    def workers(self) -> int:
        """How many processes may work at once."""
        if self.jobs:
            return self.jobs
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1

    def emit(self, event: Event) -> None:
        if self._on_event:
            self._on_event(event)

    def for_one_look(self) -> "Context":
        """A context that asks git each question only once, for many plans that are judged at the same moment."""
        repository = self.repository.remembering()
        look = Context(repository, jobs=self.jobs, uses_cache=self.uses_cache, on_event=self._on_event)
        look._fingerprints = {}
        return look

    def fingerprints(self, sort: Hashable) -> dict[str, bytes]:
        """By path, the fingerprints of one sort that this look has taken so far. The caller adds to them."""
        return {} if self._fingerprints is None else self._fingerprints.setdefault(sort, {})

    @cached_property
    def store(self) -> Store:
        return Store(self.repository)

    @contextmanager
    def writing(self) -> Iterator["Settlement | None"]:
        """Be the only writer, with any interrupted write settled first."""
        from ..transaction.journal import Journal  # An idle hook writes nothing.

        with self.store.folder.exclusive():
            self.store.folder.sweep()
            settled = None
            journal = Journal.find(self.repository, self.store)
            if journal:
                settled = journal.settle(after_crash=True)
                self.emit(Event(EventKind.RECOVERED, settled.plan, completed=settled.completed, kept=settled.kept))
            yield settled

    def recover_if_due(self) -> None:
        if self.store.has_journal():
            with self.writing():
                pass

    def warn_if_recovery_is_due(self) -> None:
        if not self.store.has_journal():
            return
        try:
            with self.store.folder.exclusive(patience=0):
                is_due = self.store.has_journal()
        except LockedError:
            return  # Its writer is alive.
        if is_due:
            self.emit(Event(EventKind.RECOVERY_DUE))
