"""One change as the invariants of meaning see it: where each capture stood, and where it has landed."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ...languages.names import WORD
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..check.comparison import Comparison
from ..match.captures import Shape
from ..render.change import Change

#: The offsets of each word in some code.
Words = defaultdict[str, list[int]]


class Landing(NamedTuple):
    """One use of a variable in the fix."""

    name: str
    #: In the old text.
    source: Span
    #: In the new text.
    span: Span
    shape: Shape
    #: It is the captured code itself, and no result of a transform.
    is_copy: bool


class Side:
    """The match in the old tree, or the result in the new one."""

    def __init__(self, tree: Tree, span: Span) -> None:
        self.tree = tree
        self.span = span

    @cached_property
    def node(self) -> Node:
        return self.tree.locate(*self.span)

    def around(self, inner: Span) -> list[Node]:
        """The nodes of the rule's own making that hold some code, innermost first."""
        holders = (node for node in self.tree.locate(*inner).lineage() if node.span != inner)
        return list(takewhile(self.has, holders))

    def has(self, node: Node) -> bool:
        """Whether a node lies in it. The grammar may have added code at the start of one."""
        return self.span.covers(node.span) or (
            node is self.node and node.end == self.span.end and not node.is_a.sequence
        )

    def nodes(self, span: Span) -> list[Node]:
        """The one node that a span is, or else the items that it runs over."""
        code = self.tree.code_span(*span) or span
        node = self.tree.locate(*code)
        if node.span == code or not node.children or self.tree.code_span(*node.span) == code:
            return [node]
        return [child for child in node.children_within(*code) if child.is_item and child.end > code.start]

    def text(self, span: Span) -> str:
        return span.of(self.tree.text)

    def words(self, span: Span) -> Words:
        found: Words = defaultdict(list)
        for word in WORD.finditer(self.tree.text, *span):
            found[word[0]].append(word.start())
        return found


class Move:
    """A change that has been made, with the trees before and after."""

    def __init__(self, comparison: Comparison, change: Change) -> None:
        self.comparison = comparison
        self.change = change
        self.site = change.site
        self.language = change.site.language
        self.layer = layer = comparison.layer
        index = bisect_left(layer.starts, change.start)
        while layer.replacements[index] is not change:
            index += 1
        start = layer.new_starts[index]
        self.old = Side(comparison.old, Span(self.site.span.start, change.sites[-1].span.end))
        self.new = Side(
            comparison.new, Span(change.enclosed.start, (change.tail or change.enclosed).end).shifted(start)
        )
        #: The new side without the `;` that was kept.
        self.result = change.enclosed.shifted(start)
        #: All that the change wrote, with any comments and braces around the result.
        self.whole = layer.new_span(index)
        self.landings = [
            Landing(slot.name, slot.source, slot.span.shifted(start), slot.shape, self._is_copy(slot.span, start))
            for slot in change.slots
            if slot.source is not None
        ]

    def _is_copy(self, slot: Span, start: int) -> bool:
        return self.layer.source_of(start + slot.start) is not None

    def sources_of(self, landing: Landing) -> list[Span]:
        """Each place in the match at which a landing's code stood."""
        repeats = [one.span for one in self.site.occurrences if one.name == landing.name]
        if len(repeats) > 1:
            return repeats
        return [landing.source] if self.old.span.covers(landing.source) else []

    def landed_at(self, old_offset: int) -> Iterator[int]:
        """Each place at which a character of the old text now stands, as far as this change has a say."""
        if self.layer.replacing(old_offset) is None:
            yield self.layer.forward(old_offset)
        for copy in self.change.copies:
            if copy.source <= old_offset < copy.source + copy.length:
                yield self.whole.start + copy.at + old_offset - copy.source
        yield from (new for new, old in self.kept_words.items() if old == old_offset)

    @cached_property
    def kept_words(self) -> dict[int, int]:
        """By its new offset, the old one of each word that a transform has kept.

        A word counts as kept if the transform's result has it as often as its source did.
        """
        kept: dict[int, int] = {}
        for before, after in self._transformed_words:
            for word, offsets in before.items():
                if len(offsets) == len(after[word]):
                    kept.update(zip(after[word], offsets, strict=True))
        return kept

    @cached_property
    def _transformed_words(self) -> list[tuple[Words, Words]]:
        results = (one for one in self.landings if not one.is_copy)
        return [(self.old.words(one.source), self.new.words(one.span)) for one in results]

    @property
    def is_for_every_use(self) -> bool:
        """Whether the rule replaces a spelling wherever it stands, so that no other rule is there for the rest."""
        return self.site.matcher.matches_anywhere and not self.site.rule.speaks_of_names

    def knows(self, name: str) -> bool:
        """Whether the rule spells a name in its patterns, or a transform makes more or fewer of it."""
        is_transformed = any(0 < len(before[name]) != len(after[name]) for before, after in self._transformed_words)
        return is_transformed or name in self.site.matcher.words

    def written(self) -> Iterator[Span]:
        """The stretches of the result that are not copied from the old text."""
        return _outside(self.new.span, [one.span for one in self.landings if one.is_copy])

    def replaced(self) -> Iterator[Span]:
        """The stretches of the match that are not copied to the new text."""
        return _outside(self.old.span, sorted(one.source for one in self.landings if one.is_copy))


def _outside(whole: Span, parts: list[Span]) -> Iterator[Span]:
    done = whole.start
    for part in parts:
        if whole.covers(part):
            yield Span(done, max(done, part.start))
            done = max(done, part.end)
    yield Span(done, whole.end)
