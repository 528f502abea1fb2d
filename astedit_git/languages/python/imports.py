"""Python's imports."""

from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import takewhile

from ...syntax.engine import SgNode, field_text
from ...syntax.node import Node
from ..imports import Binding, Imports, is_in_field
from . import stdlib

_STATEMENT_KINDS = ("import_statement", "import_from_statement", "future_import_statement")
#: By the kind of a name's parent, the field in which the name belongs to something else.
_NO_VARIABLE_IN = {"attribute": "attribute", "keyword_argument": "name"}
#: By the kind of a name's parent, the field in which it is declared.
_DECLARED_IN = {
    "assignment": "left",
    "augmented_assignment": "left",
    "for_statement": "left",
    "for_in_clause": "left",
    "function_definition": "name",
    "class_definition": "name",
    "default_parameter": "name",
    "typed_default_parameter": "name",
    "named_expression": "name",
}
#: Parents that declare every name that is their child.
_DECLARING_KINDS = frozenset(
    {
        "parameters",
        "lambda_parameters",
        "typed_parameter",
        "pattern_list",
        "tuple_pattern",
        "list_pattern",
        "list_splat_pattern",
        "dictionary_splat_pattern",
        "as_pattern_target",
        "delete_statement",
    }
)


class _Group(IntEnum):
    """The groups of imports, in the order in which they stand."""

    FUTURE = auto()
    STANDARD = auto()
    PACKAGE = auto()
    RELATIVE = auto()


def _group_of(module: str) -> _Group:
    top = module.partition(".")[0]
    if top == "__future__":
        return _Group.FUTURE
    if top in stdlib.MODULES:
        return _Group.STANDARD
    return _Group.PACKAGE if top else _Group.RELATIVE


class PythonImports(Imports):
    are_hoisted = False
    separator = "; "

    def bound_by(self, statement: SgNode) -> list[Binding]:
        kind = statement.kind()
        if kind not in _STATEMENT_KINDS:
            return []
        module = "__future__" if kind == "future_import_statement" else field_text(statement, "module_name")
        return [binding for item in statement.field_children("name") for binding in _bound_by_item(item, module)]

    def is_import(self, statement: Node) -> bool:
        return statement.kind in _STATEMENT_KINDS

    def is_prologue(self, statement: Node) -> bool:
        return statement.kind == "expression_statement" and statement.items[0].kind in ("string", "concatenated_string")

    def is_variable(self, node: Node) -> bool:
        if node.kind != "identifier" or node.parent is None:
            return False
        field = _NO_VARIABLE_IN.get(node.parent.kind)
        return field is None or not is_in_field(node, field)

    def is_declared(self, name: Node) -> bool:
        parent = name.parent
        if parent is None:
            return False
        if parent.kind in _DECLARING_KINDS:
            return True
        field = _DECLARED_IN.get(parent.kind)
        if field is None or not is_in_field(name, field):
            return False
        return not (field == "name" and _is_in_a_class_body(parent))

    def reduced_to(self, statement: str, bindings: Sequence[Binding]) -> str:
        items = ", ".join(map(_spelling, bindings))
        if bindings[0].member:
            return f"from {bindings[0].module} import {items}"
        return f"import {items}"

    def belonging_before(self, leading: list[Node], module: str) -> list[Node]:
        def belongs_before(statement: Node) -> bool:
            if self.is_prologue(statement):
                return statement is leading[0]
            groups = [_group_of(binding.module) for binding in self.bound_by(statement.sg)]
            return max(groups, default=_Group.PACKAGE) <= _group_of(module)

        return list(takewhile(belongs_before, leading))


def _bound_by_item(item: SgNode, from_module: str) -> list[Binding]:
    alias = field_text(item, "alias")
    imported = field_text(item, "name") if alias else item.text()
    if from_module:
        return [Binding(alias or imported, from_module, imported)]
    if alias:
        return [Binding(alias, imported)]
    top = imported.partition(".")[0]
    if top == imported:
        return [Binding(top, top)]
    # `import a.b` binds `a`, and also loads `a.b`.
    return [Binding(top, top), Binding("", imported)]


def _spelling(binding: Binding) -> str:
    imported = binding.member or binding.module
    return imported if imported == binding.name else f"{imported} as {binding.name}"


def _is_in_a_class_body(definition: Node) -> bool:
    """Whether it is a method, whose name belongs to its class."""
    body = definition.parent
    return body is not None and body.parent is not None and body.parent.kind == "class_definition"
