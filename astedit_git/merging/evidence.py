"""Tells from a file's text whether it has a rewrite, whatever has been done to its layout and to other code.

A site is one place that a rewrite changes. A third text has taken the site if it has the site's new code there, and
has left it if it has the old. If it has neither, it says nothing.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from ..rewrite.results import MatchKey, Outcome, Status
from ..text.edits import Span
from ..text.offsets import Layer, Replacement
from ..text.source import Source
from ..text.tokens import TokenDiff, Tokens


class Sign(Enum):
    """What a text shows of a site, or a tree of a rule."""

    TAKEN = "taken"
    LEFT = "left"
    UNKNOWN = "unknown"


def majority(signs: Counter[Sign]) -> Sign:
    if signs[Sign.TAKEN] == signs[Sign.LEFT]:
        return Sign.UNKNOWN
    return max(Sign.TAKEN, Sign.LEFT, key=signs.__getitem__)


class Site(NamedTuple):
    """A match in the text before a rewrite, with the code that changes for it there and in the text after."""

    key: MatchKey
    old: Span
    new: Span


def layer_of(outcome: Outcome) -> Layer[Replacement]:
    return Layer([Replacement(*edit) for edit in outcome.edits])


def sites_of(outcome: Outcome) -> list[Site]:
    layer = layer_of(outcome)
    sites = []
    for match in outcome.matches:
        if match.status is Status.REWRITTEN:
            new = layer.widened_forward(match.span)
            sites.append(Site(match.key, layer.widened_backward(new), new))
    return sites


def in_first_text(key: MatchKey, layers: Sequence[Layer[Replacement]]) -> MatchKey:
    """A match in the text after some rewrites, as it stood before them all."""
    span = key.span
    for layer in reversed(layers):
        span = layer.widened_backward(span)
    return MatchKey(key.rule, *span)


class Witness:
    """A third text, read against a file before and after a rewrite."""

    def __init__(self, before: bytes, after: bytes, third: bytes) -> None:
        self._before = before
        self._after = after
        self._third = third

    def sign(self, site: Site) -> Sign:
        if self._before == self._after:
            return Sign.UNKNOWN
        if self._third == self._after:
            return Sign.TAKEN
        if self._third == self._before:
            return Sign.LEFT
        # One of the two may be a part of the other, as `x` is of `wrap(x)`. So the closer one counts.
        old_cost = self._from_before.cost(site.old)
        new_cost = self._from_after.cost(site.new)
        if new_cost < old_cost and self._from_after.find(site.new):
            return Sign.TAKEN
        if old_cost < new_cost and self._from_before.find(site.old):
            return Sign.LEFT
        return Sign.UNKNOWN

    def signs(self, sites: Iterable[Site]) -> Counter[Sign]:
        return Counter(map(self.sign, sites))

    def place_of_taken(self, site: Site) -> Span:
        """Where the third text has the new code of a site that it has taken."""
        if self._third == self._after:
            return site.new
        return self._from_after.find(site.new) or self._from_after.place(site.new)

    def has_exactly(self, site: Site) -> bool:
        """Whether a site that is taken has no other change beside it on its line, of which it might be only a part."""
        if self._third == self._after:
            return True
        place = self.place_of_taken(site)
        expected = self._from_after.old
        if not expected.without_layout(expected.within(site.new)):
            return not self._tokens.without_layout(self._tokens.within(place))
        found = self._tokens.neighbours(place, on_its_line=True)
        wanted = expected.neighbours(site.new, on_its_line=False)
        return all(one in ("", other) for one, other in zip(found, wanted, strict=True))

    @cached_property
    def _tokens(self) -> Tokens:
        return Tokens(Source(self._third).text)

    @cached_property
    def _from_before(self) -> TokenDiff:
        return TokenDiff(Tokens(Source(self._before).text), self._tokens)

    @cached_property
    def _from_after(self) -> TokenDiff:
        return TokenDiff(Tokens(Source(self._after).text), self._tokens)
