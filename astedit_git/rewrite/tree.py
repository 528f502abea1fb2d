"""A parse tree that can be searched by offset. Nodes are wrapped only when they are visited."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import overload

from ast_grep_py import SgNode

from ..syntax import engine
from ..text.source import line_starts
from .stops import TooDeep
from .syntax import MAY_BE_EMPTY, classify

MAX_DEPTH = 1500
_HUGE = 1_000_000
_MANY_CHILDREN = 50_000
_start = attrgetter("start")
_ROUND = bytes.maketrans(b"[]{}", b"()()")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}"))
_INDENT = re.compile(r"[ \t]*")
_FLAWS = {"rule": {"any": [{"kind": "ERROR"}, {"regex": "^$"}]}}


def is_bracketed_too_deeply(data: bytes) -> bool:
    """A quick look before parsing: on such a file some rules take minutes, or overflow the stack."""
    brackets = data.translate(_ROUND, _NOT_BRACKETS).replace(b"()", b"").replace(b"()", b"")
    return b"(" * MAX_DEPTH in brackets and b")" * MAX_DEPTH in brackets


class Node:
    __slots__ = (
        "_children", "_items", "depth", "end", "index", "is_a", "kind", "parent", "quoted", "sg", "source", "start",
    )  # fmt: skip

    def __init__(self, sg: SgNode, source: str, parent: "Node | None") -> None:
        self.sg = sg
        self.source = source
        self.parent = parent
        self.kind = sg.kind()
        self.is_a = is_a = classify(self.kind)
        self.index = 0
        self._children: Sequence[Node] | None = None
        self._items: list[Node] | None = None
        if parent is None:
            self.start, self.end, self.depth, self.quoted = 0, len(source), 0, False
            self.is_a = is_a._replace(sequence=True)
            return
        self.depth = parent.depth + 1
        #: A string, or text inside one.
        self.quoted = (is_a.string and sg.is_named()) or (parent.quoted and not is_a.interpolation)
        self.start, self.end = engine.span(sg)
        # Some comments and directives take in the end of their line.
        if self.end > self.start and source[self.end - 1] in "\r\n" and not (self.quoted or is_a.prose):
            self.end = self.start + len(source[self.start : self.end].rstrip())

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def in_string(self) -> bool:
        return self.quoted and self.parent is not None and self.parent.quoted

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
        if self.end - self.start > _HUGE and self.sg.child(_MANY_CHILDREN):
            return _ManyChildren(self)
        found = (Node(sg, self.source, self) for sg in self.sg.children())
        children = [child for child in found if child.end > child.start]
        for index, child in enumerate(children):
            child.index = index
        return children

    @property
    def is_item(self) -> bool:
        """Neither punctuation, a keyword nor a comment."""
        return self.sg.is_named() and not self.is_a.comment

    @property
    def items(self) -> list["Node"]:
        if self._items is None:
            self._items = [child for child in self.children if child.is_item]
        return self._items

    def child_index(self, offset: int) -> int:
        """The last child that starts at or before the offset, or -1."""
        return bisect_right(self.children, offset, key=_start) - 1

    def sibling(self, step: int) -> "Node | None":
        """The nearest sibling in that direction that is not a comment."""
        siblings = self.parent.children if self.parent else []
        index = self.index + step
        while 0 <= index < len(siblings) and siblings[index].is_a.comment:
            index += step
        return siblings[index] if 0 <= index < len(siblings) else None

    def lineage(self) -> Iterator["Node"]:
        """This node, then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def wrappers(self) -> list["Node"]:
        """This node and the ancestors that add no text to it, up to a sequence."""
        found = [self]
        while (up := found[-1].parent) and (up.start, up.end) == (self.start, self.end) and not up.is_a.sequence:
            found.append(up)
        return found

    def enclosing_statement(self) -> "Node":
        """The nearest node that stands in a sequence, or the root."""
        return next(node for node in self.lineage() if node.parent is None or node.parent.is_a.sequence)

    def statement(self) -> "Node":
        """The outermost node that holds nothing but this one and a `;`."""
        node = self.wrappers()[-1]
        up = node.parent
        if up and not up.is_a.sequence and [child.kind for child in up.children[:3]] == [node.kind, ";"]:
            return up.wrappers()[-1]
        return node

    def leaves(self, skip: "list[tuple[int, int]] | tuple[()]" = ()) -> Iterator["Node"]:
        """Tokens and comments in order, apart from those within the spans to skip."""
        stack = [self]
        while stack:
            node = stack.pop()
            if not any(start <= node.start and node.end <= end for start, end in skip):
                if node.children:
                    stack += reversed(node.children)
                else:
                    yield node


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
            sg = self._parent.sg.child(index)
            assert sg is not None
            self._wrapped[index] = Node(sg, self._parent.source, self._parent)
            self._wrapped[index].index = index
        return self._wrapped[index]


class Tree:
    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.language = language
        self._finger: Node | None = None
        self._flawed: dict[Node, bool] = {}

    @cached_property
    def root(self) -> Node:
        """The text is parsed only when this is first needed."""
        return Node(engine.parse(self.text, self.language), self.text, None)

    @property
    def is_huge(self) -> bool:
        """A tree takes up to a hundred times the memory of its text."""
        return len(self.text) > _HUGE

    def locate(self, start: int, end: int) -> Node:
        """The deepest node that covers the span."""
        # Questions come in clusters, so the search starts from the last answer.
        node = self._finger or self.root
        while node.parent is not None and not (node.start <= start < node.end and end <= node.end):
            node = node.parent
        while children := node.children:
            index = bisect_right(children, start, key=_start) - 1
            if index < 0 or children[index].end < end:
                break
            node = children[index]
        self._finger = node
        return node

    def node(self, sg: SgNode) -> Node:
        start, end = engine.span(sg)
        deepest = self.locate(start, min(end, start + 1))
        return next((node for node in deepest.lineage() if node.sg == sg), deepest)

    def token_after(self, offset: int) -> Node | None:
        """The first token that ends after the offset. A comment is no token."""
        node = self.locate(offset, offset + 1)
        if not node.children:
            return _token(node, 1) if node.parent else None
        index = node.child_index(offset) + 1
        return _token(node.children[index], 1) if index < len(node.children) else _token(_past(node, 1), 1)

    def token_before(self, offset: int) -> Node | None:
        """The last token that starts before the offset."""
        node = self.locate(offset - 1, offset)
        if not node.children:
            return _token(node, -1) if node.parent else None
        index = node.child_index(offset - 1)
        return _token(node.children[index], -1) if index >= 0 else _token(_past(node, -1), -1)

    def code_span(self, start: int, end: int) -> tuple[int, int] | None:
        """The span without the white space and comments at its edges; None if nothing is left."""
        first = self.token_after(start) if start < end else None
        if first is None or first.start >= end:
            return None
        last = self.token_before(end) or first
        return max(start, first.start), min(end, last.end)

    @cached_property
    def flaws(self) -> list[tuple[int, int]]:
        """The sorted spans of syntax errors and of tokens that are missing."""
        found = engine.find_all(self.root.sg, _FLAWS)
        return sorted(engine.span(sg) for sg in found if _is_flaw(sg, self.root.sg))

    def has_flaw(self, node: Node) -> bool:
        """Cheaper than `flaws` for a small part of a large file."""
        if node not in self._flawed:
            self._flawed[node] = any(_is_flaw(sg, self.root.sg) for sg in engine.find_all(node.sg, _FLAWS))
        return self._flawed[node]

    def flaws_within(self, start: int, end: int) -> list[tuple[int, int]]:
        return self.flaws[bisect_left(self.flaws, (start, 0)) : bisect_left(self.flaws, (end + 1, 0))]

    def comments(self, start: int, end: int) -> list[Node]:
        found = []
        stack = [self.locate(start, end)]
        while stack:
            node = stack.pop()
            if node.is_a.comment:
                found += [node] if start <= node.start and node.end <= end else []
            elif _COMMENT_MARK.search(self.text, max(start, node.start), min(end, node.end)):
                stack += reversed(node.children[max(0, node.child_index(start)) : node.child_index(end - 1) + 1])
        return found

    def string_lines(self, start: int, end: int) -> set[int]:
        """The lines of a span, counted from 0, that begin inside a string literal."""
        breaks = re.compile("\n").finditer(self.text, start, end)
        return {number for number, found in enumerate(breaks, 1) if self.locate(*found.span()).quoted}

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.text)

    def line(self, offset: int) -> int:
        """Counts from 0."""
        return bisect_right(self._line_starts, offset) - 1

    def line_span(self, offset: int) -> tuple[int, int]:
        """The line without its line ending."""
        line = self.line(offset)
        start, end = self._line_starts[line], self._line_starts[line + 1] - 1
        return start, end - 1 if self.text[end - 1 : end + 1] == "\r\n" else end

    def indent(self, offset: int) -> str:
        found = _INDENT.match(self.text, self.line_span(offset)[0], offset)
        return found[0] if found else ""

    def newline(self, offset: int) -> str:
        """The line ending in use there; it differs from LF only in a file that mixes them."""
        start, end = self.line_span(offset)
        return "\r\n" if self.text.startswith("\r\n", end if end < len(self.text) else max(0, start - 2)) else "\n"

    @cached_property
    def indent_unit(self) -> str:
        """A tab, or the usual number of spaces; empty if nothing is indented."""
        indents = re.findall(r"(?m)^(\t| {2,})[\t ]*[^\s*]", self.text[:200_000])
        spaces = [indent for indent in indents if indent != "\t"]
        return "\t" if 2 * len(spaces) < len(indents) else min(spaces, default="")


_COMMENT_MARK = re.compile(r"#|//|/\*|--|\{-|=begin")


def _is_flaw(sg: SgNode, root: SgNode) -> bool:
    return sg.kind() == "ERROR" or (sg != root and not MAY_BE_EMPTY.fullmatch(sg.kind()))


def _past(node: Node, step: int) -> Node | None:
    """The next node in that direction that is outside this one."""
    for inner in node.lineage():
        if inner.parent and 0 <= inner.index + step < len(inner.parent.children):
            return inner.parent.children[inner.index + step]
    return None


def _token(node: Node | None, step: int) -> Node | None:
    while node is not None and (node.children or node.is_a.comment or node.kind == "line_continuation"):
        node = node.children[0 if step > 0 else -1] if node.children else _past(node, step)
    return node
