"""A plan: what a rewrite would do to each file, what it takes to build it again, and how far it has come."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from ..git.index import Entry
from ..rewrite.results import Match, Status
from ..skips import Skip
from .recipe import LineRanges, Recipe, Selection

_ID_LENGTH = 12
#: Reasons to skip what is no source file of this worktree.
_NOTHING_TO_CHECK = (Skip.SYMLINK, Skip.SUBMODULE, Skip.UNKNOWN_LANGUAGE, Skip.SKIP_WORKTREE, Skip.GENERATED)


class FailOn(StrEnum):
    """The least severity of a match that fails a check, be it due, held or a finding."""

    ERROR = "error"
    WARNING = "warning"
    ANY = "any"


_FAILING_SEVERITIES = {FailOn.ERROR: ("error",), FailOn.WARNING: ("error", "warning")}


class Versions(NamedTuple):
    """One side of a file before and after a change, as ids in the plan's object store."""

    before: str
    after: str


class FileChange(NamedTuple):
    """What a plan does to one file, and what the file must still be for that."""

    path: str
    #: The index entry and the worktree's SHA-256 that the plan depends on; None for an absent side.
    entry: Entry | None
    sha256: str | None
    #: None for a side that stays as it is.
    index: Versions | None  # type: ignore[assignment]
    worktree: Versions | None
    #: The file has no unstaged edits.
    clean: bool = False
    #: An external filter makes the blob, so only the worktree side can be read.
    filtered: bool = False
    #: The changed lines of the index side, if only those count.
    lines: LineRanges | None = None

    @property
    def objects(self) -> tuple[str, ...]:
        """The ids of all its versions."""
        ids = []
        for versions in (self.index, self.worktree):
            if versions:
                ids += [versions.before, versions.after]
        return tuple(ids)

    @property
    def readable(self) -> Versions | None:
        """The staged change as source code."""
        if self.filtered and self.index:
            return self.worktree
        return self.index


class Located(NamedTuple):
    """A match, with the file that it is in. Users of the API unpack it, so it keeps these three fields."""

    path: str
    match: Match
    #: The match has no counterpart in the index.
    unstaged: bool = False


class Skipped(NamedTuple):
    """A file in scope that was not searched."""

    path: str
    reason: Skip


class DueCommit(NamedTuple):
    """A commit that is to follow a write, with all that it takes to make it later."""

    #: The start of the message, if one was given.
    text: str | None
    #: The one rule that it is for, in a commit for each rule.
    rule: str | None
    #: Replacements by rule.
    counts: Mapping[str, int]
    #: By path, the id of the file's contents in the plan's object store.
    files: Mapping[str, str]
    #: Its record, spelt as in the message.
    record: str
    #: The commit that HEAD was at when the record was made.
    head: str


class StateName(StrEnum):
    """How far a plan has come. The value is its name in reports and in the store."""

    PENDING = "pending"
    APPLIED = "applied"
    UNDONE = "undone"
    DISCARDED = "discarded"
    #: It is pending, but a file has changed. This is worked out when asked, and never stored.
    STALE = "stale"
    #: It is listed, but damaged or of a newer format. This is never stored either.
    UNREADABLE = "unreadable"


class State(NamedTuple):
    """The part of a saved plan that changes."""

    name: StateName = StateName.PENDING
    reason: str = ""
    #: Seconds since the epoch.
    time: float = 0.0
    #: The paths that have been written. A pending plan has some after `apply -- PATHSPEC`.
    applied: tuple[str, ...] = ()
    #: False if only the worktree was written.
    staged: bool = True
    #: The branch on which the paths were written; empty if there was none.
    branch: str = ""
    #: Commits that were asked for and have not been made yet, in order.
    due: tuple[DueCommit, ...] = ()
    #: The states in which the same change was left applied before it was previewed again, oldest first.
    earlier: tuple["State", ...] = ()

    @property
    def last_applied(self) -> "State | None":
        """The latest application that has not been undone."""
        if self.applied:
            return self
        if self.earlier:
            return self.earlier[-1]
        return None

    def previewed_again(self, now: float) -> "State":
        """Pending once more, without forgetting what can still be undone."""
        earlier = self.earlier
        if self.applied:
            earlier += (self._replace(due=(), earlier=()),)
        return State(time=now, earlier=earlier)


class Plan(NamedTuple):
    """The result of a preview: every change, match and skipped file."""

    recipe: Recipe
    selection: Selection
    #: Gives the bytes for an id in `Versions`.
    read: Callable[[str], bytes]
    files: tuple[FileChange, ...] = ()
    matches: tuple[Located, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    #: None if nothing would change, or if the plan was not saved.
    id: str | None = None
    state: State = State()
    #: Paths that another pass would change again.
    more: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    #: The object that lists the files in scope which had nothing to rewrite.
    snapshot: str | None = None
    #: Skipped files that have none of the rules' words, such as a video named `.ts`. This is not stored.
    ruled_out: frozenset[str] = frozenset()
    #: Paths that change, and on which their formatter could not be used.
    unformatted: tuple[str, ...] = ()

    def with_status(self, status: Status) -> Iterator[Located]:
        return (located for located in self.matches if located.match.status == status)

    def counts(self, unstaged: bool = False) -> dict[str, Counter[str]]:
        """Rewrites by path and rule: those that are staged, or those that reach only the worktree."""
        by_path: dict[str, Counter[str]] = defaultdict(Counter)
        for located in self.with_status(Status.REWRITTEN):
            if located.unstaged == unstaged:
                by_path[located.path][located.match.rule] += 1
        return dict(by_path)

    @property
    def replacements(self) -> int:
        """How many rewrites are staged."""
        return sum(not located.unstaged for located in self.with_status(Status.REWRITTEN))

    @property
    def held(self) -> list[Located]:
        return list(self.with_status(Status.HELD))

    @property
    def findings(self) -> list[Located]:
        return list(self.with_status(Status.FINDING))

    @property
    def unsearched(self) -> list[Located]:
        """Places with a rule's words in code that could not be parsed."""
        return list(self.with_status(Status.UNSEARCHED))

    @property
    def leftovers(self) -> list[Located]:
        """What still mentions the things that the rules migrate."""
        return list(self.with_status(Status.LEFTOVER))

    @property
    def problems(self) -> list[Located]:
        """All that is left for a person to look at, in order."""
        return [located for located in self.matches if located.match.status.is_left_for_a_person]

    @property
    def unchecked(self) -> list[Skipped]:
        """The skipped files that may hold matches."""
        source_files = (file for file in self.skipped if file.reason not in _NOTHING_TO_CHECK)
        return [file for file in source_files if file.path not in self.ruled_out]

    def fails(self, fail_on: FailOn | None = None) -> bool:
        """Whether a check fails. It passes only what it has checked."""
        return bool(self.unchecked) or any(fails_a_check(located.match, fail_on) for located in self.matches)

    @property
    def pending_files(self) -> list[FileChange]:
        """The files that have not been written."""
        applied = set(self.state.applied)
        return [file for file in self.files if file.path not in applied]


def fails_a_check(problem: Match, fail_on: FailOn | None) -> bool:
    """Without a level, a rewrite fails whatever its severity, and a finding only if it is an error."""
    if not (problem.status.is_left_for_a_person or problem.status is Status.REWRITTEN):
        return False
    if fail_on:
        return fail_on is FailOn.ANY or problem.severity in _FAILING_SEVERITIES[fail_on]
    if problem.status in (Status.REWRITTEN, Status.HELD) or problem.severity == "error":
        return True
    if problem.status is Status.UNSEARCHED:
        assert problem.extra is not None
        may_hide_a_rewrite: bool = problem.extra["fix"]
        return may_hide_a_rewrite
    return False


def plan_id(files: tuple[FileChange, ...]) -> str:
    """The id of a plan with these changes. What is hashed is a stored format, since plans are found by it."""
    effects = [
        [file.path, _entry_row(file.entry), file.sha256, _versions_row(file.index), _versions_row(file.worktree)]
        for file in files
    ]
    return hashlib.sha256(json.dumps(effects).encode()).hexdigest()[:_ID_LENGTH]


def _entry_row(entry: Entry | None) -> list[str] | None:
    if entry is None:
        return None
    return [entry.blob, entry.mode, entry.flag]


def _versions_row(versions: Versions | None) -> list[str] | None:
    if versions is None:
        return None
    return [versions.before, versions.after]
