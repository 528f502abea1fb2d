"""An excerpt of a file: only the parts that have the words of its rules, to be parsed in place of all of it.

Whether a plain pattern for an expression matches depends on that expression alone, and so does a routine change. Of a
long Python file with one call to `old`, the excerpt has the logical line of that call, and any others with that word.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from ...languages.base import Language, Passage
from ...syntax.node import start_of
from ...syntax.tree import Tree
from ...text.edits import Span
from ..match.matcher import Matcher
from ..match.prefilter import Haystack


class Excerpt:
    """Some passages of a text, one after the other."""

    def __init__(self, whole: str, passages: Sequence[Passage], language: Language) -> None:
        #: Where each passage stands in the excerpt, and how much further on it stands in the whole text.
        self._spans = []
        self._shifts = []
        pieces = []
        size = 0
        for before, span, after in passages:
            self._shifts.append(span.start - size - len(before))
            self._spans.append(span.shifted(-self._shifts[-1]))
            pieces.append(before + span.of(whole) + after)
            size += len(pieces[-1])
        self.tree = Tree("".join(pieces), language.grammar, whole)
        self._added = Haystack("".join({passage.before + passage.after for passage in passages}).encode())

    @classmethod
    def of(cls, whole: str, parts: Iterable[Span], language: Language) -> "Excerpt | None":
        """None if one of the parts cannot stand by itself."""
        passages = [language.as_passage(whole, part) for part in parts]
        return cls(whole, list(filter(None, passages)), language) if all(passages) else None

    def origin(self, span: Span) -> Span:
        """Where a span of one passage stands in the whole text."""
        index = bisect_right(self._spans, span.start, key=start_of) - 1
        assert self._spans[index].covers(span), "no rule that could mislead runs on an excerpt"
        return span.shifted(self._shifts[index])

    def could_mislead(self, matcher: Matcher) -> bool:
        """Whether a rule could match in the text that was put around the passages."""
        return self._added.meets(matcher.own_need)


def excerpt_for(text: str, matchers: Sequence[Matcher], language: Language) -> Excerpt | None:
    """The parts that have all the words of any of some matchers for expressions. None if they cannot be found."""
    words = {matcher.telling_word for matcher in matchers}
    if "" in words:
        return None
    offsets = sorted(found.start() for word in words for found in re.finditer(re.escape(word), text))
    parts = language.parts_at(text, offsets)
    if parts is None:
        return None
    return Excerpt.of(text, (part for part in parts if _may_match(part.of(text), matchers)), language)


def _may_match(text: str, matchers: Sequence[Matcher]) -> bool:
    haystack = Haystack(text.encode())
    return any(haystack.meets(matcher.own_need) for matcher in matchers)
