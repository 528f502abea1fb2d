"""The white space that gofmt wants among imports, which adding or removing one can upset."""

from collections.abc import Iterator
from itertools import pairwise

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Edit
from ..imports import comments_above
from . import layout
from .names import specs_of


def corrections(tree: Tree) -> list[Edit]:
    """What gofmt would change in the white space of a file's imports."""
    return [*_aligned_comments(tree), *_no_gap_after_parenthesis(tree), *_gap_above_comments(tree)]


def _aligned_comments(tree: Tree) -> Iterator[Edit]:
    """The comments at the ends of neighbouring lines stand in one column."""
    blocks: list[list[tuple[Node, Node]]] = []
    next_line = None
    for code in _line_ends(tree):
        if comment := layout.comment_after(tree, code):
            number = tree.lines.number(code.end)
            indent = tree.lines.indent(code.start)
            if (number, indent) != next_line:
                blocks.append([])
            blocks[-1].append((code, comment))
            next_line = (number + 1, indent)
    for block in blocks:
        widths = {code: code.end - tree.lines.span(code.end).start for code, _ in block}
        column = max(widths.values()) + 1
        for code, comment in block:
            padding = " " * (column - widths[code])
            if tree.text[code.end : comment.start] != padding:
                yield Edit(code.end, comment.start, padding)


def _line_ends(tree: Tree) -> Iterator[Node]:
    """The imports and the parentheses around them, in order."""
    for declaration in layout.declarations(tree):
        for content in declaration.items:
            parts = content.children if content.kind == "import_spec_list" else [content]
            yield from (part for part in parts if part.kind in ("(", "import_spec", ")"))


def _no_gap_after_parenthesis(tree: Tree) -> Iterator[Edit]:
    """A list may start with a blank line only if a comment comes next."""
    for declaration in layout.declarations(tree):
        for first in filter(layout.is_listed, specs_of(declaration)[:1]):
            assert first.parent is not None
            opening = first.parent.children[0]
            gap = tree.text[opening.end : first.start]
            if gap.isspace() and gap.count("\n") > 1:
                yield Edit(opening.end + gap.index("\n") + 1, tree.lines.span(first.start).start, "")


def _gap_above_comments(tree: Tree) -> Iterator[Edit]:
    """A declaration with a comment above it stands apart from the one before."""
    for upper, lower in pairwise(layout.declarations(tree)):
        comments = comments_above(tree, lower)
        if comments and tree.lines.number(comments[-1].start) == tree.lines.number(upper.end) + 1:
            start = tree.lines.span(comments[-1].start).start
            yield Edit(start, start, tree.lines.newline(start))
