"""Python's grammar. Its compiler says what may be assigned to, so no kinds are listed for that."""

from ...syntax.grammar import Grammar

_KINDS = {
    "comment": "comment",
    "spacing": "line_continuation",
    "string": "string string_content string_end string_start",
    "interpolation": "escape_interpolation format_expression interpolation",
    "may_be_empty": "string_content",
    "incidental": "type_parameter",
    "sequence": "block",
    "statement": """
        assert_statement break_statement continue_statement delete_statement exec_statement expression_statement
        for_statement future_import_statement global_statement if_statement import_from_statement import_statement
        match_statement nonlocal_statement pass_statement print_statement raise_statement return_statement
        try_statement type_alias_statement while_statement with_statement
    """,
    "declaration": "block class_definition decorated_definition function_definition",
    "control": "else_clause for_statement if_statement while_statement with_statement",
    "name": "identifier",
    "value": """
        binary_operator boolean_operator call comparison_operator conditional_expression format_expression
        generator_expression named_expression not_operator parenthesized_expression unary_operator
    """,
    "list": "expression_list list set tuple",
    "tuple": "tuple tuple_pattern expression_list pattern_list",
    "arguments": "argument_list",
    "parameters": "lambda_parameters parameters",
    "place_bound": "dictionary_splat keyword_argument list_splat",
    "operation": "binary_operator",
    "bare_value": "generator_expression",
    "chain": "comparison_operator",
    "function": "function_definition lambda",
    "loop": """
        dictionary_comprehension for_statement generator_expression list_comprehension set_comprehension
        while_statement
    """,
    "branching": "conditional_expression if_statement",
    "effect": "assignment augmented_assignment await call delete_statement named_expression yield",
    "link": "attribute call subscript",
    "named_argument": "keyword_argument",
    "modifies_next": "decorator",
}

GRAMMAR = Grammar("python", kinds=_KINDS, line_comments=("#",), sigil="µ")
