"""Python's rules for which scope a name is bound in, and which scopes a use can see.

A name that a function assigns anywhere is local to all of it. A class body is a scope that only its own statements
see, not its methods. A comprehension is a function, except that its first iterable is evaluated outside it. Defaults,
decorators and annotations belong to the scope around their function.
"""

from collections.abc import Iterator
from enum import Enum, auto

from ...syntax.node import Direction, Node
from ..names import field_of, is_in_field, steps_up

FUNCTION_KINDS = ("function_definition", "lambda")
CLASS_KIND = "class_definition"
COMPREHENSION_KINDS = ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")
IMPORT_KINDS = ("import_statement", "import_from_statement", "future_import_statement")

#: What can stand between a name and the statement that assigns to it.
_TARGET_KINDS = (
    "pattern_list",
    "tuple_pattern",
    "list_pattern",
    "list_splat_pattern",
    "dictionary_splat_pattern",
    "tuple",
    "list",
    "list_splat",
    "expression_list",
    "parenthesized_expression",
)
_ASSIGNING_KINDS = ("assignment", "augmented_assignment", "for_statement", "for_in_clause")
_PARAMETER_LIST_KINDS = ("parameters", "lambda_parameters")
_PARAMETER_KINDS = ("typed_parameter", "default_parameter", "typed_default_parameter")
_CAPTURE_PARENT_KINDS = ("case_pattern", "keyword_pattern", "union_pattern")
_TYPE_WRAPPER_KINDS = ("type", "constrained_type", "splat_type")


class Part(Enum):
    """What an identifier does."""

    USE = auto()
    #: It is assigned, defined or captured in the scope that it stands in.
    TARGET = auto()
    #: `del` makes a name local, but gives it no value.
    DELETED = auto()
    PARAMETER = auto()
    TYPE_PARAMETER = auto()
    #: The target of `:=`, which a comprehension passes on to the scope around it.
    WALRUS = auto()
    #: It stands after `global` or `nonlocal`.
    DECLARATION = auto()
    #: It is an attribute, a keyword, or a word of an import.
    NO_VARIABLE = auto()


def part_of(name: Node) -> Part:
    if name.is_named:
        return _part_of_identifier(name)
    return Part.USE if _is_misread_keyword(name) else Part.NO_VARIABLE


def _part_of_identifier(name: Node) -> Part:
    parent = name.parent
    assert parent is not None
    is_first = name.index == 0
    match parent.kind:
        case "attribute" | "member_type":
            return Part.USE if is_first else Part.NO_VARIABLE
        case "keyword_argument" | "keyword_pattern":
            return Part.NO_VARIABLE if is_first else Part.USE
        case "global_statement" | "nonlocal_statement":
            return Part.DECLARATION
        case "aliased_import":
            return Part.NO_VARIABLE
        case "dotted_name":
            return _part_in_dotted_name(name, parent)
        case "named_expression" if is_first:
            # The grammar finds a walrus in `f"{a:=10}"`, where `=10` is the format.
            is_format = parent.parent is not None and parent.parent.kind == "interpolation"
            return Part.USE if is_format else Part.WALRUS
        case "function_definition" | "class_definition" if is_in_field(name, "name"):
            return Part.TARGET
        case "splat_pattern":
            return Part.TARGET
        case "as_pattern" if not is_first:
            return Part.TARGET
    return _part_in_types(name) or _part_in_targets(name)


def _is_misread_keyword(token: Node) -> bool:
    """Whether a token is a variable that the grammar takes for a keyword, as in `type(a).b = 1` or `print >> a`."""
    statement = token.parent
    if statement is None or token.index > 0:
        return False
    if statement.kind == "type_alias_statement":
        return not is_type_alias(statement)
    return statement.kind in ("print_statement", "exec_statement")


def is_type_alias(statement: Node) -> bool:
    """Whether a node is a real `type X = ...`, and not an assignment that starts with `type(` or `type[`."""
    if statement.kind != "type_alias_statement":
        return False
    left = field_of(statement, "left")
    return left is not None and left.source[left.start] not in "(["


def _part_in_dotted_name(name: Node, dotted: Node) -> Part:
    """A dotted name stands in an import or in a `case`, where one without dots is a capture."""
    if name.index > 0 or name.enclosing_statement().kind in IMPORT_KINDS:
        return Part.NO_VARIABLE
    is_capture = len(dotted.children) == 1 and dotted.parent is not None and dotted.parent.kind in _CAPTURE_PARENT_KINDS
    return Part.TARGET if is_capture else Part.USE


def _part_in_types(name: Node) -> Part | None:
    """The part of the `T` in `def f[T]()`, and of both names on the left of `type X[T] = ...`."""
    node = name
    while node.parent is not None and node.parent.kind in _TYPE_WRAPPER_KINDS and node is node.parent.items[0]:
        node = node.parent
    parent = node.parent
    if parent is None:
        return None
    if parent.kind == "type_parameter" and _owner_of_type_parameters(parent):
        return Part.TYPE_PARAMETER
    if parent.kind == "generic_type" and parent.parent is not None:
        node = parent.parent
    return Part.TARGET if _is_name_of_alias(node) else None


def _is_name_of_alias(node: Node) -> bool:
    return node.parent is not None and is_type_alias(node.parent) and is_in_field(node, "left")


def _owner_of_type_parameters(brackets: Node) -> Node | None:
    """The definition that declares the names in these brackets; None if they are a type's arguments."""
    parent = brackets.parent
    if parent is None or parent.kind != "generic_type":
        return parent
    if parent.parent is not None and _is_name_of_alias(parent.parent):
        return parent.parent.parent
    return None


def _part_in_targets(name: Node) -> Part:
    target = name
    while target.parent is not None and target.parent.kind in _TARGET_KINDS:
        target = target.parent
    parent = target.parent
    assert parent is not None
    if parent.kind in _PARAMETER_LIST_KINDS or (parent.kind in _PARAMETER_KINDS and target.index == 0):
        return Part.PARAMETER
    if parent.kind == "as_pattern_target" or (parent.kind in _ASSIGNING_KINDS and is_in_field(target, "left")):
        return Part.TARGET
    return Part.DELETED if parent.kind == "delete_statement" else Part.USE


def scopes_around(node: Node) -> Iterator[Node]:
    """The scopes that a node's code runs in, innermost first. The last is the root.

    The scope of a definition's type parameters is the node of their brackets.
    """
    in_first_iterable = False
    for parent, child in steps_up(node):
        if parent.kind in FUNCTION_KINDS or parent.kind == CLASS_KIND:
            if is_in_field(child, "body"):
                yield parent
            brackets = field_of(parent, "type_parameters")
            if brackets and not is_in_field(child, "name") and not _is_in_a_default(node, parent):
                yield brackets
        elif parent.kind in COMPREHENSION_KINDS:
            if not in_first_iterable:
                yield parent
        elif is_type_alias(parent):
            yield from _brackets_of_alias(parent, node)
        elif parent.parent is None:
            yield parent
        in_first_iterable = parent.kind == "for_in_clause" and _is_first_iterable(child, parent)


def _is_in_a_default(node: Node, definition: Node) -> bool:
    """Whether a node is in the default value of one of a definition's own parameters."""
    for parent, child in steps_up(node):
        is_own_parameter = parent.kind in _PARAMETER_KINDS and parent.depth == definition.depth + 2
        if is_own_parameter:
            return is_in_field(child, "value")
    return False


def _is_first_iterable(child: Node, clause: Node) -> bool:
    before = clause.sibling(Direction.BACKWARD)
    return before is not None and is_in_field(before, "body") and is_in_field(child, "right")


def _brackets_of_alias(statement: Node, node: Node) -> Iterator[Node]:
    left = field_of(statement, "left")
    generic = left.children[0] if left and left.children else None
    if generic is not None and generic.kind == "generic_type" and node is not generic.children[0]:
        yield generic.children[-1]


def scope_bound_in(name: Node, part: Part) -> Node | None:
    """The scope in which an identifier binds its name, unless `global` or `nonlocal` says otherwise."""
    match part:
        case Part.TARGET | Part.DELETED:
            return own_scope(name)
        case Part.WALRUS:
            return next(scope for scope in scopes_around(name) if scope.kind not in COMPREHENSION_KINDS)
        case Part.PARAMETER:
            return next(above for above in name.lineage() if above.kind in FUNCTION_KINDS)
        case Part.TYPE_PARAMETER:
            return next(above for above in name.lineage() if above.kind == "type_parameter")
    return None


def own_scope(node: Node) -> Node:
    """The innermost scope that a node's code runs in."""
    return next(scopes_around(node))


def visible_scopes(node: Node) -> Iterator[Node]:
    """The scopes in which a use at this node looks for its name. Code in a function sees no class around it."""
    is_in_a_function = False
    for scope in scopes_around(node):
        if scope.kind != CLASS_KIND or not is_in_a_function:
            yield scope
        is_in_a_function = is_in_a_function or scope.kind != "type_parameter"


def is_only_annotated(name: Node) -> bool:
    """Whether a name is the `a` of `a: int`, which gives it no value."""
    parent = name.parent
    return parent is not None and parent.kind == "assignment" and parent.sg.field("right") is None


def is_a_target(node: Node) -> bool:
    """Whether an attribute is assigned or deleted, where a plain name in its place would be a new variable."""
    return node.kind == "attribute" and _part_in_targets(node) is not Part.USE
