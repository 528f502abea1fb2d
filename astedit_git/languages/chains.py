"""Optional chains. In `a?.b.c()`, a null `a` skips all the links after it, so the `?.` owns the whole chain."""

from collections.abc import Sequence

from ..syntax.node import Node
from .base import Language
from .operands import links_after


def is_optional_link(node: Node, language: Language) -> bool:
    return node.is_a.link and any(child.text in language.optional_marks for child in node.children[1:3])


def is_optional(node: Node, language: Language) -> bool:
    """Whether a node is a chain with an optional link."""
    if not any(mark in node.text for mark in language.optional_marks):
        return False
    while node.is_a.link:
        if is_optional_link(node, language):
            return True
        node = node.children[0]
    return False


def next_link(node: Node) -> Node | None:
    """The first link after a node that does something. A mark such as TypeScript's `!` does not."""
    return next((link for link in links_after(node) if len(link.items) > 1), None)


def is_guarding(node: Node, language: Language) -> bool:
    """Whether a node is an optional chain that keeps the link after it from failing."""
    link = next_link(node)
    return link is not None and not is_optional_link(link, language) and is_optional(node, language)


def is_lengthened(before: Sequence[Node], after: Node, language: Language) -> bool:
    """Whether a chain that had ended wherever it stood now has more links to skip."""
    return bool(language.optional_marks) and is_guarding(after, language) and not any(map(next_link, before))
