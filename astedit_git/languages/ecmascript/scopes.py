"""The rules of JavaScript and TypeScript for which scope a name is bound in.

Every declaration is hoisted to the top of its scope. That is the enclosing function's body for `var`, and the
enclosing block for the others. Parameters have the function itself as their scope, so their defaults do not see the
body's variables. In TypeScript, values, types and namespaces have names apart.
"""

from collections.abc import Iterator
from enum import Flag, auto

from ...syntax.node import Direction, Node
from ..names import field_of, is_in_field, steps_up

FUNCTION_KINDS = (
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "generator_function",
    "arrow_function",
    "method_definition",
)
#: What can stand between a name and the declaration or assignment that binds it, with the field that it is in.
_FIELD_IN = {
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
NAMESPACE_KINDS = ("internal_module", "module")
_VAR_OWNER_KINDS = (*FUNCTION_KINDS, *NAMESPACE_KINDS, "class_static_block")
#: What `a.b.c` is made of where it names a namespace.
_DOTTED_KINDS = ("nested_identifier", "member_expression")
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
_CLASS_KINDS = ("class", "class_declaration", "abstract_class_declaration")
_WRAPPER_KINDS = ("parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression")
JSX_TAG_KINDS = ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element")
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
    #: What stands before the dot in the type `a.B`.
    NAMESPACE = auto()
    ANY = VALUE | TYPE | NAMESPACE


def scope_declared_by(name: Node) -> Node | None:
    """The scope in which an identifier declares its name; None if it declares nothing."""
    parent = name.parent
    assert parent is not None
    if parent.kind in _DECLARATION_KINDS and is_in_field(name, "name"):
        return block_around(parent)
    if parent.kind in _SELF_NAMING_KINDS and is_in_field(name, "name"):
        return parent
    if parent.kind in _DOTTED_KINDS:
        # `namespace A.B {}` declares `A`.
        owner = owner_of_dotted(name)
        return block_around(owner) if owner.kind in NAMESPACE_KINDS else None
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
            return _branch_that_infers(parent)
        case "import_alias":
            return block_around(parent)
        case "assignment_expression" if any(child.kind == "using" for child in parent.children):
            # TypeScript's grammar reads `using a = b` as an assignment.
            return block_around(parent)
    return None


def _branch_that_infers(infer: Node) -> Node:
    """The `B` of `A extends infer T ? B : C`, which alone sees `T`."""
    for parent, child in steps_up(infer):
        if parent.kind == "conditional_type" and is_in_field(child, "right"):
            return field_of(parent, "consequence") or infer
    return infer


def owner_of_dotted(name: Node) -> Node:
    """What holds the whole of `a.b.c`, given one of its names."""
    return next((parent for parent, _ in steps_up(name) if parent.kind not in _DOTTED_KINDS), name)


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
            return body_around(owner) if keyword.text() == "var" else owner
    return None


def whole_target(name: Node) -> Node:
    """The outermost pattern that a name is a target of, or else the name itself."""
    target = name
    for parent, child in steps_up(name):
        if parent.kind not in _FIELD_IN:
            break
        field = _FIELD_IN[parent.kind]
        if field is not None and not is_in_field(child, field):
            break
        target = parent
    return target


def scope_of_declaration(declaration: Node) -> Node:
    if declaration.kind == "variable_declaration":
        return body_around(declaration)
    return block_around(declaration)


def block_around(node: Node) -> Node:
    return next(parent for parent, _ in steps_up(node) if parent.kind in _BLOCK_KINDS or parent.parent is None)


def body_around(node: Node) -> Node:
    """The body of the function around a node, or the root."""
    top = node
    for top, child in steps_up(node):
        if top.kind in _VAR_OWNER_KINDS:
            return child
        if top.kind == "statement_block" and _adds_to_the_globals(top):
            break
    return top


def _adds_to_the_globals(block: Node) -> bool:
    """Whether it is that of `declare global {}`. Its names are no variables of the file, and hide no builtin."""
    before = block.sibling(Direction.BACKWARD)
    return before is not None and before.text == "global"


def is_assigned(name: Node) -> bool:
    """Whether an identifier is given a value without being declared."""
    target = whole_target(name)
    while target.parent is not None and is_wrapped(target):
        target = target.parent
    owner = target.parent
    if owner is None:
        return False
    return owner.is_a.increment or (owner.is_a.assignment and is_in_field(target, "left"))


def is_wrapped(node: Node) -> bool:
    """Whether an expression's parent has the same value, as `(a)`, `a!` and `a as T` have."""
    parent = node.parent
    return parent is not None and parent.kind in _WRAPPER_KINDS and node is parent.items[0]


def is_no_variable(name: Node) -> bool:
    """Whether an identifier is a word of an import, a name that is only exported, an HTML tag or a member."""
    parent = name.parent
    assert parent is not None
    if parent.kind in _IMPORT_PART_KINDS or parent.kind == "jsx_namespace_name" or _is_a_keyword(name):
        return True
    if parent.kind == "export_specifier":
        is_passed_on = name.enclosing_statement().sg.field("source") is not None
        return is_passed_on or is_in_field(name, "alias")
    if parent.kind in JSX_TAG_KINDS:
        return is_html_tag(name.text)
    if parent.kind == "export_statement":  # As in `export as namespace A`.
        return any(child.kind == "namespace" for child in parent.children)
    label = parent if parent.kind == "rest_pattern" else name  # As in the tuple `[...label: A[]]`.
    labelling_kinds = ("nested_type_identifier", "required_parameter", "optional_parameter")
    return label.parent is not None and label.parent.kind in labelling_kinds and is_in_field(label, "name")


def is_html_tag(name: str) -> bool:
    """Whether JSX takes a tag of this name for a string."""
    return "a" <= name[:1] <= "z" or "-" in name


def _is_a_keyword(name: Node) -> bool:
    """Whether it is the type `bigint` or the start of `global {}`, which the grammar takes for names."""
    if name.text == "global":
        following = name.wrappers()[-1].sibling(Direction.FORWARD)
        return following is not None and following.kind == "statement_block"
    return name.text == "bigint" and name.kind == "type_identifier"


def scopes_seen_from(node: Node) -> Iterator[Node]:
    """The nodes whose names the code at a node can see, innermost first.

    A method's computed name and its decorators are evaluated outside of it, so they do not see its parameters.
    """
    yield node
    is_in_decorator = False
    for parent, child in steps_up(node):
        is_in_decorator = is_in_decorator or child.kind == "decorator"
        if parent.kind == "class_body":
            is_in_decorator = False
        is_outside = is_in_decorator or child.kind == "computed_property_name"
        if not (parent.kind == "method_definition" and is_outside):
            yield parent


def space_declared_by(name: Node) -> Space:
    owner = owner_of_dotted(name)
    if owner.kind in _TYPE_ONLY_KINDS:
        return Space.TYPE
    if owner.kind in _CLASS_KINDS:
        return Space.VALUE | Space.TYPE
    if owner.kind in NAMESPACE_KINDS:
        return Space.NAMESPACE | Space.VALUE if _has_values(owner) else Space.NAMESPACE
    return Space.ANY if owner.kind in ("enum_declaration", "import_alias") else Space.VALUE


def _has_values(declaration: Node) -> bool:
    """Whether something of a declaration is left when the program runs. Nothing is of a namespace of types."""
    if declaration.kind in NAMESPACE_KINDS:
        body = field_of(declaration, "body")
        return body is None or _has_values(body)
    if declaration.kind in ("statement_block", "export_statement", "expression_statement", "ambient_declaration"):
        return any(map(_has_values, declaration.items))
    return declaration.kind not in (*_TYPE_ONLY_KINDS, "import_alias", "empty_statement")


def space_wanted_at(node: Node) -> Space:
    """What a name that stood at this node would have to stand for."""
    owner = owner_of_dotted(node)
    if node.kind == "nested_type_identifier" or owner.kind == "nested_type_identifier":
        return Space.NAMESPACE
    if node.kind in ("type_identifier", "generic_type"):
        return Space.TYPE
    if owner.kind == "import_alias":
        return Space.NAMESPACE
    is_exported = node.parent is owner and owner.kind in ("export_specifier", "export_statement")
    return Space.ANY if is_exported else Space.VALUE
