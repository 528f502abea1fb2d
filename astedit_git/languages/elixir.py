"""Elixir."""

from ..syntax.grammar import Grammar
from .base import ANY_WORD, Language

_KINDS = {
    "comment": "comment",
    "string": "bitstring sigil sigil_modifiers sigil_name string",
    "interpolation": "interpolation",
    "may_be_empty": "map_content quoted_content",
    "sequence": "block body do_block",
    "declaration": "after_block block body catch_block do_block else_block rescue_block",
    "name": "identifier",
    "value": "access_call binary_operator call unary_operator",
    "list": "list tuple",
    "arguments": "arguments",
}


class Elixir(Language):
    grammar = Grammar("elixir", kinds=_KINDS, line_comments=("#",), sigil="µ")
    words_that_end_statements = ANY_WORD


LANGUAGE = Elixir()
