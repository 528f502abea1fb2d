"""Cuts that shrink a file to the surroundings of some changes, so that a trial costs little.

What stays is every ancestor of a change, and of the token on each side of it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from .site import Change
from .tree import Node, Tree

_SMALL_FILE = 400
_WIDE = 24
_SHORT_HEADER = 60


def cuts_around(tree: Tree, changes: Sequence[Change]) -> list[Change]:
    if len(tree.text) < _SMALL_FILE:
        return []
    needed: dict[Node, set[int]] = defaultdict(set)
    for change in changes:
        cover = tree.locate(change.start, change.end)
        inside = cover.children[max(0, cover.child_index(change.start)) : cover.child_index(change.end - 1) + 1]
        neighbours = (tree.token_before(change.start), tree.token_after(change.end))
        for anchor in (cover, *inside, *neighbours):
            for node in anchor.lineage() if anchor else ():
                if node.parent is None or node.index in needed[node.parent]:
                    break
                needed[node.parent].add(node.index)
    starts = [change.start for change in changes]
    cuts = []
    for node, indexes in needed.items():
        if (node.is_a.sequence or len(node.children) > _WIDE) and not node.quoted and node.kind != "ERROR":
            for start, end in _gaps(node, indexes):
                before = bisect_left(starts, end) - 1
                if before < 0 or changes[before].end <= start:
                    cuts.append(Change(start, end, ""))
    return cuts


def _gaps(node: Node, indexes: set[int]) -> list[tuple[int, int]]:
    """The runs of the node's items that can go, given the positions of the children that must stay."""
    children = node.children
    first = _nearest_item(children, 0, 1)
    last = _nearest_item(children, len(children) - 1, -1)
    if first is None or last is None:
        return []

    # The first items may be a header: `case 1:`, `<?php`, the condition of an `if` with many branches.
    header = filter(None, (first, _nearest_item(children, first.index + 1, 1)))
    kept = {item for item in header if not node.is_a.sequence or item.end - item.start < _SHORT_HEADER}
    for index in indexes:
        kept.update(filter(None, (_nearest_item(children, index, -1), _nearest_item(children, index, 1))))

    gaps = []
    following: Node | None = first
    ordered = sorted(kept, key=lambda item: item.index)
    for item in ordered:
        if following is not None and following is not item:
            gaps.append((following.start, item.start))
        following = _nearest_item(children, item.index + 1, 1)
    if following is not None:
        gaps.append((ordered[-1].end, last.end))
    return gaps


def _nearest_item(children: Sequence[Node], index: int, step: int) -> Node | None:
    """The item at this position, or else the next one in that direction."""
    while 0 <= index < len(children):
        if children[index].is_item:
            return children[index]
        index += step
    return None
