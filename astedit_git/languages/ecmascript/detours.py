"""Finds where a file reaches a meaning in a way that no pattern can match, so that it is reported as a leftover.

For lodash's `isNil`, these are `const { isNil } = _`, `_["isNil"]`, `(_ as any).isNil`, `lo.isNil` after
`const lo = _`, `(await import("lodash")).isNil` and `export { isNil } from "lodash"`.
"""

from collections.abc import Iterator

from ...syntax.node import Node
from ..names import BUILTINS, Meaning, Names, field_of, is_in_field, starts_with
from . import modules, scopes, statements


class Detours:
    """The search for one meaning in one file."""

    def __init__(self, names: Names, goal: Meaning) -> None:
        self._names = names
        self._goal = goal
        self._import_items = {imported.item for imported in names.imports}
        self._followed: set[Node] = set()
        #: Expressions that are still to be followed, with their meanings.
        self._pending: list[tuple[Node, Meaning]] = []
        self._uses_by_name: dict[str, dict[Node, list[Node]]] = {}

    def ends(self, requires: list[Node]) -> Iterator[Node]:
        """The nodes at which the meaning is reached, plain references included."""
        self._pending = [start for start in self._starts(requires) if self._is_on_the_way(start[1])]
        while self._pending:
            node, meaning = self._pending.pop()
            if meaning == self._goal:
                yield node
            elif node not in self._followed and self._is_on_the_way(meaning):
                self._followed.add(node)
                self._follow(node, meaning)
        yield from self._passed_on()

    def _is_on_the_way(self, meaning: Meaning) -> bool:
        return len(meaning) < len(self._goal) and starts_with(self._goal, meaning)

    def _starts(self, requires: list[Node]) -> Iterator[tuple[Node, Meaning]]:
        names = self._names
        if self._goal[0] == BUILTINS:
            return
        for imported in names.imports:
            if imported.name and self._is_on_the_way(imported.meaning):
                yield from ((use, imported.meaning) for use in self._uses_of(imported.name, imported.item))
        keywords = (names.tree.locate(*word) for word in names.words("import"))
        dynamic = (keyword.wrappers()[-1].parent for keyword in keywords if keyword.kind == "import")
        for call in (*requires, *dynamic):
            if call is not None and (specifier := statements.specifier_in(call)):
                yield call, modules.resolved(specifier, names.home)

    def _uses_of(self, name: str, declaration: Node) -> list[Node]:
        if name not in self._uses_by_name:
            by_declaration: dict[Node, list[Node]] = {}
            for use in self._names.uses(name):
                for binding in self._names.lookup(name, use):
                    by_declaration.setdefault(binding.node, []).append(use)
            self._uses_by_name[name] = by_declaration
        return self._uses_by_name[name].get(declaration, [])

    def _follow(self, node: Node, meaning: Meaning) -> None:
        """Takes one step from an expression, or from a pattern, to where its value goes."""
        parent = node.parent
        if parent is None:
            return
        if node.kind == "object_pattern":
            for item in node.items:
                self._take(item, meaning)
        elif scopes.is_wrapped(node) or parent.kind == "await_expression":
            self._pending.append((parent, meaning))
        elif member := self._names.member_after(node):
            self._pending.append((member.node, statements.with_member(meaning, member.name)))
        elif parent.kind == "subscript_expression" and node.index == 0:
            if key := statements.string_value(parent.items[-1]):
                self._pending.append((parent, statements.with_member(meaning, key)))
        elif parent.kind in ("variable_declarator", "assignment_expression") and is_in_field(node, "value", "right"):
            self._bind(parent.items[0], meaning)

    def _take(self, item: Node, meaning: Meaning) -> None:
        key = statements.key_of(item)
        if key is None or item in self._import_items:
            return
        taken = statements.with_member(meaning, key)
        if taken == self._goal:
            self._pending.append((item, taken))
        else:
            self._bind(field_of(item, "value") or field_of(item, "left") or item, taken)

    def _bind(self, target: Node, meaning: Meaning) -> None:
        if target.kind == "object_pattern":
            self._pending.append((target, meaning))
        elif target.kind in self._names.variable_kinds:
            for binding in self._names.lookup(target.text, target)[:1]:
                self._pending += [(use, meaning) for use in self._uses_of(target.text, binding.node)]

    def _passed_on(self) -> Iterator[Node]:
        """The items of `export { a } from "m"` that are the meaning."""
        for statement in self._names.tree.root.items:
            source = field_of(statement, "source") if statement.kind == "export_statement" else None
            if source is None or statement.items[0].kind != "export_clause":
                continue
            module = modules.resolved(source.text[1:-1], self._names.home)
            for item in statement.items[0].items:
                if statements.with_member(module, statements.exported_name(item)) == self._goal:
                    yield item
