"""The names of a JavaScript or TypeScript file.

A default import, a namespace import and a `require` of one module all have the module as their meaning.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from ...syntax.node import Node
from ...text.edits import Span
from ..names import Binding, Form, Import, Meaning, Member, Names, field_of, starts_with
from . import modules, scopes
from .builtins import BUILTIN_NAMES

_MEMBER_KINDS = ("member_expression", "nested_identifier", "nested_type_identifier")
_JSDOC_TAG = re.compile(r"@\w+")


class EcmascriptNames(Names):
    variable_kinds = (
        "identifier",
        "type_identifier",
        "shorthand_property_identifier",
        "shorthand_property_identifier_pattern",
    )
    builtins = BUILTIN_NAMES

    def _read_imports(self) -> Iterator[Import]:
        found: list[Import] = []
        for word in self.words("import"):
            statement = self.tree.locate(*word).parent
            if statement is not None and statement.kind == "import_statement":
                found += self._imports_of(statement)
        for call in self.requires:
            found += self._required_by(call)
        return iter(sorted(found, key=lambda imported: imported.item.start))

    def _imports_of(self, statement: Node) -> Iterator[Import]:
        source = source_of(statement)
        if source is None:
            return
        module = modules.resolved(source.text[1:-1], self.home)
        is_relative = modules.is_relative(source.text[1:-1])

        def imported(name: str, member: str, form: Form, item: Node) -> Import:
            meaning = (*module, member) if form is Form.MEMBER else module
            is_type_only = _says_type(statement) or _says_type(item)
            return Import(name, meaning, module, form, statement, item, is_relative, is_type_only)

        clause = statement.items[0]
        if clause.kind == "import_require_clause":
            yield imported(clause.items[0].text, "", Form.MODULE, clause)
        elif clause.kind != "import_clause" or not any(
            part.kind != "named_imports" or part.items for part in clause.items
        ):
            yield imported("", "", Form.NOTHING, statement)
        for part in clause.items if clause.kind == "import_clause" else ():
            if part.kind == "identifier":
                yield imported(part.text, "", Form.DEFAULT, part)
            elif part.kind == "namespace_import":
                yield imported(part.items[-1].text, "", Form.MODULE, part)
            for specifier in part.items if part.kind == "named_imports" else ():
                member = (field_of(specifier, "name") or specifier).text.strip("\"'")
                form = Form.DEFAULT if member == "default" else Form.MEMBER
                yield imported(specifier.children[-1].text, member, form, specifier)

    @cached_property
    def requires(self) -> list[Node]:
        """The calls `require("module")`."""
        calls = (name.parent for name in self.occurrences("require") if name.index == 0)
        return [call for call in calls if call is not None and _required_specifier(call) is not None]

    def _module_required_by(self, call: Node) -> Meaning:
        return modules.resolved(_required_specifier(call) or "", self.home)

    def _required_by(self, call: Node) -> Iterator[Import]:
        """What `const a = require("m")`, `const {b} = require("m")` or `const c = require("m").c` imports."""
        module = self._module_required_by(call)
        is_relative = modules.is_relative(_required_specifier(call) or "")
        *_, (value, members) = self._chains_from(call, most=8)
        owner = value.parent
        if owner is None or owner.parent is None:
            return
        if owner.kind == "expression_statement" and not members:
            yield Import("", module, module, Form.NOTHING, owner, owner, is_relative)
        if owner.kind != "variable_declarator" or value.index == 0:
            return
        meaning = (*module, *(members[1:] if members[:1] == ("default",) else members))
        target = owner.children[0]
        if target.kind == "identifier":
            form = Form.MODULE if meaning == module else Form.MEMBER
            yield Import(target.text, meaning, module, form, owner.parent, owner, is_relative)
        for item in target.items if target.kind == "object_pattern" else ():
            key, name = item, item
            if item.kind == "pair_pattern":
                key, name = item.children[0], item.children[-1]
            if name.kind in self.variable_kinds and not key.children:
                yield Import(name.text, (*meaning, key.text), module, Form.MEMBER, owner.parent, item, is_relative)

    def _nameless_starts(self, meaning: Meaning) -> Iterator[tuple[Node, Meaning]]:
        statements = {imported.statement for imported in self.imports}
        for call in self.requires:
            module = self._module_required_by(call)
            if starts_with(meaning, module) and call.enclosing_statement() not in statements:
                yield call, module

    def _scope_of_import(self, imported: Import) -> Node:
        return scopes.scope_of_declaration(imported.statement)

    def _scope_declared_by(self, name: Node) -> Node | None:
        if name.start in self._required_names:
            return None
        return scopes.scope_declared_by(name)

    @cached_property
    def _required_names(self) -> set[int]:
        """Where the variables that hold a `require` are declared. Their bindings are those of their imports."""
        starts = set()
        for imported in self.imports:
            item = imported.item
            starts.add(item.children[-1].start if item.kind == "pair_pattern" else item.start)
        return starts

    def is_use(self, name: Node) -> bool:
        return not (scopes.is_no_variable(name) or scopes.scope_declared_by(name) or scopes.is_assigned(name))

    def lookup(self, name: str, at: Node) -> list[Binding]:
        declarations = self._declarations(name, at)
        scope = declarations[0].scope if declarations else self.tree.root
        return [*declarations, *self._assignments(name).get(scope, ())]

    def _declarations(self, name: str, at: Node) -> list[Binding]:
        by_scope = self.bindings(name)
        if not by_scope:
            return []
        wanted = scopes.space_wanted_at(at)
        for scope in at.lineage():
            fitting = [
                one for one in by_scope.get(scope, ()) if one.imported or scopes.space_declared_by(one.node) & wanted
            ]
            if fitting:
                return fitting
        return []

    def _assignments(self, name: str) -> dict[Node, list[Binding]]:
        """The assignments to a name, by the scope of the variable that they change. That of a global is the root."""
        if name not in self._assignments_by_name:
            by_scope: dict[Node, list[Binding]] = {}
            for node in self.occurrences(name):
                if scopes.is_assigned(node) and not scopes.scope_declared_by(node):
                    declarations = self._declarations(name, node)
                    scope = declarations[0].scope if declarations else self.tree.root
                    by_scope.setdefault(scope, []).append(Binding(node, scope))
            self._assignments_by_name[name] = by_scope
        return self._assignments_by_name[name]

    @cached_property
    def _assignments_by_name(self) -> dict[str, dict[Node, list[Binding]]]:
        return {}

    def member_after(self, node: Node) -> Member | None:
        parent = node.parent
        if parent is None or parent.kind not in _MEMBER_KINDS or node.index > 0:
            return None
        return Member(parent, parent.children[-1].text)

    def _can_replace(self, node: Node) -> bool:
        return node.parent is None or node.parent.kind != "export_specifier"

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        return any(above.kind == "with_statement" for above in at.lineage())

    def mentions_in_text(self, name: str) -> list[Span]:
        """The places in JSDoc, on a line with a tag such as `@param`, `{@link}` or the pragma `@jsx`."""
        text = self.tree.text
        found = []
        for word in self.words(name):
            comment = self.tree.locate(*word)
            if not comment.is_a.comment or not comment.text.startswith("/*") or text[word.start - 1] in ".@":
                continue
            before = text[comment.start : word.start]
            is_in_braces = before.count("{") > before.count("}")
            follows_a_tag = _JSDOC_TAG.fullmatch(before.split()[-1]) is not None
            if "@" in before and (is_in_braces or follows_a_tag):
                found.append(word)
        return found


def source_of(statement: Node) -> Node | None:
    """The string that names the module of an `import` statement."""
    holder = statement.items[0] if statement.items and statement.items[0].kind == "import_require_clause" else statement
    return field_of(holder, "source")


def _says_type(node: Node) -> bool:
    return any(child.kind == "type" for child in node.children)


def _required_specifier(call: Node) -> str | None:
    if call.kind != "call_expression":
        return None
    arguments = call.children[-1]
    if arguments.kind != "arguments" or [item.kind for item in arguments.items] != ["string"]:
        return None
    return arguments.items[0].text[1:-1]
