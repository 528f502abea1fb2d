"""Drafts the changes for sites that do not overlap."""

from collections.abc import Sequence
from dataclasses import replace

from ...syntax.tree import Tree
from ...text.offsets import in_order
from .change import Change
from .deletion import deletions
from .filling import render
from .site import Site


def drafts(tree: Tree, sites: Sequence[Site]) -> list[Change]:
    """The changes as their templates spell them, in order."""
    deleted = deletions(tree, [site for site in sites if site.is_deletion])
    rendered = [render(tree, site) for site in sites if not site.is_deletion]
    changes: list[Change] = []
    for change in in_order([*deleted, *rendered]):
        # Two deletions may both claim the separator or the white space between them.
        taken_until = changes[-1].end if changes else 0
        if change.start < taken_until:
            change = replace(change, start=taken_until, end=max(taken_until, change.end))
        changes.append(change)
    return changes
