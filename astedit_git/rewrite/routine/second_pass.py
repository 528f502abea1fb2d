"""Proves that routine changes have made no new match, without parsing the result.

Whether a plain pattern matches a node depends on that node alone. So a new match of a pattern for an expression lies in
an expression that has changed, and the prefilter can be asked about just those.
"""

from collections.abc import Iterable

from ...languages.base import Routine
from ...text.edits import merged
from ...text.offsets import Layer, Replacement
from ..match.hits import Hit
from ..match.matcher import Matcher
from ..match.prefilter import Haystack
from .places import widest_expression


class ChangedExpressions:
    """The expressions around the rewritten hits of one layer, as they stand in the text after it."""

    def __init__(self, hits: Iterable[Hit], layer: Layer[Replacement], text: str, routine: Routine) -> None:
        spans = merged(widest_expression(hit.sg, routine) for hit in hits)
        self._text = text
        self._haystack = Haystack("\n".join(layer.widened_forward(span).of(text) for span in spans).encode())

    def may_hold_a_match(self, matcher: Matcher) -> bool:
        """False if all that a matcher finds in the new text, it found in the old one too."""
        return not matcher.goes_by_spelling_in(self._text) or self._haystack.meets(matcher.own_need)
