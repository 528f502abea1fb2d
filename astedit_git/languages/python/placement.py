"""Where a new import statement goes in a Python file.

Imports stand in blocks, which other statements part. A later block usually waits for some set-up:

    import sys                      a new import from the standard library joins this block
    sys.path.insert(0, "vendor")
    import requests                 any other joins this one

Within a block the groups come in order, parted by blank lines, and each group is sorted.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Edit
from ..base import Home
from ..imports import comments_on_line, line_after, line_before, sorted_position
from . import modules
from .order import Group, Order, order_of
from .scopes import IMPORT_KINDS

_DEFINITION_KINDS = ("function_definition", "class_definition", "decorated_definition")
#: Code that replaces parts of the standard library.
_PATCHING = re.compile(r"\b(monkey\.patch_\w+|patch_all|monkey_patch|install_aliases)\(")
#: Code that changes what a later import finds or does.
_SET_UP = re.compile(
    rf"""
    {_PATCHING.pattern}
    | \b(sys\.(path|meta_path|modules)|environ)
        (\.(insert|append|extend|setdefault|update)\( | (\[.*\])?\s*\+?=[^=])
    | \b(addsitedir|django\.setup|settings\.configure|(matplotlib|mpl)\.use|require_versions?|importorskip
        |register_assert_rewrite|load_dotenv|pyximport\.install|putenv)\(
    """,
    re.VERBOSE,
)
_MARK_OF_A_LATE_IMPORT = re.compile(r"#\s*noqa:.*E402")


class Placement:
    """The place for statements that import from one module, before the one that holds the offset `first_use`."""

    def __init__(self, tree: Tree, home: Home, statements: Sequence[str], first_use: int) -> None:
        self._tree = tree
        self._is_stub = home.path.endswith(".pyi")
        self._own_package = next(iter(modules.package_of(home)), "")
        self._statements = statements
        self._order = order_of(statements[0], self._own_package)
        self._earlier = [node for node in tree.root.items if node.end <= first_use]
        #: The statements before any definition.
        self._head = list(takewhile(lambda node: node.kind not in _DEFINITION_KINDS, self._earlier))

    def edit(self) -> Edit:
        block = self._block_to_join()
        set_up = self._last_set_up()
        if set_up is not None and (not block or block[-1].start < set_up.start):
            waiting = next((later for later in _blocks(self._earlier) if later[0].start > set_up.start), None)
            return self._within_block(waiting) if waiting else self._as_block_after(set_up)
        if block:
            return self._within_block(block)
        first = self._tree.root.items[0]
        if _is_docstring(first) and first in self._earlier:
            return self._as_block_after(first)
        return line_before(self._tree, first, [*self._statements, *self._gap_before(first)])

    def _order_of(self, statement: Node) -> Order:
        return order_of(statement.text, self._own_package)

    def _block_to_join(self) -> list[Node]:
        blocks = _blocks(self._head)
        if self._order.group is Group.FUTURE:
            code = self._head[1:] if self._head and _is_docstring(self._head[0]) else self._head
            return blocks[0] if blocks and blocks[0][0] is code[0] else []
        if self._order.group is Group.STANDARD:
            return blocks[0] if blocks else []
        # A package that the file imports only after some definitions may well need them.
        imported_late = (block for block in _blocks(self._earlier)[len(blocks) :] if self._has_the_package(block))
        if not any(map(self._has_the_package, blocks)) and (late := next(imported_late, None)):
            return late
        return blocks[-1] if blocks else []

    def _has_the_package(self, block: Sequence[Node]) -> bool:
        return any(self._order_of(node).package == self._order.package for node in block)

    def _last_set_up(self) -> Node | None:
        """The last statement that the import should wait for. Past the head, only one that other imports wait for."""
        if self._order.group is Group.FUTURE:
            return None
        clue = _PATCHING if self._order.group is Group.STANDARD else _SET_UP
        last_import = max((node.start for node in self._earlier if node.kind in IMPORT_KINDS), default=0)
        candidates = [*self._head, *(node for node in self._earlier[len(self._head) :] if node.start < last_import)]
        code = (node for node in reversed(candidates) if node.kind not in _DEFINITION_KINDS and not _is_docstring(node))
        return next((node for node in code if clue.search(node.text)), None)

    def _within_block(self, block: Sequence[Node]) -> Edit:
        is_late = all(_MARK_OF_A_LATE_IMPORT.search(self._comment_of(node)) for node in block)
        lines = [f"{line}  # noqa: E402" if is_late else line for line in self._statements]
        group = [node for node in block if self._order_of(node).group is self._order.group]
        if not group:
            return self._as_new_group(block, lines)
        # Blank lines may part a group further, as the project's settings say. Only a shared package shows how.
        paragraphs = self._paragraphs(group)
        paragraph = next(filter(self._has_the_package, paragraphs), paragraphs[0])
        position = self._position_in(paragraph)
        if position > 0:
            return line_after(self._tree, paragraph[position - 1], lines)
        return self._before(paragraph[0], lines)

    def _comment_of(self, statement: Node) -> str:
        return comments_on_line(statement.children[0], self._tree)

    def _position_in(self, paragraph: Sequence[Node]) -> int:
        orders = [self._order_of(node) for node in paragraph]
        by_module = [order.by_module() for order in orders]
        if orders != sorted(orders) and by_module == sorted(by_module):
            return sorted_position(by_module, self._order.by_module())
        return sorted_position(orders, self._order)

    def _as_new_group(self, block: Sequence[Node], lines: Sequence[str]) -> Edit:
        position = sorted_position([(self._order_of(node).group,) for node in block], (self._order.group,))
        if position == 0:
            return self._before(block[0], [*lines, ""])
        previous = block[position - 1]
        parts_its_groups = position == len(block) or self._has_blank_line(previous, block[position])
        return line_after(self._tree, previous, ["", *lines] if parts_its_groups else lines)

    def _paragraphs(self, group: Sequence[Node]) -> list[list[Node]]:
        paragraphs = [[group[0]]]
        for previous, node in pairwise(group):
            # A sorter puts a blank line above every comment.
            is_only_commented = self._has_comment_above(node) and self._order_of(previous) <= self._order_of(node)
            if self._has_blank_line(previous, node) and not is_only_commented:
                paragraphs.append([])
            paragraphs[-1].append(node)
        return paragraphs

    def _has_blank_line(self, first: Node, second: Node) -> bool:
        return re.search(r"\n\s*\n", self._tree.text[first.end : second.start]) is not None

    def _has_comment_above(self, node: Node) -> bool:
        return line_before(self._tree, node, []).start < self._tree.lines.span(node.start).start

    def _before(self, node: Node, lines: Sequence[str]) -> Edit:
        if node.start > self._tree.lines.span(node.start).start:
            return Edit(node.start, node.start, "".join(f"{statement}; " for statement in self._statements))
        if lines[-1] and self._has_comment_above(node):
            lines = [*lines, ""]
        return line_before(self._tree, node, lines)

    def _as_block_after(self, statement: Node) -> Edit:
        """The edit that starts a block of imports after a statement, with the right gaps around it."""
        tree = self._tree
        edit = line_after(tree, statement, ["", *self._statements])
        newline = tree.lines.newline(statement.end)
        following = tree.token_after(edit.end)
        if not edit.text.startswith(newline) or following is None:
            return edit
        next_text = re.compile(r"\S").search(tree.text, edit.end)
        assert next_text is not None
        gap = self._gap_before(next(above for above in following.lineage() if above.parent is tree.root))
        end = tree.lines.span(next_text.start()).start
        return Edit(edit.start, end, edit.text + newline * (len(gap) + 1))

    def _gap_before(self, statement: Node) -> list[str]:
        return ["", ""] if statement.kind in _DEFINITION_KINDS and not self._is_stub else [""]


def _blocks(statements: Sequence[Node]) -> list[list[Node]]:
    runs = groupby(statements, key=lambda node: node.kind in IMPORT_KINDS)
    return [list(run) for is_import, run in runs if is_import]


def _is_docstring(statement: Node) -> bool:
    if statement.kind != "expression_statement" or len(statement.items) > 1:
        return False
    value = statement.items[0]
    while value.kind == "parenthesized_expression":
        value = value.items[0]
    is_a_string = value.kind in ("string", "concatenated_string")
    return is_a_string and re.match(r"[rRuU]?['\"]", value.text) is not None
