"""PHP."""

from ..syntax.grammar import Grammar
from ..syntax.node import Node
from . import operands
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": """
        encapsed_string heredoc heredoc_body heredoc_end heredoc_start nowdoc nowdoc_body nowdoc_string string
        string_content
    """,
    "may_be_empty": "heredoc_body string_content",
    "sequence": "case_statement colon_block compound_statement declaration_list default_statement",
    "statement": """
        break_statement case_statement compound_statement continue_statement declare_statement default_statement
        do_statement echo_statement empty_statement exit_statement expression_statement for_statement
        foreach_statement goto_statement if_statement named_label_statement return_statement switch_statement
        try_statement unset_statement while_statement
    """,
    "declaration": """
        class_declaration colon_block const_declaration declaration_list enum_declaration enum_declaration_list
        function_definition function_static_declaration global_declaration heredoc_body interface_declaration
        match_block method_declaration namespace_definition namespace_use_declaration nowdoc_body
        property_declaration static_variable_declaration switch_block trait_declaration use_declaration
    """,
    "control": "do_statement else_clause else_if_clause for_statement foreach_statement if_statement while_statement",
    "value": """
        array_creation_expression assignment_expression augmented_assignment_expression binary_expression
        cast_expression class_constant_access_expression clone_expression conditional_expression
        error_suppression_expression function_call_expression include_expression include_once_expression
        match_conditional_expression match_default_expression match_expression member_access_expression
        member_call_expression nullsafe_member_access_expression nullsafe_member_call_expression
        object_creation_expression parenthesized_expression reference_assignment_expression require_expression
        require_once_expression scoped_call_expression scoped_property_access_expression sequence_expression
        shell_command_expression subscript_expression throw_expression unary_op_expression update_expression
        yield_expression
    """,
    "list": """
        argument array_creation_expression array_element_initializer attribute_list list_literal
        match_condition_list
    """,
    "arguments": "arguments",
    "parameters": "formal_parameters",
    "operation": "binary_expression",
    "loose": "arrow_function assignment_expression augmented_assignment_expression yield_expression",
    "tight": "binary_expression cast_expression conditional_expression",
    "assignment": "assignment_expression augmented_assignment_expression",
    "increment": "update_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        binary_expression conditional_expression function_call_expression member_call_expression
        nullsafe_member_call_expression scoped_call_expression sequence_expression
    """,
}
_SUPERGLOBALS = ("GLOBALS", "_GET", "_POST", "_COOKIE", "_FILES", "_ENV", "_REQUEST", "_SERVER", "_SESSION")


class Php(Language):
    grammar = Grammar("php", kinds=_KINDS, line_comments=("//", "#"), block_comments=("/*",), sigil="µ")
    native_variables = frozenset(_SUPERGLOBALS)
    misgroupings = (operands.NO_EQUALITY_CHAINS, operands.NO_ORDER_CHAINS)

    def is_misplaced(self, node: Node) -> bool:
        return node.kind == "class_declaration" and operands.is_braceless_body(node)


LANGUAGE = Php()
