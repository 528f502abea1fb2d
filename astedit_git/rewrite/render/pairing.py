"""Pairs the tokens of a match with those of its fix.

With `old($A, $B)` and `new($B, $A)`, each capture is paired by its name, `old` with `new`, and the brackets with
the brackets. A capture that the fix drops has no partner.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from ...syntax.tree import Tree
from ...text.edits import Span, outer_first
from .site import Site, source_of
from .sketch import Cell, Sketch


@dataclass(slots=True, eq=False)
class Token:
    """A token of the match, or all that one variable stands on. The last one is empty, and marks the end."""

    span: Span
    text: str
    #: The variable's name; empty for a wildcard, and None for a token.
    variable: str | None = None
    partner: Cell | None = None


def paired_tokens(tree: Tree, site: Site, sketch: Sketch) -> list[Token]:
    variables = list(_variables(tree, site, sketch))
    leaves = tree.locate(*site.span).leaves(skip=[token.span for token in variables])
    code = [Token(leaf.span, leaf.text) for leaf in leaves if not leaf.is_a.comment and site.span.covers(leaf.span)]
    tokens = sorted([*variables, *code], key=lambda token: token.span)
    tokens.append(Token(Span(site.span.end, site.span.end), ""))

    by_name = {hole.variable.name: cell for cell in reversed(sketch.cells) for hole in cell.holes}
    for token in variables:
        token.partner = by_name.get(token.variable or "")
    _pair_the_rest(tokens, sketch.cells)
    return tokens


def _variables(tree: Tree, site: Site, sketch: Sketch) -> Iterator[Token]:
    """The outermost spans that variables stand on, as the fix has them if it does."""
    holes = (hole for cell in sketch.cells for hole in cell.holes)
    kept = {span: hole.variable.name for hole in holes if (span := source_of(hole.value)) and site.span.covers(span)}
    with_code = (one for one in site.occurrences if tree.code_span(*one.span))
    others = {one.span: one.name for one in with_code if not any(one.span.covers(span) for span in kept)}
    taken_until = 0
    for span, name in sorted({**others, **kept}.items(), key=lambda item: outer_first(item[0])):
        if span.start >= taken_until:
            yield Token(span, f"${name}", name)
            taken_until = span.end


def _pair_the_rest(tokens: list[Token], cells: list[Cell]) -> None:
    """Pairs the tokens that are equal, and those of which the fix only changes the spelling."""
    written = [f"${cell.only_hole.variable.name}" if cell.only_hole else cell.text for cell in cells]
    comparison = SequenceMatcher(None, [token.text for token in tokens], written, autojunk=False)
    for _, old_start, old_end, new_start, new_end in comparison.get_opcodes():
        if old_end - old_start != new_end - new_start:
            continue
        for token, cell in zip(tokens[old_start:old_end], cells[new_start:new_end], strict=True):
            if token.variable is None and not cell.holes:
                token.partner = cell
