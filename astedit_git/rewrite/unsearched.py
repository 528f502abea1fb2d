"""Finds the places where a rule's words stand in code that no pattern can match.

That is code with a syntax error, and code that a grammar reads as a flat row of tokens. In Rust's
`assert!(old(1))` there is no call for `old($X)` to match, so a migration would miss it without a word.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from ast_grep_py import SgNode

from ..rules import patterns
from ..rules.patterns import Pattern
from ..rules.prefilter import Haystack, Need, need_of
from ..syntax import engine
from ..syntax.engine import Json
from ..text.edits import Edit, splice
from .matching import Matcher
from .site import Span
from .syntax import FLAT_CODE
from .tree import Tree

_PROSE = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*')


def unsearched_places(
    tree: Tree, matchers: Sequence[Matcher], found: Sequence[tuple[Matcher, SgNode]]
) -> Iterator[tuple[Matcher, Span]]:
    """Each matcher with the spans of its most telling word, where the rest of a pattern's words are near."""
    regions = _blind_regions(tree)
    for matcher in matchers if regions else ():
        matched = _merged([engine.span(sg) for owner, sg in found if owner is matcher])
        places = {span for region in regions for span in _mentions(tree, matcher, region)}
        for span in sorted(places):
            before = bisect_right(matched, span[0], key=lambda match: match[0]) - 1
            is_in_a_match = before >= 0 and span[1] <= matched[before][1]
            if not is_in_a_match and _is_in_reach(tree, matcher, span):
                yield matcher, span


def _blind_regions(tree: Tree) -> list[Span]:
    kinds = ("ERROR", *FLAT_CODE.get(tree.language, ()))
    regions = []
    for sg in engine.find_all(tree.root.sg, {"rule": {"any": [{"kind": kind} for kind in kinds]}}):
        start, end = engine.span(sg)
        if sg.kind() == "ERROR":
            # The parser sets aside as little as it can, and misreads what is next to it.
            start, end = tree.line_span(start)[0], tree.line_span(max(start, end - 1))[1]
        regions.append((start, end))
    return _merged(regions)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def _mentions(tree: Tree, matcher: Matcher, region: Span) -> Iterator[Span]:
    text = tree.text[region[0] : region[1]]
    for word, need in filter(None, (_clue(pattern, matcher.language) for pattern in matcher.own_patterns)):
        in_code = [found.span() for found in word.finditer(tree.text, *region) if _is_code(tree, found.span())]
        if not in_code:
            continue
        # The same word in a string or a comment must not be what makes this look like the pattern.
        starts = {start - region[0] for start, _ in in_code}
        in_prose = (Edit(*found.span(), " ") for found in word.finditer(text) if found.start() not in starts)
        if Haystack(splice(text, in_prose).encode(), many_rules=False).meets(need):
            yield from in_code


def _is_code(tree: Tree, span: Span) -> bool:
    node = tree.locate(*span)
    if node.kind in FLAT_CODE.get(tree.language, ()):  # One token, with its strings and comments still in it.
        return not any(
            found.start() < span[0] < found.end() for found in _PROSE.finditer(tree.text, node.start, node.end)
        )
    return not (node.is_a.comment or node.quoted)


def _is_in_reach(tree: Tree, matcher: Matcher, span: Span) -> bool:
    """Whether the rule allows a match here by what is far around it, as one that spares test modules does not."""
    node = tree.locate(*span)
    parts = [matcher.config["rule"], *matcher.config["rule"].get("all", ())]
    conditions = [{"inside": part["inside"]} for part in parts if _looks_far(part.get("inside"))]
    refusals = [one for part in parts if "not" in part for one in (part["not"], *part["not"].get("any", ()))]
    conditions += [{"not": one} for one in refusals if one.keys() == {"inside"} and _looks_far(one["inside"])]
    if not conditions:
        return True
    rule = {"all": [{"regex": "."}, *conditions]}
    return engine.match_here(node.sg, {"rule": rule, "utils": matcher.config.get("utils", {})}) is not None


def _looks_far(relation: Json | None) -> bool:
    return relation is not None and relation.get("stopBy", "neighbor") != "neighbor"


@cache
def _clue(pattern: Pattern, language: str) -> tuple[re.Pattern[str], Need] | None:
    """The pattern's longest word, and all that the pattern needs. None if it has no word."""
    tokens = [token for token in patterns.tokens(pattern, language) if "string" not in token.kind]
    words = [token.text for token in tokens if re.fullmatch(r"[^\W\d]\w*[?!]?", token.text)]
    if not words:
        return None
    longest = re.compile(rf"(?<!\w){re.escape(max(words, key=len))}(?!\w)")
    return longest, need_of({"rule": pattern.rule()}, language)
