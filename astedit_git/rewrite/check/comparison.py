"""Lines up a tree with the one that some replacements make of it, so that their nodes can be compared.

The replacements move everything, so raw offsets cannot be compared. Each offset of either text is turned into a
place instead: the offset, in the old text, at which the next code starts. That is a token that survives, or a
replacement as a whole. What lies inside a replacement has no place. With `f(x)` replaced by `x + 1`:

    old   a * f(x);      the product runs from the place of `a` to that of `;`
    new   a * x + 1;     the product runs from the place of `a` to inside the replacement

The two products differ, which shows that the result has regrouped the code around it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span, splice
from ...text.offsets import Layer, Replacement, in_order
from ..render.change import Change

#: An offset of the old text, or None for anywhere inside a replacement.
Place = int | None
Extent = tuple[Place, Place]


class Ancestor(NamedTuple):
    """A node in terms that both trees share."""

    extent: Extent
    kind: str


class Comparison:
    """An old tree, and the new one after some replacements."""

    def __init__(self, old: Tree, replacements: Sequence[Replacement]) -> None:
        self.old = old
        self.layer = Layer(in_order(replacements))
        self.new = old.with_text(splice(old.text, self.layer.replacements))
        indexes = range(len(replacements))
        #: The code that each replacement wrote, as a span of the new text. None if it wrote none.
        self.written = [self._code_written_by(index) for index in indexes]
        #: For each replacement that wrote no code, the place at which code goes on. A later one may be needed first.
        self._resumes_at: dict[int, Place] = {}
        for index in reversed(indexes):
            if self.written[index] is None:
                self._resumes_at[index] = self.place_of_old(self.layer.ends[index])
        self._ancestries: dict[Node, tuple[Ancestor, ...]] = {}

    def _code_written_by(self, index: int) -> Span | None:
        replacement = self.layer.replacements[index]
        span = self.layer.new_span(index)
        if isinstance(replacement, Change) and replacement.site.is_in_string:
            return span
        if isinstance(replacement, Change) and replacement.is_routine:
            code = Span(replacement.enclosed.start, (replacement.tail or replacement.enclosed).end)
            return code.shifted(span.start)
        if isinstance(replacement, Change) and replacement.repairs.is_guarded:
            # That `;` ends the statement before.
            span = Span(span.start + replacement.enclosed.start, span.end)
        return self.new.code_span(*span)

    def has_new_error(self) -> bool:
        """Whether the new text has a syntax error at a place where the old one had none."""
        if not self.new.errors:
            return False
        surviving = (error for error in self.old.errors if self.layer.replacing(error.start) is None)
        known = {self.place_of_old(error.start) for error in surviving}
        return any(self.place_of_new(error.start) not in known for error in self.new.errors)

    def neighbours(self, change: Change) -> list[Node]:
        """The old token on each side of a change, unless another replacement takes it away."""
        tokens = (self.old.token_before(change.start), self.old.token_after(change.end))
        return [token for token in tokens if token and self.layer.replacing(token.start) is None]

    def twin_of(self, token: Node) -> Node | None:
        """The new token for an old one; None if it has run into other text, or become a comment."""
        span = token.span.shifted(self.layer.forward(token.start) - token.start)
        twin = self.new.locate(*span)
        is_same_token = twin.span == span and not twin.is_a.comment
        is_still_prose = token.is_a.prose and twin.is_a.prose
        return twin if is_same_token or is_still_prose else None

    def place_of_old(self, offset: int) -> Place:
        next_code = self._next_code(offset)
        index = self.layer.replacing(next_code)
        if index is None:
            return next_code
        if self.written[index] is None:
            return self._resumes_at[index]
        start = self.layer.starts[index]
        return start if offset <= start else None

    def _next_code(self, offset: int) -> int:
        """An old offset, moved past any white space and comments that no replacement takes away."""
        if self.layer.replacing(offset) is not None:
            return offset
        token = self.old.token_after(offset)
        if token is None:
            return len(self.old.text)
        return max(offset, token.start)

    def place_of_new(self, offset: int) -> Place:
        index = self.layer.writing(offset)
        if index is None:
            return self.place_of_old(self.layer.backward(offset))
        code = self.written[index]
        if code is None or offset >= code.end:
            return self.place_of_old(self.layer.ends[index])
        if offset <= code.start:
            return self.place_of_old(self.layer.starts[index])
        return None

    def old_ancestry(self, node: Node) -> tuple[Ancestor, ...]:
        """An old node and its ancestors below the root. Those that lie wholly inside a replacement are left out."""
        return self._ancestry(node, self.place_of_old)

    def new_ancestry(self, node: Node) -> tuple[Ancestor, ...]:
        """The same for a new node."""
        return self._ancestry(node, self.place_of_new)

    def _ancestry(self, node: Node, place_of: Callable[[int], Place]) -> tuple[Ancestor, ...]:
        # Neighbouring changes share most of their ancestors, so each node is placed only once.
        unplaced = []
        while node.parent is not None and node not in self._ancestries:
            unplaced.append(node)
            node = node.parent
        ancestry = self._ancestries.get(node, ())
        for node in reversed(unplaced):
            start, end = place_of(node.start), place_of(node.end)
            # The two are equal for a node that was deleted, and for one inside a replacement, where both are None.
            if start != end and not node.is_a.incidental:
                ancestry = (*ancestry, Ancestor((start, end), node.kind))
            self._ancestries[node] = ancestry
        return ancestry


def extents_of(ancestry: Sequence[Ancestor]) -> set[Extent]:
    return {ancestor.extent for ancestor in ancestry}
