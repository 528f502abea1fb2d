"""C#."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": """
        character_literal character_literal_content interpolated_string_expression raw_string_content raw_string_end
        raw_string_literal raw_string_start string_content string_literal string_literal_content
        string_literal_encoding verbatim_string_literal
    """,
    "interpolation": "interpolation",
    "prose": "preproc_arg",
    "may_be_empty": "character_literal_content raw_string_content string_content string_literal_content",
    "sequence": "block declaration_list preproc_elif preproc_else preproc_if switch_section",
    "statement": """
        break_statement checked_statement continue_statement do_statement empty_statement expression_statement
        fixed_statement for_statement foreach_statement global_statement goto_statement if_statement
        labeled_statement local_declaration_statement local_function_statement lock_statement return_statement
        switch_statement throw_statement try_statement unsafe_statement using_statement while_statement
        yield_statement
    """,
    "declaration": """
        accessor_declaration block catch_declaration class_declaration constructor_declaration
        conversion_operator_declaration declaration_expression declaration_list declaration_pattern
        delegate_declaration destructor_declaration enum_declaration enum_member_declaration
        enum_member_declaration_list event_declaration event_field_declaration field_declaration
        file_scoped_namespace_declaration indexer_declaration interface_declaration method_declaration
        namespace_declaration operator_declaration property_declaration record_declaration struct_declaration
        switch_body variable_declaration
    """,
    "control": "do_statement for_statement foreach_statement if_statement labeled_statement while_statement",
    "name": "identifier",
    "value": """
        anonymous_method_expression anonymous_object_creation_expression array_creation_expression as_expression
        assignment_expression await_expression binary_expression cast_expression checked_expression
        collection_expression conditional_access_expression conditional_expression declaration_expression
        default_expression element_access_expression element_binding_expression implicit_array_creation_expression
        implicit_object_creation_expression implicit_stackalloc_expression initializer_expression
        interpolated_string_expression invocation_expression is_expression is_pattern_expression lambda_expression
        makeref_expression member_access_expression member_binding_expression object_creation_expression
        parenthesized_expression postfix_unary_expression prefix_unary_expression query_expression range_expression
        ref_expression reftype_expression refvalue_expression sizeof_expression stackalloc_expression
        switch_expression throw_expression tuple_expression typeof_expression unary_expression with_expression
    """,
    "list": "argument attribute_argument attribute_list bracketed_argument_list tuple_element tuple_expression",
    "arguments": "argument_list attribute_argument_list",
    "parameters": "parameter_list",
    "place_bound": "spread_element",
    "loose": "assignment_expression lambda_expression",
    "tight": "as_expression await_expression binary_expression cast_expression conditional_expression unary_expression",
    "assignment": "assignment_expression",
    "target_group": "parenthesized_expression",
    "temporary": """
        await_expression binary_expression boolean_literal conditional_access_expression conditional_expression
        integer_literal invocation_expression null_literal real_literal
    """,
}


class CSharp(Language):
    grammar = Grammar("csharp", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="µ")
    has_exact_keywords = True
    margin_marks = ("#",)


LANGUAGE = CSharp()
