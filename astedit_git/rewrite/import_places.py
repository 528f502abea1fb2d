"""Where a new import goes in a file."""

import re
from itertools import pairwise, takewhile

from ..rules.imports import bound_by
from .python import stdlib
from .site import Change
from .tree import Node, Tree

_HEADER = re.compile(
    r"#!|///|/\*!|.*(coding[:=]|@(flow|jsx|ts-(no)?check|license|file)|copyright|licen[cs]e)", re.I | re.S
)


def _is_prologue(node: Node) -> bool:
    """A docstring, a directive such as "use strict", or a shebang."""
    return node.kind == "hash_bang_line" or (
        node.kind == "expression_statement" and node.items[0].kind.endswith("string")
    )


def leading_statements(tree: Tree) -> list[Node]:
    """The prologue and the imports with which the file starts."""
    found = []
    for node in tree.root.items:
        if not (_is_prologue(node) or "import" in node.kind or bound_by(node.sg, tree.language)):
            break
        found.append(node)
    return found


def _group(module: str) -> int:
    """Python's imports come in this order: `__future__`, the standard library, packages, relative ones."""
    top = module.partition(".")[0]
    return 0 if top == "__future__" else 1 if top in stdlib.MODULES else 2 if top else 3


def insertion(tree: Tree, leading: list[Node], line: str, module: str) -> Change:
    """After the leading statements; in Python, after the last of them that belongs before it."""

    def comes_later(node: Node) -> bool:
        groups = [_group(binding.module) for binding in bound_by(node.sg, "python")]
        return node is not leading[0] if _is_prologue(node) else max(groups, default=2) > _group(module)

    if tree.language == "python":
        leading = list(takewhile(lambda node: not comes_later(node), leading))
    newline = tree.newline(0)
    last = leading[-1] if leading else _header(tree)
    if last is None:
        return Change(0, 0, line + newline)
    end = tree.line_span(last.end)[1]
    following = tree.token_after(last.end)
    rest = tree.locate(end - 1, end)
    if (following and following.start < end and following.kind != ";") or rest.end > end:
        return Change(last.end, last.end, ("; " if tree.language == "python" else " ") + line)
    if following and following.start < end and (after := tree.token_after(following.end)) and after.start < end:
        return Change(following.end, following.end, f" {line};")
    gap = newline if _is_prologue(last) and last.kind != "hash_bang_line" else ""
    return Change(end, end, gap + newline + line)


def _header(tree: Tree) -> Node | None:
    """The last comment that is about the file, not about its first statement."""
    children = tree.root.children
    last = None
    header_run = False
    for comment, following in pairwise(children):
        if not comment.is_a.comment:
            break
        stands_apart = tree.line(following.start) - tree.line(comment.end) > 1
        header_run = bool(_HEADER.match(comment.text)) or (header_run and "ignore" not in comment.text)
        if stands_apart or header_run:
            last = comment
        header_run = header_run and not stands_apart and not comment.text.startswith(("#!", "/*"))
    return last
