"""Braces in JSX. Between tags and after an attribute's `=`, code needs them; anywhere else they would make an object.

bold(who)               to  <b>$X</b>   gives  <b>{who}</b>
<Plain>{label}</Plain>  to  $X          gives  label
<p><T id={k} /></p>     to  t($K)       gives  <p>{t(k)}</p>
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from ...syntax.grammar import Grammar
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..base import Filling
from .scopes import is_html_tag

_ELEMENT_KINDS = ("jsx_element", "jsx_self_closing_element")
_TEXT_KINDS = ("jsx_text", "html_character_reference")
_TAG_KINDS = ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element")
_LITERALS = ("null", "undefined", "true", "false", "this")
#: An attribute's string has entities and no escapes, and a string in code the reverse.
_READ_DIFFERENTLY = re.compile(r"[\\\n]|&#?\w+;")


class Place(Enum):
    """Where something stands."""

    CODE = auto()
    #: Between two tags.
    CHILD = auto()
    #: After the `=` of an attribute.
    VALUE = auto()
    #: Anywhere else in a tag, or in a string or a comment.
    OTHER = auto()


def is_text(node: Node) -> bool:
    """Whether a node is text between tags, an HTML tag's name, or a string that would be another one in code."""
    if node.kind == "string" and _place_of(node) is Place.VALUE:
        return _READ_DIFFERENTLY.search(node.text) is not None
    if node.kind == "identifier" and node.parent is not None and node.parent.kind in _TAG_KINDS:
        return is_html_tag(node.text)
    return node.kind in _TEXT_KINDS and bool(node.text.strip())


def fitted(match: Node, filling: Filling) -> Filling:
    captured = [span and _node_at(match, span) for span in filling.captures]
    place = _place_of(match)
    has_tags = any("<" in text for text in filling.texts)
    is_from_markup = any(node and node.kind == "jsx_expression" for node in captured)
    if match.is_in_string or not (has_tags or is_from_markup or place in (Place.CHILD, Place.VALUE)):
        return filling
    texts = list(filling.texts)
    if _needs_braces_as_a_whole(match, place, texts):
        texts[0] = "{" + texts[0]
        texts[-1] += "}"
    captures = list(filling.captures)
    for number, landing in enumerate(_places_of_holes(tuple(texts), place, match.grammar)):
        node = captured[number]
        if node is None:
            continue
        if landing is Place.CODE and node.kind == "jsx_expression" and node.items:
            captures[number] = Span(node.children[1].start, node.children[-2].end)
        elif _needs_braces(node, landing):
            texts[number] += "{"
            texts[number + 1] = "}" + texts[number + 1]
    return Filling(texts, captures)


def _node_at(match: Node, span: Span) -> Node | None:
    """The one node that a capture is, if it is one."""
    node = next(above for above in match.lineage() if above.span.covers(span))
    while node.span != span and node.children:
        node = node.children[node.child_index(span.start)]
    while len(node.children) == 1 and node.children[0].span == span:
        node = node.children[0]
    return node if node.span == span else None


def _place_of(node: Node) -> Place:
    parent = node.wrappers()[-1].parent
    if parent is None:
        return Place.CODE
    if parent.kind == "jsx_element":
        return Place.OTHER if node.kind in ("jsx_opening_element", "jsx_closing_element") else Place.CHILD
    if parent.kind == "jsx_attribute":
        return Place.VALUE if node.index > 0 else Place.OTHER
    return Place.OTHER if parent.kind in _TAG_KINDS or node.is_in_string or node.is_a.comment else Place.CODE


def _needs_braces(node: Node, landing: Place) -> bool:
    is_markup = node.kind in (*_ELEMENT_KINDS, *_TEXT_KINDS, "jsx_expression")
    if is_markup or landing not in (Place.CHILD, Place.VALUE) or _place_of(node) is Place.OTHER:
        return False
    if landing is Place.VALUE and node.kind == "string":
        return _place_of(node) is Place.CODE and _READ_DIFFERENTLY.search(node.text) is not None
    return True


def _needs_braces_as_a_whole(match: Node, place: Place, texts: Sequence[str]) -> bool:
    """Whether the fix is code, for a match that stood in markup and was no text."""
    if place not in (Place.CHILD, Place.VALUE) or match.kind in _TEXT_KINDS:
        return False
    fix = _with_stand_ins(texts).strip()
    is_one_capture = len(texts) == 2 and not "".join(texts).strip()
    is_markup = fix.startswith(("<", "{")) and fix.endswith((">", "}"))
    if is_one_capture or is_markup:
        return False
    if place is Place.CHILD and len(texts) == 1 and _is_plain_words(fix, match):
        return False
    tree = Tree(f"({fix})", match.grammar)
    is_a_plain_value = place is Place.VALUE and tree.locate(1, len(fix) + 1).kind == "string"
    return not (tree.errors or is_a_plain_value)


def _is_plain_words(fix: str, match: Node) -> bool:
    """Whether a fix such as `Loading` or `N/A` has no sign of code, and starts with no variable of the file."""
    first_word = re.match(r"\w+", fix)
    if first_word is None or first_word[0] in _LITERALS or re.search(r"[(\['\"`]|\.\w", fix):
        return False
    places = (Span(*found.span()) for found in re.finditer(rf"\b{first_word[0]}\b", match.source))
    nodes = (_node_at(match, place) for place in places)
    return not any(node and node.kind in ("identifier", "shorthand_property_identifier_pattern") for node in nodes)


@lru_cache(maxsize=1024)
def _places_of_holes(texts: tuple[str, ...], around: Place, grammar: Grammar) -> tuple[Place, ...]:
    """Where each variable of a fix stands. It is in markup if `{x}` in its place is read as JSX."""
    opening, closing = {Place.CHILD: ("<a>", "</a>"), Place.VALUE: ("<a b=", " />")}.get(around, ("", ""))
    places = []
    for number in range(1, len(texts)):
        before = _with_stand_ins([opening + texts[0], *texts[1:number]])
        after = _with_stand_ins(texts[number:]) + closing
        node = Tree(before + "{x}" + after, grammar).locate(len(before), len(before) + len("{x}"))
        if node.kind == "jsx_expression":
            places.append(_place_of(node))
        else:
            places.append(Place.OTHER if node.is_quoted or node.is_a.comment else Place.CODE)
    return tuple(places)


def _with_stand_ins(texts: Sequence[str]) -> str:
    """Texts with something between each two that parses there."""
    return "".join(text + ("{x}" if re.search(r"\w=\Z", text) else "x") for text in texts[:-1]) + texts[-1]
