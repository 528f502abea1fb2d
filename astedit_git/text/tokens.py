"""Compares two texts word by word and mark by mark, so that their layout does not count."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from .diffs import Hunk, hunks
from .edits import Span

TOKEN = re.compile(r"\w+|\S")
#: Formatters add and remove these as they break and join lines.
_LAYOUT = frozenset("(),;\\")


class Tokens:
    """The words and marks of a text, and where each stands."""

    def __init__(self, text: str) -> None:
        found = list(TOKEN.finditer(text))
        self._text = text
        self.starts = [token.start() for token in found]
        self.ends = [token.end() for token in found]
        #: Formatters swap one kind of quote for the other, so the two count as one.
        self.words = [token[0].replace("'", '"') for token in found]

    def within(self, span: Span) -> range:
        """The positions of the tokens that a span of the text has, whole or in part."""
        first = bisect_right(self.ends, span.start)
        return range(first, max(first, bisect_left(self.starts, span.end)))

    def span_of(self, positions: range) -> Span:
        if positions:
            return Span(self.starts[positions[0]], self.ends[positions[-1]])
        end_of_previous = self.ends[positions.start - 1] if positions.start else 0
        return Span(end_of_previous, end_of_previous)

    def with_layout_around(self, positions: range) -> range:
        start, stop = positions.start, positions.stop
        while start > 0 and self.words[start - 1] in _LAYOUT:
            start -= 1
        while stop < len(self.words) and self.words[stop] in _LAYOUT:
            stop += 1
        return range(start, stop)

    def neighbours(self, span: Span, *, on_its_line: bool) -> tuple[str, str]:
        """The tokens just before and just after a span, layout aside. Each is empty if there is none."""
        positions = self.with_layout_around(self.within(span))
        before = after = ""
        if positions.start > 0:
            between = self._text[self.ends[positions.start - 1] : span.start]
            before = "" if on_its_line and "\n" in between else self.words[positions.start - 1]
        if positions.stop < len(self.words):
            between = self._text[span.end : self.starts[positions.stop]]
            after = "" if on_its_line and "\n" in between else self.words[positions.stop]
        return before, after

    def without_layout(self, positions: range) -> list[int]:
        return [position for position in positions if self.words[position] not in _LAYOUT]


class _Gap(NamedTuple):
    """The positions of tokens that only the old text has, and of those that take their place. Either may be empty."""

    old: range
    new: range


class TokenDiff:
    """What became of each token of an old text in a new one."""

    def __init__(self, old: Tokens, new: Tokens) -> None:
        self.old = old
        self.new = new
        self._gaps = [_gap_of(hunk) for hunk in hunks(_one_a_line(old), _one_a_line(new), context=0)]
        self._gap_starts = [gap.old.start for gap in self._gaps]
        self._gap_stops = [gap.old.stop for gap in self._gaps]

    def counterpart(self, position: int) -> int | None:
        """The position of an old token among the new ones; None if it is gone."""
        gaps_so_far = bisect_right(self._gap_starts, position)
        if gaps_so_far == 0:
            return position
        gap = self._gaps[gaps_so_far - 1]
        if position in gap.old:
            return None
        return position - gap.old.stop + gap.new.stop

    def cost(self, span: Span) -> int:
        """How many tokens were removed or added in a span of the old text, or right beside it."""
        return sum(len(gap.old) + len(gap.new) for gap in self._gaps_at(self.old.within(span)))

    def find(self, span: Span) -> Span | None:
        """Where the code of a span stands in the new text, with any layout in and around it; None if it changed."""
        positions = self.old.within(span)
        place = self._place_of(positions)
        wanted = [self.old.words[position] for position in self.old.without_layout(positions)]
        if not wanted:
            return self.new.span_of(place)
        present = self.new.without_layout(place)
        words = [self.new.words[position] for position in present]
        for first in range(len(words) - len(wanted) + 1):
            if words[first] == wanted[0] and words[first : first + len(wanted)] == wanted:
                found = range(present[first], present[first + len(wanted) - 1] + 1)
                return self.new.span_of(self.new.with_layout_around(found))
        return None

    def place(self, span: Span) -> Span:
        """What stands in the new text in the place of a span, changed or not."""
        return self.new.span_of(self._place_of(self.old.within(span)))

    def _gaps_at(self, positions: range) -> list[_Gap]:
        first = bisect_left(self._gap_stops, positions.start)
        return self._gaps[first : bisect_right(self._gap_starts, positions.stop)]

    def _place_of(self, positions: range) -> range:
        """The new tokens that lie between the nearest unchanged neighbours of some old ones."""
        start, stop = positions.start, positions.stop
        if gaps := self._gaps_at(positions):
            start = min(start, gaps[0].old.start)
            stop = max(stop, gaps[-1].old.stop)
        before = self.counterpart(start - 1)
        after = self.counterpart(stop)
        assert before is not None
        assert after is not None
        return range(before + 1, after)


def _one_a_line(tokens: Tokens) -> bytes:
    return "".join(f"{word}\n" for word in tokens.words).encode()


def _gap_of(hunk: Hunk) -> _Gap:
    return _Gap(old=hunk.old_lines, new=hunk.new_lines)
