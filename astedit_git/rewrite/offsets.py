"""Follows offsets through changes, in both directions."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ..text.edits import Edit
from .site import Change, Span


class Layer:
    """Sorted changes that do not overlap, made to one text at once."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self.changes = changes
        self.starts = [change.start for change in changes]
        self.ends = [change.end for change in changes]
        self.new_starts: list[int] = []
        self.new_ends: list[int] = []
        #: How far the text has moved after the first n changes.
        self.shifts = [0]
        for change in changes:
            self.new_starts.append(change.start + self.shifts[-1])
            self.new_ends.append(self.new_starts[-1] + len(change.text))
            self.shifts.append(self.new_ends[-1] - change.end)

    def holding(self, offset: int) -> int | None:
        """The index of the change that replaces the character at this offset."""
        index = bisect_right(self.starts, offset) - 1
        return index if index >= 0 and offset < self.ends[index] else None

    def forward(self, offset: int) -> int:
        """Where a character that no change replaces ends up."""
        return offset + self.shifts[bisect_right(self.ends, offset)]

    def follow(self, span: Span, text: str) -> Span:
        """Where a span that has changes inside it ends up in the new `text`."""
        start, end = span
        first, last = self.holding(start), self.holding(end - 1)
        if first is not None and first == last and [s.span for s in self.changes[first].sites] == [span]:
            bare = self.changes[first].bare
            return self.new_starts[first] + bare[0], self.new_starts[first] + bare[1]
        start = self.forward(start) if first is None else self.new_starts[first] + self.changes[first].wrapped[0]
        if last is None:
            end = self.forward(end - 1) + 1
        elif end <= self.changes[last].sites[-1].span[1]:
            end = self.new_starts[last] + self.changes[last].wrapped[1]
        else:
            end = self.new_ends[last]
        while first is not None and start < end and text[start].isspace():
            start += 1
        while last is not None and start < end and text[end - 1].isspace():
            end -= 1
        return start, max(start, end)

    def back(self, offset: int) -> Span:
        """Where a character came from; one that a template wrote comes from its whole match."""
        index = bisect_right(self.new_starts, offset) - 1
        if index < 0 or offset >= self.new_ends[index]:
            return offset - self.shifts[index + 1], offset - self.shifts[index + 1] + 1
        change, within = self.changes[index], offset - self.new_starts[index]
        at = bisect_left(change.copies, (within + 1,)) - 1
        if at >= 0 and within < change.copies[at][0] + change.copies[at][2]:
            source = change.copies[at][1] + within - change.copies[at][0]
            return source, source + 1
        return change.start, change.end


def side_by_side(parts: Sequence[tuple[int, Sequence[Layer]]]) -> list[Layer]:
    """Join the layers of separate parts of one text, given in order with their offsets."""
    joined = []
    offsets = [offset for offset, _ in parts]
    for height in range(max(len(layers) for _, layers in parts)):
        changes = []
        growth = 0
        for number, (_, layers) in enumerate(parts):
            by = offsets[number]
            offsets[number] += growth
            for change in layers[height].changes if height < len(layers) else ():
                copies = tuple((at, source + by, size) for at, source, size in change.copies)
                changes.append(change._replace(start=change.start + by, end=change.end + by, copies=copies))
                growth += len(change.text) - (change.end - change.start)
        joined.append(Layer(changes))
    return joined


class History:
    """Every layer between a file's first text and its latest."""

    def __init__(self) -> None:
        self.layers: list[Layer] = []

    def origin(self, span: Span) -> Span:
        """Where a span of the latest text stood at first."""
        start, end = span
        for layer in reversed(self.layers):
            ends = (*layer.back(start), *layer.back(max(start, end - 1)))
            start, end = min(ends), max(ends)
        return start, end

    def edits(self, first: str, latest: str) -> list[Edit]:
        """The fewest separate edits that turn the first text into the latest."""
        spans = []
        for count, layer in enumerate(self.layers):
            for start, end in zip(layer.starts, layer.ends, strict=True):
                for earlier in reversed(self.layers[:count]):
                    start, end = _widen(start, end, earlier.new_starts, earlier.new_ends, earlier.starts, earlier.ends)
                spans.append((start, end))
        merged: list[list[int]] = []
        for start, end in sorted(spans):
            if merged and start <= merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], end)
            else:
                merged.append([start, end])
        edits = []
        for old_start, old_end in merged:
            start, end = old_start, old_end
            for layer in self.layers:
                start, end = _widen(start, end, layer.starts, layer.ends, layer.new_starts, layer.new_ends)
            if latest[start:end] != first[old_start:old_end]:
                edits.append(Edit(old_start, old_end, latest[start:end]))
        return edits


def _widen(start: int, end: int, starts: list[int], ends: list[int], to_starts: list[int], to_ends: list[int]) -> Span:
    """Map a span across a layer, taking in every change that it touches."""
    first, last = bisect_left(ends, start), bisect_right(starts, end) - 1
    if first < len(starts) and starts[first] <= start:
        start = to_starts[first]
    elif first:
        start += to_ends[first - 1] - ends[first - 1]
    if last >= 0:
        end = to_ends[last] + max(0, end - ends[last])
    return start, end
