"""One file's index side and worktree side, each rewritten on its own."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from ..git import filters
from ..git.repository import Repository
from ..git.worktree import sha256
from ..plans.plan import FileChange, Located, Recipe, Versions
from ..rewrite.results import NOTHING, Anchor, Edge, Match, MatchFilter, MatchKey, Outcome
from ..skips import Skip
from ..text.source import Source, with_lf
from .scanner import Job
from .scope import Candidate

if TYPE_CHECKING:
    from ..text.alignment import Alignment

Anchors = frozenset[Anchor]


class Sides:
    """The bytes are read once, so that all that is planned rests on what the plan will check."""

    def __init__(self, candidate: Candidate, worktree: bytes | None) -> None:
        self.candidate = candidate
        self.worktree = worktree
        #: What counts as the index's text: the blob, or for a filtered file the worktree's own bytes.
        self.index: bytes | None = None
        self.base: bytes | None = None
        self.index_outcome: Outcome = NOTHING
        self.worktree_outcome: Outcome = NOTHING

    @property
    def skipped(self) -> Skip | None:
        if reason := self.worktree_outcome.skipped or self.index_outcome.skipped:
            return reason
        # The worktree is in an encoding that cannot take the fix, so staging it would leave the two apart.
        refused = self.index_outcome.edits and any(m.reason == "encoding" for m in self.worktree_outcome.matches)
        return Skip.ENCODING if refused else None

    @cached_property
    def _same_text(self) -> bool:
        if self.index is None or self.worktree is None:
            return False
        return self.index == self.worktree or with_lf(self.index) == with_lf(self.worktree)

    @cached_property
    def _alignment(self) -> "Alignment":
        from ..text.alignment import Alignment

        return Alignment(self.index or b"", self.worktree or b"")

    def _lines(self, recipe: Recipe, data: bytes) -> tuple[tuple[int, int], ...] | None:
        if not recipe.changed_lines or self.base is None:
            return None
        from ..text.alignment import changed_lines

        return changed_lines(self.base, data)

    def _anchors(self, matches: Iterable[Match]) -> Anchors:
        """Where the same pieces of code start and end in the worktree."""
        found = set()
        for match in matches:
            start, end = self._twin(match.start, match.end)
            found |= {
                Anchor(match.rule, offset, edge)
                for offset, edge in ((start, Edge.START), (end, Edge.END))
                if offset is not None
            }
        return frozenset(found)

    def _twin(self, start: int, end: int) -> tuple[int | None, int | None]:
        return (start, end) if self.index == self.worktree else self._alignment.span(start, end)

    def index_job(self, recipe: Recipe) -> Job | None:
        if self.index is None:
            return None
        path = self.candidate.path
        declined = frozenset(MatchKey(rule, start, end) for rule, start, end in recipe.declined.get(path, ()))
        return Job(
            path,
            self.candidate.target,
            self.index,
            MatchFilter(self._lines(recipe, self.index), None, declined),
        )

    def worktree_job(self, recipe: Recipe) -> Job | None:
        """None if the index side's outcome stands for this one too, or if there is no file."""
        if self.worktree is None or self.worktree == self.index:
            return None
        path = self.candidate.path
        twins = ((rule, *self._twin(start, end)) for rule, start, end in recipe.declined.get(path, ()))
        declined = {MatchKey(rule, start, end) for rule, start, end in twins if start is not None and end is not None}
        declined |= {MatchKey(rule, start, end) for rule, start, end in recipe.declined_in_worktree.get(path, ())}
        if recipe.staged:
            anchors = self._anchors(
                match for match in self.index_outcome.matches if match.status in ("rewritten", "found")
            )
            selection = MatchFilter(None, anchors, frozenset(declined))
        else:
            selection = MatchFilter(self._lines(recipe, self.worktree), None, frozenset(declined))
        return Job(path, self.candidate.target, self.worktree, selection)

    def matches(self, recipe: Recipe) -> list[Located]:
        """Rewrites stand where they are in the index. Other matches stand where an editor shows them."""
        path = self.candidate.path
        staged, unstaged = self.index_outcome.matches, self.worktree_outcome.matches
        if self.worktree == self.index or not unstaged:
            return [Located(path, match) for match in staged]
        twins: dict[tuple[str, Anchor], int] = {}
        for number, match in enumerate(staged):
            twins |= dict.fromkeys(((match.status, anchor) for anchor in self._anchors([match])), number)
        found = [Located(path, match) for match in staged]
        for match in unstaged:
            start, end = match.key.anchors
            twin = twins.get((match.status, start), twins.get((match.status, end)))
            if twin is None and not (recipe.staged and match.status == "finding"):
                found.append(Located(path, match, unstaged=True))
            elif twin is not None and match.status != "rewritten" and not recipe.staged:
                found[twin] = Located(path, match)
        return found

    def change(self, repository: Repository, recipe: Recipe, keep: Callable[[bytes], str]) -> FileChange | None:
        """`keep` stores a version of the file and returns its id."""
        path, _, entry, maybe_modified, filtered, _ = self.candidate

        def rewritten(data: bytes | None, outcome: Outcome) -> tuple[bytes, bytes] | None:
            return (data, Source(data).edited(outcome.edits)) if data is not None and outcome.edits else None

        index = rewritten(self.index, self.index_outcome)
        worktree = index if self.worktree == self.index else rewritten(self.worktree, self.worktree_outcome)
        if not (index or worktree):
            return None
        if filtered and index and entry:
            index = (
                repository.read_objects([entry.blob])[entry.blob],
                filters.clean(repository, path, index[1]),
            )
        index_versions, worktree_versions = (pair and Versions(*map(keep, pair)) for pair in (index, worktree))
        clean = bool(index and worktree) and (self._same_text or not maybe_modified)
        lines = self._lines(recipe, self.index) if self.index is not None else None
        return FileChange(path, entry, sha256(self.worktree), index_versions, worktree_versions, clean, filtered, lines)


def read_blobs(repository: Repository, files: list[Sides], recipe: Recipe) -> None:
    """Fill in the index sides, and the versions that changed lines are measured from."""
    needed = {}
    for sides in files:
        entry = sides.candidate.entry
        if entry and not recipe.worktree_only and not sides.candidate.filtered:
            if sides.worktree is not None and repository.blob_id(sides.worktree) == entry.blob:
                sides.index = sides.worktree
            else:
                needed[sides] = entry.blob
    bases = {sides: base for sides in files if recipe.changed_lines and (base := sides.candidate.base)}
    blobs = repository.read_objects([*needed.values(), *bases.values()])
    for sides, blob in needed.items():
        sides.index = blobs[blob]
    for sides, blob in bases.items():
        sides.base = blobs[blob]
