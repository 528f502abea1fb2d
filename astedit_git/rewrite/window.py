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


def cuts_around(tree: Tree, changes: Sequence[Change], tight: bool = False) -> list[Change]:
    """`tight` keeps nothing but the ancestors."""
    if len(tree.text) < _SMALL_FILE and not tight:
        return []
    needed: dict[Node, set[int]] = defaultdict(set)
    for change in changes:
        cover = tree.locate(change.start, change.end)
        inside = cover.children[max(0, cover.child_index(change.start)) : cover.child_index(change.end - 1) + 1]
        neighbours = () if tight else (tree.token_before(change.start), tree.token_after(change.end))
        for anchor in (cover, *inside, *neighbours):
            for node in anchor.lineage() if anchor else ():
                if node.parent is None or node.index in needed[node.parent]:
                    break
                needed[node.parent].add(node.index)
    starts = [change.start for change in changes]
    cuts = []
    for node, indexes in needed.items():
        if (node.is_a.sequence or len(node.children) > _WIDE) and not node.quoted and node.kind != "ERROR":
            for start, end in _gaps(node, indexes, 0 if tight else _SHORT_HEADER):
                before = bisect_left(starts, end) - 1
                if before < 0 or changes[before].end <= start:
                    cuts.append(Change(start, end, ""))
    return cuts


def _gaps(node: Node, indexes: set[int], header: int) -> list[tuple[int, int]]:
    items = node.items
    # The first items may be a header: `case 1:`, `<?php`, the condition of an `if` with many branches.
    kept = {n for n, item in enumerate(items[:2]) if not node.is_a.sequence or item.end - item.start < header}
    for index in indexes:
        position = bisect_left(items, index, key=lambda item: item.index)
        is_item = position < len(items) and items[position].index == index
        kept |= {position} if is_item else {position - 1, position}
    gaps = []
    following = 0
    for position in sorted(n for n in kept if 0 <= n < len(items)):
        if position > following:
            gaps.append((items[following].start, items[position].start))
        following = position + 1
    if 0 < following < len(items):
        gaps.append((items[following - 1].end, items[-1].end))
    return gaps
