"""Where a new import statement goes.

Modules run in the order of their imports, and may need what was set up before them. So a new one goes below the
directives, every import that only loads a module, and any set-up. Within that limit it goes into its group.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Edit
from ..imports import line_after, line_before, sorted_position
from ..names import Form, Import
from . import modules, statements
from .names import EcmascriptNames
from .style import System

#: The start of a statement that prepares for the modules which are required after it.
_SET_UP = re.compile(
    r"""
    require\( | (process\.env|global|globalThis|window)\b[^\n(=]*=(?!=)
    | [\w$.]+\.(config|install|register|init|addAlias(es)?|mock|doMock|unmock)\(
    """,
    re.VERBOSE,
)
_DEFINITION_KINDS = ("function_declaration", "generator_function_declaration", "class_declaration", "export_statement")


class Placement:
    """The places for new imports in one file. A `require` has to end by the deadline."""

    def __init__(self, names: EcmascriptNames, system: System, deadline: int) -> None:
        self._tree = names.tree
        self._system = system
        root = names.tree.root
        self._in_time = [node for node in root.items if node.end <= deadline]
        imports = [one for one in names.imports if one.statement.parent is root]
        if system is System.COMMONJS:
            definitions = (node.start for node in self._in_time if node.kind in _DEFINITION_KINDS)
            end = min(deadline, next(definitions, deadline))
            self._imports = [one for one in imports if one.statement.end <= (deadline if _only_loads(one) else end)]
            return
        # TypeScript may compile an import to a `require` in the same place. In JavaScript, all of them run first.
        hoisted = filter(statements.is_hoisted, imports)
        is_hoisting = not names.is_typescript
        self._imports = [one for one in hoisted if one.statement.end <= deadline or (is_hoisting and _only_loads(one))]

    def insertion(self, lines: Sequence[str], wanted: Import, specifier: str) -> Edit:
        floor = self._last_set_up()
        candidates = [one for one in self._imports if floor is None or one.statement.start > floor.start]
        if not candidates:
            return below(self._tree, floor, lines) if floor else self._as_first_import(lines)
        keys = [_order(statements.specifier_of(one)) for one in candidates]
        group, name = _order(specifier)
        if group is modules.Group.NODE and all(other is not group for other, _ in keys):
            # Nothing shows that the file keeps Node's modules apart.
            group = modules.Group.PACKAGE
        position = len(candidates) if _only_loads(wanted) else sorted_position(keys, (group, name))
        if position == 0:
            return above(self._tree, candidates[0].statement, lines)
        opens_its_group = position < len(candidates) and keys[position - 1][0] != group and keys[position][0] == group
        if opens_its_group:
            return above(self._tree, candidates[position].statement, lines)
        return below(self._tree, candidates[position - 1].statement, lines)

    def _last_set_up(self) -> Node | None:
        """The last statement that a new import has to stay below. Any code above an import may be there for it."""
        found = [one.statement for one in self._imports if _only_loads(one)]
        imports = {one.statement for one in self._imports}
        last_import = max((statement.start for statement in imports), default=-1)
        for node in self._in_time:
            if node in imports or _is_directive(node):
                continue
            if node.start < last_import:
                found += [node] if node.kind.endswith("_statement") and node.kind != "export_statement" else []
            elif self._system is System.COMMONJS and _is_set_up(node):
                found.append(node)
        return max(found, key=lambda node: node.start, default=None)

    def _as_first_import(self, lines: Sequence[str]) -> Edit:
        items = self._tree.root.items
        prologue = list(takewhile(_is_directive, items))
        if prologue and prologue[-1].kind != "hash_bang_line":
            return below(self._tree, prologue[-1], ["", *lines])
        return above(self._tree, items[len(prologue)], lines)


def below(tree: Tree, statement: Node, lines: Sequence[str]) -> Edit:
    """The edit that adds lines below a statement, and above a semicolon that starts the next line."""
    if statements.has_detached_semicolon(statement):
        return line_after(tree, statement.items[-1], lines)
    return line_after(tree, statement, lines)


def above(tree: Tree, statement: Node, lines: Sequence[str]) -> Edit:
    """The edit that adds lines above a statement, or before it if it shares its line."""
    start = statement.start
    if tree.lines.is_first(start):
        return line_before(tree, statement, lines)
    return Edit(start, start, "".join(f"{line.strip().removesuffix(';')}; " for line in lines))


def _order(specifier: str) -> tuple[modules.Group, str]:
    return modules.group_of(specifier), specifier.lower()


def _only_loads(imported: Import) -> bool:
    return imported.form is Form.NOTHING


def _is_set_up(statement: Node) -> bool:
    code = statement
    while code.kind in ("if_statement", "statement_block", "try_statement") and code.items:
        code = code.items[1] if code.kind == "if_statement" else code.items[0]
    return code.kind == "expression_statement" and _SET_UP.match(code.text) is not None


def _is_directive(statement: Node) -> bool:
    """Whether it is a shebang, or something like "use strict"."""
    if statement.kind == "expression_statement":
        return statement.items[0].kind == "string"
    return statement.kind == "hash_bang_line"
