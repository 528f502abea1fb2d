"""What the variables of a match captured."""

from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from ...syntax import engine
from ...syntax.engine import SgNode
from ...syntax.node import Node
from ...text.edits import Span
from .hits import Hit


class Shape(Enum):
    """What a piece of code has to remain, wherever a fix puts it."""

    #: One node.
    NODE = auto()
    #: A run of whole nodes.
    NODES = auto()
    #: Nothing in particular: it is a part of a string, or the result of a transform.
    TEXT = auto()


class Capture(NamedTuple):
    """The code that one variable captured."""

    span: Span
    shape: Shape
    #: The kind of its node, if it is one.
    kind: str = ""
    #: It shares its parentheses with the call around it, as a lone generator does.
    is_bare: bool = False


#: What a `$$$` variable holds when it took no nodes. The engine gives the same for one that did not take part.
EMPTY = Capture(Span(0, 0), Shape.NODES)


def capture_of(hit: Hit, name: str) -> Capture | None:
    """What a variable captured; None if it did not take part in the match."""
    found = _captured(hit, name)
    if not found and not hit.rule.variables.get(name):
        return None
    nodes = [hit.tree.node_for(sg) for sg in _telling_nodes(found, hit) if sg.text()]
    if not nodes:
        return EMPTY
    span = Span(nodes[0].start, nodes[-1].end)
    # One value with a comment beside it is still one value.
    code = [node for node in nodes if not node.is_a.comment] or nodes
    if span.start < hit.span.start < span.end and hit.lead:
        return Capture(Span(hit.span.start, span.end), Shape.NODE)
    if hit.matcher.fit and _is_one_bare_value(code):
        return Capture(span, Shape.NODE, is_bare=True)
    shape = _shape_of(code)
    return Capture(span, shape, code[0].kind if shape is Shape.NODE else "")


def extent_of(hit: Hit, name: str) -> Span:
    """The engine's span for what a variable captured, which takes no wrapped node."""
    found = _captured(hit, name)
    return Span(engine.span(found[0]).start, engine.span(found[-1]).end) if found else EMPTY.span


def _captured(hit: Hit, name: str) -> list[SgNode]:
    found = engine.captured(hit.sg, name, hit.rule.variables.get(name, False))
    if found or not hit.matcher.fit:
        return found
    # Another shape of the pattern may have had to take the one value in parts.
    return engine.captured(hit.sg, name, many=True)


def _telling_nodes(found: list[SgNode], hit: Hit) -> list[SgNode]:
    """A list's ends, and its first two nodes that are no comments. They tell all that is needed of a long one."""
    if len(found) <= 2:
        return found
    roles = hit.tree.grammar.roles
    code = (index for index, sg in enumerate(found) if not roles(sg.kind()).comment)
    indexes = {0, *islice(code, 2), len(found) - 1}
    return [found[index] for index in sorted(indexes)]


def _is_one_bare_value(code: list[Node]) -> bool:
    parent = code[0].parent
    if parent is None or not parent.is_a.bare_value:
        return False
    return code[0] is parent.items[0] and code[-1] is parent.items[-1]


def _shape_of(code: list[Node]) -> Shape:
    first = code[0]
    is_bare_block = first.is_a.sequence and not first.text.startswith("{")
    if len(code) > 1 or is_bare_block:
        return Shape.NODES
    if first.is_in_string or first.is_a.prose:
        return Shape.TEXT
    return Shape.NODE
