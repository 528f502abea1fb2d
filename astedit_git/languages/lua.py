"""Lua."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment comment_content",
    "string": "string string_content",
    "may_be_empty": "string_content",
    "sequence": "block",
    "statement": """
        assignment_statement break_statement do_statement else_statement elseif_statement empty_statement
        for_statement goto_statement if_statement label_statement repeat_statement return_statement while_statement
    """,
    "declaration": "block function_declaration function_definition implicit_variable_declaration variable_declaration",
    "control": "do_statement else_statement for_statement if_statement while_statement",
    "name": "identifier",
    "value": """
        binary_expression bracket_index_expression dot_index_expression function_call method_index_expression
        parenthesized_expression unary_expression vararg_expression
    """,
    "list": "expression_list variable_list",
    "arguments": "arguments",
    "parameters": "parameters",
    "assignment": "assignment_statement",
    "target_group": "expression_list parenthesized_expression",
    "temporary": "binary_expression function_call number",
}


class Lua(Language):
    grammar = Grammar("lua", kinds=_KINDS, line_comments=("--",), contexts=("x = @",))
    has_exact_keywords = True


LANGUAGE = Lua()
