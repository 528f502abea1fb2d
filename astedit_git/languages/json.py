"""JSON. No variable is valid in it, so a pattern's tree always has errors."""

from ..syntax.grammar import Grammar
from .base import Language

_KINDS = {
    "comment": "comment",
    "string": "string string_content",
    "may_be_empty": "string_content",
    "list": "array",
}


class Json(Language):
    grammar = Grammar(
        "json",
        kinds=_KINDS,
        line_comments=("//",),
        block_comments=("/*",),
        contexts=("{@}",),
        stand_in_contexts=("{@}", "[@]"),
    )
    groups_with_parentheses = False


LANGUAGE = Json()
