"""A plan: what a rewrite would do to each file, and what it takes to build it again."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ..git.index import Entry
from ..rewrite.results import Match
from ..skips import Skip

#: Rule, start and end of each declined match, by path.
Declined = Mapping[str, list[tuple[str, int, int]]]
#: Reasons to skip what is no source file of this worktree.
_NOTHING_TO_CHECK = ("symlink", "submodule", "unknown-language", "skip-worktree")


class Recipe(NamedTuple):
    """The rules, and a scope that no longer depends on the current folder or on branch names."""

    rules: dict[str, Any]
    repeat: bool = False
    allow: tuple[str, ...] = ()
    pathspecs: tuple[str, ...] = ()
    #: If given, no other path is in scope.
    only: tuple[str, ...] | None = None
    #: Rule files, and folders of rules, tests and snapshots.
    protected: tuple[str, ...] = ()
    staged: bool = False
    #: The merge base of `--since`.
    base: str | None = None
    changed_lines: bool = False
    untracked: bool = False
    #: The index is not looked at.
    worktree_only: bool = False
    declined: Declined = {}
    declined_in_worktree: Declined = {}
    #: The oldest Python of each folder that declares one. A folder ends in a slash, and the root is empty.
    python: Mapping[str, str] = {}


class Versions(NamedTuple):
    """Ids in the plan's object store."""

    before: str
    after: str


class FileChange(NamedTuple):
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
    lines: tuple[tuple[int, int], ...] | None = None

    @property
    def objects(self) -> tuple[str, ...]:
        return (*(self.index or ()), *(self.worktree or ()))

    @property
    def readable(self) -> Versions | None:
        """The staged change as source code."""
        return self.worktree if self.filtered and self.index else self.index


class Located(NamedTuple):
    path: str
    match: Match
    #: The match has no counterpart in the index.
    unstaged: bool = False


class Skipped(NamedTuple):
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
    record: str
    #: The commit that HEAD was at when the record was made.
    head: str


class State(NamedTuple):
    #: `pending`, `applied`, `undone` or `discarded`. `stale` is worked out when asked, never stored.
    name: str = "pending"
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
        return self.earlier[-1] if self.earlier else None

    def previewed_again(self, now: float) -> "State":
        """Pending once more, without forgetting what can still be undone."""
        written = [self._replace(due=(), earlier=())] if self.applied else []
        return State(time=now, earlier=(*self.earlier, *written))


class Plan(NamedTuple):
    recipe: Recipe
    files: tuple[FileChange, ...]
    matches: tuple[Located, ...]
    skipped: tuple[Skipped, ...]
    #: Gives the bytes for an id in `Versions`.
    read: Callable[[str], bytes]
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

    def with_status(self, status: str) -> Iterator[Located]:
        return (located for located in self.matches if located.match.status == status)

    def counts(self, unstaged: bool = False) -> dict[str, Counter[str]]:
        """Rewrites by path and rule: those that are staged, or those that reach only the worktree."""
        found: dict[str, Counter[str]] = {}
        for path, match, apart in self.with_status("rewritten"):
            if apart == unstaged:
                found.setdefault(path, Counter())[match.rule] += 1
        return found

    @property
    def replacements(self) -> int:
        return sum(not located.unstaged for located in self.with_status("rewritten"))

    @property
    def held(self) -> list[Located]:
        return list(self.with_status("held"))

    @property
    def findings(self) -> list[Located]:
        return list(self.with_status("finding"))

    @property
    def unsearched(self) -> list[Located]:
        """Places with a rule's words in code that could not be parsed."""
        return list(self.with_status("unsearched"))

    @property
    def problems(self) -> list[Located]:
        """All that is left for a person to look at, in order."""
        return [found for found in self.matches if found.match.status in ("held", "finding", "unsearched")]

    @property
    def unchecked(self) -> list[Skipped]:
        """The skipped files that may hold matches."""
        return [
            file for file in self.skipped if file.reason not in _NOTHING_TO_CHECK and file.path not in self.ruled_out
        ]

    @property
    def needs_attention(self) -> bool:
        """Whether a check fails. It passes only what it has checked."""
        errors = [found for found in (*self.findings, *self.unsearched) if found.match.severity == "error"]
        hidden_rewrites = [found for found in self.unsearched if (found.match.extra or {})["fix"]]
        return bool(self.files or self.held or errors or hidden_rewrites or self.unchecked)


def plan_id(files: tuple[FileChange, ...]) -> str:
    effects = [(file.path, file.entry, file.sha256, file.index, file.worktree) for file in files]
    return hashlib.sha256(json.dumps(effects).encode()).hexdigest()[:12]
