"""Nix."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": "indented_string_expression string_expression string_fragment",
    "interpolation": "interpolation",
    "sequence": "binding_set",
    "control": "if_expression",
    "name": "identifier",
    "value": """
        apply_expression assert_expression attrset_expression binary_expression float_expression function_expression
        has_attr_expression hpath_expression if_expression indented_string_expression integer_expression
        let_attrset_expression let_expression list_expression parenthesized_expression path_expression
        rec_attrset_expression select_expression spath_expression string_expression unary_expression uri_expression
        variable_expression with_expression
    """,
    "list": "attrset_expression binding_set let_attrset_expression list_expression rec_attrset_expression",
    "place_bound": "function_expression",
}


class Nix(Language):
    grammar = Grammar("nix", kinds=_KINDS, line_comments=("#",), block_comments=("/*",), sigil="_")
    call_arguments = " $ARG"


LANGUAGE = Nix()
