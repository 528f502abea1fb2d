"""The names of a Python file."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.lines import skip_backward
from ..base import Home
from ..names import Binding, Clash, Form, Import, Meaning, Member, Names
from . import class_bodies, modules, quoted, scopes
from .builtins import BUILTIN_NAMES
from .scopes import Part


class PythonNames(Names):
    """The names of one Python file."""

    # The grammar takes the last three for keywords at the start of some statements.
    variable_kinds = ("identifier", "type", "print", "exec")
    builtins = BUILTIN_NAMES

    def __init__(self, tree: Tree, home: Home) -> None:
        super().__init__(tree, home)
        self._binders: dict[str, dict[Node, Node]] = {}
        self._mentions: dict[str, list[Span]] = {}

    def _read_imports(self) -> Iterator[Import]:
        for word in self.words("import"):
            statement = self.tree.locate(*word).parent
            if statement is not None and statement.kind in scopes.IMPORT_KINDS:
                yield from self._imports_of(statement)

    def _imports_of(self, statement: Node) -> Iterator[Import]:
        keyword = next(child for child in statement.children if child.kind == "import")
        items = [item for item in statement.items if item.start > keyword.start and not item.is_a.spacing]
        if statement.kind == "import_statement":
            yield from (self._module_import(statement, item) for item in items)
            return
        spelling = _compact(statement.source[statement.children[0].end : keyword.start])
        module = modules.resolved(spelling, self.home)
        is_relative = spelling.startswith(".")
        for item in items:
            if item.kind == "wildcard_import":
                yield Import("", module, module, Form.EVERYTHING, statement, item, is_relative)
            else:
                member, alias = _name_and_alias(item)
                yield Import(alias or member, (*module, member), module, Form.MEMBER, statement, item, is_relative)

    def _module_import(self, statement: Node, item: Node) -> Import:
        spelling, alias = _name_and_alias(item)
        module = modules.resolved(spelling, self.home)
        if alias:
            return Import(alias, module, module, Form.MODULE, statement, item)
        return Import(spelling.partition(".")[0], module[:1], module, Form.MODULE, statement, item)

    def is_use(self, name: Node) -> bool:
        return scopes.part_of(name) is Part.USE

    def possible_declarations(self, name: str) -> Iterable[Span]:
        """Only a definition has `(` after the name that it binds, and only an import has `.`."""
        text = self.tree.text
        may_import_a_package = re.search(rf"import(?:[\w., \t]|\\\r?\n)*?\b{re.escape(name)}\.", text) is not None
        for word in self.words(name):
            following = text[word.end : word.end + 1]
            if following == "(":
                if text.endswith(("def", "class"), 0, skip_backward(text, word.start, " \t\f\r\n\\")):
                    yield word
            elif following != "." or may_import_a_package:
                yield word

    def is_read(self, name: Node) -> bool:
        is_added_to = name.parent is not None and name.parent.kind == "augmented_assignment"
        return is_added_to or self.is_use(name)

    def _scope_declared_by(self, name: Node) -> Node | None:
        part = scopes.part_of(name)
        scope = scopes.scope_bound_in(name, part)
        if scope is None:
            return None
        gives_no_value = part is Part.DELETED or scopes.is_only_annotated(name)
        if gives_no_value and scope.parent is None:
            return None
        return self._after_declarations(name.text, scope)

    def scope_of_import(self, imported: Import) -> Node:
        return self._after_declarations(imported.name, scopes.own_scope(imported.statement))

    def _after_declarations(self, name: str, scope: Node) -> Node:
        """The scope that an assignment in this scope really binds the name in."""
        declaration = self.declarations.get(name, {}).get(scope)
        if declaration is None:
            return scope
        if declaration.kind == "nonlocal_statement" and (outer := self.function_behind(name, scope)):
            return self._after_declarations(name, outer)
        return self.tree.root

    def function_behind(self, name: str, scope: Node) -> Node | None:
        """The nearest function around a scope that binds or declares a name, which is where `nonlocal` looks."""
        functions = (outer for outer in scopes.scopes_around(scope) if outer.kind in scopes.FUNCTION_KINDS)
        declaring = self.declarations.get(name, {})
        return next((outer for outer in functions if outer in declaring or outer in self.first_binders(name)), None)

    def first_binders(self, name: str) -> dict[Node, Node]:
        """By scope, the first identifier in it that binds a name, whatever it declares. Imports come last."""
        if name not in self._binders:
            found: dict[Node, Node] = {}
            for node in self.occurrences(name):
                if scope := scopes.scope_bound_in(node, scopes.part_of(node)):
                    found.setdefault(scope, node)
            for imported in self.imports:
                if imported.name == name:
                    found.setdefault(scopes.own_scope(imported.statement), imported.item)
            self._binders[name] = found
        return self._binders[name]

    @cached_property
    def declaring_statements(self) -> list[Node]:
        """The `global` and `nonlocal` statements."""
        keywords = (self.tree.locate(*word) for word in (*self.words("global"), *self.words("nonlocal")))
        return [keyword.parent for keyword in keywords if keyword.parent and keyword.kind in ("global", "nonlocal")]

    @cached_property
    def declarations(self) -> dict[str, dict[Node, Node]]:
        """By name and then by scope, the statement that declares it `global` or `nonlocal`."""
        found: dict[str, dict[Node, Node]] = {}
        for statement in self.declaring_statements:
            for name in statement.items:
                found.setdefault(name.text, {})[scopes.own_scope(statement)] = statement
        return found

    def lookup(self, name: str, at: Node) -> list[Binding]:
        by_scope = self.bindings(name)
        at_the_top = by_scope.get(self.tree.root, [])
        if by_scope.keys() <= {self.tree.root}:
            return at_the_top
        declarations = self.declarations.get(name, {})
        for scope in scopes.visible_scopes(at):
            if scope in declarations and declarations[scope].kind == "global_statement":
                break
            if scope not in by_scope:
                continue
            if scope.kind == scopes.CLASS_KIND:
                return class_bodies.reaching(at, by_scope[scope], at_the_top)
            return by_scope[scope]
        return at_the_top

    def takes_any_value(self, name: Node) -> bool:
        is_in_a_pattern = any(above.kind == "case_pattern" for above in name.lineage())
        return is_in_a_pattern and self.declares(name)

    def clashes(self, name: str) -> Iterator[Clash]:
        """A second definition in one block replaces the first. With a decorator, it may be meant to."""
        parents = (node.parent for node in self.occurrences(name) if node.parent)
        definitions = [parent for parent in parents if parent.kind in ("function_definition", scopes.CLASS_KIND)]
        for first, second in pairwise(sorted(definitions, key=lambda definition: definition.depth)):
            if first.parent is second.parent:
                yield Clash.declared_twice(first.items[0], second.items[0])

    def member_after(self, node: Node) -> Member | None:
        parent = node.parent
        if parent is None:
            return None
        if parent.kind == "list_splat":
            # The grammar may read `*a.b` as `(*a).b`.
            return self.member_after(parent)
        if parent.kind == "attribute" and node.index == 0:
            return Member(parent, parent.children[-1].text)
        if misread := _member_in_annotation(node):
            return misread
        if parent.kind == "dotted_name" and node.index + 2 < len(parent.children):
            # The value in `case a.b.c` is one flat node, so only all of it can be matched.
            following = parent.children[node.index + 2]
            return Member(parent if following is parent.children[-1] else following, following.text)
        return None

    def can_replace(self, node: Node) -> bool:
        parent = node.parent
        assert parent is not None
        is_only_the_last_name = parent.kind in ("dotted_name", "member_type") and node.index > 0
        # A plain name in the place of the value in `case a.b:` would capture anything.
        is_a_case_value = node.kind == "dotted_name" and parent.kind != "class_pattern"
        return node.is_named and not (is_only_the_last_name or is_a_case_value or scopes.is_a_target(node))

    @cached_property
    def _stars(self) -> list[Import]:
        return [imported for imported in self.imports if imported.form is Form.EVERYTHING]

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        stars = self._stars
        if meaning is None or not stars:
            return bool(stars)
        bindings = self.lookup(name, at)
        if bindings[0].scope.parent is not None:
            return False
        last_bound = max(binding.node.start for binding in bindings)
        return any(star.statement.start > last_bound and (*star.module, name) != meaning for star in stars)

    def _may_be_misplaced(self, imported: Import, members: Meaning, meaning: Meaning) -> bool:
        spelt = (*imported.meaning, *members)
        return imported.is_relative and len(meaning) >= 2 and spelt[-2:] == meaning[-2:]

    def mentions_in_text(self, name: str) -> list[Span]:
        if name not in self._mentions:
            self._mentions[name] = [word for word in self.words(name) if quoted.is_a_use(word, self.tree)]
        return self._mentions[name]


def _member_in_annotation(node: Node) -> Member | None:
    """The member in a type such as `A[B] | c.d`, which the grammar may read as `(A[B] | c).d`.

    No node holds just `c.d`, so the member's own name stands for it.
    """
    for above in node.lineage():
        if above.end > node.end:
            is_member = above.kind == "member_type" and above.children[0].end == node.end
            return Member(above.children[-1], above.children[-1].text) if is_member else None
    return None


def _compact(text: str) -> str:
    return re.sub(r"[\s\\]", "", text)


def _name_and_alias(item: Node) -> tuple[str, str]:
    if item.kind == "aliased_import":
        return _compact(item.children[0].text), item.children[-1].text
    return _compact(item.text), ""
