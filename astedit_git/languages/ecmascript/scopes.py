"""The rules of JavaScript and TypeScript for which scope a name is bound in.

Every declaration is hoisted to the top of its scope. That is the enclosing function's body for `var`, and the
enclosing block for the others. Parameters have the function itself as their scope, so their defaults do not see the
body's variables. In TypeScript, types and values have names apart.
"""

from enum import Flag, auto

from ...syntax.node import Node
from ..names import is_in_field, steps_up

FUNCTION_KINDS = (
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "generator_function",
    "arrow_function",
    "method_definition",
)
#: What can stand between a name and the declaration or assignment that binds it, with the field that it is in.
_PATTERN_FIELDS = {
    "array_pattern": None,
    "object_pattern": None,
    "rest_pattern": None,
    "pair_pattern": "value",
    "assignment_pattern": "left",
    "object_assignment_pattern": "left",
    "required_parameter": "pattern",
    "optional_parameter": "pattern",
}
_BLOCK_KINDS = ("statement_block", "switch_body", "for_statement")
_VAR_OWNER_KINDS = (*FUNCTION_KINDS, "class_static_block", "internal_module", "module")
#: Their name is bound in the block around them.
_DECLARATION_KINDS = (
    "function_declaration",
    "generator_function_declaration",
    "function_signature",
    "class_declaration",
    "abstract_class_declaration",
    "enum_declaration",
    "interface_declaration",
    "type_alias_declaration",
    "internal_module",
    "module",
)
#: Their name is bound only inside them.
_SELF_NAMING_KINDS = ("function_expression", "generator_function", "class", "index_signature")
_TYPE_ONLY_KINDS = (
    "interface_declaration",
    "type_alias_declaration",
    "type_parameter",
    "mapped_type_clause",
    "infer_type",
)
_TYPE_AND_VALUE_KINDS = (
    "class",
    "class_declaration",
    "abstract_class_declaration",
    "enum_declaration",
    "internal_module",
    "module",
    "import_alias",
)
_JSX_TAG_KINDS = ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element")
_IMPORT_PART_KINDS = (
    "import_clause",
    "import_specifier",
    "namespace_import",
    "import_require_clause",
    "namespace_export",
)


class Space(Flag):
    """What a name can stand for."""

    VALUE = auto()
    TYPE = auto()
    EITHER = VALUE | TYPE


def scope_declared_by(name: Node) -> Node | None:
    """The scope in which an identifier declares its name; None if it declares nothing."""
    parent = name.parent
    assert parent is not None
    if parent.kind in _DECLARATION_KINDS and is_in_field(name, "name"):
        return block_around(parent)
    if parent.kind in _SELF_NAMING_KINDS and is_in_field(name, "name"):
        return parent
    return _scope_of_typescript_name(name, parent) or _scope_of_variable(name)


def _scope_of_typescript_name(name: Node, parent: Node) -> Node | None:
    if name is not next(iter(parent.items), None):
        return None
    match parent.kind:
        case "type_parameter" if parent.parent is not None:
            return parent.parent.parent
        case "mapped_type_clause":
            return parent.parent
        case "infer_type":
            return next((above for above in parent.lineage() if above.kind == "conditional_type"), parent)
        case "import_alias":
            return block_around(parent)
        case "nested_identifier":
            # `namespace A.B {}` declares `A`.
            owner = next(above for above in parent.lineage() if above.kind != "nested_identifier")
            return block_around(owner) if owner.kind in _DECLARATION_KINDS else None
    return None


def _scope_of_variable(name: Node) -> Node | None:
    target = whole_target(name)
    owner = target.parent
    assert owner is not None
    match owner.kind:
        case "variable_declarator" if target.index == 0 and owner.parent is not None:
            return scope_of_declaration(owner.parent)
        case "formal_parameters":
            return owner.parent
        case "arrow_function" | "catch_clause" if is_in_field(target, "parameter"):
            return owner
        case "for_in_statement" if is_in_field(target, "left") and (keyword := owner.sg.field("kind")):
            return _body_around(owner) if keyword.text() == "var" else owner
    return None


def whole_target(name: Node) -> Node:
    """The outermost pattern that a name is a target of, or else the name itself."""
    target = name
    for parent, child in steps_up(name):
        if parent.kind not in _PATTERN_FIELDS:
            break
        field = _PATTERN_FIELDS[parent.kind]
        if field is not None and not is_in_field(child, field):
            break
        target = parent
    return target


def scope_of_declaration(declaration: Node) -> Node:
    if declaration.kind == "variable_declaration":
        return _body_around(declaration)
    return block_around(declaration)


def block_around(node: Node) -> Node:
    return next(parent for parent, _ in steps_up(node) if parent.kind in _BLOCK_KINDS or parent.parent is None)


def _body_around(node: Node) -> Node:
    """The body of the function around a node, or the root."""
    top = node
    for top, child in steps_up(node):
        if top.kind in _VAR_OWNER_KINDS:
            return child
    return top


def is_assigned(name: Node) -> bool:
    """Whether an identifier is given a value without being declared."""
    target = whole_target(name)
    while target.parent is not None and target.parent.kind == "parenthesized_expression":
        target = target.parent
    owner = target.parent
    if owner is None:
        return False
    return owner.is_a.increment or (owner.is_a.assignment and is_in_field(target, "left"))


def is_no_variable(name: Node) -> bool:
    """Whether an identifier is a word of an import, a name that is only exported, an HTML tag or a member."""
    parent = name.parent
    assert parent is not None
    if parent.kind in _IMPORT_PART_KINDS or parent.kind == "jsx_namespace_name":
        return True
    if parent.kind == "export_specifier":
        is_passed_on = name.enclosing_statement().sg.field("source") is not None
        return is_passed_on or is_in_field(name, "alias")
    if parent.kind in _JSX_TAG_KINDS:
        return name.text[0].islower()
    if parent.kind == "export_statement":  # As in `export as namespace A`.
        return any(child.kind == "namespace" for child in parent.children)
    labelling_kinds = ("nested_type_identifier", "required_parameter", "optional_parameter")
    return parent.kind in labelling_kinds and is_in_field(name, "name")


def space_declared_by(name: Node) -> Space:
    owner = next(parent for parent, _ in steps_up(name) if parent.kind != "nested_identifier")
    if owner.kind in _TYPE_ONLY_KINDS:
        return Space.TYPE
    return Space.EITHER if owner.kind in _TYPE_AND_VALUE_KINDS else Space.VALUE


def space_wanted_at(node: Node) -> Space:
    """What a name that stood at this node would have to stand for."""
    if node.kind in ("type_identifier", "nested_type_identifier", "generic_type"):
        return Space.TYPE
    owner = next((parent for parent, _ in steps_up(node) if parent.kind != "nested_identifier"), node)
    if owner.kind == "nested_type_identifier":
        return Space.TYPE
    return Space.EITHER if owner.kind in ("export_specifier", "export_statement", "import_alias") else Space.VALUE
