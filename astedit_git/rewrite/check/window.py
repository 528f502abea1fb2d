"""Cuts that shrink a file to the surroundings of some changes, so that a trial costs little.

What stays is every ancestor of a change, and of the token on each side of it. A small file is left whole. In a
larger one, for a change to `old(1)`:

    import os                    import os          a short first or second statement may be a header
    x = 1                        x = 1
    def a(): ...
    def b():                     def b():           an ancestor
        first()                      first()
        second()                     second()
        third()
        before()                     before()       it has the token before the change
        old(1)                       old(1)
        after()                      after()
        last()
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...syntax.engine import ERROR
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.offsets import Replacement

_SMALL_FILE = 400
#: A node with more children than this is taken for a list, whose items can go.
_WIDE = 24
_SHORT_HEADER = 60


def cuts_around(tree: Tree, changes: Sequence[Replacement]) -> list[Replacement]:
    """The deletions that leave a window around sorted changes."""
    if len(tree.text) < _SMALL_FILE:
        return []
    starts = [change.start for change in changes]

    def overlaps_a_change(gap: Span) -> bool:
        earlier = bisect_left(starts, gap.end)
        return earlier > 0 and changes[earlier - 1].end > gap.start

    cuts = []
    for parent, needed in _needed_children(tree, changes).items():
        if _can_lose_items(parent):
            cuts += [Replacement(*gap, "") for gap in _gaps(parent, needed) if not overlaps_a_change(gap)]
    return cuts


def _needed_children(tree: Tree, changes: Sequence[Replacement]) -> dict[Node, set[int]]:
    """For each ancestor of what has to stay, the indexes of the children that lead there."""
    needed: dict[Node, set[int]] = defaultdict(set)
    for change in changes:
        for kept in _nodes_at(tree, change):
            for node in kept.lineage():
                if node.parent is None or node.index in needed[node.parent]:
                    break
                needed[node.parent].add(node.index)
    return needed


def _nodes_at(tree: Tree, change: Replacement) -> Iterator[Node]:
    """The nodes that a change touches, and the token on each side of it."""
    cover = tree.locate(change.start, change.end)
    yield cover
    yield from cover.children_within(change.start, change.end)
    yield from filter(None, (tree.token_before(change.start), tree.token_after(change.end)))


def _can_lose_items(node: Node) -> bool:
    is_a_list = node.is_a.sequence or len(node.children) > _WIDE
    return is_a_list and not node.is_quoted and node.kind != ERROR


def _gaps(parent: Node, needed: set[int]) -> list[Span]:
    """The runs of a node's items that can go, given the indexes of the children that must stay."""
    children = parent.children
    first = _nearest_item(children, 0, Direction.FORWARD)
    last = _nearest_item(children, len(children) - 1, Direction.BACKWARD)
    if first is None or last is None:
        return []
    kept = sorted(_header(parent, first) | _items_around(children, needed), key=lambda item: item.index)
    gaps = []
    following: Node | None = first
    for item in kept:
        if following is not None and following is not item:
            gaps.append(Span(following.start, item.start))
        following = _nearest_item(children, item.index + 1, Direction.FORWARD)
    if following is not None:
        gaps.append(Span(kept[-1].end, last.end))
    return gaps


def _header(parent: Node, first: Node) -> set[Node]:
    """The first items, where they may be more than items: `case 1:`, `<?php`, the condition of a long `if`."""
    second = _nearest_item(parent.children, first.index + 1, Direction.FORWARD)
    items = {first, second or first}
    if parent.is_a.sequence:
        return {item for item in items if item.end - item.start < _SHORT_HEADER}
    return items


def _items_around(children: Sequence[Node], indexes: set[int]) -> set[Node]:
    nearest = (_nearest_item(children, index, direction) for index in indexes for direction in Direction)
    return {item for item in nearest if item is not None}


def _nearest_item(children: Sequence[Node], index: int, direction: Direction) -> Node | None:
    """The item at this index, or else the next one in that direction."""
    while 0 <= index < len(children):
        if children[index].is_item:
            return children[index]
        index += direction
    return None
