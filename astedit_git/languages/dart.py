"""Dart."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Language

_KINDS = {
    "comment": "block_comment comment documentation_block_comment",
    "string": """
        raw_string_literal_double_quotes raw_string_literal_double_quotes_multiple raw_string_literal_single_quotes
        raw_string_literal_single_quotes_multiple string_literal string_literal_double_quotes
        string_literal_double_quotes_multiple string_literal_single_quotes string_literal_single_quotes_multiple
    """,
    "interpolation": "template_substitution",
    "sequence": "block class_body function_body switch_statement_case",
    "statement": """
        assert_statement break_statement continue_statement do_statement empty_statement expression_statement
        for_statement if_statement labeled_statement rethrow_statement return_statement switch_statement
        try_statement while_statement yield_each_statement yield_statement
    """,
    "declaration": """
        block block_comment class_body class_declaration declaration documentation_block_comment enum_body
        enum_declaration extension_body extension_declaration extension_type_declaration
        external_function_declaration external_getter_declaration external_setter_declaration
        external_variable_declaration function_body function_declaration function_expression_body getter_declaration
        initialized_variable_definition local_function_declaration local_variable_declaration method_declaration
        mixin_declaration pattern_variable_declaration setter_declaration static_final_declaration
        static_final_declaration_list switch_block switch_statement_case switch_statement_default
        top_level_variable_declaration
    """,
    "control": "do_statement for_statement if_statement labeled_statement while_statement",
    "name": "identifier type_identifier",
    "value": """
        additive_expression assignable_expression assignment_expression await_expression binary_operator
        bitwise_and_expression bitwise_or_expression bitwise_xor_expression call_expression cascade_call_expression
        cascade_index_expression cascade_member_expression cascade_null_assertion_expression
        cascade_null_aware_index_expression cascade_null_aware_member_expression conditional_expression
        const_object_expression constructor_invocation equality_expression function_expression if_null_expression
        index_expression instantiation_expression is_operator logical_and_expression logical_or_expression
        member_expression multiplicative_expression negate_operator new_expression null_assertion_expression
        null_aware_index_expression null_aware_member_expression parenthesized_expression postfix_expression
        prefix_operator relational_expression relational_operator shift_expression switch_expression
        throw_expression type_cast_expression type_test_expression unary_expression
    """,
    "list": "list_literal set_or_map_literal",
    "arguments": "annotation_arguments arguments",
    "parameters": "formal_parameter_list",
    "place_bound": "function_expression spread_element",
    "operation": "equality_expression relational_expression",
    "loose": "assignment_expression",
    "tight": "await_expression conditional_expression unary_expression",
    "assignment": "assignment_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        await_expression binary_operator call_expression cascade_call_expression conditional_expression
        constructor_invocation decimal_floating_point_literal decimal_integer_literal hex_integer_literal
        list_literal new_expression null_literal record_literal set_or_map_literal symbol_literal
    """,
}


class Dart(Language):
    grammar = Grammar(
        "dart",
        kinds=_KINDS,
        line_comments=("//",),
        block_comments=("/*",),
        contexts=("void f() { x = @; }", "void f() { @ }"),
    )
    misgroupings = (operands.NO_EQUALITY_CHAINS, operands.NO_ORDER_CHAINS)

    def is_misplaced(self, node: Node) -> bool:
        return node.kind in ("class_declaration", "local_variable_declaration") and operands.is_braceless_body(node)


LANGUAGE = Dart()
