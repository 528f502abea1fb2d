"""Takes a formatter's work for some lines of a text, and for no others.

A formatter changes lines in groups, so both versions are cut into pieces: wherever a token starts a line in both, at
the same depth of brackets and in no string. A piece is taken only if the rewrite touched every line of it.

    as rewritten        as formatted        if only the second line was touched
    x=1                 x = 1               x=1
    new(a,b)            new(a, b)           new(a, b)
    y=[new(c),          y = [new(c), 2]     y=[new(c),
       2]                                      2]
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from ..syntax.tree import Tree
from ..text.edits import Edit, Span, splice
from ..text.lines import indent_of
from ..text.tokens import TokenDiff, Tokens

_DEPTH_STEPS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class _Piece(NamedTuple):
    """Whole lines of the text, and those that the formatter makes of them. Neither has its last line ending."""

    old: Span
    new: Span
    old_indent: str
    new_indent: str
    is_touched: bool


class _Version:
    """One of the two texts, read as lines and as tokens."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.lines = tree.lines
        self.tokens = Tokens(tree.text)
        #: How many brackets are open before each token.
        self.depths = [0, *accumulate(_DEPTH_STEPS.get(word, 0) for word in self.tokens.words)]

    def starts_a_line(self, position: int) -> bool:
        offset = self.tokens.starts[position]
        return self.lines.is_first(offset) and not self.continues_a_string(self.lines.span(offset).start)

    def continues_a_string(self, line_start: int) -> bool:
        return line_start > 0 and self.tree.at(line_start - 1).is_quoted

    def lines_of(self, first: int, stop: int) -> Span:
        """The lines from one token up to the token before another."""
        start = self.lines.span(self.tokens.starts[first]).start
        return Span(start, self.lines.span(self.tokens.starts[stop - 1]).end)


def with_lines_formatted(tree: Tree, formatted: Tree, touched: Container[int]) -> str:
    """The text, with the formatter's version of the touched lines. They are counted from 0."""
    old = _Version(tree)
    new = _Version(formatted)
    pieces = list(_pieces(old, new, touched))
    new_unit = new.lines.indent_unit
    old_unit = _unit_in_place_of(new_unit, pieces)
    groups = [list(group) for _, group in groupby(pieces, lambda piece: piece.is_touched)]
    edits = []
    for group, following in pairwise([*groups, []]):
        if not group[0].is_touched:
            continue
        # In a file that is indented otherwise than the formatter would, a line has to stay in step with the rest.
        is_in_step = old_unit == new_unit and all(
            one.old_indent == one.new_indent for one in (group[0], *following[:1])
        )
        for piece in group:
            text = piece.new.of(formatted.text)
            if not is_in_step:
                text = _indented_as_before(piece, new, new_unit, old_unit)
            newline = old.lines.newline(piece.old.start)
            edits.append(Edit(*piece.old, text.replace("\r\n", "\n").replace("\n", newline)))
    return splice(tree.text, edits)


def _pieces(old: _Version, new: _Version, touched: Container[int]) -> Iterator[_Piece]:
    if not old.tokens.words or not new.tokens.words:
        return
    for (old_first, new_first), (old_stop, new_stop) in pairwise(_cuts(old, new)):
        span = old.lines_of(old_first, old_stop)
        numbers = range(old.lines.number(span.start), old.lines.number(span.end) + 1)
        yield _Piece(
            old=span,
            new=new.lines_of(new_first, new_stop),
            old_indent=old.lines.indent(old.tokens.starts[old_first]),
            new_indent=new.lines.indent(new.tokens.starts[new_first]),
            is_touched=all(number in touched for number in numbers),
        )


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


def _unit_in_place_of(new_unit: str, pieces: Sequence[_Piece]) -> str:
    """The file's own level of indentation: what most lines have to which the formatter gives one level."""
    untouched = (piece for piece in pieces if not piece.is_touched and piece.old_indent)
    indents = Counter(piece.old_indent for piece in untouched if piece.new_indent == new_unit)
    return max(indents, key=indents.__getitem__, default=new_unit)


def _indented_as_before(piece: _Piece, new: _Version, new_unit: str, old_unit: str) -> str:
    """A formatted piece at its old indentation, with the file's own unit for each level within it."""
    lines = []
    start = piece.new.start
    for line in piece.new.of(new.tree.text).split("\n"):
        indent = indent_of(line)
        if line.strip() and indent.startswith(piece.new_indent) and not new.continues_a_string(start):
            within = indent.removeprefix(piece.new_indent)
            levels = within.replace(new_unit, old_unit) if new_unit else within
            lines.append(piece.old_indent + levels + line.removeprefix(indent))
        else:
            lines.append(line)
        start += len(line) + 1
    return "\n".join(lines)
