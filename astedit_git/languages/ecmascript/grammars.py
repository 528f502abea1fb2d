"""The grammars of JavaScript, TypeScript and TSX."""

from collections.abc import Mapping

from ...syntax.grammar import Grammar

_SHARED = {
    "comment": "comment html_comment",
    "string": "regex regex_flags regex_pattern string string_fragment template_string",
    "interpolation": "template_substitution",
    "prose": "jsx_text",
    "sequence": "class_body statement_block switch_case switch_default",
    "statement": """
        break_statement continue_statement debugger_statement do_statement empty_statement export_statement
        expression_statement for_in_statement for_statement if_statement import_statement labeled_statement
        return_statement switch_statement throw_statement try_statement while_statement with_statement
    """,
    "declaration": """
        class_body class_declaration class_static_block function_declaration generator_function_declaration
        lexical_declaration method_definition statement_block statement_identifier switch_body variable_declaration
    """,
    "control": """
        do_statement else_clause for_in_statement for_statement if_statement labeled_statement while_statement
        with_statement
    """,
    "name": "identifier property_identifier",
    "value": """
        assignment_expression augmented_assignment_expression await_expression binary_expression call_expression
        function_expression member_expression new_expression parenthesized_expression sequence_expression
        subscript_expression ternary_expression unary_expression update_expression yield_expression
    """,
    "list": "array",
    "arguments": "arguments",
    "parameters": "formal_parameters",
    "place_bound": "class function_expression object spread_element yield_expression",
    "operation": "binary_expression",
    "loose": "arrow_function assignment_expression augmented_assignment_expression yield_expression",
    "tight": "await_expression binary_expression unary_expression",
    "ternary": "ternary_expression",
    "assignment": "assignment_expression augmented_assignment_expression for_in_statement",
    "increment": "update_expression",
    "target_group": "array_pattern object_pattern pair_pattern parenthesized_expression",
    "temporary": """
        array await_expression binary_expression call_expression new_expression number object sequence_expression
        ternary_expression unary_expression
    """,
    "function": """
        arrow_function function_declaration function_expression generator_function generator_function_declaration
        method_definition
    """,
    "loop": "do_statement for_in_statement for_statement while_statement",
    "branching": "if_statement ternary_expression",
    "effect": """
        assignment_expression augmented_assignment_expression await_expression call_expression new_expression
        update_expression yield_expression
    """,
    "link": "call_expression member_expression subscript_expression",
    "spread": "rest_pattern spread_element",
    "ends_list": "rest_pattern",
    "modifies_next": "decorator",
}
_ONLY_JAVASCRIPT = {
    "declaration": "field_definition using_declaration",
}
_TYPES = {
    "string": "template_literal_type",
    "sequence": "interface_body",
    "parted_by_semicolons": "object_type",
    "declaration": """
        abstract_class_declaration ambient_declaration enum_body enum_declaration interface_body
        interface_declaration public_field_definition type_alias_declaration
    """,
    "name": "type_identifier",
    "value": "as_expression instantiation_expression non_null_expression satisfies_expression",
    "tight": "as_expression satisfies_expression",
    "link": "non_null_expression",
    "keyed": "pair",
}
_JSX = {
    "value": "jsx_expression",
    "tag": "jsx_element jsx_opening_element jsx_self_closing_element",
}


def _grammar(name: str, *tables: Mapping[str, str]) -> Grammar:
    roles = {role for table in tables for role in table}
    kinds = {role: " ".join(table.get(role, "") for table in tables) for role in roles}
    return Grammar(name, kinds=kinds, line_comments=("//", "<!--", "-->"), block_comments=("/*",))


JAVASCRIPT = _grammar("javascript", _SHARED, _ONLY_JAVASCRIPT, _JSX)
TYPESCRIPT = _grammar("typescript", _SHARED, _TYPES)
TSX = _grammar("tsx", _SHARED, _TYPES, _JSX, {"keyed": "jsx_attribute"})

#: A name that is both a key and a variable, as in `{a}`.
SHORTHAND_KINDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
#: Their first operand has to be a name, a literal, another of these, or in parentheses.
POSTFIX_KINDS = ("call_expression", "member_expression", "subscript_expression", "non_null_expression")
