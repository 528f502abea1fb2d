"""What every operation works with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..errors import LockedError
from ..git.repository import Repository

if TYPE_CHECKING:
    from ..plans.store import Store
    from ..transaction.journal import Settlement


class Event(NamedTuple):
    #: `progress`, `previewed`, `applied`, `discarded`, `undone`, `recovered`, `recovery-due` or `commit-due`.
    kind: str
    plan: str | None = None
    #: Files searched so far, and in all.
    done: int = 0
    total: int = 0
    #: For `recovered`: whether the write was completed or rolled back, and the edited files left alone.
    completed: bool = False
    kept: tuple[str, ...] = ()


class Context:
    def __init__(
        self, repository: Repository, jobs: int | None, cache: bool, on_event: Callable[[Event], None] | None
    ) -> None:
        self.repository = repository
        self.jobs = jobs
        self.cache = cache
        self.emit = on_event or (lambda event: None)

    def for_one_look(self) -> "Context":
        """A context that asks git each question only once, for many plans that are judged at the same moment."""
        return Context(self.repository.remembering(), self.jobs, self.cache, self.emit)

    @cached_property
    def store(self) -> "Store":
        from ..plans.store import Store

        return Store(self.repository)

    @contextmanager
    def writing(self) -> Iterator["Settlement | None"]:
        """Be the only writer, with any interrupted write settled first."""
        from ..transaction.journal import Journal

        with self.store.folder.exclusive():
            self.store.folder.sweep()
            journal = Journal.find(self.repository, self.store)
            settled = journal.settle(after_crash=True) if journal else None
            if settled:
                self.emit(Event("recovered", settled.plan, completed=settled.completed, kept=settled.kept))
            yield settled

    def recover_if_due(self) -> None:
        if self.store.has_journal():
            with self.writing():
                pass

    def warn_if_recovery_is_due(self) -> None:
        if self.store.has_journal():
            try:
                with self.store.folder.exclusive(patience=0):
                    due = self.store.has_journal()
            except LockedError:
                due = False  # Its writer is alive.
            if due:
                self.emit(Event("recovery-due"))
