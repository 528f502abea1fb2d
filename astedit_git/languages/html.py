"""HTML, with the scripts and styles that it holds."""

import re

from ..syntax import engine
from ..syntax.engine import SgNode
from ..syntax.grammar import Grammar
from ..syntax.tree import Tree
from .base import Island, Language
from .catalog import find_language

_KINDS = {
    "comment": "comment",
    "string": "quoted_attribute_value",
    "prose": "attribute_value raw_text text",
    "may_be_empty": "raw_text",
}
_DEFAULT_LANGUAGES = {"script_element": "javascript", "style_element": "css"}
#: A script of any other type is data or a template.
_CODE_TYPE = re.compile(r"|module|.*(javascript|ecmascript|babel|jsx|typescript).*", re.IGNORECASE)


class Html(Language):
    grammar = Grammar("html", kinds=_KINDS, block_comments=("<!--",), sigil="z")
    groups_with_parentheses = False
    is_markup = True
    guests = ("javascript", "typescript", "tsx", "css")

    def islands(self, tree: Tree) -> list[Island]:
        found = []
        for element in tree.find_all(engine.any_kind(*_DEFAULT_LANGUAGES)):
            language = _language_of(element)
            if language is not None and language in self.guests:
                bodies = (child for child in element.children() if child.kind() == "raw_text")
                found += [Island(engine.span(body), language) for body in bodies]
        return found


def _language_of(element: SgNode) -> str | None:
    attributes = _attributes_of(element)
    if element.kind() == "script_element" and not _CODE_TYPE.fullmatch(attributes.get("type", "")):
        return None
    return find_language(attributes.get("lang") or _DEFAULT_LANGUAGES[element.kind()])


def _attributes_of(element: SgNode) -> dict[str, str]:
    start_tag = element.children()[0]
    attributes = {}
    for attribute in start_tag.find_all(kind="attribute"):
        name, _, value = attribute.text().partition("=")
        attributes[name.strip().lower()] = value.strip().strip("\"'")
    return attributes


LANGUAGE = Html()
