"""Where Go's declarations can be seen.

A local name can be seen from the end of its declaration to the end of its block, so in `os := os.Args` the second `os`
is still the package. A function's parameters and the outermost block of its body are one scope.
"""

from ...syntax.node import Node
from ..names import Binding, field_of, is_in_field, steps_up

_FUNCTION_KINDS = ("function_declaration", "method_declaration", "func_literal")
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


def scope_declared_by(name: Node) -> Node | None:
    """The scope in which this occurrence declares its name; None if it is no declaration."""
    parent = name.parent
    if parent is None or parent.parent is None:
        return None
    if parent.kind in _SPEC_KINDS and is_in_field(name, "name"):
        return _scope_around(parent)
    if parent.kind in (*_PARAMETER_KINDS, "type_parameter_declaration") and is_in_field(name, "name"):
        return parent.parent.parent
    if parent.kind == "expression_list":
        return _scope_of_short_declaration(parent, parent.parent)
    if parent.kind == "type_elem":
        return _method_with_receiver(name)
    return None


def is_short_declaration(name: Node) -> bool:
    """Whether a name is declared by a `:=` statement, which only assigns to one that its scope already has."""
    statement = name.parent.parent if name.parent else None
    return statement is not None and statement.kind == "short_var_declaration"


def is_visible(binding: Binding, at: Node) -> bool:
    """Whether a node in a binding's scope can see it."""
    scope = binding.scope
    declaration = binding.node.parent
    if scope.parent is None or declaration is None:
        return True
    if declaration.kind in ("type_parameter_declaration", "type_elem"):
        return True
    if declaration.kind in _PARAMETER_KINDS:
        body = field_of(scope, "body")
        return body is not None and body.start <= at.start
    if declaration.kind in ("var_spec", "const_spec"):
        return declaration.end <= at.start
    if declaration.kind != "expression_list" or declaration.parent is None:
        return binding.node.start <= at.start
    if declaration.parent.kind == "type_switch_statement":
        return _is_in_statements_of_a_case(at, scope)
    return declaration.parent.end <= at.start


def _is_in_statements_of_a_case(at: Node, switch: Node) -> bool:
    """In `switch fs := x.(type) { case fs.File: }`, the `fs` before the colon is still the package."""
    case = switch.children[switch.child_index(at.start)]
    if case.kind not in ("type_case", "default_case"):
        return False
    return any(child.kind == ":" and child.end <= at.start for child in case.children)


def _scope_around(node: Node) -> Node:
    block = next(parent for parent, _ in steps_up(node) if parent.kind in _BLOCK_KINDS or parent.parent is None)
    if block.parent is not None and block.parent.kind in _FUNCTION_KINDS:
        return block.parent
    return block


def _scope_of_short_declaration(names: Node, owner: Node) -> Node | None:
    if owner.kind == "type_switch_statement":
        return owner if is_in_field(names, "alias") else None
    declares = owner.kind in _SHORT_DECLARATION_KINDS and any(child.kind == ":=" for child in owner.children)
    return _scope_around(owner) if declares and names.index == 0 else None


def _method_with_receiver(name: Node) -> Node | None:
    """The method whose receiver declares this type parameter, as `func (l *List[T])` declares `T`."""
    for parent, child in steps_up(name):
        if parent.kind == "method_declaration":
            return parent if is_in_field(child, "receiver") else None
    return None
