"""The extent of JavaScript's optional chains: `a?.b.c` skips `.c` when `a` is null, and `(a?.b).c` does not."""

from tests.oracle.trees import Node


def is_optional(node):
    return "questionDotToken" in node.fields


def is_chain(node):
    """Whether a `.c` written after the node would be skipped by a `?.` in it."""
    return is_optional(node) or any(map(is_chain, node.field("head")))


def is_skippable(link):
    """Whether a link such as `.c` does something that an earlier `?.` can skip."""
    is_plain = not is_optional(link) and link.kind != "NonNullExpression"
    return is_plain and is_chain(link)


def ended(node):
    """The node as a value of its own, whose chain takes in nothing that is put after it."""
    if is_chain(node):
        return Node("ChainEnd", "", node.start, node.end, {"expression": [node]})
    return node


def with_extents(node):
    """The tree with each skippable link marked, and without `ChainEnd`, which often makes no difference."""
    if node.kind == "ChainEnd":
        return with_extents(node.field("expression")[0])
    marked = node.with_fields({name: list(map(with_extents, children)) for name, children in node.fields.items()})
    if is_skippable(node):
        marked.value = "in an optional chain"
    return marked
