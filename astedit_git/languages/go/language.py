"""Go. At the top of a file its grammar reads `a.b(c)` as a conversion, so a pattern is tried in a context first."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...syntax.engine import Json
from ...syntax.grammar import Grammar
from ...syntax.node import Node
from ...syntax.tree import Tree
from ..base import Attached, Home, KnownFormatter, Language
from ..control import Control, Keyword, jumps
from . import refusals

if TYPE_CHECKING:
    from ..imports import Imports
    from .names import GoNames

_KINDS = {
    "comment": "comment",
    "string": """
        interpreted_string_literal interpreted_string_literal_content raw_string_literal raw_string_literal_content
        rune_literal
    """,
    "may_be_empty": "interpreted_string_literal_content raw_string_literal_content",
    "sequence": "block field_declaration_list statement_list",
    "parted_by_semicolons": "if_statement",
    "statement": """
        assignment_statement break_statement continue_statement dec_statement defer_statement empty_statement
        expression_statement expression_switch_statement fallthrough_statement for_statement go_statement
        goto_statement if_statement inc_statement labeled_statement receive_statement return_statement
        select_statement send_statement type_switch_statement
    """,
    "declaration": """
        block const_declaration field_declaration field_declaration_list function_declaration import_declaration
        method_declaration parameter_declaration short_var_declaration statement_list type_declaration
        type_parameter_declaration var_declaration variadic_parameter_declaration
    """,
    "control": "for_clause for_statement if_statement labeled_statement",
    "name": "field_identifier identifier type_identifier",
    "value": """
        binary_expression call_expression index_expression parenthesized_expression selector_expression
        slice_expression type_assertion_expression type_conversion_expression type_instantiation_expression
        unary_expression
    """,
    "list": "expression_list",
    "arguments": "argument_list",
    "parameters": "parameter_list",
    "assignment": "assignment_statement",
    "increment": "dec_statement inc_statement",
    "target_group": "expression_list parenthesized_expression",
    "temporary": """
        binary_expression call_expression composite_literal float_literal func_literal imaginary_literal int_literal
        literal_element literal_value
    """,
    "function": "func_literal function_declaration method_declaration",
    "loop": "for_statement",
    "branching": "if_statement",
    "effect": "assignment_statement call_expression dec_statement inc_statement send_statement short_var_declaration",
    "link": "call_expression index_expression selector_expression slice_expression type_assertion_expression",
    "keyed": "keyed_element",
    "spread": "variadic_argument variadic_parameter_declaration",
    "ends_list": "variadic_argument variadic_parameter_declaration",
}
_FUNCTION_KINDS = ("func_literal", "function_declaration", "method_declaration")
_SWITCH_KINDS = ("expression_switch_statement", "type_switch_statement", "select_statement")
_KEYWORDS = (
    *jumps(("for_statement",), _SWITCH_KINDS, _FUNCTION_KINDS),
    Keyword("defer", _FUNCTION_KINDS),
    Keyword("goto", _FUNCTION_KINDS),
    Keyword("recover", _FUNCTION_KINDS, needs_owner=False, kind="identifier"),
)
_ATTACHED = Attached(
    same_line=r"\A//\s*(nolint|#nosec)\b",
    next_line=r"\A//(nolint|lint:ignore|export |go:(?!build|generate|debug))",
    documentation=r"\A//(?!go:(build|generate|debug))",
    is_documentation_plain=True,
)
#: A simple statement comes before a value, as which the grammar would read `c <- x` as `c < -x`.
_CONTEXTS = ("func _() { switch @; {} }\n", "var x = @\n")


class Go(Language):
    grammar = Grammar("go", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ", contexts=_CONTEXTS)
    refuses_unused_imports = True
    has_exact_keywords = True
    has_plain_gaps = True
    words_that_end_statements = re.compile("return|break|continue")
    needs_final_comma = True
    control = Control(_KEYWORDS, label_kinds=("label_name",))
    attached = _ATTACHED
    formatters = (KnownFormatter("gofmt", "gofmt", {"go.mod": "", "go.work": ""}),)

    def needs_parentheses(self, node: Node) -> bool:
        return super().needs_parentheses(node) or refusals.has_bare_literal_in_header(node)

    def is_misplaced(self, node: Node) -> bool:
        return refusals.is_misplaced(node)

    def has_effect(self, node: Node) -> bool:
        return refusals.is_a_receive(node) or super().has_effect(node)

    def is_repeated(self, node: Node, loop: Node) -> bool:
        return super().is_repeated(node, loop.items[0])

    def names(self, tree: Tree, home: Home) -> "GoNames":
        from .names import GoNames

        return GoNames(tree, home)

    def other_shapes(self, fragment: str, tree: Tree, constraints: Json) -> Iterable[Json]:
        from .shapes import other_shapes

        return other_shapes(fragment, tree)

    def imports(self, tree: Tree, home: Home) -> "Imports":
        from .imports import GoImports

        return GoImports(self.names(tree, home))


LANGUAGE = Go()
