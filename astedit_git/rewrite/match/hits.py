"""Finds the matches of rules in a tree."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...syntax import engine
from ...syntax.depth import TooDeep
from ...syntax.engine import SgNode
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span, nesting_depths, outer_first
from .matcher import Matcher
from .prefilter import Haystack

MAX_NESTED_MATCHES = 250

#: From this many patterns on, a walk that they share saves time.
_ENOUGH_TO_SHARE = 3
#: From this many subtrees on, one search of the whole tree is quicker.
_TOO_MANY_SUBTREES = 50


class Hit:
    """A match in a tree."""

    def __init__(self, tree: Tree, matcher: Matcher, sg: SgNode) -> None:
        self.tree = tree
        self.matcher = matcher
        self.rule = matcher.rule
        #: The engine's node, which also holds the captures.
        self.sg = sg
        self.engine_span = engine.span(sg)
        #: A rule that overrides its own matches the same code.
        self.is_overridden = False

    @cached_property
    def node(self) -> Node:
        return self.tree.node_for(self.sg)

    @cached_property
    def span(self) -> Span:
        """Its node's span. An empty match has no node of its own, and the root's span is the whole text."""
        if self.engine_span.is_empty or self.node.parent is None:
            return self.engine_span
        return Span(self.node.start + self.lead, self.node.end)

    @cached_property
    def lead(self) -> int:
        """How much at the start of its node is no part of the match, because the grammar has misread the code."""
        fit = self.matcher.fit
        keeps_the_engines_span = self.rule.fix is None and (fit is None or not fit.corrects_misreadings)
        if keeps_the_engines_span:
            return 0
        lead = self.matcher.language.misread_lead(self.node)
        return 0 if lead and self.matcher.spells_misread_code else lead


def find_hits(tree: Tree, matchers: Sequence[Matcher], within: SgNode | None = None) -> list[Hit]:
    """Every match in a tree or a subtree: outer before inner, and then in the order of the rules."""
    root = tree.root.sg if within is None else within
    hits = [Hit(tree, matcher, sg) for matcher, top in _searches(root, matchers) for sg in matcher.find(top)]
    hits.sort(key=lambda hit: outer_first(hit.engine_span))
    distinct_spans = dict.fromkeys(hit.engine_span for hit in hits)
    if max(nesting_depths(distinct_spans), default=0) > MAX_NESTED_MATCHES:
        raise TooDeep
    return hits


def mark_overridden(hits: Sequence[Hit], winners: Sequence[Hit]) -> None:
    """Mark each hit whose code one of the winners matches too. A `;` at the end makes no difference."""
    beaten = {(name, winner.node.as_statement()) for winner in winners for name in winner.rule.overrides}
    names = {name for name, _ in beaten}
    for hit in hits:
        hit.is_overridden = hit.rule.id in names and (hit.rule.id, hit.node.as_statement()) in beaten


def _searches(root: SgNode, matchers: Sequence[Matcher]) -> Iterator[tuple[Matcher, SgNode]]:
    """Each matcher, in order, with each subtree that it has to search.

    Walking the tree is what costs. So plain patterns share one walk, which finds the few subtrees where any matches.
    """
    plain = [matcher for matcher in matchers if matcher.is_one_pattern]
    subtrees = _subtrees_with_matches(root, plain) if len(plain) >= _ENOUGH_TO_SHARE else None
    for matcher in matchers:
        tops = [root]
        if subtrees is not None and matcher.is_one_pattern:
            likely = [top for top, text in subtrees if text.meets(matcher.own_need)]
            if len(likely) < _TOO_MANY_SUBTREES:
                tops = likely
        for top in tops:
            yield matcher, top


def _subtrees_with_matches(root: SgNode, plain: Sequence[Matcher]) -> list[tuple[SgNode, Haystack]]:
    """The outermost nodes that any of the patterns matches, each with its text."""
    subtrees = []
    covered_until = 0
    for sg in engine.find_all(root, {"rule": {"any": [matcher.config["rule"] for matcher in plain]}}):
        span = engine.span(sg)
        if span.start >= covered_until:
            subtrees.append((sg, Haystack(sg.text().encode())))
            covered_until = span.end
    return subtrees
