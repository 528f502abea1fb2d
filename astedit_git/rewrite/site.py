"""A match that is to be rewritten, and the change that it becomes."""

from typing import NamedTuple

from ..rules.model import Template
from .matching import Matcher
from .tree import Node

Span = tuple[int, int]
#: The key of the whole result among the keys of a template's variables, which are their positions.
RESULT = -1


class Capture(NamedTuple):
    start: int
    end: int
    #: `node` must stay one node, `nodes` a run of whole nodes, and `text` was never a node of its own.
    shape: str
    kind: str = ""


class Computed(NamedTuple):
    """A transform's result, with the indentation of the line that its source began on."""

    text: str
    indent: str = ""
    many: bool = False


class Site:
    """Its spans follow the text as the matches inside it are rewritten."""

    __slots__ = ("kind", "leaf", "matcher", "quoted", "range", "span", "tail", "template", "values")

    def __init__(self, matcher: Matcher, node: Node, template: Template) -> None:
        self.matcher = matcher
        self.template = template
        self.kind = node.kind
        self.leaf = not node.children
        self.quoted = node.in_string
        self.span: Span = (node.start, node.end)
        #: The span with whatever `expandStart` and `expandEnd` add.
        self.range: Span = self.span
        self.values: dict[str, Capture | Computed] = {}
        #: A final `;` or `,` of the match that its pattern does not mention.
        self.tail = ""


class Slot(NamedTuple):
    """Where a variable's text landed in a change."""

    key: int
    start: int
    end: int
    shape: str
    kind: str = ""


class Choice(NamedTuple):
    """The repairs that a change is rendered with."""

    wrap: frozenset[int] = frozenset()
    #: Doubts that parentheses could not settle, so the template is taken at its word.
    tolerate: frozenset[int] = frozenset()
    #: Python itself reads these the same with and without parentheses, whatever tree-sitter makes of them.
    proven: frozenset[int] = frozenset()
    spaced: bool = False
    terminated: bool = False


class Change(NamedTuple):
    start: int
    end: int
    text: str
    sites: tuple[Site, ...] = ()
    #: The result within `text`: without added parentheses, and with them.
    bare: Span = (0, 0)
    wrapped: Span = (0, 0)
    slots: tuple[Slot, ...] = ()
    #: Start in `text`, start in the source, and length of each stretch that was copied.
    copies: tuple[tuple[int, int, int], ...] = ()
    choice: Choice = Choice()
