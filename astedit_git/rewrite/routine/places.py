"""Where a match stands in its statement. This runs for every match, so it asks the engine and wraps no node."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ...languages.base import Routine
from ...syntax import engine
from ...syntax.engine import SgNode
from ...syntax.grammar import Grammar
from ...syntax.node import ends_in_semicolon
from ...text.edits import Span

#: Deeper code is left to the full check, which knows the limit on nesting.
_DEEPEST = 100
#: No operator reaches across these, so it makes no difference which of them stands beside an expression.
_OF_ONE_SORT = dict.fromkeys("()[]{},", ",")
_DELIMITERS = frozenset({"", *_OF_ONE_SORT})


Neighbours = tuple[tuple[str, str, str], ...]


class Start(Enum):
    """What the start of a match follows."""

    #: A part of its own statement.
    INSIDE = auto()
    #: A `;`, the `{` of its block, or nothing.
    AFTER_AN_END = auto()
    #: Other code, which the match might come to continue.
    AFTER_OPEN_CODE = auto()


class Place(NamedTuple):
    """A place in which a change can be routine."""

    #: The kinds of the nearest token or node on each side, after that of their parent. For the `b` of `a * b + c`
    #: that is a product with `*` on the left, and a sum with `+` on the right.
    neighbours: Neighbours
    #: The largest part of the statement that holds the match.
    outermost: Span
    start: Start
    statement: Span


def place_of(sg: SgNode, grammar: Grammar, routine: Routine) -> Place | None:
    """None if the match, or anything between it and its statement, is of a kind that is not routine."""
    path = _path_to_statement(sg, routine)
    if path is None:
        return None
    *_, outermost, statement = path
    span = engine.span(statement)
    start = _start_of(statement, grammar) if span.start == engine.span(sg).start else Start.INSIDE
    return Place(_neighbours(path, grammar), engine.span(outermost), start, span)


def _path_to_statement(sg: SgNode, routine: Routine) -> list[SgNode] | None:
    """A node, and its ancestors up to its statement."""
    lineage = [sg, *sg.ancestors()]
    if sg.kind() not in routine.kinds or len(lineage) > _DEEPEST:
        return None
    for count, node in enumerate(lineage, 1):
        kind = node.kind()
        if kind in routine.statement_kinds:
            return lineage[:count]
        if kind not in routine.kinds:
            break
    return None


def _neighbours(path: list[SgNode], grammar: Grammar) -> Neighbours:
    """Goes up a path until something has stood on each side."""
    neighbours: list[tuple[str, str, str]] = []
    has_left = has_right = False
    for node, parent in pairwise(path):
        kind = parent.kind()
        left = "" if has_left else _kind_beside(node, SgNode.prev, grammar)
        right = "" if has_right else _kind_beside(node, SgNode.next, grammar)
        if not neighbours or not _DELIMITERS.issuperset((left, right)):
            neighbours.append((kind, _OF_ONE_SORT.get(left, left), _OF_ONE_SORT.get(right, right)))
        # What stands around `(a)` can still assign to `a`.
        if has_left or has_right or not grammar.roles(kind).target_group:
            has_left, has_right = has_left or bool(left), has_right or bool(right)
        if has_left and has_right:
            break
    return tuple(neighbours)


def widest_expression(sg: SgNode, routine: Routine) -> Span:
    """The outermost node of a routine kind that holds a match. It may hold statements too, as a callback does."""
    holders = (above for above in reversed(sg.ancestors()) if above.kind() in routine.kinds)
    return engine.span(next(holders, sg))


def _start_of(statement: SgNode, grammar: Grammar) -> Start:
    before = _code_beside(statement, SgNode.prev, grammar)
    is_ended = before is None or before.kind() == "{" or ends_in_semicolon(before, grammar)
    return Start.AFTER_AN_END if is_ended else Start.AFTER_OPEN_CODE


def _kind_beside(sg: SgNode, step: Callable[[SgNode], SgNode | None], grammar: Grammar) -> str:
    sibling = _code_beside(sg, step, grammar)
    return "" if sibling is None else sibling.kind()


def _code_beside(sg: SgNode, step: Callable[[SgNode], SgNode | None], grammar: Grammar) -> SgNode | None:
    """The nearest sibling in one direction that is neither a comment nor spacing."""
    sibling = step(sg)
    while sibling is not None and ((is_a := grammar.roles(sibling.kind())).comment or is_a.spacing):
        sibling = step(sibling)
    return sibling
