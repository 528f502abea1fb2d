"""A text with its parse tree, which can be searched by offset."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from ..text.edits import Span
from ..text.lines import Lines
from . import engine
from .engine import ERROR, Json, SgNode
from .grammar import Grammar
from .node import HUGE, Direction, Node, start_of

#: A token that the parser had to make up is an empty node.
_ERRORS_AND_EMPTY_NODES = {"any": [{"kind": ERROR}, {"regex": "^$"}]}
_LINE_FEED = re.compile("\n")


class Tree:
    """A text in a grammar. It never changes; an edit makes a new one."""

    def __init__(self, text: str, grammar: Grammar, whole: str = "") -> None:
        """`whole` is the file that the text is an excerpt of, if it is one."""
        self.text = text
        self._whole = whole
        self.grammar = grammar
        self.lines = Lines(text, whole)
        self._last_located: Node | None = None
        self._has_error: dict[Node, bool] = {}
        self._errors: list[Span] | None = None
        self._tokens_after: dict[int, Node | None] = {}

    @cached_property
    def root(self) -> Node:
        """The top node. The text is parsed only when this is first needed."""
        return Node(engine.parse(self.text, self.grammar.name), self.text, self.grammar, None)

    def with_text(self, text: str) -> "Tree":
        """The tree of another text in the same grammar."""
        return Tree(text, self.grammar, self._whole)

    @property
    def is_huge(self) -> bool:
        return len(self.text) > HUGE

    def find_all(self, rule: Json) -> list[SgNode]:
        return engine.find_all(self.root.sg, {"rule": rule})

    def find_all_and_errors(self, rule: Json) -> list[SgNode]:
        """The matches of a rule, among all error nodes and empty nodes. After that, `errors` needs no walk."""
        found = self.find_all({"any": [rule, _ERRORS_AND_EMPTY_NODES]})
        self._errors = self._errors_among([sg for sg in found if sg.kind() == ERROR or engine.span(sg).is_empty])
        return found

    def locate(self, start: int, end: int) -> Node:
        """The deepest node that covers the span."""
        # Questions come in clusters, so the search starts from the last answer.
        node = self._last_located or self.root
        while node.parent is not None and not (node.start <= start < node.end and end <= node.end):
            node = node.parent
        while children := node.children:
            index = bisect_right(children, start, key=start_of) - 1
            if index < 0 or children[index].end < end:
                break
            node = children[index]
        self._last_located = node
        return node

    def at(self, offset: int) -> Node:
        """The deepest node that covers one character."""
        return self.locate(offset, offset + 1)

    def node_for(self, sg: SgNode) -> Node:
        """The node for one of the engine's nodes in this tree."""
        start, end = engine.span(sg)
        deepest = self.locate(start, min(end, start + 1))
        return next((node for node in deepest.lineage() if node.sg == sg), deepest)

    def token_after(self, offset: int) -> Node | None:
        """The first token that ends after the offset. A comment is no token."""
        if offset not in self._tokens_after:
            self._tokens_after[offset] = self._token_from(offset, Direction.FORWARD)
        return self._tokens_after[offset]

    def token_before(self, offset: int) -> Node | None:
        """The last token that starts before the offset."""
        return self._token_from(offset - 1, Direction.BACKWARD)

    def _token_from(self, offset: int, direction: Direction) -> Node | None:
        """The token at a character, or else the next one in that direction."""
        node = self.at(offset)
        children = node.children
        if not children:
            return _first_token(node, direction) if node.parent else None
        # The character is white space between two of the node's children.
        index = bisect_right(children, offset, key=start_of)
        if direction is Direction.BACKWARD:
            index -= 1
        nearest = children[index] if 0 <= index < len(children) else _next_outside(node, direction)
        return _first_token(nearest, direction)

    def code_span(self, start: int, end: int) -> Span | None:
        """The span without the white space and comments at its edges; None if nothing is left."""
        if start >= end:
            return None
        first = self.token_after(start)
        if first is None or first.start >= end:
            return None
        last = self.token_before(end) or first
        return Span(max(start, first.start), min(end, last.end))

    @property
    def errors(self) -> list[Span]:
        """The sorted spans of syntax errors, and of tokens that are missing."""
        if self._errors is None:
            self._errors = self._errors_among(self.find_all(_ERRORS_AND_EMPTY_NODES))
        return self._errors

    def _errors_among(self, suspects: list[SgNode]) -> list[Span]:
        return sorted(engine.span(sg) for sg in suspects if self._is_error(sg))

    @property
    def is_known_to_be_sound(self) -> bool:
        """Whether its errors have been looked for, and there are none."""
        return self._errors == []

    def errors_from(self, span: Span) -> list[Span]:
        """The errors that start in a span, or at its end."""
        first = bisect_left(self.errors, span.start, key=start_of)
        return self.errors[first : bisect_right(self.errors, span.end, key=start_of)]

    def has_error(self, node: Node) -> bool:
        """Whether there is an error in a node. For a small part of a large file this is cheaper than `errors`."""
        if self.is_known_to_be_sound:
            return False
        if node not in self._has_error:
            suspects = engine.find_all(node.sg, {"rule": _ERRORS_AND_EMPTY_NODES})
            self._has_error[node] = any(map(self._is_error, suspects))
        return self._has_error[node]

    def _is_error(self, suspect: SgNode) -> bool:
        kind = suspect.kind()
        if kind == ERROR:
            return True
        if not kind or suspect == self.root.sg:
            return False
        is_a = self.grammar.roles(kind)
        return not (is_a.may_be_empty or is_a.comment)

    def comments(self, span: Span) -> list[Node]:
        """The comments that lie wholly in a span."""
        found = []
        stack = [self.locate(*span)]
        while stack:
            node = stack.pop()
            if node.is_a.comment:
                if span.covers(node.span):
                    found.append(node)
            elif self.grammar.comment_mark.search(self.text, max(span.start, node.start), min(span.end, node.end)):
                stack += reversed(node.children_within(*span))
        return found

    def string_lines(self, span: Span) -> set[int]:
        """The lines of a span, counted from 0, that begin inside a string literal."""
        line_feeds = _LINE_FEED.finditer(self.text, *span)
        return {number for number, found in enumerate(line_feeds, 1) if self.at(found.start()).is_quoted}


def _next_outside(node: Node, direction: Direction) -> Node | None:
    """The next node in that direction that is outside this one."""
    for inner in node.lineage():
        index = inner.index + direction
        if inner.parent and 0 <= index < len(inner.parent.children):
            return inner.parent.children[index]
    return None


def _first_token(node: Node | None, direction: Direction) -> Node | None:
    """The first token that is met when going through a node, and on beyond it, in that direction."""
    edge = 0 if direction is Direction.FORWARD else -1
    while node is not None:
        if node.children:
            node = node.children[edge]
        elif node.is_a.comment or node.is_a.spacing:
            node = _next_outside(node, direction)
        else:
            break
    return node
