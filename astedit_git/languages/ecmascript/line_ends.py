"""Finds where the language ends a statement at a line break, and the grammar reads on.

    const noop = () => {}
    [1, 2].forEach(noop)

The grammar indexes the function here. Once a fix has put a name in its place, so would the language.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from ...syntax.node import Direction, Node
from .grammars import POSTFIX_KINDS

_INDEXING_TYPE_KINDS = ("lookup_type", "array_type")


def has_missed_an_end(node: Node) -> bool:
    """Whether that has happened in a node, right after it, or before the sign in front of it."""
    operations = takewhile(lambda above: above.kind == "binary_expression", islice(node.lineage(), 1, None))
    before_a_sign = filter(_is_closed, (operation.children[0] for operation in operations))
    return any(map(_is_joined_to_the_next_line, (*_closed_expressions(node), *before_a_sign)))


def _is_closed(node: Node) -> bool:
    """Whether it ends as `() => {}`, `a++` or `a as T` does."""
    if node.kind == "arrow_function":
        return node.children[-1].kind == "statement_block"
    if node.kind == "update_expression":
        return not node.children[-1].is_named
    is_an_indexed_type = node.parent is not None and node.parent.kind in _INDEXING_TYPE_KINDS
    return is_an_indexed_type or node.kind in ("as_expression", "satisfies_expression")


def _closed_expressions(node: Node) -> Iterator[Node]:
    """The parts of a node that are closed and may stand before a line break, outside its blocks."""
    pending = [node]
    while pending:
        part = pending.pop()
        if _is_closed(part):
            yield part
        if part.source.find("\n", part.start, part.end) >= 0:
            pending += (child for child in part.children if not child.is_a.sequence)


def _is_joined_to_the_next_line(closed: Node) -> bool:
    """Nothing like `[1]` or `(a)` can follow such an expression, so on a new line that starts a statement."""
    parent, following = closed.parent, closed.sibling(Direction.FORWARD)
    if parent is None or following is None or closed.index > 0:
        return False
    is_operand_of_a_sign = closed.kind == "arrow_function" and parent.kind == "binary_expression"
    is_on_the_next_line = "\n" in closed.source[closed.end : following.start]
    return is_on_the_next_line and (parent.kind in (*POSTFIX_KINDS, *_INDEXING_TYPE_KINDS) or is_operand_of_a_sign)
