"""Works out a plan for the files in scope. It writes nothing but the cache."""

from collections.abc import Callable, Sequence

from ..git import filters
from ..git.repository import blob_id
from ..git.worktree import Unreadable, Worktree
from ..plans.plan import Plan, Recipe, Skipped
from ..rewrite.results import NOTHING, Outcome
from ..rewrite.rewriter import Rewriter
from ..skips import Skip
from .context import Context
from .scanner import Job, Scanner
from .scope import Candidate, Listing, fingerprint
from .sides import Sides, read_blobs


def worktree_job(candidate: Candidate) -> Job:
    trusted = candidate.entry and not candidate.maybe_modified and not candidate.filtered
    return Job(candidate.path, candidate.target, blob=candidate.entry.blob if candidate.entry and trusted else None)


def skip_notes(path: str, outcome: Outcome) -> list[str]:
    return [f"{path} was skipped ({outcome.skipped}): {outcome.detail}"] if outcome.detail else []


def _side_notes(sides: Sides) -> list[str]:
    path = sides.candidate.path
    return skip_notes(path, sides.worktree_outcome) or skip_notes(path, sides.index_outcome)


class Survey:
    def __init__(
        self, context: Context, rewriter: Rewriter, recipe: Recipe, listing: Listing, cached: bool = True
    ) -> None:
        self._repository = context.repository
        self._scanner = Scanner(context, rewriter, len(listing.candidates), cached=cached)
        self._skipped = list(listing.skipped)
        self._notes: list[str] = []
        self._ruled_out: set[str] = set()
        self._worktree = Worktree(self._repository.root)
        #: Every version of a file that the latest plan names, by id.
        self.contents: dict[str, bytes] = {}
        # Taken before any file is read, so that a save during the scan shows later.
        self._fingerprints = {
            c.path: fingerprint(c, self._worktree.stamp(c.path)) for c in listing.candidates if not c.maybe_modified
        }
        outcomes = self._scanner.run([worktree_job(candidate) for candidate in listing.candidates])
        self.files = [
            sides
            for candidate, outcome in zip(listing.candidates, outcomes, strict=True)
            if (outcome != NOTHING or candidate.maybe_modified) and (sides := self._read(candidate, outcome, recipe))
        ]
        read_blobs(self._repository, self.files, recipe)

    def _read(self, candidate: Candidate, outcome: Outcome, recipe: Recipe) -> Sides | None:
        try:
            if outcome.skipped:
                self._notes += skip_notes(candidate.path, outcome)
                if outcome.ruled_out and not candidate.maybe_modified:
                    self._ruled_out.add(candidate.path)
                raise Unreadable(outcome.skipped)
            sides = Sides(candidate, self._worktree.read(candidate.path))
            if candidate.filtered and not recipe.worktree_only and candidate.entry:
                self._read_filtered(sides, candidate.entry.blob, outcome, recipe)
        except Unreadable as error:
            self._skipped.append(Skipped(candidate.path, error.reason))
            return None
        return sides

    def _read_filtered(self, sides: Sides, blob: str, outcome: Outcome, recipe: Recipe) -> None:
        repository = self._repository
        if sides.worktree is None or outcome == NOTHING or blob == repository.blob_id(b""):
            return
        # Its blob is not source code, so neither the index side nor a changed line can be told apart.
        cleaned = filters.clean(repository, sides.candidate.path, sides.worktree)
        if repository.blob_id(cleaned) != blob or recipe.changed_lines:
            raise Unreadable(Skip.FILTERED)
        sides.index = sides.worktree

    def _run(self, job_of: Callable[[Sides], Job | None]) -> Sequence[tuple[Sides, Outcome]]:
        jobs = {sides: job for sides in self.files if (job := job_of(sides))}
        return list(zip(jobs, self._scanner.run(list(jobs.values())), strict=True))

    def plan(self, recipe: Recipe) -> Plan:
        """It can be asked again with other matches declined, and answers from the same bytes."""
        for sides, outcome in self._run(lambda sides: sides.index_job(recipe)):
            sides.index_outcome = outcome
        for sides, outcome in self._run(lambda sides: sides.worktree_job(recipe)):
            sides.worktree_outcome = outcome
        self._scanner.cache.save()
        contents = self.contents = {}

        def keep(data: bytes) -> str:
            contents[oid := blob_id(data)] = data
            return oid

        usable = [sides for sides in self.files if not sides.skipped]
        files = tuple(filter(None, (sides.change(self._repository, recipe, keep) for sides in usable)))
        skipped = sorted([*self._skipped, *(Skipped(s.candidate.path, s.skipped) for s in self.files if s.skipped)])
        planned = {file.path for file in files}
        snapshot = b"".join(mark for path, mark in self._fingerprints.items() if path not in planned)
        return Plan(
            recipe,
            files,
            tuple(located for sides in usable for located in sides.matches(recipe)),
            tuple(skipped),
            contents.__getitem__,
            more=tuple(s.candidate.path for s in usable if s.index_outcome.more or s.worktree_outcome.more),
            notes=(*self._notes, *(note for sides in self.files for note in _side_notes(sides))),
            ruled_out=frozenset(self._ruled_out),
            snapshot=keep(snapshot) if files else None,
        )
