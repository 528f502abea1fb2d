"""Where a new import statement goes in a Python file.

Imports stand in blocks, which other statements part. A later block usually waits for some set-up:

    import sys                      a new import from the standard library joins this block
    sys.path.insert(0, "vendor")
    import requests                 any other joins this one

Within a block the groups come in order, parted by blank lines, and each group is sorted.
"""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import groupby, takewhile
from typing import NamedTuple

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Edit
from ..imports import line_after, line_before, sorted_position
from . import stdlib
from .scopes import IMPORT_KINDS

_DEFINITION_KINDS = ("function_definition", "class_definition", "decorated_definition")
_IMPORT = re.compile(r"(from|import)[\s\\]*([\w.]+)")
#: Code that changes what a later import finds or does.
_SET_UP = re.compile(
    r"\b(sys\.path\b|addsitedir\(|django\.setup\(|patch_all\(|monkey_patch\(|matplotlib\.use\(|require_version\("
    r"|importorskip\(|os\.environ(\[.*\]\s*=[^=]|\.setdefault\(|\.update\())"
)


class _Group(IntEnum):
    """The groups of imports, in the order in which they stand."""

    FUTURE = auto()
    STANDARD = auto()
    PACKAGE = auto()
    RELATIVE = auto()


class _Order(NamedTuple):
    """What statements are sorted by."""

    group: _Group
    is_from: bool
    #: More dots come first.
    nearness: int
    module: str

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]


def _order_of(statement: str) -> _Order:
    found = _IMPORT.match(statement)
    keyword, module = found.groups() if found else ("import", "")
    package = module.partition(".")[0]
    if package == "__future__":
        group = _Group.FUTURE
    elif package in stdlib.MODULES:
        group = _Group.STANDARD
    else:
        group = _Group.PACKAGE if package else _Group.RELATIVE
    dots = len(module) - len(module.lstrip("."))
    return _Order(group, keyword == "from", -dots, module.lstrip(".").lower())


def new_statement(tree: Tree, statement: str, first_use: int) -> Edit:
    """The edit that adds a statement at the top level, before the one that holds the offset `first_use`."""
    order = _order_of(statement)
    earlier = [node for node in tree.root.items if node.end <= first_use]
    head = list(takewhile(lambda node: node.kind not in _DEFINITION_KINDS, earlier))
    block = _block_for(order, head, earlier)
    set_up = _last_set_up(head) if order.group > _Group.STANDARD else None
    if set_up is not None and (not block or block[-1].start < set_up.start):
        return line_after(tree, set_up, ["", statement])
    if block:
        return _within_block(tree, block, statement, order)
    return _as_first_import(tree, statement)


def _block_for(order: _Order, head: Sequence[Node], earlier: Sequence[Node]) -> list[Node]:
    """The block to join. `head` are the statements before any definition, and `earlier` all before the first use."""
    blocks = _blocks(head)
    if order.group is _Group.FUTURE:
        first_statement = next((node for node in head if not _is_docstring(node)), None)
        return blocks[0] if blocks and blocks[0][0] is first_statement else []
    if order.group is _Group.PACKAGE:
        for block in reversed(_blocks(earlier)[len(blocks) :]):
            if any(_order_of(node.text).package == order.package for node in block):
                return block
    if order.group is _Group.STANDARD:
        is_patched = any(re.search(r"patch_all\(|monkey_patch\(", node.text) for node in head)
        return blocks[-1 if is_patched else 0] if blocks else []
    return blocks[-1] if blocks else []


def _blocks(statements: Sequence[Node]) -> list[list[Node]]:
    runs = groupby(statements, key=lambda node: node.kind in IMPORT_KINDS)
    return [list(run) for is_import, run in runs if is_import]


def _last_set_up(head: Sequence[Node]) -> Node | None:
    code = (node for node in reversed(head) if not _is_docstring(node))
    return next((node for node in code if _SET_UP.search(node.text)), None)


def _within_block(tree: Tree, block: Sequence[Node], statement: str, order: _Order) -> Edit:
    orders = [_order_of(node.text) for node in block]
    group = [index for index, other in enumerate(orders) if other.group is order.group]
    if not group:
        position = sorted_position([(other.group,) for other in orders], (order.group,))
        if position == 0:
            return _before(tree, block[0], [statement, ""])
        lines = ["", statement]
        if position < len(block) and _are_on_adjacent_lines(tree, block[position - 1], block[position]):
            lines = [statement]  # The file does not part its groups.
        return line_after(tree, block[position - 1], lines)
    # A project's own packages follow the others after a blank line. Only a shared package shows which are which.
    own = [index for index in group if orders[index].package == order.package] or group
    paragraph = _paragraph_of(tree, block, own[0], group)
    position = sorted_position([orders[index] for index in paragraph], order)
    if position == 0:
        return _before(tree, block[paragraph[0]], [statement])
    return line_after(tree, block[paragraph[position - 1]], [statement])


def _paragraph_of(tree: Tree, block: Sequence[Node], member: int, group: Sequence[int]) -> list[int]:
    """The statements of a group that no blank line parts from one of them."""

    def is_parted(other: int) -> bool:
        first, last = sorted((member, other))
        return re.search(r"\n\s*\n", tree.text[block[first].end : block[last].start]) is not None

    return [index for index in group if not is_parted(index)]


def _are_on_adjacent_lines(tree: Tree, first: Node, second: Node) -> bool:
    return tree.lines.number(second.start) - tree.lines.number(first.end) <= 1


def _before(tree: Tree, node: Node, lines: Sequence[str]) -> Edit:
    if node.start > tree.lines.span(node.start).start:
        return Edit(node.start, node.start, f"{lines[0]}; ")
    return line_before(tree, node, lines)


def _as_first_import(tree: Tree, statement: str) -> Edit:
    first, *rest = tree.root.items
    code = rest[0] if _is_docstring(first) and rest else first
    gap = ["", ""] if code.kind in _DEFINITION_KINDS else [""]
    if code is first:
        return line_before(tree, code, [statement, *gap])
    following = tree.root.children[first.index + 1]
    blank_lines = max(0, tree.lines.number(following.start) - tree.lines.number(first.end) - 1)
    return line_after(tree, first, ["", statement, *gap[blank_lines:]])


def _is_docstring(statement: Node) -> bool:
    return statement.kind == "expression_statement" and statement.items[0].kind in ("string", "concatenated_string")
