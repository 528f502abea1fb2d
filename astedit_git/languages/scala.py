"""Scala. `a(i) = b` is an update, so nothing is listed as a temporary."""

from ..syntax.grammar import Grammar
from .base import ANY_WORD, Language

_KINDS = {
    "comment": "block_comment comment xml_comment",
    "string": "character_literal interpolated_string interpolated_string_expression string xml_string",
    "interpolation": "interpolation",
    "sequence": "block indented_block template_body",
    "declaration": """
        block block_comment case_block class_definition enum_body enum_case_definitions enum_definition
        export_declaration extension_definition function_declaration function_definition given_definition
        import_declaration indented_block macro_body object_definition template_body trait_definition
        type_definition val_declaration val_definition var_declaration var_definition with_template_body
    """,
    "control": "do_while_expression for_expression if_expression while_expression",
    "name": "identifier type_identifier",
    "value": """
        ascription_expression assignment_expression call_expression do_while_expression field_expression
        for_expression if_expression infix_expression instance_expression interpolated_string_expression
        lambda_expression match_expression parenthesized_expression postfix_expression prefix_expression
        quote_expression return_expression splice_expression throw_expression try_expression tuple_expression
        while_expression xml_expression
    """,
    "list": "colon_argument tuple_expression",
    "arguments": "arguments",
    "parameters": "class_parameters parameter_types parameters",
}


class Scala(Language):
    grammar = Grammar("scala", kinds=_KINDS, line_comments=("//",), block_comments=("/*",))
    words_that_end_statements = ANY_WORD


LANGUAGE = Scala()
