"""Follows offsets through the replacements that are made to a text, in both directions.

Replacements that are made at once are a layer. Nested matches and repeated passes give several layers, which are a
history:

    first     x = old(old(1))
    layer 1   x = old(new(1))      8..14 became `new(1)`, of which `1` is a copy
    layer 2   x = new(new(1))      4..15 became `new(new(1))`, of which the inner call is a copy

`History.origin` says that the `1` came from offset 12, and that the letters of the outer `new` came from all of
4..15. `History.edits` gives the one edit 4..15 that leads from the first text to the last.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from .edits import Edit, Span, merged


class Copy(NamedTuple):
    """A stretch of a replacement's text that was copied from the text before it."""

    #: Where it starts in the replacement's text, and where in the old text.
    at: int
    source: int
    length: int


@dataclass(frozen=True, slots=True)
class Replacement:
    """An edit that knows which parts of its text are copies."""

    start: int
    end: int
    text: str
    copies: tuple[Copy, ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)

    def shifted(self, by: int) -> "Replacement":
        """The same replacement in a text that has `by` more characters in front."""
        copies = tuple(Copy(copy.at, copy.source + by, copy.length) for copy in self.copies)
        return Replacement(self.start + by, self.end + by, self.text, copies)


AnyReplacement = TypeVar("AnyReplacement", bound=Replacement, covariant=True)


def in_order(replacements: Sequence[AnyReplacement]) -> list[AnyReplacement]:
    return sorted(replacements, key=lambda replacement: replacement.start)


class Layer(Generic[AnyReplacement]):
    """Sorted replacements that do not overlap, made to one text at once."""

    def __init__(self, replacements: Sequence[AnyReplacement]) -> None:
        self.replacements = replacements
        #: Where each replacement stands in the old text, and where its text stands in the new one.
        self.starts = [replacement.start for replacement in replacements]
        self.ends = [replacement.end for replacement in replacements]
        self.new_starts: list[int] = []
        self.new_ends: list[int] = []
        #: How far the text has moved after the first n replacements.
        self._shifts = [0]
        for replacement in replacements:
            new_start = replacement.start + self._shifts[-1]
            self.new_starts.append(new_start)
            self.new_ends.append(new_start + len(replacement.text))
            self._shifts.append(self._shifts[-1] + replacement.growth)

    def new_span(self, index: int) -> Span:
        return Span(self.new_starts[index], self.new_ends[index])

    def replacing(self, old_offset: int) -> int | None:
        """The index of the replacement that takes away a character of the old text."""
        return _index_at(old_offset, self.starts, self.ends)

    def writing(self, new_offset: int) -> int | None:
        """The index of the replacement that wrote a character of the new text."""
        return _index_at(new_offset, self.new_starts, self.new_ends)

    def forward(self, old_offset: int) -> int:
        """Where a character that nothing replaces ends up."""
        return old_offset + self._shifts[bisect_right(self.ends, old_offset)]

    def backward(self, new_offset: int) -> int:
        """Where a character that no replacement wrote stood before."""
        return new_offset - self._shifts[bisect_right(self.new_starts, new_offset)]

    def origin(self, new_offset: int) -> Span:
        """Where any character came from. One that is new comes from all that its replacement took away."""
        source = self.source_of(new_offset)
        if source is not None:
            return _character(source)
        return self.replacements[bisect_right(self.new_starts, new_offset) - 1].span

    def source_of(self, new_offset: int) -> int | None:
        """Where a character stood before, if it was left alone or copied; None if it is new."""
        index = self.writing(new_offset)
        if index is None:
            return self.backward(new_offset)
        replacement = self.replacements[index]
        within = new_offset - self.new_starts[index]
        earlier_copies = bisect_right(replacement.copies, within, key=lambda copy: copy.at)
        if earlier_copies:
            copy = replacement.copies[earlier_copies - 1]
            if within < copy.at + copy.length:
                return copy.source + within - copy.at
        return None

    def widened_forward(self, old: Span) -> Span:
        """A span in the new text, grown to take in every replacement that it touches."""
        return _widened(old, self.starts, self.ends, self.new_starts, self.new_ends)

    def widened_backward(self, new: Span) -> Span:
        """A span in the old text, grown to take in every replacement that it touches."""
        return _widened(new, self.new_starts, self.new_ends, self.starts, self.ends)


class History:
    """Every layer between a file's first text and its latest."""

    def __init__(self) -> None:
        self.layers: list[Layer[Replacement]] = []

    def origin(self, span: Span) -> Span:
        """Where a span of the latest text stood at first."""
        for layer in reversed(self.layers):
            first = layer.origin(span.start)
            last = layer.origin(max(span.start, span.end - 1))
            span = Span(min(first.start, last.start), max(first.end, last.end))
        return span

    def edits(self, first: str, latest: str) -> list[Edit]:
        """The fewest separate edits that turn the first text into the latest."""
        edits = []
        for old in merged(self._replaced_spans()):
            new = old
            for layer in self.layers:
                new = layer.widened_forward(new)
            if new.of(latest) != old.of(first):
                edits.append(Edit(old.start, old.end, new.of(latest)))
        return edits

    def _replaced_spans(self) -> list[Span]:
        """What each replacement of each layer stands for in the first text."""
        spans = []
        for height, layer in enumerate(self.layers):
            for replacement in layer.replacements:
                span = replacement.span
                for earlier in reversed(self.layers[:height]):
                    span = earlier.widened_backward(span)
                spans.append(span)
        return spans


class Part(NamedTuple):
    """A part of a text, such as a script in a page, with the layers that were made to it by itself."""

    offset: int
    layers: Sequence[Layer[Replacement]]


def side_by_side(parts: Sequence[Part]) -> list[Layer[Replacement]]:
    """The layers of a whole text, from those of its parts in order. Layers of the same height are joined."""
    joined = []
    offsets = [part.offset for part in parts]
    for height in range(max(len(part.layers) for part in parts)):
        replacements: list[Replacement] = []
        growth_so_far = 0
        for number, part in enumerate(parts):
            own = part.layers[height].replacements if height < len(part.layers) else ()
            replacements += [replacement.shifted(offsets[number]) for replacement in own]
            # The next layer is made to a text in which the parts before this one have grown.
            offsets[number] += growth_so_far
            growth_so_far += sum(replacement.growth for replacement in own)
        joined.append(Layer(replacements))
    return joined


def _character(offset: int) -> Span:
    return Span(offset, offset + 1)


def _index_at(offset: int, starts: list[int], ends: list[int]) -> int | None:
    index = bisect_right(starts, offset) - 1
    if index >= 0 and offset < ends[index]:
        return index
    return None


def _widened(span: Span, starts: list[int], ends: list[int], to_starts: list[int], to_ends: list[int]) -> Span:
    """A span on one side of a layer, where the replacements have `starts` and `ends`, as a span on the other side.

    If 4..10 became 4..7, then 12..15 is 9..12. But 8..15 starts inside the replacement, so it is 4..12.
    """
    start, end = span
    first = bisect_left(ends, start)
    if first < len(starts) and starts[first] <= start:
        start = to_starts[first]
    elif first > 0:
        start += to_ends[first - 1] - ends[first - 1]
    last = bisect_right(starts, end) - 1
    if last >= 0:
        end = to_ends[last] + max(0, end - ends[last])
    return Span(start, end)
