"""CSS."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment js_comment",
    "string": "string_content string_value",
    "prose": "plain_value",
    "may_be_empty": "string_content",
    "sequence": "block",
    "statement": """
        charset_statement import_statement keyframes_statement media_statement namespace_statement postcss_statement
        scope_statement supports_statement
    """,
    "declaration": "block declaration keyframe_block keyframe_block_list",
    "name": "identifier",
    "value": "binary_expression call_expression",
    "arguments": "arguments",
}


class Css(Language):
    grammar = Grammar(
        "css", kinds=_KINDS, line_comments=("//",), block_comments=("/*",), sigil="_", contexts=("x { @ }",)
    )
    groups_with_parentheses = False


LANGUAGE = Css()
