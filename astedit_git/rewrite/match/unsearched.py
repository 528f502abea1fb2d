"""Finds the places where a rule's words stand in code that no pattern can match.

That is code with a syntax error, and code that a grammar reads as a flat row of tokens. In Rust's
`assert!(old(1))` there is no call for `old($X)` to match, so a migration would miss it without a word.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...languages.base import Language
from ...syntax import engine, patterns
from ...syntax.engine import ERROR, Json
from ...syntax.patterns import Pattern
from ...syntax.tree import Tree
from ...text.edits import Edit, Span, is_covered, merged, splice
from .hits import Hit
from .matcher import Matcher
from .prefilter import Haystack, Need, need_of

_STRING_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*')


class _Words(NamedTuple):
    """What gives a pattern away in code that was not parsed."""

    longest: re.Pattern[str]
    need: Need


def unsearched_places(tree: Tree, matchers: Sequence[Matcher], hits: Sequence[Hit]) -> Iterator[tuple[Matcher, Span]]:
    """Each matcher with the spans of its most telling word, where the rest of a pattern's words are near."""
    matchers = [one for one in matchers if any(_words_of(pattern, one.language) for pattern in one.own_patterns)]
    blind_spots = _blind_spots(tree) if matchers else []
    if not blind_spots:
        return
    for matcher in matchers:
        matched = merged(hit.engine_span for hit in hits if hit.rule is matcher.rule)
        places = {span for spot in blind_spots for span in _mentions(tree, matcher, spot)}
        for span in sorted(places):
            if not is_covered(span, matched) and _is_in_reach(tree, matcher, span):
                yield matcher, span


def _blind_spots(tree: Tree) -> list[Span]:
    unparsed_kinds = tree.grammar.kinds.get("unparsed", ())
    if tree.is_known_to_be_sound and not unparsed_kinds:
        return []
    spots = []
    for sg in tree.find_all(engine.any_kind(ERROR, *unparsed_kinds)):
        span = engine.span(sg)
        if sg.kind() == ERROR:
            # The parser sets aside as little as it can, and misreads what is next to it.
            first_line = tree.lines.span(span.start)
            last_line = tree.lines.span(max(span.start, span.end - 1))
            span = Span(first_line.start, last_line.end)
        spots.append(span)
    return merged(spots)


def _mentions(tree: Tree, matcher: Matcher, spot: Span) -> Iterator[Span]:
    text = spot.of(tree.text)
    for pattern in matcher.own_patterns:
        words = _words_of(pattern, matcher.language)
        if words is None:
            continue
        mentions = (Span(*found.span()) for found in words.longest.finditer(tree.text, *spot))
        in_code = [span for span in mentions if _is_code(tree, span)]
        if not in_code:
            continue
        # The same word in a string or a comment must not be what makes this look like the pattern.
        starts = {span.start - spot.start for span in in_code}
        blanks = (Edit(*found.span(), " ") for found in words.longest.finditer(text) if found.start() not in starts)
        if Haystack(splice(text, blanks).encode()).meets(words.need):
            yield from in_code


def _is_code(tree: Tree, span: Span) -> bool:
    node = tree.locate(*span)
    if node.is_a.unparsed:  # It is one token, with its strings and comments still in it.
        prose = _STRING_OR_COMMENT.finditer(tree.text, node.start, node.end)
        return not any(found.start() < span.start < found.end() for found in prose)
    return not (node.is_a.comment or node.is_quoted)


def _is_in_reach(tree: Tree, matcher: Matcher, span: Span) -> bool:
    """Whether the rule allows a match here by what is far around it, as one that spares test modules does not."""
    conditions = list(_conditions_on_ancestors(matcher.config["rule"]))
    if not conditions:
        return True
    config = {"rule": {"all": [{"regex": "."}, *conditions]}, "utils": matcher.config.get("utils", {})}
    return engine.match_here(tree.locate(*span).sg, config) is not None


def _conditions_on_ancestors(rule: Json) -> Iterator[Json]:
    for part in (rule, *rule.get("all", ())):
        if _looks_far(part.get("inside")):
            yield {"inside": part["inside"]}
        if "not" not in part:
            continue
        for refused in (part["not"], *part["not"].get("any", ())):
            if refused.keys() == {"inside"} and _looks_far(refused["inside"]):
                yield {"not": refused}


def _looks_far(relation: Json | None) -> bool:
    return relation is not None and relation.get("stopBy", "neighbor") != "neighbor"


@cache
def _words_of(pattern: Pattern, language: Language) -> _Words | None:
    """The words of a pattern; None if it has none."""
    code = [token.text for token in patterns.tokens(pattern, language.grammar) if not token.is_a.string]
    words = [text for text in code if re.fullmatch(r"[^\W\d]\w*[?!]?", text)]
    if not words:
        return None
    longest = re.compile(rf"(?<!\w){re.escape(max(words, key=len))}(?!\w)")
    return _Words(longest, need_of({"rule": pattern.rule()}, language))
