"""Finds the matches of rules in a tree."""

from collections.abc import Sequence
from functools import cached_property

from ...syntax import engine
from ...syntax.depth import TooDeep
from ...syntax.engine import SgNode
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span, nesting_depths, outer_first
from .matcher import Matcher
from .walks import matches

MAX_NESTED_MATCHES = 250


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
    hits = [Hit(tree, matcher, sg) for matcher, sg in matches(tree, matchers, within)]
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
