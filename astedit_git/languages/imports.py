"""How a language's imports are read, and where a new one goes. Each language that has them fills in the rest."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import ClassVar, NamedTuple

from ..syntax.engine import ERROR, SgNode
from ..syntax.grammar import Grammar
from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import Edit

#: A comment that is about the whole file.
_HEADER = re.compile(
    r"#!|///|/\*!|.*(coding[:=]|@(flow|jsx|ts-(no)?check|license|file)|copyright|licen[cs]e)", re.I | re.S
)


class Binding(NamedTuple):
    """What an import does: `name` stands for `member` of `module`, or without a member for the module itself.

    One without a name only loads its module.
    """

    name: str
    module: str
    member: str = ""


class Imports(ABC):
    """The imports of one language."""

    #: Whether an import counts for the code above it too.
    are_hoisted: ClassVar[bool]
    #: What parts an import from the statement before it on the same line.
    separator: ClassVar[str]

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    @abstractmethod
    def bound_by(self, statement: SgNode) -> list[Binding]:
        """What a statement imports; nothing if it is no import."""

    @abstractmethod
    def is_import(self, statement: Node) -> bool:
        """Whether a statement has the syntax of an import, even if what it binds is unknown."""

    @abstractmethod
    def is_prologue(self, statement: Node) -> bool:
        """Whether a statement has to stay above the imports, as a docstring does."""

    @abstractmethod
    def is_variable(self, node: Node) -> bool:
        """Whether a node is a name that an import could bind, and not, say, that of an attribute."""

    @abstractmethod
    def is_declared(self, name: Node) -> bool:
        """Whether a variable gets a meaning at this node, other than by an import."""

    @abstractmethod
    def reduced_to(self, statement: str, bindings: Sequence[Binding]) -> str:
        """An import statement with only these of its names."""

    def obstacle(self, tree: Tree, statement: str) -> str:
        """Why a file cannot take this sort of import, whatever its names. Empty if it can."""
        return ""

    def belonging_before(self, leading: list[Node], module: str) -> list[Node]:
        """Those of a file's leading statements that come before a new import of this module."""
        return leading

    def wants_gap_after(self, statement: Node) -> bool:
        """Whether a blank line parts a leading statement from a new import."""
        return self.is_prologue(statement)

    def bindings_of(self, statement: str) -> list[Binding]:
        """What a text imports; nothing unless it is exactly one import statement."""
        tree = Tree(statement, self._grammar)
        statements = tree.root.sg.children()
        if len(statements) != 1 or tree.find_all({"any": [{"kind": ERROR}, {"regex": "^$"}]}):
            return []
        return self.bound_by(statements[0])

    def leading_statements(self, tree: Tree) -> list[Node]:
        """The prologue and the imports with which a file starts."""

        def is_leading(node: Node) -> bool:
            return self.is_prologue(node) or self.is_import(node) or bool(self.bound_by(node.sg))

        return list(takewhile(is_leading, tree.root.items))

    def insertion(self, tree: Tree, statement: str, module: str) -> Edit:
        """The edit that adds an import after the leading statements that belong before it."""
        earlier = self.belonging_before(self.leading_statements(tree), module)
        newline = tree.lines.newline(0)
        last = earlier[-1] if earlier else _last_header_comment(tree)
        if last is None:
            return Edit(0, 0, statement + newline)
        if on_the_same_line := self._within_line(tree, last, statement):
            return on_the_same_line
        line_end = tree.lines.span(last.end).end
        gap = newline if self.wants_gap_after(last) else ""
        return Edit(line_end, line_end, gap + newline + statement)

    def _within_line(self, tree: Tree, last: Node, statement: str) -> Edit | None:
        """The edit that adds an import right behind a node, if more code follows on the node's line."""
        line_end = tree.lines.span(last.end).end

        def token_on_line(offset: int) -> Node | None:
            token = tree.token_after(offset)
            return token if token and token.start < line_end else None

        following = token_on_line(last.end)
        runs_over_line_end = tree.at(line_end - 1).end > line_end
        if runs_over_line_end or (following and following.kind != ";"):
            return Edit(last.end, last.end, self.separator + statement)
        if following and token_on_line(following.end):
            return Edit(following.end, following.end, f" {statement};")
        return None


def is_in_field(node: Node, field: str) -> bool:
    """Whether a node is this field of its parent."""
    child = node.parent.sg.field(field) if node.parent else None
    return child is not None and child == node.sg


def _last_header_comment(tree: Tree) -> Node | None:
    """The last comment that is about the file, not about its first statement."""
    last = None
    is_in_header = False
    for comment, following in pairwise(tree.root.children):
        if not comment.is_a.comment:
            break
        stands_apart = tree.lines.number(following.start) - tree.lines.number(comment.end) > 1
        continues_header = is_in_header and "ignore" not in comment.text
        is_in_header = continues_header or bool(_HEADER.match(comment.text))
        if stands_apart or is_in_header:
            last = comment
        if stands_apart or comment.text.startswith(("#!", "/*")):
            is_in_header = False
    return last
