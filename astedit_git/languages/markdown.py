"""Markdown."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "string": "info_string",
    "prose": "inline",
    "may_be_empty": "block_continuation code_fence_content section",
}


class Markdown(Language):
    grammar = Grammar("markdown", kinds=_KINDS, block_comments=("<!--",), contexts=("@\n",))
    groups_with_parentheses = False
    margin_marks = ("#",)
    is_markup = True


LANGUAGE = Markdown()
