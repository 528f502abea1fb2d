"""Ruby."""

from ..syntax.grammar import Grammar
from . import operands
from .base import ANY_WORD, Language

_KINDS = {
    "comment": "comment",
    "string": """
        bare_string heredoc_beginning heredoc_body heredoc_content heredoc_end regex string string_array
        string_content
    """,
    "interpolation": "interpolation",
    "may_be_empty": "heredoc_body heredoc_content string_content",
    "sequence": "begin block block_body body_statement do do_block else ensure then",
    "statement": "body_statement empty_statement",
    "declaration": """
        begin_block block block_argument block_body block_parameter block_parameters do_block end_block heredoc_body
        parenthesized_statements
    """,
    "control": "if_modifier while_modifier",
    "name": "identifier",
    "value": "call",
    "list": "array left_assignment_list right_assignment_list string_array symbol_array",
    "arguments": "argument_list",
    "parameters": "destructured_parameter lambda_parameters method_parameters",
    "operation": "binary",
    "assignment": "assignment",
    "temporary": "binary call chained_string conditional",
}


class Ruby(Language):
    grammar = Grammar("ruby", kinds=_KINDS, line_comments=("#",), block_comments=("=begin",), sigil="µ")
    words_that_end_statements = ANY_WORD
    misgroupings = (operands.NO_EQUALITY_CHAINS,)


LANGUAGE = Ruby()
