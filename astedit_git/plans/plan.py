"""A plan: what a rewrite would do to each file, and what it takes to build it again."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ..git.index import Entry
from ..rewrite.results import Match

#: Rule, start and end of each declined match, by path.
Declined = Mapping[str, list[tuple[str, int, int]]]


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
    reason: str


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
    def needs_attention(self) -> bool:
        return bool(self.files or self.held or any(found.match.severity == "error" for found in self.findings))


def plan_id(files: tuple[FileChange, ...]) -> str:
    effects = [(file.path, file.entry, file.sha256, file.index, file.worktree) for file in files]
    return hashlib.sha256(json.dumps(effects).encode()).hexdigest()[:12]
