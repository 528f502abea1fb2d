"""HCL, as in Terraform."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": """
        heredoc_identifier heredoc_start heredoc_template quoted_template quoted_template_end quoted_template_start
        string_lit template_literal
    """,
    "interpolation": "template_interpolation",
    "sequence": "block body",
    "declaration": "block block_end block_start body",
    "name": "identifier",
    "value": "function_call",
    "list": "tuple",
    "arguments": "function_arguments",
    "place_bound": "object",
}


class Hcl(Language):
    grammar = Grammar(
        "hcl", kinds=_KINDS, line_comments=("#", "//"), block_comments=("/*",), sigil="µ", contexts=("x = @",)
    )


LANGUAGE = Hcl()
