"""Operands that a grammar accepts bare, but that the language itself reads differently or refuses.

tree-sitter grammars are lenient, and a few have an operator in the wrong place.
"""

import re

from ..rules.imports import ECMASCRIPT
from .tree import Node

_OPERATION = re.compile(r"binary.*|infix|.*_operator|.*_(expression|operation)")
_LOOSE = re.compile(r"arrow_function|(augmented_)?assignment_expression|yield_expression|lambda_expression")
_TIGHT = re.compile(r"(binary|unary|await|cast|conditional|as|satisfies|instanceof|pointer)_expression")
_COMPOUND = re.compile(r"(binary|unary|update|ternary|as|satisfies|(type_)?cast|range|closure)_expression")
_POSTFIX = frozenset(
    {
        "call_expression",
        "member_expression",
        "subscript_expression",
        "non_null_expression",
        "field_expression",
        "index_expression",
        "try_expression",
    }
)
_NEEDS_PRIMARY = frozenset({"new_expression", "class_heritage", "extends_clause"})
#: At the start of a statement these would be a block or a declaration.
_NOT_A_START = frozenset({"object", "object_pattern", "function_expression", "generator_function", "class"})

_ASSIGNMENT = re.compile(r"(augmented_|compound_)?assignment(_expr|_expression|_statement)?|for_in_statement")
_STEP = frozenset({"update_expression", "inc_statement", "dec_statement"})
_NO_PLACE = re.compile(r".*(call|invocation|binary|ternary|conditional|sequence|await|new_|literal|string|number).*")
#: A call can be assigned to in these, and Python's own parser is asked about Python.
_CALLS_ARE_PLACES = frozenset({"cpp", "scala", "elixir", "python", "zig"})

_BLOCK_LIKE = re.compile(r"(if|match|loop|while|for)_expression|(unsafe_)?block")
_DECLARATIONS = frozenset({"lexical_declaration", "class_declaration", "local_variable_declaration"})

_EQUALITY = "== != === !== <=>"
_ORDER = "< > <= >="
_ECMASCRIPT = (("??", "|| &&", "any"), ("|| &&", "??", "any"), (_ORDER, f"{_ORDER} in instanceof", "right"))
_NO_CHAINS = ((_EQUALITY, _EQUALITY, "any"), (_ORDER, _ORDER, "any"))
_NO_MIXED_CHAINS = ((f"{_EQUALITY} {_ORDER}", f"{_EQUALITY} {_ORDER}", "any"),)
#: Inner operators, outer operators, and the side on which the inner ones need parentheses.
_MISGROUPED = {
    **dict.fromkeys(ECMASCRIPT, _ECMASCRIPT),
    "python": (("^", "&", "any"),),
    "rust": (*_NO_MIXED_CHAINS, ("as", "< <<", "left")),
    "zig": _NO_MIXED_CHAINS,
    "ruby": _NO_CHAINS[:1],
    "php": _NO_CHAINS,
    "dart": _NO_CHAINS,
    "solidity": (("**", "**", "left"),),
}
#: Programs declare their own precedence in these, so the grammar knows none.
_NO_PRECEDENCE = frozenset({"swift", "haskell"})


def _operator(node: Node) -> str:
    children = node.children
    is_operation = len(children) == 3 and _OPERATION.fullmatch(node.kind) and children[1].end - children[1].start <= 10
    return children[1].text if is_operation else ""


def is_misgrouped(node: Node, language: str) -> bool:
    """Whether the language would not take this node for an operand of its parent, as the grammar does."""
    top = node.wrappers()[-1]
    if top.parent is None or not (inner := _operator(node)):
        return False
    outer = _operator(top.parent)
    if language in _NO_PRECEDENCE:
        return all(re.fullmatch(r"[-+*/%<>!&|^?$:]=*[-+*/%<>&|^?$]*|==+", operator) for operator in (inner, outer))
    side = "right" if top.index else "left"
    return (language == "python" and top.parent.kind == "await" and inner == "**") or any(
        inner in inners.split() and outer in outers.split() and where in ("any", side)
        for inners, outers, where in _MISGROUPED.get(language, ())
    )


def needs_parentheses(node: Node, language: str) -> bool:
    top = node.wrappers()[-1]
    if (parent := top.parent) is None:
        return False
    first = top.index == 0
    in_operation = _TIGHT.fullmatch(parent.kind) or (first and parent.kind == "ternary_expression")
    if is_misgrouped(node, language) or (in_operation and _LOOSE.fullmatch(node.kind)):
        return True
    if language == "python":
        # In a format string, the colon would start a format specification.
        return parent.kind == "interpolation" and node.kind in ("named_expression", "lambda")
    if language == "rust":
        # A statement that starts with a block ends with it.
        start = next(above for above in top.lineage() if above.index or above.parent is None)
        starts_statement = start.parent is None or start.parent.is_a.sequence
        if first and starts_statement and _BLOCK_LIKE.fullmatch(node.kind) and _operator(parent) not in ("", "."):
            return True
        return first and parent.kind in _POSTFIX and bool(_COMPOUND.fullmatch(node.kind))
    if language not in ECMASCRIPT:
        return False
    if parent.kind in _NEEDS_PRIMARY or (first and parent.kind in _POSTFIX):
        optional = parent.kind == "new_expression" and any(leaf.text == "?." for leaf in node.leaves())
        if _LOOSE.fullmatch(node.kind) or _COMPOUND.fullmatch(node.kind) or node.kind == "await_expression" or optional:
            return True
    signed_base = first and _operator(parent) == "**" and node.kind in ("unary_expression", "await_expression")
    return signed_base or _starts_badly(node)


def _starts_badly(node: Node) -> bool:
    """Whether a JavaScript statement, or the body of an arrow, would start with `{`, `function` or `class`."""
    while node.kind not in _NOT_A_START:
        if not node.children:
            return False
        node = node.children[0]
    for above in node.lineage():
        if above.kind == "expression_statement":
            return True
        if above.index:
            is_body = above.parent is not None and above.parent.kind == "arrow_function"
            return is_body and node.kind.startswith("object")
    return False


def is_misplaced_declaration(node: Node) -> bool:
    """`if (a) let b` and `export default const b` are errors that the grammars let through."""
    before = node.sibling(-1)
    if node.kind not in _DECLARATIONS or before is None or node.parent is None or node.parent.is_a.sequence:
        return False
    is_body = before.kind in ("parenthesized_expression", ")", "else", "do")
    return is_body or (before.kind == "default" and node.kind != "class_declaration")


def is_assigned_value(node: Node, language: str) -> bool:
    """Whether something that is no variable, such as a call, is being assigned to."""
    is_value = _NO_PLACE.fullmatch(node.kind) or (node.kind == "unary_expression" and language in ECMASCRIPT)
    if not is_value or language in _CALLS_ARE_PLACES:
        return False
    while node.parent and (
        len(node.parent.children) == 1 or node.parent.kind in ("parenthesized_expression", "expression_list")
    ):
        node = node.parent
    parent = node.parent
    return parent is not None and (
        parent.kind in _STEP or (bool(_ASSIGNMENT.fullmatch(parent.kind)) and parent.items[:1] == [node])
    )
