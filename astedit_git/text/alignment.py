"""Relates two versions of a file: which lines changed, and where the same piece of code is.

Both are compared as `Source` texts, so a change of line endings or of the BOM is no change.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from .diffs import Hunk, hunks
from .edits import Edit, Span
from .source import Source
from .tokens import TOKEN

_WORD = re.compile(r"\w")
#: Comparing tokens takes time with the square of their number. Past this, only the common ends are paired.
_MAX_TOKENS = 2000


def changed_lines(old: bytes, new: bytes) -> tuple[tuple[int, int], ...]:
    """The first and the last line of each run that is new or edited in the new version, counted from 1."""
    runs = []
    for hunk in _bare_hunks(Source(old), Source(new)):
        if hunk.new_count:
            runs.append((hunk.new_start, hunk.new_start + hunk.new_count - 1))
    return tuple(runs)


def changed_line_numbers(old: bytes, new: bytes) -> set[int]:
    """Each line of those runs."""
    return {line for first, last in changed_lines(old, new) for line in range(first, last + 1)}


def line_edits(old: Source, new: Source) -> list[Edit]:
    """The edits to whole lines that lead from one text to the other."""
    edits = []
    for hunk in _bare_hunks(old, new):
        start, end = old.span_of_lines(hunk.old_lines)
        edits.append(Edit(start, end, new.span_of_lines(hunk.new_lines).of(new.text)))
    return edits


class _Gap(NamedTuple):
    """Whole lines of the old text, and those that take their place in the new one. Either may be empty."""

    old: Span
    new: Span


class _Run(NamedTuple):
    """Tokens that are the same in both versions of a gap: where they start in each, and how many they are."""

    old_first: int
    new_first: int
    size: int


class Alignment:
    """Maps offsets in the old text to the new one, token by token within lines that were edited.

    From `x = old(1)` to `y = 2 + old(1)`, the line is a gap. The tokens `old ( 1 )` are in both versions of it, so
    the span 4 to 10 becomes 8 to 14, and all that follows the line moves by 4. The `x` has no counterpart.
    """

    def __init__(self, old: bytes, new: bytes) -> None:
        self._old = Source(old)
        self._new = Source(new)
        self._gaps = [self._gap_of(hunk) for hunk in _bare_hunks(self._old, self._new)]
        self._gap_starts = [gap.old.start for gap in self._gaps]
        self._paired: dict[_Gap, dict[int, int]] = {}

    def span(self, start: int, end: int) -> tuple[int | None, int | None]:
        """Where a span starts and ends in the new text. An edge whose token has no counterpart is None."""
        first = self._character(start)
        last = self._character(end - 1)
        if last is None:
            return first, None
        return first, last + 1

    def lines(self, first: int, last: int) -> tuple[int, int] | None:
        """What has become of a run of lines, counted from 1. None if they were all deleted."""
        last = min(last, len(self._old.line_starts) - 1)
        if not 1 <= first <= last:
            return None
        start, end = self._old.span_of_lines(range(first - 1, last))
        new = Span(self._in_place_of(start).start, self._in_place_of(end - 1).end)
        if new.is_empty:
            return None
        return self._new.line(new.start), self._new.line(new.end - 1)

    def _in_place_of(self, offset: int) -> Span:
        """A character in the new text. For one on an edited line, all the lines that stand in the place of its gap."""
        gap = self._gap_before(offset)
        if gap is not None and offset < gap.old.end:
            return gap.new
        shift = gap.new.end - gap.old.end if gap else 0
        return Span(offset, offset + 1).shifted(shift)

    def _gap_before(self, offset: int) -> _Gap | None:
        """The last gap that starts at or before an offset."""
        gaps_so_far = bisect_right(self._gap_starts, offset)
        return self._gaps[gaps_so_far - 1] if gaps_so_far else None

    def _gap_of(self, hunk: Hunk) -> _Gap:
        return _Gap(
            old=self._old.span_of_lines(hunk.old_lines),
            new=self._new.span_of_lines(hunk.new_lines),
        )

    def _character(self, offset: int) -> int | None:
        """Where a character is in the new text. Within a gap, only the first and last of a token are found."""
        gap = self._gap_before(offset)
        if gap is None:
            return offset
        if offset >= gap.old.end:
            return offset - gap.old.end + gap.new.end
        if gap not in self._paired:
            self._paired[gap] = self._pair_tokens(gap)
        return self._paired[gap].get(offset)

    def _pair_tokens(self, gap: _Gap) -> dict[int, int]:
        """The new offsets of the first and last character of each token that stays, by their old offsets."""
        old_tokens = list(TOKEN.finditer(self._old.text, gap.old.start, gap.old.end))
        new_tokens = list(TOKEN.finditer(self._new.text, gap.new.start, gap.new.end))
        pairs = {}
        for run in _equal_runs([token[0] for token in old_tokens], [token[0] for token in new_tokens]):
            old_run = old_tokens[run.old_first : run.old_first + run.size]
            new_run = new_tokens[run.new_first : run.new_first + run.size]
            # Brackets and dots alone are in all code, so they do not show that it is the same code.
            if not any(_WORD.match(token[0]) for token in old_run):
                continue
            for before, after in zip(old_run, new_run, strict=True):
                pairs[before.start()] = after.start()
                pairs[before.end() - 1] = after.end() - 1
        return pairs


def _bare_hunks(old: Source, new: Source) -> list[Hunk]:
    """The changed lines alone, without context."""
    return hunks(old.text.encode(), new.text.encode(), context=0)


def _equal_runs(old: Sequence[str], new: Sequence[str]) -> list[_Run]:
    """The runs that two lists of tokens share. Where two overlap, the later in the list counts."""
    if max(len(old), len(new)) <= _MAX_TOKENS:
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        return [_Run(old_first=block.a, new_first=block.b, size=block.size) for block in blocks]
    head = _common_prefix_length(old, new)
    tail = _common_prefix_length(old[::-1], new[::-1])
    return [
        _Run(old_first=len(old) - tail, new_first=len(new) - tail, size=tail),
        _Run(old_first=0, new_first=0, size=head),
    ]


def _common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length
