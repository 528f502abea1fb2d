"""Checks on operands that many languages share. Each language feeds them its own kinds and operators."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..syntax.grammar import Grammar
from ..syntax.node import Direction, Node
from ..syntax.tree import Tree

EQUALITY = "== != === !== <=>"
ORDER = "< > <= >="

#: The end of an operator that picks a member, in any language.
MEMBER_ACCESS = re.compile(r"(?<!\.)\.\Z|::\Z|->\Z")
#: Marks that some language joins to a name, as in `:name` and `@name`.
NAME_MARKS = (":", "@", "@@", "$", "#", "'")

_LONGEST_OPERATOR = 10
_SYMBOLS = r"[-+*/%<>!&|^?$:]=*[-+*/%<>&|^?$]*|==+"


class Side(Enum):
    """A side of an operator."""

    LEFT = auto()
    RIGHT = auto()
    EITHER = auto()


class Misgrouping(NamedTuple):
    """Operators that a grammar lets stand bare under others, where the language needs parentheses.

    `Misgrouping("^", "&")` says that the grammar reads `a ^ b & c` as `(a ^ b) & c`, and that this is wrong.
    """

    inner: str
    outer: str
    #: The side of the outer operator on which the inner one is wrong.
    side: Side = Side.EITHER

    def applies_to(self, node: Node) -> bool:
        if operator_of(node) not in self.inner.split():
            return False
        operand = node.wrappers()[-1]
        if operator_of(operand.parent) not in self.outer.split():
            return False
        side = Side.RIGHT if operand.index else Side.LEFT
        return self.side in (side, Side.EITHER)


#: For a language in which `a == b == c` and `a < b < c` are errors.
NO_EQUALITY_CHAINS = Misgrouping(EQUALITY, EQUALITY)
NO_ORDER_CHAINS = Misgrouping(ORDER, ORDER)
#: For one in which `a < b == c` is an error too.
NO_COMPARISON_CHAINS = Misgrouping(f"{EQUALITY} {ORDER}", f"{EQUALITY} {ORDER}")


def operator_of(node: Node | None) -> str:
    """The operator between a node's two operands; empty for any other node."""
    if node is None or not node.is_a.operation:
        return ""
    parts = [child for child in node.children if not (child.is_a.comment or child.is_a.spacing)]
    if len(parts) != 3:
        return ""
    operator = parts[1]
    return operator.text if operator.end - operator.start <= _LONGEST_OPERATOR else ""


def is_operation_in_operation(node: Node) -> bool:
    """Whether one operator stands bare under another.

    Where programs declare their own precedence the grammar knows none, so every such grouping is a guess.
    """
    parent = node.wrappers()[-1].parent
    return all(re.fullmatch(_SYMBOLS, operator_of(operation)) for operation in (node, parent))


def is_loose_operand(node: Node) -> bool:
    """Whether a lambda or an assignment stands bare as an operand, as in `a || () => b`."""
    if not node.is_a.loose:
        return False
    operand = node.wrappers()[-1]
    if operand.parent is None:
        return False
    is_a_condition = operand.parent.is_a.ternary and operand.index == 0
    return operand.parent.is_a.tight or is_a_condition


def is_assigned_value(node: Node) -> bool:
    """Whether something that is no variable, such as a call, is being assigned to."""
    inner = without_parentheses(node) if node.is_a.target_group and node.text.startswith("(") else node
    return (inner.is_a.temporary or inner.is_a.string) and is_assigned(node)


def is_assigned(node: Node) -> bool:
    target = node
    while target.parent and (len(target.parent.children) == 1 or target.parent.is_a.target_group):
        following = target.sibling(Direction.FORWARD)
        if following is not None and following.kind == ":":
            return False  # It is a key.
        target = target.parent
    parent = target.parent
    if parent is None:
        return False
    return parent.is_a.increment or (parent.is_a.assignment and parent.items[:1] == [target])


def without_parentheses(node: Node) -> Node:
    """What stands inside any parentheses around a single item, and inside any node that adds nothing to that."""
    while len(node.items) == 1 and (len(node.children) == 1 or node.children[0].kind == "("):
        node = node.items[0]
    return node


def links_after(node: Node) -> Iterator[Node]:
    """The links that follow a node in its chain."""
    while node.parent is not None and node.parent.is_a.link and node.index == 0:
        node = node.parent
        yield node


def whole_chain(node: Node) -> Node:
    return [node, *links_after(node)][-1]


def is_braceless_body(node: Node) -> bool:
    """Whether a node follows `if (a)`, `else` or the like without braces. No declaration may stand there."""
    before = node.sibling(Direction.BACKWARD)
    if before is None or node.parent is None or node.parent.is_a.sequence:
        return False
    return before.kind in ("parenthesized_expression", "condition_clause", ")", "else", "do")


def value_of_statement(node: Node) -> Node | None:
    """The expression of a statement `a;`, given either that statement or all of its expression."""
    statement = node.as_statement()
    inner = (one for one in (statement, *statement.items[:1]) if one.kind == "expression_statement")
    return next((one.items[0] for one in inner if one.items), None)


def binds_tightly(fragment: str, grammar: Grammar) -> bool:
    """Whether some code is a name, a literal, a chain of calls and members, or all in brackets."""
    node = Tree(fragment, grammar).locate(0, len(fragment))
    if node.is_a.link or node.is_quoted or not node.children:
        return True
    return node.children[0].text in "([" and node.children[-1].text in ")]"
