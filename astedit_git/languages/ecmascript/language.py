"""What JavaScript and TypeScript have in common, beyond their kinds."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import TYPE_CHECKING

from ...syntax.engine import Json, exactly
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from .. import operands
from ..base import Attached, Example, Filling, Home, KnownFormatter, Language
from ..operands import ORDER, Misgrouping, Side
from .control import CONTROL
from .grammars import POSTFIX_KINDS, SHORTHAND_KINDS
from .line_ends import has_missed_an_end

if TYPE_CHECKING:
    from ..imports import Imports
    from .names import EcmascriptNames

#: Any operand of these has to be what the first of a postfix kind has to be.
_PRIMARY_ONLY_KINDS = ("new_expression", "class_heritage", "extends_clause")
_COMPOUND_KINDS = (
    "binary_expression",
    "unary_expression",
    "update_expression",
    "ternary_expression",
    "as_expression",
    "satisfies_expression",
    "await_expression",
)
_OBJECT_KINDS = ("object", "object_pattern")
#: At the start of a statement these would be a block or a declaration.
_NO_START_KINDS = (*_OBJECT_KINDS, "function_expression", "generator_function", "class")
_STATEMENT_START_KINDS = ("statement_block", "function_declaration", "class_declaration")
#: An `in` inside one of these cannot be taken for that of a `for` loop.
_ALLOWING_IN_KINDS = ("parenthesized_expression", "arguments", "array", "object", "statement_block", "template_string")
_LOOSE_TYPE_KINDS = ("union_type", "intersection_type", "function_type", "conditional_type", "index_type_query")
_ASYNC = re.compile(r"\basync\b")
_ATTACHED = Attached(
    same_line=r"\b(eslint|oxlint|tslint)[-:]disable-line\b|\bjshint ignore:line\b",
    next_line=(
        r"@ts-(expect-error|ignore)\b|\b(eslint|oxlint|tslint)[-:]disable-next-line\b|\$Flow(FixMe|ExpectedError)"
        r"|\b(prettier|biome|deno-lint|deno-fmt|dprint)-ignore(?!-)|\b(istanbul|c8|v8) ignore (next|if|else)\b"
    ),
    undocumented=r"\A[^(]*\brequire\(",
    documentation=r"\A/\*\*(?![\s\S]*@(module|typedef|callback|import|jsx\w*|jest-\w+)\b)",
)


class Ecmascript(Language):
    has_exact_keywords = True
    has_plain_gaps = True
    words_that_end_statements = re.compile("return|yield|throw|break|continue|async")
    misgroupings = (
        Misgrouping("??", "|| &&"),
        Misgrouping("|| &&", "??"),
        Misgrouping(ORDER, f"{ORDER} in instanceof", Side.RIGHT),
    )
    kinds_as_targets = {"object": "object_pattern"}
    block_brackets = ("{", "}")
    statement_guard = ";"
    control = CONTROL
    optional_marks = ("?.",)
    attached = _ATTACHED
    formatters = (
        KnownFormatter(
            "prettier",
            "prettier --stdin-filepath %f",
            {
                ".prettier*": "",
                "prettier.config.*": "",
                "package.json": '"prettier"',
                ".pre-commit-config.yaml": "id: prettier",
            },
        ),
    )
    example = Example(
        id="not-equal",
        message="Use !== in place of a negated ===.",
        pattern="!($A === $B)",
        fix="$A !== $B",
        before="x = !(a === b)",
        after="x = a !== b",
    )

    def needs_parentheses(self, node: Node) -> bool:
        operand = node.wrappers()[-1]
        if operand.parent is None:
            return False
        return (
            super().needs_parentheses(node)
            or _is_no_primary(node, operand, operand.parent)
            or _is_signed_base(node, operand)
            or _starts_like_a_statement(node)
            or _has_in_where_a_loop_starts(node)
            or (operand.parent.kind == "optional_type" and node.kind in _LOOSE_TYPE_KINDS)
        )

    def is_misplaced(self, node: Node) -> bool:
        """Whether it is the declaration of `if (a) let b` or of `export default const b`, or the `{}` of `{}.a;`."""
        holder = node.wrappers()[-1].parent
        if holder is not None and holder.kind in (*POSTFIX_KINDS, *_COMPOUND_KINDS) and _starts_like_a_statement(node):
            return True
        if _is_no_base(node, holder) or _is_for_the_top_level(node):
            return True
        if node.kind == "lexical_declaration" and _follows_default(node):
            return True
        return node.kind in ("lexical_declaration", "class_declaration") and operands.is_braceless_body(node)

    def has_missed_an_end(self, node: Node) -> bool:
        return has_missed_an_end(node)

    def opens_a_statement(self, token: Node) -> bool:
        parent = token.parent
        return parent is not None and parent.start == token.start and parent.kind in _STATEMENT_START_KINDS

    def refused_use_of_chain(self, link: Node) -> str:
        chain = operands.whole_chain(link)
        if any(one.children[-1].is_quoted for one in operands.links_after(link)):
            return "a tag"
        if chain.parent is not None and chain.parent.kind == "new_expression":
            return "constructed"
        return "started with `super`" if link.children[0].kind == "super" else super().refused_use_of_chain(link)

    def comment_at(self, token: Node) -> Node | None:
        braces = token.parent
        if braces is not None and braces.kind == "jsx_expression" and len(braces.children) == 3 and not braces.items:
            return braces
        return super().comment_at(token)

    def is_markup_among_text(self, node: Node) -> bool:
        return node.kind != "jsx_text" and node.parent is not None and node.parent.kind == "jsx_element"

    def key_to_keep(self, node: Node) -> str:
        return f"{node.text}: " if node.kind in SHORTHAND_KINDS else ""

    def fitted_to_text(self, place: Node, filling: Filling) -> Filling:
        from . import jsx

        return jsx.fitted(place, filling)

    def is_text(self, node: Node) -> bool:
        from . import jsx

        return jsx.is_text(node)

    def has_effect(self, node: Node) -> bool:
        return node.kind == "delete" or super().has_effect(node)

    def modifies_next(self, node: Node) -> bool:
        return super().modifies_next(node) and node.parent is not None and node.parent.kind == "class_body"

    def can_have_prologue(self, body: Node) -> bool:
        return body.parent is None or (body.kind == "statement_block" and body.parent.is_a.function)

    def prologue(self, body: Node) -> list[Node]:
        if not self.can_have_prologue(body):
            return []
        statements = (child for child in body.children if child.is_item and child.kind != "hash_bang_line")
        return list(takewhile(_is_a_directive, statements))

    def names(self, tree: Tree, home: Home) -> "EcmascriptNames":
        from .names import EcmascriptNames

        return EcmascriptNames(tree, home)

    def ties_other_edits(self, old: str, new: str, line: str) -> bool:
        return _ASYNC.findall(old) != _ASYNC.findall(new)

    def other_shapes(self, fragment: str, tree: Tree, constraints: Json) -> Iterable[Json]:
        if not fragment.isidentifier():
            return []
        return [{"kind": kind, "regex": exactly(fragment)} for kind in SHORTHAND_KINDS]

    def imports(self, tree: Tree, home: Home) -> "Imports":
        from .imports import EcmascriptImports

        return EcmascriptImports(self.names(tree, home))


def _is_for_the_top_level(node: Node) -> bool:
    """Whether it is an `import` or an `export` in a block other than that of a namespace or a module."""
    block = node.parent
    if node.kind not in ("import_statement", "export_statement") or block is None or block.parent is None:
        return False
    return block.parent.kind not in ("module", "internal_module", "ambient_declaration")


def _is_no_base(node: Node, holder: Node | None) -> bool:
    """Whether it is constructed, extended or implemented, and is an arrow function or a type without a name."""
    if holder is not None and holder.kind in ("implements_clause", "extends_type_clause"):
        return node.kind not in ("type_identifier", "nested_type_identifier", "generic_type", "type_arguments")
    is_a_base = holder is not None and holder.kind in _PRIMARY_ONLY_KINDS and not node.is_a.arguments
    return is_a_base and operands.without_parentheses(node).kind == "arrow_function"


def _is_a_directive(statement: Node) -> bool:
    return statement.kind == "expression_statement" and statement.children[0].kind == "string"


def _has_in_where_a_loop_starts(node: Node) -> bool:
    """Whether it has a bare `in` in the first part of `for (;;)`, which would make that a `for (... in ...)`."""
    if not re.search(r"\bin\b", node.text):
        return False
    operators = (leaf for leaf in node.leaves() if leaf.kind == "in" and leaf.parent and leaf.parent.is_a.operation)
    for operator in operators:
        for above in takewhile(lambda above: above.kind not in _ALLOWING_IN_KINDS, operator.lineage()):
            if above.parent is not None and above.parent.sg.field("initializer") == above.sg:
                return True
    return False


def _follows_default(node: Node) -> bool:
    before = node.sibling(Direction.BACKWARD)
    if before is None or node.parent is None:
        return False
    return before.kind == "default" and not node.parent.is_a.sequence


def _is_no_primary(node: Node, operand: Node, parent: Node) -> bool:
    """Whether something like `a + b` stands before `.c` or after `new`."""
    is_before_postfix = operand.index == 0 and parent.kind in POSTFIX_KINDS
    if not is_before_postfix and parent.kind not in _PRIMARY_ONLY_KINDS:
        return False
    if node.is_a.loose or node.kind in _COMPOUND_KINDS:
        return True
    return parent.kind == "new_expression" and any(leaf.text == "?." for leaf in node.leaves())


def _is_signed_base(node: Node, operand: Node) -> bool:
    """Whether it is the `-a` of `-a ** b`, which is an error."""
    is_base = operand.index == 0 and operands.operator_of(operand.parent) == "**"
    return is_base and node.kind in ("unary_expression", "await_expression")


def _starts_like_a_statement(node: Node) -> bool:
    """Whether a statement would start with `{`, `function` or `class`, or the body of an arrow with `{`."""
    first = node
    while first.kind not in _NO_START_KINDS:
        if not first.children:
            return False
        first = first.children[0]
    for above in first.lineage():
        if above.kind == "expression_statement":
            return True
        if above.index > 0 and _follows_default(above):
            return above is not first and first.kind not in _OBJECT_KINDS
        if above.index > 0:
            is_body_of_arrow = above.parent is not None and above.parent.kind == "arrow_function"
            return is_body_of_arrow and first.kind in _OBJECT_KINDS
    return False
