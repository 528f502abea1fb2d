"""The versions of one file that a plan rests on, and the job that each of its sides makes.

Each version is read once, so all that is planned rests on the bytes that the plan will check.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..git.repository import Repository
from ..plans.recipe import LineRanges, Selection
from ..rewrite.results import EVERY_MATCH, Anchor, Edge, Match, MatchFilter, MatchKey, Status
from .rewriting import Job
from .scanner import Scan

if TYPE_CHECKING:
    from ..text.alignment import Alignment


class Reading:
    """One file as it was read: in the worktree, in the index and in the base. An absent version is None."""

    def __init__(self, scan: Scan, index: bytes | None, base: bytes | None) -> None:
        self.candidate = scan.candidate
        self.path = scan.candidate.path
        self.worktree = scan.data
        #: What counts as the index's text: the blob, or for a filtered file the worktree's own bytes.
        self.index = index
        #: What changed lines are measured from. Without it, every line counts.
        self.base = base
        self._scanned = scan.outcome

    @property
    def has_one_text(self) -> bool:
        """Whether the two sides have the same bytes, so that the index side stands for both."""
        return self.worktree == self.index

    @cached_property
    def index_lines(self) -> LineRanges | None:
        """The lines of the index side that count; None if all do."""
        return self._changed_lines(self.index)

    def index_job(self, selection: Selection) -> Job | None:
        """None if there is no index side."""
        if self.index is None:
            return None
        declined = frozenset(selection.declined.get(self.path, ()))
        return self._job(self.index, MatchFilter(lines=self.index_lines, declined=declined))

    def worktree_job(self, selection: Selection, index_matches: Iterable[Match]) -> Job | None:
        """None if there is no worktree side, or if the index side stands for it."""
        if self.worktree is None or self.has_one_text:
            return None
        declined = self._declined_in_worktree(selection)
        if not selection.staged:
            return self._job(self.worktree, MatchFilter(lines=self._changed_lines(self.worktree), declined=declined))
        anchors = set()
        for match in index_matches:
            if match.status in (Status.REWRITTEN, Status.FOUND):
                anchors.update(self.anchors_in_worktree(match.key))
        return self._job(self.worktree, MatchFilter(anchors=frozenset(anchors), declined=declined))

    def anchors_in_worktree(self, key: MatchKey) -> list[Anchor]:
        """Where the code of a match in the index starts and ends in the worktree, as far as it is still there.

        If the worktree has turned `old(1)` into `x = old(2)`, they are the offsets 4 and 10.
        """
        start, end = self._alignment.span(key.start, key.end)
        anchors = []
        if start is not None:
            anchors.append(Anchor(key.rule, start, Edge.START))
        if end is not None:
            anchors.append(Anchor(key.rule, end, Edge.END))
        return anchors

    def lines_in_worktree_changed_by(self, new_index: bytes) -> LineRanges:
        """The lines that the index side is about to change, as far as the worktree has them unedited."""
        from ..text.alignment import changed_line_numbers

        index = self.index or b""
        lines = changed_line_numbers(new_index, index) - changed_line_numbers(self.worktree or b"", index)
        return tuple(filter(None, (self._alignment.lines(line, line) for line in sorted(lines))))

    def _job(self, data: bytes, wanted: MatchFilter) -> Job:
        job = Job(self.path, self.candidate.target, data, wanted)
        is_what_was_scanned = wanted == EVERY_MATCH and data == self.worktree
        if is_what_was_scanned:
            return job._replace(outcome=self._scanned)
        return job

    def _declined_in_worktree(self, selection: Selection) -> frozenset[MatchKey]:
        declined = set(selection.declined_in_worktree.get(self.path, ()))
        for key in selection.declined.get(self.path, ()):
            start, end = self._alignment.span(key.start, key.end)
            if start is not None and end is not None:
                declined.add(MatchKey(key.rule, start, end))
        return frozenset(declined)

    # An idle hook compares no texts, so it does not import what does.

    @cached_property
    def _alignment(self) -> "Alignment":
        from ..text.alignment import Alignment

        return Alignment(self.index or b"", self.worktree or b"")

    def _changed_lines(self, data: bytes | None) -> LineRanges | None:
        if self.base is None or data is None:
            return None
        from ..text.alignment import changed_lines

        return changed_lines(self.base, data)


def read_other_versions(
    repository: Repository, scans: Sequence[Scan], selection: Selection, unedited_filtered: Collection[str] = ()
) -> list[Reading]:
    """Add the index side and the base to each scanned file, with one git process for all.

    A filtered file has an index side only if it is among `unedited_filtered`, whose worktree bytes stand for it.
    """
    same_as_worktree = set(unedited_filtered)
    index_blobs = {}
    base_blobs = {}
    for scan in scans:
        candidate = scan.candidate
        if candidate.entry and not candidate.filtered and not selection.worktree_only:
            if scan.data is not None and repository.blob_id(scan.data) == candidate.entry.blob:
                same_as_worktree.add(candidate.path)
            else:
                index_blobs[candidate.path] = candidate.entry.blob
        if candidate.base and selection.changed_lines:
            base_blobs[candidate.path] = candidate.base

    contents = repository.read_objects([*index_blobs.values(), *base_blobs.values()])
    indexes = {path: contents[blob] for path, blob in index_blobs.items()}
    bases = {path: contents[blob] for path, blob in base_blobs.items()}
    readings = []
    for scan in scans:
        path = scan.candidate.path
        index = scan.data if path in same_as_worktree else indexes.get(path)
        readings.append(Reading(scan, index, bases.get(path)))
    return readings
