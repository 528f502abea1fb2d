"""YAML."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": "double_quote_scalar single_quote_scalar",
    "prose": "block_scalar plain_scalar",
    "sequence": "block_mapping block_sequence",
    "declaration": "block_mapping block_mapping_pair block_node block_scalar block_sequence block_sequence_item",
}


class Yaml(Language):
    grammar = Grammar("yaml", kinds=_KINDS, line_comments=("#",))
    groups_with_parentheses = False


LANGUAGE = Yaml()
