"""Code stays code and text stays text. `render` adds and takes off the braces that it can; this holds the rest.

A variable that the fix puts in a string or a comment is meant to be text there.
"""

from collections.abc import Iterator

from ...rules.reasons import BY_HAND, Reason
from ...syntax.node import Node
from ..holds import Hold, quoted
from .move import Landing, Move


def holds(move: Move) -> Iterator[Hold]:
    for problem in _problems(move):
        yield Hold(Reason.CHANGES_STRUCTURE, problem=problem, remedy=BY_HAND)


def _problems(move: Move) -> Iterator[str]:
    matched = move.old.node
    old_text, new_text = move.old.text(move.old.span), move.new.text(move.new.span)
    if old_text != new_text and move.language.is_shown_as_text(matched):
        yield f"the program shows {quoted(old_text)} as text, and would show {quoted(new_text)}"
    if _was_code_in_a_string(matched) and not move.site.is_deletion and _has_text_at_an_edge(move):
        yield f"{quoted(new_text)} would be text in the string around it, and not code"
    if "prose" in matched.grammar.kinds:
        yield from filter(None, (_change_of_mode(move, one) for one in move.landings if one.is_copy))


def _was_code_in_a_string(node: Node) -> bool:
    return not node.is_quoted and not node.is_a.comment and any(above.is_quoted for above in node.lineage())


def _has_text_at_an_edge(move: Move) -> bool:
    """Whether a token at an end of the result is a part of the string that the match was interpolated in."""
    tree, span = move.new.tree, move.new.span
    matched = move.old.node.wrappers()[-1]
    if matched.is_a.interpolation and matched.children[0].text.endswith("{"):
        return False  # The rule is about the interpolation, braces and all, and may well make it text.
    edges = (tree.at(span.start), tree.at(span.end - 1))
    strings = (
        next((above for above in edge.lineage() if not above.is_in_string), edge) for edge in edges if edge.is_named
    )
    return any(string.is_quoted and not span.covers(string.span) for string in strings)


def _is_inside_quotes(node: Node, landing: Landing) -> bool:
    return node.is_in_string or ((node.is_quoted or node.is_a.comment) and node.span != landing.span)


def _change_of_mode(move: Move, landing: Landing) -> str:
    is_text = move.language.is_text
    before, after = move.old.nodes(landing.source), move.new.nodes(landing.span)
    was_text, is_text_now = any(map(is_text, before)), any(map(is_text, after))
    code = quoted(move.old.text(landing.source))
    is_in_quotes = any(_is_inside_quotes(node, landing) for node in after)
    if is_in_quotes and any(map(move.language.is_markup_among_text, before)):
        return f"the code {code} would be read as text"
    if was_text and not (is_text_now or is_in_quotes):
        return f"the text {code} would be read as code"
    if is_text_now and not was_text and not is_in_quotes:
        return f"the code {code} would be read as text"
    return ""
