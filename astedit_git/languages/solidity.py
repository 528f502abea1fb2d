"""Solidity."""

from ..syntax.grammar import Grammar
from .base import Language
from .operands import Misgrouping, Side

_KINDS = {
    "comment": "comment",
    "string": """
        hex_string_literal string string_literal unicode_string_literal yul_hex_string_literal yul_string_literal
    """,
    "sequence": "contract_body function_body",
    "statement": """
        assembly_statement block_statement break_statement continue_statement do_while_statement emit_statement
        expression_statement for_statement if_statement return_statement revert_statement statement try_statement
        variable_declaration_statement while_statement yul_for_statement yul_if_statement yul_switch_statement
    """,
    "declaration": """
        constant_variable_declaration constructor_definition contract_body contract_declaration enum_body
        enum_declaration error_declaration event_definition fallback_receive_definition function_body
        function_definition interface_declaration library_declaration modifier_definition return_type_definition
        state_variable_declaration struct_body struct_declaration user_defined_type_definition variable_declaration
        variable_declaration_tuple yul_block yul_function_definition yul_variable_declaration
    """,
    "control": "do_while_statement for_statement if_statement while_statement",
    "name": "identifier",
    "value": """
        assignment_expression augmented_assignment_expression binary_expression call_expression
        inline_array_expression member_expression meta_type_expression modifier_invocation new_expression
        parenthesized_expression payable_conversion_expression solidity_version_comparison_operator
        struct_expression ternary_expression tuple_expression type_cast_expression unary_expression
        update_expression user_definable_operator yul_function_call
    """,
    "list": "call_argument call_struct_argument inline_array_expression tuple_expression",
    "arguments": "revert_arguments",
    "operation": "binary_expression",
    "loose": "assignment_expression augmented_assignment_expression",
    "tight": "binary_expression unary_expression",
    "ternary": "ternary_expression",
    "assignment": "assignment_expression augmented_assignment_expression",
    "increment": "update_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        binary_expression boolean_literal call_expression new_expression number_literal ternary_expression
        yul_decimal_number yul_function_call yul_hex_number
    """,
}


class Solidity(Language):
    grammar = Grammar(
        "solidity",
        kinds=_KINDS,
        line_comments=("//",),
        block_comments=("/*",),
        contexts=("function f() { x = @; }", "function f() { @ }"),
    )
    misgroupings = (Misgrouping("**", "**", Side.LEFT),)


LANGUAGE = Solidity()
