"""Tells which changes are so alike that the repairs of one will suit another."""

import re
from collections.abc import Hashable

from ...syntax.tree import Tree
from ..render.change import Change
from ..render.site import Computed

_SHORT_MATCH = 200


def situation_of(tree: Tree, change: Change) -> Hashable:
    """All that decides which repairs a change needs: its rule, the kinds of its tokens, and its place in the tree.

    `x = old(a + b)` and `y = old(c + d)` are in one situation. A long match, or one with a transform, is in its own.
    """
    site = change.site
    node = tree.locate(*site.reach)
    if node.end - node.start > _SHORT_MATCH or any(isinstance(value, Computed) for value in site.values.values()):
        return site
    tokens = (tree.token_before(node.start), *node.leaves(), tree.token_after(node.end))
    kinds = tuple(token.kind if token else None for token in tokens)
    place = tuple((above.kind, above.index == 0) for above in node.lineage())
    spacing = re.sub(r"\w+", "w", tree.text[max(0, node.start - 1) : node.end + 1])
    return site.matcher, spacing, kinds, place
