"""One file's index side and worktree side, each rewritten on its own.

    index       old(1)              becomes     new(1)
    worktree    old(1); old(2)      becomes     new(1); new(2)

The first match is on both sides and is reported once. The second is reported as unstaged, and stays so.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..git import filters
from ..git.repository import Repository
from ..git.worktree import sha256
from ..plans.new_objects import NewObjects
from ..plans.plan import FileChange, Located, Versions
from ..plans.recipe import Selection
from ..rewrite.results import Anchor, Match, Status
from ..rules.reasons import Reason
from ..skips import Skip
from ..text.source import with_lf
from .reading import Reading
from .rewriting import Job, Rewritten
from .scanner import Scanner


class Sides(NamedTuple):
    """A file with both of its sides rewritten."""

    reading: Reading
    #: None for an absent side. If the two have the same bytes, they are one value.
    index: Rewritten | None  # type: ignore[assignment]
    worktree: Rewritten | None
    #: Rewrites stand where they are in the index. Other matches stand where an editor shows them.
    matches: tuple[Located, ...]

    @property
    def present(self) -> list[Rewritten]:
        """The sides that the file has, the worktree first."""
        return [side for side in (self.worktree, self.index) if side]

    @property
    def skip(self) -> Skip | None:
        """Why neither side is to be rewritten, if that is so."""
        for side in self.present:
            if side.outcome.skipped:
                return side.outcome.skipped
        if self._would_be_left_apart():
            return Skip.ENCODING
        return None

    @property
    def why_unformatted(self) -> str:
        return next(filter(None, (side.why_unformatted for side in self.present)), "")

    def _would_be_left_apart(self) -> bool:
        """Whether the index takes a fix that the worktree's encoding cannot."""
        if self.index is None or self.worktree is None or self.reading.has_one_text:
            return False
        return self.index.is_changed and any(match.reason is Reason.ENCODING for match in self.worktree.matches)


def rewrite_sides(scanner: Scanner, readings: Sequence[Reading], selection: Selection) -> list[Sides]:
    """Rewrite each file's sides. The index goes first, since with `staged` it decides what counts in the worktree."""
    in_index = _rewrite(scanner, [reading.index_job(selection) for reading in readings])
    worktree_jobs = [_worktree_job(reading, selection, in_index.get(reading.path)) for reading in readings]
    in_worktree = _rewrite(scanner, worktree_jobs)

    files = []
    for reading in readings:
        index = in_index.get(reading.path)
        worktree = in_worktree.get(reading.path)
        matches = _merged_matches(reading, selection, _matches_of(index), _matches_of(worktree))
        if reading.has_one_text:
            worktree = index
        files.append(Sides(reading, index, worktree, matches))
    return files


def _worktree_job(reading: Reading, selection: Selection, index: Rewritten | None) -> Job | None:
    """The worktree side takes the index's formatting too, or its lack would show as an unstaged edit."""
    job = reading.worktree_job(selection, _matches_of(index))
    if job and index and index.is_formatted:
        return job._replace(also_touched=reading.lines_in_worktree_changed_by(index.after))
    return job


def _rewrite(scanner: Scanner, jobs: Sequence[Job | None]) -> dict[str, Rewritten]:
    return {file.path: file for file in scanner.rewrite([job for job in jobs if job])}


def _matches_of(side: Rewritten | None) -> tuple[Match, ...]:
    if side is None:
        return ()
    return side.matches


def _merged_matches(
    reading: Reading, selection: Selection, in_index: Sequence[Match], in_worktree: Sequence[Match]
) -> tuple[Located, ...]:
    """The matches of both sides, with those that both have listed once."""
    merged = [Located(reading.path, match) for match in in_index]
    if not in_worktree:
        return tuple(merged)

    position_of: dict[tuple[Status, Anchor], int] = {}
    for position, match in enumerate(in_index):
        for anchor in reading.anchors_in_worktree(match.key):
            position_of[match.status, anchor] = position

    for match in in_worktree:
        start, end = match.key.anchors
        twin = position_of.get((match.status, start))
        if twin is None:
            twin = position_of.get((match.status, end))
        if twin is None:
            is_out_of_scope = selection.staged and match.status is Status.FINDING
            if not is_out_of_scope:
                merged.append(Located(reading.path, match, unstaged=True))
        elif match.status is not Status.REWRITTEN and not selection.staged:
            merged[twin] = Located(reading.path, match)
    return tuple(merged)


def file_change(repository: Repository, sides: Sides, objects: NewObjects) -> FileChange | None:
    """What a plan is to do to the file; None if nothing. The versions that it names are added to `objects`."""
    reading = sides.reading
    candidate = reading.candidate
    index = _index_versions(repository, sides, objects)
    worktree = None
    if sides.worktree is sides.index and not candidate.filtered:
        worktree = index
    elif sides.worktree and sides.worktree.is_changed:
        worktree = objects.add_versions(sides.worktree.before, sides.worktree.after)
    if index is None and worktree is None:
        return None
    changes_both = index is not None and worktree is not None
    return FileChange(
        path=candidate.path,
        entry=candidate.entry,
        sha256=sha256(reading.worktree),
        index=index,
        worktree=worktree,
        clean=changes_both and not _has_unstaged_edits(reading),
        filtered=candidate.filtered,
        lines=reading.index_lines,
    )


def _index_versions(repository: Repository, sides: Sides, objects: NewObjects) -> Versions | None:
    if sides.index is None or not sides.index.is_changed:
        return None
    candidate = sides.reading.candidate
    if candidate.filtered and candidate.entry:
        # What is staged is not the text, but what the filter makes of it.
        blob = candidate.entry.blob
        before = repository.read_objects([blob])[blob]
        return objects.add_versions(before, filters.clean(repository, candidate.path, sides.index.after))
    return objects.add_versions(sides.index.before, sides.index.after)


def _has_unstaged_edits(reading: Reading) -> bool:
    if reading.has_one_text or not reading.candidate.maybe_modified:
        return False
    return with_lf(reading.index or b"") != with_lf(reading.worktree or b"")
