"""Works out a plan for the files in scope. It writes nothing but the cache.

Every worktree file is scanned once. Most have no match and equal the index, and nothing more is done for them. For
the rest, the index side is read too. A side is run again only if it is other bytes than were scanned, or if the
selection leaves some of its matches out.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..git import filters
from ..git.worktree import Worktree
from ..plans.plan import Located, NewObjects, Plan, Skipped
from ..plans.recipe import Declined
from ..rewrite.results import NOTHING
from ..skips import Skip
from .context import Context
from .listing import Listing
from .reading import Reading, read_other_versions
from .request import Request
from .scanner import Scan, Scanner, notes_on_skip
from .sides import Sides, file_change, rewrite_sides
from .snapshot import fingerprint

_UNFORMATTED_EXPLAINED = 3


class UnsavedPlan(NamedTuple):
    """A plan, with every version of a file that it names."""

    plan: Plan
    objects: NewObjects


class Planner:
    """The listed files, read and rewritten. Rewrites can be declined before the plan is taken."""

    def __init__(self, context: Context, request: Request, listing: Listing, *, cached: bool = True) -> None:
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

        scans = self._scanner.scan(listing.candidates, keep_bytes=True)
        self._files: dict[str, Sides] = {}
        self._rewrite(self._read(scans))
        self._scanner.save_cache()

    @property
    def usable_files(self) -> list[Sides]:
        """The files that may have matches and were not skipped, in the order of their paths."""
        return [sides for sides in self._files.values() if not sides.skip]

    def decline(self, rewrites: Sequence[Located]) -> None:
        """Leave these matches alone. Their files are rewritten again, from the same bytes."""
        in_index = [located for located in rewrites if not located.unstaged]
        in_worktree = [located for located in rewrites if located.unstaged]
        self._selection = self._selection._replace(
            declined=_with_added(self._selection.declined, in_index),
            declined_in_worktree=_with_added(self._selection.declined_in_worktree, in_worktree),
        )
        paths = dict.fromkeys(located.path for located in rewrites)
        self._rewrite([self._files[path].reading for path in paths])

    def plan(self, notes: Sequence[str] = ()) -> UnsavedPlan:
        """The plan as it stands. `notes` go between those of the request and those on skipped files."""
        objects = NewObjects()
        files = []
        matches: list[Located] = []
        more = []
        skipped = list(self._skipped)
        all_notes = [*self._request.notes, *notes, *self._notes]
        for path, sides in self._files.items():
            if sides.skip:
                skipped.append(Skipped(path, sides.skip))
                all_notes += _notes_on_sides(sides)
                continue
            matches += sides.matches
            if any(side.outcome.more for side in sides.present):
                more.append(path)
            change = file_change(self._repository, sides, objects)
            if change:
                files.append(change)

        unformatted = [sides for sides in self.usable_files if sides.why_unformatted]
        snapshot = None
        if files:
            snapshot = objects.add(self._snapshot(planned={file.path for file in files}))
        plan = Plan(
            recipe=self._request.built.recipe,
            selection=self._selection,
            read=objects.__getitem__,
            files=tuple(files),
            matches=tuple(matches),
            skipped=tuple(sorted(skipped)),
            more=tuple(more),
            notes=(*all_notes, *_notes_on_unformatted(unformatted)),
            snapshot=snapshot,
            ruled_out=frozenset(self._ruled_out),
            unformatted=tuple(sides.reading.path for sides in unformatted),
        )
        return UnsavedPlan(plan, objects)

    def _snapshot(self, planned: set[str]) -> bytes:
        return b"".join(mark for path, mark in self._fingerprints.items() if path not in planned)

    def _rewrite(self, readings: Sequence[Reading]) -> None:
        for sides in rewrite_sides(self._scanner, readings, self._selection):
            self._files[sides.reading.path] = sides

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


def _notes_on_unformatted(files: Sequence[Sides]) -> list[str]:
    return [f"{sides.reading.path} is unformatted: {sides.why_unformatted}" for sides in files[:_UNFORMATTED_EXPLAINED]]


def _notes_on_sides(sides: Sides) -> list[str]:
    """The note on the first side that has one."""
    for side in sides.present:
        notes = notes_on_skip(side.path, side.outcome)
        if notes:
            return notes
    return []
