"""Kotlin."""

from ..syntax.grammar import Grammar
from .base import ANY_WORD, Language

_KINDS = {
    "comment": "line_comment multiline_comment",
    "string": "character_literal string_content string_literal",
    "interpolation": "interpolated_expression",
    "may_be_empty": "string_content",
    "sequence": "class_body function_body statements",
    "statement": "control_structure_body do_while_statement for_statement while_statement",
    "declaration": """
        catch_block class_body class_declaration destructuring_declaration enum_class_body finally_block
        function_body function_declaration multi_variable_declaration object_declaration property_declaration
        statements variable_declaration
    """,
    "control": "control_structure_body do_while_statement for_statement if_expression while_statement",
    "name": "identifier type_identifier",
    "value": """
        additive_expression as_expression call_expression check_expression comparison_expression
        conjunction_expression constructor_delegation_call constructor_invocation directly_assignable_expression
        disjunction_expression elvis_expression equality_expression if_expression indexing_expression
        infix_expression interpolated_expression jump_expression multiplicative_expression navigation_expression
        parenthesized_expression postfix_expression prefix_expression range_expression spread_expression
        super_expression this_expression try_expression when_expression
    """,
    "list": "value_argument",
    "arguments": "value_arguments",
    "parameters": "function_type_parameters function_value_parameters lambda_parameters",
    "assignment": "assignment",
    "target_group": "parenthesized_expression",
    "temporary": """
        bin_literal boolean_literal call_expression callable_reference collection_literal
        constructor_delegation_call constructor_invocation hex_literal integer_literal lambda_literal long_literal
        null_literal object_literal real_literal unsigned_literal
    """,
}


class Kotlin(Language):
    grammar = Grammar("kotlin", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ")
    has_exact_keywords = True
    words_that_end_statements = ANY_WORD


LANGUAGE = Kotlin()
