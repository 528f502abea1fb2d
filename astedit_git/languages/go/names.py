"""The names of a Go file.

What other files of the package declare is unknown here, but it cannot have the name of one of this file's imports.
"""

from collections.abc import Container, Iterator

from ...syntax.node import Node
from ...syntax.tree import Tree
from ..base import Home
from ..names import Binding, Clash, Form, Import, Meaning, Member, Names, field_of, is_in_field
from . import scopes
from .packages import possible_names

_BUILTINS = """
    any append bool byte cap clear close comparable complex complex128 complex64 copy delete error float32 float64 imag
    int int16 int32 int64 int8 len make max min new panic print println real recover rune string uint uint16 uint32
    uint64 uint8 uintptr
"""
#: The types whose literals have values for keys, where a struct's has the names of fields.
_COLLECTION_KINDS = ("map_type", "slice_type", "array_type", "implicit_length_array_type")


class GoNames(Names):
    variable_kinds = ("identifier", "type_identifier", "package_identifier")
    builtins = frozenset(_BUILTINS.split())

    def __init__(self, tree: Tree, home: Home) -> None:
        super().__init__(tree, home)
        self._declared: dict[str, dict[Node, list[Binding]]] = {}
        self._with_repeats: dict[str, dict[Node, list[Binding]]] = {}

    def _read_imports(self) -> Iterator[Import]:
        specs = {spec: statement for statement in self.tree.root.items for spec in specs_of(statement)}
        candidates = {spec: _candidate_names(spec) for spec in specs}
        taken = {names[0] for names in candidates.values() if len(names) == 1}
        for spec, statement in specs.items():
            module = (path_of(spec),)
            for name in self._names_among(candidates[spec], taken):
                if name == ".":
                    yield Import("", module, module, Form.EVERYTHING, statement, spec)
                elif name == "_":
                    yield Import("", module, module, Form.NOTHING, statement, spec)
                else:
                    yield Import(name, module, module, Form.MODULE, statement, spec)

    def _names_among(self, candidates: list[str], taken: Container[str]) -> list[str]:
        """The name by which the text uses a package.

        A rule's import has no use, and nor has one that a rewrite has left over. It is listed under every candidate.
        """
        if len(candidates) == 1:
            return candidates
        free = [name for name in candidates if name not in taken]
        used = [name for name in free if self._is_used_as_a_package(name)]
        return used[:1] or free or [""]

    def _is_used_as_a_package(self, name: str) -> bool:
        qualifiers = (node for node in self.occurrences(name) if self.member_after(node))
        return any(not _innermost(self._declarations(name), node) for node in qualifiers)

    def scope_of_import(self, imported: Import) -> Node:
        return self.tree.root

    def _scope_declared_by(self, name: Node) -> Node | None:
        return scopes.scope_declared_by(name)

    def _declarations(self, name: str) -> dict[Node, list[Binding]]:
        """A name's bindings by scope, apart from imports."""
        if name not in self._declared:
            self._declared[name] = {
                scope: [first, *(one for one in later if not scopes.is_short_declaration(one.node))]
                for scope, (first, *later) in self._all_declarations(name).items()
            }
        return self._declared[name]

    def _read_bindings(self, name: str) -> Iterator[Binding]:
        for imported in self.imports:
            if imported.name == name:
                yield Binding(imported.item, self.tree.root, imported)
        for bindings in self._declarations(name).values():
            yield from bindings

    def is_use(self, name: Node) -> bool:
        parent = name.parent
        assert parent is not None
        if parent.kind in ("package_clause", "import_spec") or self._scope_declared_by(name):
            return False
        if parent.kind == "qualified_type":
            return name.index == 0
        if parent.kind == "literal_element" and parent.parent is not None and is_in_field(parent, "key"):
            # Where the type is from another file, the key is nearly always a field, and can never be a package.
            literal_type = self._type_of_literal(parent.parent.parent)
            return literal_type is not None and literal_type.kind in _COLLECTION_KINDS
        return True

    def _type_of_literal(self, braces: Node | None) -> Node | None:
        """The type of the literal with these braces, as far as the file spells it out."""
        owner = braces.parent if braces else None
        if owner is None or owner.parent is None:
            return None
        if owner.kind == "composite_literal":
            return self._underlying(field_of(owner, "type"))
        # A literal without a type has that of the keys or the elements of the literal around it.
        outer = self._type_of_literal(owner.parent.parent if owner.parent.kind == "keyed_element" else owner.parent)
        if outer is None or outer.kind not in _COLLECTION_KINDS:
            return None
        is_key = owner.parent.kind == "keyed_element" and owner.index == 0
        return self._underlying(field_of(outer, "key") if is_key else outer.items[-1])

    def _underlying(self, written: Node | None) -> Node | None:
        """A type, or its definition if the file has that."""
        if written is not None and written.kind == "generic_type":
            written = field_of(written, "type")
        if written is None or written.kind != "type_identifier":
            return written
        bindings = self.lookup(written.text, written)
        spec = bindings[0].node.parent if bindings else None
        return field_of(spec, "type") if spec and spec.kind in ("type_spec", "type_alias") else None

    def lookup(self, name: str, at: Node) -> list[Binding]:
        return _innermost(self.bindings(name), at)

    def is_assigned(self, name: Node) -> bool:
        names = name.parent
        statement = names.parent if names and names.index == 0 else None
        return statement is not None and statement.kind == "assignment_statement" and statement.children[1].kind == "="

    def declarations_seen(self, name: str, at: Node) -> list[Binding]:
        """A `:=` that only assigns to the name is among them, since it would declare it if it came first."""
        found = self.lookup(name, at)
        if not found or found[0].imported:
            return found
        return self._all_declarations(name)[found[0].scope]

    def _all_declarations(self, name: str) -> dict[Node, list[Binding]]:
        if name not in self._with_repeats:
            by_scope: dict[Node, list[Binding]] = {}
            for node in self.occurrences(name):
                if scope := scopes.scope_declared_by(node):
                    by_scope.setdefault(scope, []).append(Binding(node, scope))
            self._with_repeats[name] = by_scope
        return self._with_repeats[name]

    def clashes(self, name: str) -> Iterator[Clash]:
        if name in ("_", "init"):
            return
        for scope, bindings in self._all_declarations(name).items():
            imports = [one.item for one in self.imports if one.name == name and scope.parent is None]
            first, *later = imports + [one.node for one in bindings]
            yield from (Clash.declared_twice(first, node) for node in later if not self._only_assigns(node, scope))

    def _only_assigns(self, name: Node, scope: Node) -> bool:
        """Whether a name stands in a `:=` that declares some other name."""
        if name.parent is None or not scopes.is_short_declaration(name):
            return False
        beside = (node for node in name.parent.items if node.kind == "identifier" and node.text != "_")
        return any(self._all_declarations(node.text)[scope][0].node is node for node in beside)

    def member_after(self, node: Node) -> Member | None:
        parent = node.parent
        if parent is None or parent.kind not in ("selector_expression", "qualified_type") or node.index > 0:
            return None
        return Member(parent, parent.children[-1].text)

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        """Whether a dot import may have brought the name in. It brings only exported names, and hides none."""
        if meaning is not None or not name[0].isupper():
            return False
        return any(imported.form is Form.EVERYTHING for imported in self.imports)


def specs_of(statement: Node) -> list[Node]:
    """The imports in a top-level declaration."""
    if statement.kind != "import_declaration" or not statement.items:
        return []
    content = statement.items[0]
    specs = content.items if content.kind == "import_spec_list" else [content]
    return [spec for spec in specs if spec.kind == "import_spec"]


def path_of(spec: Node) -> str:
    return spec.children[-1].text[1:-1]


def alias_of(spec: Node) -> str:
    """The name, `.` or `_` before an import's path; empty if there is none."""
    alias = field_of(spec, "name")
    return alias.text if alias else ""


def _candidate_names(spec: Node) -> list[str]:
    alias = alias_of(spec)
    return [alias] if alias else possible_names(path_of(spec))


def _innermost(by_scope: dict[Node, list[Binding]], at: Node) -> list[Binding]:
    """The bindings that a node sees. Only at the top level can there be several, in a file that does not compile."""
    if not by_scope:
        return []
    for scope in at.lineage():
        visible = [binding for binding in by_scope.get(scope, ()) if scopes.is_visible(binding, at)]
        if visible:
            return visible if scope.parent is None else visible[-1:]
    return []
