"""Reuses, adds and removes Python's imports, in the order and with the blank lines of PEP 8 and isort."""

from collections.abc import Sequence
from functools import cached_property

from ...syntax.node import Node
from ...text.edits import Edit
from ..imports import Imports, item_insertion, sorted_position
from ..names import BUILTINS, Form, Import, Meaning, starts_with
from . import keeping, modules, scopes, stdlib
from .order import order_of_item
from .placement import Placement

#: The default of black and ruff. Where a project allows more, they still leave a list with a final comma as it is.
_LINE_LENGTH = 88


class PythonImports(Imports):
    """The imports of one Python file."""

    def is_in_effect(self, imported: Import, at: Node) -> bool:
        block = imported.statement.parent
        has_run = imported.statement.end <= at.start and any(above is block for above in at.lineage())
        return has_run and imported.name not in self._deleted_globals

    @cached_property
    def _deleted_globals(self) -> set[str]:
        keywords = (self.tree.locate(*word) for word in self.names.words("del"))
        statements = (node.parent for node in keywords if node.kind == "del" and node.parent)
        at_the_top = (statement for statement in statements if scopes.own_scope(statement) is self.tree.root)
        names = (leaf for statement in at_the_top for leaf in statement.leaves() if leaf.kind == "identifier")
        return {name.text for name in names if scopes.part_of(name) is scopes.Part.DELETED}

    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        """A submodule is there only once it has been imported, so `import a` does not do for `from a import b`."""
        loaded = keeping.loaded_by(imported)
        needed = wanted.module
        is_used_as_a_module = wanted.form is Form.MEMBER and len(meaning) > len(wanted.meaning)
        if is_used_as_a_module:
            needed = wanted.meaning
        if starts_with(loaded, needed) or needed[:1] == (BUILTINS,):
            return True
        unloaded = (needed[:length] for length in range(2, len(needed) + 1) if loaded[:length] != needed[:length])
        return not any(map(stdlib.may_need_loading, unloaded))

    def is_kept(self, imported: Import) -> bool:
        return self._keeper.has_to_stay(imported)

    @cached_property
    def _keeper(self) -> keeping.Keeper:
        return keeping.Keeper(self.names)

    def is_set_apart(self, imported: Import, successor: Import) -> bool:
        """No cycle and no platform keeps most of the standard library from being imported at the top."""
        block = imported.statement.parent
        assert block is not None
        is_harmless = not successor.is_relative and stdlib.is_everywhere(successor.module)
        if block.parent is None:
            return self._follows_code(imported) and not is_harmless
        is_only_lazy = block.parent.kind in scopes.FUNCTION_KINDS and imported.name != successor.name
        return not (is_only_lazy and is_harmless)

    def would_reach(self, successor: Import, anchor: Import, at: Node) -> bool:
        """A `global` or `nonlocal` that carries the old name out of its function does not carry the new one."""
        scope = scopes.own_scope(anchor.statement)
        own = scopes.own_scope(at)
        # A class body that binds a name later looks for it among the globals until then, not in the function around it.
        if scope.parent is not None and own is not scope and own in self.names.bindings(successor.name):
            return False
        return all(binding.scope is scope for binding in self.names.lookup(anchor.name, at))

    def obstacle(self, wanted: Import) -> str:
        if wanted.module == modules.module_of(self.names.home):
            return "the file would import itself"
        if wanted.name in self._deleted_globals:
            return f"the file deletes '{wanted.name}'"
        if wanted.module in self._optional_modules:
            return f"the file allows for '{modules.absolute_spelling(wanted.module)}' to be missing"
        return ""

    @cached_property
    def _optional_modules(self) -> set[Meaning]:
        """The modules outside the standard library that the file imports only where their absence is caught."""
        others = [one for one in self.names.imports if one.module and one.module[0] not in stdlib.MODULES]
        required = {one.module for one in others if not keeping.is_a_probe(one.statement)}
        return {one.module for one in others} - required

    def is_implied(self, wanted: Import, fix: str) -> bool:
        return wanted.module == ("__future__",) or super().is_implied(wanted, fix)

    def has_loaded(self, wanted: Import, at: Node) -> bool:
        if wanted.form is Form.EVERYTHING:
            return any(other.form is Form.EVERYTHING and other.module == wanted.module for other in self.names.imports)
        return super().has_loaded(wanted, at)

    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        module = self._spelling_of_module(wanted[0])
        statements = []
        for one in wanted:
            if one.form is Form.MODULE:
                is_aliased = one.item.kind == "aliased_import"
                statements.append(f"import {module} as {one.name}" if is_aliased else f"import {module}")
            elif one.form is Form.EVERYTHING:
                statements.append(f"from {module} import *")
        members = sorted((_item_text(one) for one in wanted if one.form is Form.MEMBER), key=order_of_item)
        plain = [member for member in members if " as " not in member]
        if plain:
            statements.append(f"from {module} import {', '.join(plain)}")
        return statements + [f"from {module} import {member}" for member in members if member not in plain]

    def _spelling_of_module(self, wanted: Import) -> str:
        if wanted.is_relative:
            return modules.relative_spelling(wanted.module, self.names.home)
        return modules.absolute_spelling(wanted.module)

    def addition(self, wanted: Sequence[Import], first_use: int, before: Imports) -> list[Edit]:
        edits = []
        plain = [one for one in wanted if one.form is Form.MEMBER and one.name == one.meaning[-1]]
        if plain and (items := self._items_to_extend(plain[0].module, first_use)):
            edits += self._extension(items, sorted((one.name for one in plain), key=order_of_item))
            wanted = [one for one in wanted if one not in plain]
        if wanted:
            lines = [self._fitted(statement) for statement in self.statements_for(wanted)]
            edits.append(Placement(self.tree, self.names.home, lines, first_use).edit())
        return edits

    def _items_to_extend(self, module: Meaning, first_use: int) -> list[Node]:
        """The items of the file's `from module import ...`; none if it has none, or gives each name its own."""
        members = [one for one in self.names.imports if one.form is Form.MEMBER and one.module == module]
        at_the_top = [
            one for one in members if one.statement.parent is self.tree.root and one.statement.end <= first_use
        ]
        plain = [one for one in at_the_top if one.item.kind != "aliased_import"]
        statements = list(dict.fromkeys(one.statement for one in plain))
        if not statements or (len(statements) > 1 and len(statements) == len(plain)):
            return []
        return [one.item for one in at_the_top if one.statement is statements[0]]

    def _extension(self, items: Sequence[Node], names: Sequence[str]) -> list[Edit]:
        statement = items[0].parent
        assert statement is not None
        keys = [order_of_item(item.text) for item in items]
        positions = {name: sorted_position(keys, order_of_item(name)) for name in names}
        has_parentheses = statement.children[-1].kind == ")"
        line = self.tree.lines.span(statement.start)
        if has_parentheses and statement.end > line.end:
            return self._insertions_in_lines(items, positions)
        edits = [_inline_insertion(items, position, name) for name, position in positions.items()]
        length = line.end - line.start
        outgrows_its_line = length <= _LINE_LENGTH < length + sum(len(edit.text) for edit in edits)
        comment = self.tree.text[statement.end : line.end]
        is_alone = statement.start == line.start and statement.end <= line.end and ";" not in comment.partition("#")[0]
        if not (outgrows_its_line and is_alone):
            return edits
        texts = [item.text for item in items]
        for name, position in reversed(positions.items()):
            texts.insert(position, name)
        opening = self.tree.text[statement.start : items[0].start].rstrip(" (")
        return [Edit(*line, self._wrapped(opening, texts, comment))]

    def _insertions_in_lines(self, items: Sequence[Node], positions: dict[str, int]) -> list[Edit]:
        """Names that go to one place are one edit, since the first may have to add a comma to the last item."""
        edits = []
        for position in dict.fromkeys(positions.values()):
            names = [name for name in positions if positions[name] == position]
            edit = item_insertion(self.tree, items, position, "\0")
            neighbour = items[min(position, len(items) - 1)]
            line_break = self.tree.lines.newline(neighbour.start) + self.tree.lines.indent(neighbour.start)
            separator = f",{line_break}" if "\n" in edit.text else ", "
            edits.append(Edit(edit.start, edit.end, edit.text.replace("\0", separator.join(names))))
        return edits

    def _fitted(self, statement: str) -> str:
        """A new statement, with a line for each name if it is too long for one."""
        opening, keyword, names = statement.partition(" import ")
        if len(statement) <= _LINE_LENGTH or not keyword or names == "*":
            return statement
        return self._wrapped(f"{opening} import", names.split(", "))

    def _wrapped(self, opening: str, names: Sequence[str], comment: str = "") -> str:
        lines = [f"{opening} ({comment}", *(f"    {name}," for name in names), ")"]
        return self.tree.lines.newline(0).join(lines)


def _inline_insertion(items: Sequence[Node], position: int, name: str) -> Edit:
    if position < len(items):
        return Edit(items[position].start, items[position].start, f"{name}, ")
    return Edit(items[-1].end, items[-1].end, f", {name}")


def _item_text(wanted: Import) -> str:
    member = wanted.meaning[-1]
    return member if member == wanted.name else f"{member} as {wanted.name}"
