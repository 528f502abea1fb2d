"""The block that is put around the bare body of an `if` or a loop, when one statement there becomes several or none."""

from typing import NamedTuple

from ...languages.base import Language
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.lines import skip_backward
from .template import DEFAULT_INDENT


class Block(NamedTuple):
    """What goes around a body."""

    #: Where the block starts. It takes the place of any white space before the body.
    start: int
    space: str
    opening: str
    closing: str
    #: The indentation of its statements.
    indent: str


def can_get_a_block(statement: Node, language: Language) -> bool:
    return language.block_brackets is not None and language.is_bare_body(statement)


def block_for(tree: Tree, statement: Node, language: Language, is_over_lines: bool) -> Block:
    """A block over several lines if the new body or the old one needs that, and else one on the same line."""
    assert language.block_brackets is not None
    assert statement.parent is not None
    opener, closer = language.block_brackets
    lines = tree.lines
    head_end = skip_backward(tree.text, statement.start, " \t\r\n")
    follows_a_comment = tree.at(head_end - 1).is_a.comment
    start, space = (statement.start, "") if follows_a_comment else (head_end, " " if opener else "")
    is_below_its_head = lines.is_first(statement.start) and not follows_a_comment
    outer = lines.indent(statement.parent.start if is_below_its_head else statement.start)
    if opener and not (is_over_lines or is_below_its_head):
        return Block(start, space, f"{opener} ", f" {closer}", outer)
    inner = lines.indent(statement.start)
    if len(inner) <= len(outer):
        inner = outer + ("\t" if "\t" in outer else lines.indent_unit or DEFAULT_INDENT)
    newline = lines.newline(statement.start)
    return Block(start, space, opener + newline + inner, closer and newline + outer + closer, inner)
