"""What Go's compiler refuses and its grammar accepts."""

from collections.abc import Iterator

from ...syntax.node import Node
from ..operands import without_parentheses

_HEADED_KINDS = ("if_statement", "for_statement", "expression_switch_statement", "type_switch_statement")
_BODY_KINDS = ("block", "expression_case", "type_case", "default_case")
#: Inside one of these, a `{` cannot be taken for the start of the statement's body.
_BRACKETED_KINDS = ("parenthesized_expression", "argument_list", "literal_value", *_BODY_KINDS)
_INDEXING_KINDS = ("index_expression", "slice_expression")
_TYPE_NAME_KINDS = ("type_identifier", "qualified_type", "generic_type")
#: The grammar cannot tell the last from a call of a generic function.
_CALL_KINDS = ("call_expression", "type_conversion_expression")
#: Calling one of these does nothing but give a value.
_PURE_BUILTINS = ("append", "cap", "complex", "imag", "len", "make", "new", "real")


def has_bare_literal_in_header(node: Node) -> bool:
    """Whether it has a `T{}` between `if`, `for` or `switch` and the body, with no brackets around it."""
    return "{" in node.text and _is_in_a_header(node) and any(_bare_literals(node))


def _is_in_a_header(node: Node) -> bool:
    for above in node.lineage():
        if _is_in_brackets(above) or above.kind in _BODY_KINDS or above.kind in _HEADED_KINDS:
            return above is not node and above.kind in _HEADED_KINDS
    return False


def _bare_literals(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        inner = stack.pop()
        if inner.kind == "composite_literal" and inner.children[0].kind in _TYPE_NAME_KINDS:
            yield inner
        stack += [child for child in inner.items if not _is_in_brackets(child)]


def _is_in_brackets(node: Node) -> bool:
    parent = node.parent
    if parent is None:
        return False
    return parent.kind in _BRACKETED_KINDS or (parent.kind in _INDEXING_KINDS and node.index > 0)


def is_misplaced(node: Node) -> bool:
    checks = (_is_unused_value, _is_statement_at_the_top, _declares_no_name, _has_no_address)
    return any(check(node) for check in checks)


def _declares_no_name(node: Node) -> bool:
    """Whether it is a `:=` with something like `a.b` on its left, or with nothing there but `_`."""
    if node.kind != "short_var_declaration":
        return False
    targets = node.children[0].items
    return any(one.kind != "identifier" for one in targets) or all(one.text == "_" for one in targets)


def _has_no_address(node: Node) -> bool:
    """Whether it is a call or a plain literal after `&`."""
    if node.kind == "unary_expression" and node.children[0].kind == "&":
        node = node.children[-1]
    is_after_the_mark = (
        node.parent is not None and node.parent.kind == "unary_expression" and node.parent.text[0] == "&"
    )
    value = without_parentheses(node)
    return is_after_the_mark and (value.kind in ("call_expression", "int_literal", "float_literal") or value.is_quoted)


def _is_unused_value(node: Node) -> bool:
    """Whether an expression stands where only a call may: after `go` or `defer`, or as a statement."""
    holder = next((above for above in node.lineage() if above.kind.endswith("_statement")), None)
    if holder is None or holder.end != node.end or not holder.items:
        return False
    value = holder.items[0]
    if holder.kind in ("defer_statement", "go_statement"):
        return not _is_a_call(value)
    value = without_parentheses(value)
    return holder.kind == "expression_statement" and not (_is_a_call(value) or is_a_receive(value))


def _is_statement_at_the_top(node: Node) -> bool:
    statement = node.wrappers()[-1]
    is_at_the_top = statement.parent is not None and statement.parent.parent is None
    return is_at_the_top and (statement.is_a.statement or statement.kind == "short_var_declaration")


def _is_a_call(node: Node) -> bool:
    return node.kind in _CALL_KINDS and node.children[0].text not in _PURE_BUILTINS


def is_a_receive(node: Node) -> bool:
    return node.kind == "unary_expression" and node.children[0].kind == "<-"
