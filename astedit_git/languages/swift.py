"""Swift. Programs declare their own precedence, so the grammar knows none."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import ANY_WORD, Language

_KINDS = {
    "comment": "comment multiline_comment",
    "string": """
        key_path_string_expression line_string_literal multi_line_string_literal raw_string_literal regex_literal
    """,
    "interpolation": "interpolated_expression raw_str_interpolation",
    "sequence": "class_body function_body statements",
    "statement": """
        control_transfer_statement discard_statement do_statement for_statement guard_statement if_statement
        repeat_while_statement switch_statement while_statement
    """,
    "declaration": """
        associatedtype_declaration catch_block class_body class_declaration deinit_declaration
        deprecated_operator_declaration_body enum_class_body external_macro_definition function_body
        function_declaration import_declaration init_declaration macro_declaration macro_definition
        operator_declaration precedence_group_declaration property_declaration protocol_body protocol_declaration
        protocol_function_declaration protocol_property_declaration statement_label statements subscript_declaration
        typealias_declaration willset_didset_block
    """,
    "control": "do_statement for_statement if_statement while_statement",
    "name": "identifier type_identifier",
    "value": """
        additive_expression as_expression as_operator await_expression call_expression check_expression
        comparison_expression conjunction_expression constructor_expression consume_expression custom_operator
        directly_assignable_expression disjunction_expression equality_expression infix_expression
        interpolated_expression key_path_expression key_path_string_expression macro_invocation
        multiplicative_expression navigation_expression nil_coalescing_expression open_end_range_expression
        open_start_range_expression postfix_expression prefix_expression range_expression selector_expression
        self_expression super_expression ternary_expression try_expression try_operator tuple_expression
    """,
    "list": "array_literal tuple_expression value_argument",
    "arguments": "value_arguments",
    "parameters": "enum_type_parameters lambda_function_type_parameters",
    "operation": """
        additive_expression bitwise_operation comparison_expression conjunction_expression disjunction_expression
        equality_expression infix_expression multiplicative_expression nil_coalescing_expression range_expression
    """,
    "assignment": "assignment",
    "temporary": """
        array_literal await_expression bin_literal boolean_literal call_expression dictionary_literal hex_literal
        integer_literal lambda_literal macro_invocation oct_literal playground_literal real_literal special_literal
        ternary_expression
    """,
}


class Swift(Language):
    grammar = Grammar("swift", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ")
    has_exact_keywords = True
    words_that_end_statements = ANY_WORD
    margin_marks = ("#",)

    def is_misgrouped(self, node: Node) -> bool:
        return operands.is_operation_in_operation(node)


LANGUAGE = Swift()
