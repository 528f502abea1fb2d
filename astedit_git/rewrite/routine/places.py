"""Where a match stands in its statement. This runs for every match, so it asks the engine and wraps no node."""

from collections.abc import Callable
from typing import NamedTuple

from ...languages.base import Routine
from ...syntax import engine
from ...syntax.engine import SgNode
from ...syntax.grammar import Grammar
from ...text.edits import Span

#: Deeper code is left to the full check, which knows the limit on nesting.
DEEPEST = 100
#: No operator reaches across these, so it makes no difference which of them stands beside an expression.
_OF_ONE_SORT = dict.fromkeys("()[]{},", ",")
_DELIMITERS = frozenset({"", *_OF_ONE_SORT})


class Place(NamedTuple):
    """A place in which a change can be routine."""

    #: The kinds of the nearest token or node on each side, after that of their parent. For the `b` of `a * b + c`
    #: that is a product with `*` on the left, and a sum with `+` on the right.
    neighbours: tuple[tuple[str, str, str], ...]
    #: The largest part of the statement that holds the match.
    outermost: Span
    starts_its_statement: bool
    ends_its_statement: bool


def place_of(sg: SgNode, grammar: Grammar, routine: Routine) -> Place | None:
    """None if the match, or anything between it and its statement, is of a kind that is not routine."""
    ancestors = sg.ancestors()
    if sg.kind() not in routine.kinds or len(ancestors) > DEEPEST:
        return None
    neighbours: list[tuple[str, str, str]] = []
    has_left = has_right = False
    node = sg
    for parent in ancestors:
        kind = parent.kind()
        if not (has_left and has_right):
            left = "" if has_left else _kind_beside(node, SgNode.prev, grammar)
            right = "" if has_right else _kind_beside(node, SgNode.next, grammar)
            if not neighbours or not _DELIMITERS.issuperset((left, right)):
                neighbours.append((kind, _OF_ONE_SORT.get(left, left), _OF_ONE_SORT.get(right, right)))
            # What stands around `(a)` can still assign to `a`.
            if has_left or has_right or not grammar.roles(kind).target_group:
                has_left, has_right = has_left or bool(left), has_right or bool(right)
        if kind in routine.statement_kinds:
            (start, end), statement = engine.offsets(sg), engine.span(parent)
            return Place(tuple(neighbours), engine.span(node), statement.start == start, statement.end == end)
        if kind not in routine.kinds:
            break
        node = parent
    return None


def widest_expression(sg: SgNode, routine: Routine) -> Span:
    """The outermost node of a routine kind that holds a match. It may hold statements too, as a callback does."""
    holders = (above for above in reversed(sg.ancestors()) if above.kind() in routine.kinds)
    return engine.span(next(holders, sg))


def _kind_beside(sg: SgNode, step: Callable[[SgNode], SgNode | None], grammar: Grammar) -> str:
    """The kind of the nearest sibling in one direction that is code; empty if there is none."""
    sibling = step(sg)
    while sibling is not None:
        kind = sibling.kind()
        is_a = grammar.roles(kind)
        if not (is_a.comment or is_a.spacing):
            return kind
        sibling = step(sibling)
    return ""
