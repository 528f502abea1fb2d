"""Spans of a text, and edits to it. Offsets count code points."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol


class Span(NamedTuple):
    """The characters from `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def is_empty(self) -> bool:
        return self.start >= self.end

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def stretched_over(self, others: "Iterable[Placed]") -> "Span":
        start, end = self
        for other in others:
            start = min(start, other.start)
            end = max(end, other.end)
        return Span(start, end)

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Edit(NamedTuple):
    """Puts `text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class Placed(Protocol):
    """Anything that stands somewhere in a text."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class EditLike(Placed, Protocol):
    """An edit, or anything else that has its three fields."""

    @property
    def text(self) -> str: ...


def splice(text: str, edits: Iterable[EditLike]) -> str:
    """The text after edits that are sorted and do not overlap."""
    parts = []
    done = 0
    for edit in edits:
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*parts, text[done:]])


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that overlap or touch joined into one."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


def is_covered(span: Span, by: Sequence[Span]) -> bool:
    """Whether one of some merged spans covers a span."""
    earlier = bisect_right(by, span.start, key=lambda other: other.start)
    return earlier > 0 and by[earlier - 1].covers(span)


def texts_between(text: str, whole: Span, parts: Iterable[Span]) -> tuple[str, ...]:
    """What a span has before each of some sorted parts, and after the last."""
    pieces = []
    done = whole.start
    for part in parts:
        pieces.append(text[done : part.start])
        done = part.end
    return (*pieces, text[done : whole.end])


def outer_first(span: Span) -> tuple[int, int]:
    """A sort key that puts spans in the order of the text, each before those inside it."""
    return span.start, -span.end


def nesting_depths(spans: Iterable[Span]) -> list[int]:
    """For spans that come outer first: how many of them cover each, itself included."""
    depths = []
    open_ends: list[int] = []
    for span in spans:
        while open_ends and open_ends[-1] <= span.start:
            open_ends.pop()
        open_ends.append(span.end)
        depths.append(len(open_ends))
    return depths
