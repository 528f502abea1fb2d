"""Takes a formatter's work for some lines of a text, and for no others.

A formatter changes lines in groups, so both versions are cut into pieces: wherever a token starts a line in both, at
the same depth of brackets. A piece is taken only if the rewrite touched every line of it.

    as rewritten        as formatted        if only the second line was touched
    x=1                 x = 1               x=1
    new(a,b)            new(a, b)           new(a, b)
    y=[new(c),          y = [new(c), 2]     y=[new(c),
       2]                                      2]
"""

from collections.abc import Container, Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from ..text.edits import Edit, Span, splice
from ..text.lines import Lines, indent_of
from ..text.tokens import TokenDiff, Tokens

_DEPTH_STEPS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class _Piece(NamedTuple):
    """Whole lines of the text, and what the formatter makes of them. Neither has its last line ending."""

    span: Span
    old: str
    new: str
    is_touched: bool

    @property
    def keeps_its_indent(self) -> bool:
        return indent_of(self.old) == indent_of(self.new)


class _Version:
    """One of the two texts, read as lines and as tokens."""

    def __init__(self, text: str) -> None:
        self.lines = Lines(text)
        self.tokens = Tokens(text)
        #: How many brackets are open before each token.
        self.depths = [0, *accumulate(_DEPTH_STEPS.get(word, 0) for word in self.tokens.words)]

    def starts_a_line(self, position: int) -> bool:
        return self.lines.is_first(self.tokens.starts[position])

    def lines_of(self, first: int, stop: int) -> Span:
        """The lines from one token up to the token before another."""
        start = self.lines.span(self.tokens.starts[first]).start
        return Span(start, self.lines.span(self.tokens.starts[stop - 1]).end)


def with_lines_formatted(text: str, formatted: str, touched: Container[int]) -> str:
    """The text, with the formatter's version of the touched lines. They are counted from 0."""
    lines = Lines(text)
    groups = [list(group) for _, group in groupby(_pieces(text, formatted, touched), lambda piece: piece.is_touched)]
    edits = []
    for group, following in pairwise([*groups, []]):
        if not group[0].is_touched:
            continue
        # In a file that is indented otherwise than the formatter would, a line has to stay in step with the rest.
        is_in_step = all(piece.keeps_its_indent for piece in (group[0], *following[:1]))
        for piece in group:
            new = piece.new if is_in_step else _at_its_old_indent(piece)
            edits.append(Edit(*piece.span, new.replace("\n", lines.newline(piece.span.start))))
    return splice(text, edits)


def _pieces(text: str, formatted: str, touched: Container[int]) -> Iterator[_Piece]:
    old = _Version(text)
    new = _Version(formatted)
    if not old.tokens.words or not new.tokens.words:
        return
    for (old_first, new_first), (old_stop, new_stop) in pairwise(_cuts(old, new)):
        span = old.lines_of(old_first, old_stop)
        numbers = range(old.lines.number(span.start), old.lines.number(span.end) + 1)
        is_touched = all(number in touched for number in numbers)
        new_text = new.lines_of(new_first, new_stop).of(formatted).replace("\r\n", "\n")
        yield _Piece(span, span.of(text), new_text, is_touched)


def _cuts(old: _Version, new: _Version) -> Iterator[tuple[int, int]]:
    """The positions in both versions of each token that starts a piece, and last of their ends."""
    diff = TokenDiff(old.tokens, new.tokens)
    yield 0, 0
    for position in range(1, len(old.tokens.words)):
        if not old.starts_a_line(position):
            continue
        counterpart = diff.counterpart(position)
        if counterpart and new.starts_a_line(counterpart) and old.depths[position] == new.depths[counterpart]:
            yield position, counterpart
    yield len(old.tokens.words), len(new.tokens.words)


def _at_its_old_indent(piece: _Piece) -> str:
    wanted = indent_of(piece.old)
    given = indent_of(piece.new)
    lines = []
    for line in piece.new.split("\n"):
        if line and line.startswith(given):
            line = wanted + line.removeprefix(given)
        lines.append(line)
    return "\n".join(lines)
