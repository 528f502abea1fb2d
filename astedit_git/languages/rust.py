"""Rust."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Language
from .operands import Misgrouping, Side

_KINDS = {
    "comment": "block_comment doc_comment inner_doc_comment_marker line_comment outer_doc_comment_marker",
    "string": "char_literal raw_string_literal string_content string_literal",
    "unparsed": "token_tree",
    "may_be_empty": "string_content",
    "sequence": "block declaration_list field_declaration_list",
    "statement": "empty_statement expression_statement",
    "declaration": """
        async_block block block_comment const_block declaration_list extern_crate_declaration field_declaration
        field_declaration_list gen_block let_declaration macro_definition match_block ordered_field_declaration_list
        try_block unsafe_block use_declaration
    """,
    "control": "else_clause for_expression if_expression while_expression",
    "name": "field_identifier identifier type_identifier",
    "value": """
        array_expression assignment_expression await_expression binary_expression break_expression call_expression
        closure_expression continue_expression field_expression for_expression if_expression index_expression
        loop_expression macro_invocation match_expression parenthesized_expression range_expression
        reference_expression return_expression struct_expression try_expression tuple_expression
        type_cast_expression unary_expression unit_expression while_expression yield_expression
    """,
    "list": "array_expression field_initializer_list tuple_expression",
    "tuple": "tuple_expression tuple_type tuple_pattern",
    "arguments": "arguments",
    "parameters": "parameters",
    "operation": "assignment_expression binary_expression range_expression type_cast_expression",
    "loose": "assignment_expression yield_expression",
    "tight": "await_expression binary_expression unary_expression",
    "assignment": "assignment_expression compound_assignment_expr",
    "target_group": "parenthesized_expression",
    "temporary": """
        await_expression binary_expression boolean_literal call_expression float_literal integer_literal
        macro_invocation negative_literal
    """,
}
_BLOCK_KINDS = (
    "if_expression",
    "match_expression",
    "loop_expression",
    "while_expression",
    "for_expression",
    "unsafe_block",
    "block",
)
_COMPOUND_KINDS = (
    "binary_expression",
    "unary_expression",
    "type_cast_expression",
    "range_expression",
    "closure_expression",
)
_POSTFIX_KINDS = ("call_expression", "field_expression", "index_expression", "try_expression")


class Rust(Language):
    grammar = Grammar("rust", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ")
    has_exact_keywords = True
    has_plain_gaps = True
    # After a cast, `<` would open the type's arguments.
    misgroupings = (operands.NO_COMPARISON_CHAINS, Misgrouping("as", "< <<", Side.LEFT))

    def needs_parentheses(self, node: Node) -> bool:
        if super().needs_parentheses(node):
            return True
        operand = node.wrappers()[-1]
        if operand.parent is None or operand.index > 0:
            return False
        if node.kind in _BLOCK_KINDS:
            # A statement that starts with a block ends with it.
            return bool(operands.operator_of(operand.parent)) and _starts_a_statement(operand)
        return node.kind in _COMPOUND_KINDS and operand.parent.kind in _POSTFIX_KINDS


def _starts_a_statement(node: Node) -> bool:
    outermost = next(above for above in node.lineage() if above.index > 0 or above.parent is None)
    return outermost.parent is None or outermost.parent.is_a.sequence


LANGUAGE = Rust()
