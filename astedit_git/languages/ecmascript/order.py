"""Whether a `require` has run by the time that some other code does.

Code runs from the top down, but for one thing: a declared function can be called from above its declaration.
"""

import re
from collections.abc import Iterator

from ...syntax.node import Node
from ..names import Import, field_of, steps_up
from . import statements

_HOISTED_KINDS = ("function_declaration", "generator_function_declaration")
_USE_KINDS = ("identifier", "shorthand_property_identifier")
_WORD = re.compile(r"[\w$]+")
_PLAIN_EXPORT = re.compile(r"(module\.)?exports\b[^(`]*")


class Order:
    """The order in which one file runs."""

    def __init__(self) -> None:
        self._first_calls: dict[Node, int] = {}

    def has_run(self, imported: Import, at: Node) -> bool:
        if statements.is_hoisted(imported):
            return True
        statement = imported.statement
        if statement.parent is not None and statement.parent.kind == "export_statement":
            statement = statement.parent
        for block, child in steps_up(at):
            if block is not statement.parent:
                continue
            if _hoisted_function(child):
                return statement.end <= self.first_call_in(block)
            return statements.loader_of(imported).end <= at.start
        return False

    def deadline(self, first_use: int, root: Node) -> int:
        """The offset by which a `require` at the top level has to end, for uses from this offset on."""
        later = root.children[root.child_index(first_use) :]
        if any(map(_hoisted_function, later)):
            return min(first_use, self.first_call_in(root))
        return first_use

    def first_call_in(self, block: Node) -> int:
        """Where the first statement of a block starts that may call one of its declared functions."""
        if block not in self._first_calls:
            self._first_calls[block] = next((node.start for node in _callers(block)), block.end)
        return self._first_calls[block]


def _callers(block: Node) -> Iterator[Node]:
    functions = filter(None, map(_hoisted_function, block.items))
    names = {name.text for function in functions if (name := field_of(function, "name"))}
    for statement in block.items:
        if _hoisted_function(statement) or statement.kind == "import_statement":
            continue
        if names.isdisjoint(_WORD.findall(statement.text)) or _PLAIN_EXPORT.fullmatch(statement.text):
            continue
        if any(leaf.text in names and leaf.kind in _USE_KINDS for leaf in statement.leaves()):
            yield statement


def _hoisted_function(statement: Node) -> Node | None:
    is_export = statement.kind == "export_statement" and statement.items
    declaration = statement.items[-1] if is_export else statement
    return declaration if declaration.kind in _HOISTED_KINDS else None
