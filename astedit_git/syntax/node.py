"""A node of a parse tree, with its offsets, its roles and its relatives at hand.

Each call into the engine is slow, so a node asks once. Its children are wrapped only when they are visited.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from operator import attrgetter
from typing import overload

from ..text.edits import Span
from . import engine
from .depth import MAX_DEPTH, TooDeep
from .engine import SgNode
from .grammar import Grammar

#: A text of more characters than this is huge: its tree takes up to a hundred times its memory.
HUGE = 1_000_000

_MANY_CHILDREN = 50_000
start_of = attrgetter("start")


class Direction(IntEnum):
    """A way through the text. The value is the step from one sibling's index to the next."""

    BACKWARD = -1
    FORWARD = 1


class Node:
    """One node. It stands for the engine's node, and is the same object each time that it is reached."""

    __slots__ = (
        "_children",
        "_items",
        "depth",
        "end",
        "grammar",
        "index",
        "is_a",
        "is_quoted",
        "kind",
        "parent",
        "sg",
        "source",
        "start",
    )

    def __init__(self, sg: SgNode, source: str, grammar: Grammar, parent: "Node | None") -> None:
        #: The engine's own node.
        self.sg = sg
        #: The text of the whole tree.
        self.source = source
        self.grammar = grammar
        self.parent = parent
        self.kind = sg.kind()
        self.is_a = is_a = grammar.roles(self.kind)
        #: Its position among its parent's children.
        self.index = 0
        self._children: Sequence[Node] | None = None
        self._items: list[Node] | None = None
        if parent is None:
            self.start = 0
            self.end = len(source)
            self.depth = 0
            self.is_quoted = False
            self.is_a = is_a._replace(sequence=True)
            return
        self.depth = parent.depth + 1
        #: It is a string, or text inside one. A keyword can share its kind with a string, but is not named.
        self.is_quoted = (is_a.string and sg.is_named()) or (parent.is_quoted and not is_a.interpolation)
        self.start, self.end = start, end = engine.offsets(sg)
        # Some comments and directives take in the end of their line.
        ends_in_line_break = end > start and source[end - 1] in "\r\n"
        if ends_in_line_break and not (self.is_quoted or is_a.prose):
            self.end = self.start + len(self.text.rstrip())

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def is_named(self) -> bool:
        """Whether it is more than a keyword or punctuation."""
        return self.sg.is_named()

    @property
    def is_item(self) -> bool:
        """Whether it is neither punctuation, a keyword nor a comment."""
        return self.sg.is_named() and not self.is_a.comment

    @property
    def ends_in_semicolon(self) -> bool:
        return ends_in_semicolon(self.sg, self.grammar)

    @property
    def is_in_string(self) -> bool:
        return self.is_quoted and self.parent is not None and self.parent.is_quoted

    @property
    def children(self) -> Sequence["Node"]:
        """The children that have text. A comment has none."""
        if self._children is None:
            self._children = self._wrap_children()
        return self._children

    def _wrap_children(self) -> Sequence["Node"]:
        if self.depth >= MAX_DEPTH:
            raise TooDeep
        if self.is_a.comment:
            return []
        if self.end - self.start > HUGE and self.sg.child(_MANY_CHILDREN):
            return _ManyChildren(self)
        children: list[Node] = []
        for sg in self.sg.children():
            child = Node(sg, self.source, self.grammar, self)
            if child.end > child.start:
                child.index = len(children)
                children.append(child)
        return children

    @property
    def items(self) -> list["Node"]:
        """The children that are items."""
        if self._items is None:
            self._items = [child for child in self.children if child.is_item]
        return self._items

    def child_index(self, offset: int) -> int:
        """The index of the last child that starts at or before the offset, or else of the first child."""
        return max(0, bisect_right(self.children, offset, key=start_of) - 1)

    def children_within(self, start: int, end: int) -> Sequence["Node"]:
        """The children from the one at or before `start` to the last one that starts before `end`."""
        return self.children[self.child_index(start) : bisect_left(self.children, end, key=start_of)]

    def sibling(self, direction: Direction) -> "Node | None":
        """The nearest sibling that is not a comment."""
        if self.parent is None:
            return None
        siblings = self.parent.children
        index = self.index + direction
        while 0 <= index < len(siblings):
            if not siblings[index].is_a.comment:
                return siblings[index]
            index += direction
        return None

    def lineage(self) -> Iterator["Node"]:
        """This node, then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def wrappers(self) -> list["Node"]:
        """This node and the ancestors that add no text to it, up to a sequence."""
        found = [self]
        above = self.parent
        while above is not None and above.start == self.start and above.end == self.end and not above.is_a.sequence:
            found.append(above)
            above = above.parent
        return found

    def enclosing_statement(self) -> "Node":
        """The nearest node that stands in a sequence, or the root."""
        return next(node for node in self.lineage() if node.parent is None or node.parent.is_a.sequence)

    def as_statement(self) -> "Node":
        """The outermost node that holds nothing but this one and a `;`."""
        node = self.wrappers()[-1]
        above = node.parent
        if above is None or above.is_a.sequence:
            return node
        adds_only_a_semicolon = [child.kind for child in above.children[:3]] == [node.kind, ";"]
        return above.wrappers()[-1] if adds_only_a_semicolon else node

    def leaves(self, skip: Sequence[Span] = ()) -> Iterator["Node"]:
        """Its tokens and comments in order, apart from those within the spans to skip."""
        stack = [self]
        while stack:
            node = stack.pop()
            if any(span.start <= node.start and node.end <= span.end for span in skip):
                continue
            if node.children:
                stack += reversed(node.children)
            else:
                yield node


def ends_in_semicolon(sg: SgNode, grammar: Grammar) -> bool:
    """Whether its code does. A statement without one may take in a comment, as `a() // b();` does."""
    if not sg.text().rstrip().endswith(";"):
        return False
    while not grammar.roles(sg.kind()).comment:
        children = sg.children()
        if not children:
            return True
        sg = children[-1]
    return False


class _ManyChildren(Sequence[Node]):
    """Children that are wrapped one by one. A million of them at once would take more memory than the whole tree."""

    def __init__(self, parent: Node) -> None:
        self._parent = parent
        self._wrapped: dict[int, Node] = {}
        most = 2 * (parent.end - parent.start)
        self._count = bisect_left(range(most), True, key=lambda index: parent.sg.child(index) is None)

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> list[Node]: ...
    def __getitem__(self, index: int | slice) -> Node | list[Node]:
        if isinstance(index, slice):
            return [self[number] for number in range(self._count)[index]]
        index = range(self._count)[index]
        if index not in self._wrapped:
            self._wrapped[index] = self._wrap(index)
        return self._wrapped[index]

    def _wrap(self, index: int) -> Node:
        parent = self._parent
        sg = parent.sg.child(index)
        assert sg is not None
        child = Node(sg, parent.source, parent.grammar, parent)
        child.index = index
        return child
