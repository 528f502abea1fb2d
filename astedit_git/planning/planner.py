"""Works out a plan for the files in scope. It writes nothing but the cache.

Every worktree file is scanned once. Most have no match and equal the index, and nothing more is done for them. For
the rest, the index side is read too. A side is run again only if it is other bytes than were scanned, or if the
selection leaves some of its matches out.

Files are taken some thousands at a time, and of each only its share of the plan stays in memory.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ..git import filters
from ..git.worktree import Worktree
from ..plans.new_objects import NewObjects
from ..plans.plan import FileChange, Located, Plan, Skipped
from ..plans.recipe import Declined
from ..rewrite.results import NOTHING
from ..skips import Skip
from .context import Context
from .listing import Listing
from .reading import Reading, read_other_versions
from .request import Request
from .scanner import Progress, Scan, Scanner, notes_on_skip
from .sides import Sides, file_change, rewrite_sides
from .snapshot import fingerprint

_UNFORMATTED_EXPLAINED = 3
_FILES_AT_ONCE = 8_000


class UnsavedPlan(NamedTuple):
    """A plan, with every version of a file that it names."""

    plan: Plan
    objects: NewObjects


class _Share(NamedTuple):
    """What one file adds to a plan."""

    change: FileChange | None = None
    matches: tuple[Located, ...] = ()
    #: Another pass would change it again.
    more: bool = False
    why_unformatted: str = ""
    skip: Skip | None = None
    notes: Sequence[str] = ()


class Planner:
    """The listed files, read and rewritten. With `for_review`, rewrites can be declined before the plan is taken."""

    def __init__(
        self, context: Context, request: Request, listing: Listing, *, cached: bool = True, for_review: bool = False
    ) -> None:
        self._repository = context.repository
        self._request = request
        self._selection = request.selection
        self._skipped = list(listing.skipped)
        self._notes: list[str] = []
        self._ruled_out: set[str] = set()
        self._scanner = Scanner(context, request.built)
        if cached:
            self._scanner.open_cache_for(len(listing.candidates))

        # Taken before any file is read, so that a save during the scan shows later.
        worktree = Worktree(self._repository.root)
        unmodified = (candidate for candidate in listing.candidates if not candidate.maybe_modified)
        self._fingerprints = {candidate.path: fingerprint(candidate, worktree) for candidate in unmodified}

        self._objects = NewObjects()
        self._shares: dict[str, _Share] = {}
        self._keeps_sides = for_review
        self._sides: dict[str, Sides] = {}
        candidates = listing.candidates
        for start in range(0, len(candidates), _FILES_AT_ONCE):
            some = candidates[start : start + _FILES_AT_ONCE]
            progress = Progress(done=start, to_follow=len(candidates) - start - len(some))
            self._rewrite(self._read(self._scanner.scan(some, keep_bytes=True, progress=progress)))
        self._scanner.save_cache()

    @property
    def matched_rules(self) -> set[str]:
        return {located.match.rule for share in self._shares.values() for located in share.matches}

    @property
    def files_to_review(self) -> list[Sides]:
        """The files that may have matches and were not skipped, in the order of their paths."""
        return [sides for sides in self._sides.values() if not sides.skip]

    def decline(self, rewrites: Sequence[Located]) -> None:
        """Leave these matches alone. Their files are rewritten again, from the same bytes."""
        in_index = [located for located in rewrites if not located.unstaged]
        in_worktree = [located for located in rewrites if located.unstaged]
        self._selection = self._selection._replace(
            declined=_with_added(self._selection.declined, in_index),
            declined_in_worktree=_with_added(self._selection.declined_in_worktree, in_worktree),
        )
        paths = dict.fromkeys(located.path for located in rewrites)
        self._rewrite([self._sides[path].reading for path in paths])

    def plan(self, notes: Sequence[str] = ()) -> UnsavedPlan:
        """The plan as it stands. `notes` go between those of the request and those on skipped files."""
        shares = self._shares
        files = tuple(share.change for share in shares.values() if share.change)
        skipped = [*self._skipped, *(Skipped(path, share.skip) for path, share in shares.items() if share.skip)]
        unformatted = {path: share.why_unformatted for path, share in shares.items() if share.why_unformatted}
        notes_on_files = [*self._notes, *(note for share in shares.values() for note in share.notes)]
        snapshot = None
        if files:
            snapshot = self._objects.add(self._snapshot(planned={file.path for file in files}))
        plan = Plan(
            recipe=self._request.built.recipe,
            selection=self._selection,
            read=self._objects.__getitem__,
            files=files,
            matches=tuple(located for share in shares.values() for located in share.matches),
            skipped=tuple(sorted(skipped)),
            more=tuple(path for path, share in shares.items() if share.more),
            notes=(*self._request.notes, *notes, *notes_on_files, *_notes_on_unformatted(unformatted)),
            snapshot=snapshot,
            ruled_out=frozenset(self._ruled_out),
            unformatted=tuple(unformatted),
        )
        return UnsavedPlan(plan, self._objects)

    def _snapshot(self, planned: set[str]) -> bytes:
        return b"".join(mark for path, mark in self._fingerprints.items() if path not in planned)

    def _rewrite(self, readings: Sequence[Reading]) -> None:
        for sides in rewrite_sides(self._scanner, readings, self._selection):
            self._shares[sides.reading.path] = self._share_of(sides)
            if self._keeps_sides:
                self._sides[sides.reading.path] = sides

    def _share_of(self, sides: Sides) -> _Share:
        if sides.skip:
            return _Share(skip=sides.skip, notes=_notes_on_sides(sides))
        return _Share(
            change=file_change(self._repository, sides, self._objects),
            matches=sides.matches,
            more=any(side.outcome.more for side in sides.present),
            why_unformatted=sides.why_unformatted,
        )

    def _read(self, scans: Iterable[Scan]) -> list[Reading]:
        """The files that may have a match on either side."""
        relevant = []
        unedited_filtered = set()
        for scan in scans:
            candidate = scan.candidate
            if scan.outcome.skipped:
                self._report_skip(scan, scan.outcome.skipped)
                continue
            if scan.outcome == NOTHING and not candidate.maybe_modified:
                continue
            if self._needs_text_behind_filter(scan):
                # Its blob is not source code, so neither the index side nor a changed line can be told apart.
                if not self._makes_its_blob(scan) or self._selection.changed_lines:
                    self._report_skip(scan, Skip.FILTERED)
                    continue
                unedited_filtered.add(candidate.path)
            relevant.append(scan)
        return read_other_versions(self._repository, relevant, self._selection, unedited_filtered)

    def _report_skip(self, scan: Scan, reason: Skip) -> None:
        path = scan.candidate.path
        self._skipped.append(Skipped(path, reason))
        self._notes += notes_on_skip(path, scan.outcome)
        if scan.outcome.ruled_out and not scan.candidate.maybe_modified:
            self._ruled_out.add(path)

    def _needs_text_behind_filter(self, scan: Scan) -> bool:
        """Whether the file has a match, and an index side that only an external filter can read."""
        entry = scan.candidate.entry
        if not scan.candidate.filtered or entry is None or self._selection.worktree_only:
            return False
        # `git add --intent-to-add` stages an empty blob, which no filter has made.
        return scan.outcome != NOTHING and entry.blob != self._repository.blob_id(b"")

    def _makes_its_blob(self, scan: Scan) -> bool:
        """Whether the filter turns the worktree's bytes into what is staged."""
        assert scan.data is not None
        assert scan.candidate.entry is not None
        cleaned = filters.clean(self._repository, scan.candidate.path, scan.data)
        return self._repository.blob_id(cleaned) == scan.candidate.entry.blob


def _with_added(declined: Declined, rewrites: Iterable[Located]) -> Declined:
    extended = {path: list(keys) for path, keys in declined.items()}
    for located in rewrites:
        extended.setdefault(located.path, []).append(located.match.key)
    return extended


def _notes_on_unformatted(reasons: Mapping[str, str]) -> list[str]:
    return [f"{path} is unformatted: {why}" for path, why in islice(reasons.items(), _UNFORMATTED_EXPLAINED)]


def _notes_on_sides(sides: Sides) -> list[str]:
    """The note on the first side that has one."""
    for side in sides.present:
        notes = notes_on_skip(side.path, side.outcome)
        if notes:
            return notes
    return []
