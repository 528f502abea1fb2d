"""Zig."""

from ..syntax.grammar import Grammar
from . import operands
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": "multiline_string string string_content",
    "may_be_empty": "character_content string_content",
    "sequence": "block switch_case",
    "statement": """
        comptime_statement defer_statement errdefer_statement expression_statement for_statement if_statement
        labeled_statement nosuspend_statement statement suspend_statement while_statement
    """,
    "declaration": """
        block block_expression block_label comptime_declaration enum_declaration error_set_declaration
        function_declaration opaque_declaration struct_declaration test_declaration union_declaration
        using_namespace_declaration variable_declaration
    """,
    "control": """
        else_clause for_expression for_statement if_expression if_statement labeled_statement while_expression
        while_statement
    """,
    "name": "identifier",
    "value": """
        asm_expression assignment_expression async_expression await_expression binary_expression block_expression
        break_expression call_expression catch_expression comptime_expression comptime_type_expression
        continue_expression dereference_expression field_expression for_expression if_expression if_type_expression
        index_expression labeled_type_expression nosuspend_expression null_coercion_expression
        parenthesized_expression primary_type_expression range_expression resume_expression return_expression
        switch_expression try_expression type_expression unary_expression while_expression
    """,
    "list": "initializer_list",
    "arguments": "arguments",
    "parameters": "parameters",
    "operation": "binary_expression",
    "loose": "assignment_expression",
    "tight": "await_expression binary_expression unary_expression",
}


class Zig(Language):
    grammar = Grammar("zig", kinds=_KINDS, line_comments=("//",), sigil="_")
    misgroupings = (operands.NO_COMPARISON_CHAINS,)


LANGUAGE = Zig()
