"""The names of a Go file.

A local name can be seen from the end of its declaration to the end of its block, so in `os := os.Args` the second `os`
is still the package. What other files of the package declare is unknown here, but it cannot have an import's name.
"""

import re
from collections.abc import Iterator

from ...syntax.node import Node
from ..names import Binding, Form, Import, Meaning, Member, Names, field_of, is_in_field, steps_up

_BUILTINS = """
    any append bool byte cap clear close comparable complex complex128 complex64 copy delete error float32 float64 imag
    int int16 int32 int64 int8 len make max min new panic print println real recover rune string uint uint16 uint32
    uint64 uint8 uintptr
"""
_BLOCK_KINDS = (
    "block",
    "if_statement",
    "for_statement",
    "expression_switch_statement",
    "type_switch_statement",
    "expression_case",
    "type_case",
    "default_case",
    "communication_case",
)
_SPEC_KINDS = ("var_spec", "const_spec", "type_spec", "type_alias", "function_declaration")
_PARAMETER_KINDS = ("parameter_declaration", "variadic_parameter_declaration")
_SHORT_DECLARATION_KINDS = ("short_var_declaration", "range_clause", "receive_statement")
_MAJOR_VERSION = re.compile(r"v\d+")


def usual_name(path: str) -> str:
    """The name that a package most likely has: `yaml` for `gopkg.in/yaml.v3`, and `rand` for `math/rand/v2`."""
    *folders, last = path.split("/")
    if folders and _MAJOR_VERSION.fullmatch(last):
        last = folders[-1]
    return re.split(r"\W", last.removeprefix("go-"))[0]


def is_standard(path: str) -> bool:
    return "." not in path.partition("/")[0]


class GoNames(Names):
    variable_kinds = ("identifier", "type_identifier", "package_identifier")
    builtins = frozenset(_BUILTINS.split())

    def _read_imports(self) -> Iterator[Import]:
        for statement in self.tree.root.items:
            if statement.kind != "import_declaration" or not statement.items:
                continue
            content = statement.items[0]
            specs = content.items if content.kind == "import_spec_list" else [content]
            yield from (_import_of(spec, statement) for spec in specs if spec.kind == "import_spec")

    def _scope_of_import(self, imported: Import) -> Node:
        return self.tree.root

    def _scope_declared_by(self, name: Node) -> Node | None:
        parent = name.parent
        assert parent is not None
        if parent.kind in _SPEC_KINDS and is_in_field(name, "name"):
            return _block_around(parent)
        if parent.kind in (*_PARAMETER_KINDS, "type_parameter_declaration") and is_in_field(name, "name"):
            return parent.parent.parent if parent.parent else None
        if parent.kind == "expression_list" and parent.parent is not None:
            return _scope_of_short_declaration(parent, parent.parent)
        return _method_with_type_parameter(name)

    def is_use(self, name: Node) -> bool:
        parent = name.parent
        assert parent is not None
        if parent.kind in ("package_clause", "import_spec") or self._scope_declared_by(name):
            return False
        is_member = parent.kind == "qualified_type" and name.index > 0
        # The key in `T{key: 1}` is nearly always a field, and can never be a package.
        is_key = parent.kind == "literal_element" and is_in_field(parent, "key")
        return not (is_member or is_key)

    def lookup(self, name: str, at: Node) -> list[Binding]:
        by_scope = self.bindings(name)
        for scope in at.lineage() if by_scope else ():
            visible = [binding for binding in by_scope.get(scope, ()) if _visible_from(binding) <= at.start]
            if visible:
                return visible
        return []

    def member_after(self, node: Node) -> Member | None:
        parent = node.parent
        if parent is None or parent.kind not in ("selector_expression", "qualified_type") or node.index > 0:
            return None
        return Member(parent, parent.children[-1].text)

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        """Whether a dot import may have brought the name in. It brings only exported names, and hides none."""
        has_dot_import = any(imported.form is Form.EVERYTHING for imported in self.imports)
        return meaning is None and name[0].isupper() and has_dot_import


def _import_of(spec: Node, statement: Node) -> Import:
    path = spec.children[-1].text[1:-1]
    alias = field_of(spec, "name")
    match alias.text if alias else usual_name(path):
        case ".":
            name, form = "", Form.EVERYTHING
        case "_":
            name, form = "", Form.NOTHING
        case name:
            form = Form.MODULE
    return Import(name, (path,), (path,), form, statement, spec)


def _block_around(node: Node) -> Node:
    return next(parent for parent, _ in steps_up(node) if parent.kind in _BLOCK_KINDS or parent.parent is None)


def _scope_of_short_declaration(names: Node, owner: Node) -> Node | None:
    if owner.kind == "type_switch_statement" and is_in_field(names, "alias"):
        return owner
    declares = owner.kind in _SHORT_DECLARATION_KINDS and any(child.kind == ":=" for child in owner.children)
    return _block_around(owner) if declares and names.index == 0 else None


def _method_with_type_parameter(name: Node) -> Node | None:
    """The method whose receiver declares this name, as `func (l *List[T])` declares `T`."""
    if name.parent is None or name.parent.kind != "type_elem":
        return None
    for parent, child in steps_up(name):
        if parent.kind == "method_declaration":
            return parent if is_in_field(child, "receiver") else None
    return None


def _visible_from(binding: Binding) -> int:
    """The offset from which the code of a binding's scope can see it."""
    scope = binding.scope
    declaration = binding.node.parent
    if scope.parent is None or declaration is None:
        return 0
    if declaration.kind in _PARAMETER_KINDS:
        body = field_of(scope, "body")
        return body.start if body else scope.end
    if declaration.kind in ("var_spec", "const_spec"):
        return declaration.end
    if declaration.kind != "expression_list" or declaration.parent is None:
        return 0 if declaration.kind in ("type_parameter_declaration", "type_elem") else binding.node.start
    if declaration.parent is scope:  # A type switch, whose name is known in its cases.
        value = field_of(scope, "value")
        return value.end if value else scope.end
    return declaration.parent.end
