"""What stands outside a statement and belongs to it: attributes, its documentation, and directives such as `noqa`."""

import re
from collections.abc import Iterator

from ...languages.base import Language
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.lines import skip_backward, skip_forward

#: These directives are the same in every language.
_FOR_EITHER_LINE = re.compile(r"\A\W+(ast-grep-ignore|nosemgrep)\b")
_ABOUT_A_DECLARATION = re.compile(r"[@\\](deprecated|param|returns?|type|template|throws|internal|private)\b")
_ABOUT_A_FILE = re.compile(r"(?i)copyright|licen[sc]e|[@\\]file")
_FOR_SAME_LINE = re.compile(r"\bNOSONAR\b")


def attached_above(tree: Tree, node: Node, language: Language) -> list[Node]:
    """The attributes and comments that would pass to the next statement without this one, in order.

    A plain comment is among them only if it stands between the node and something that is attached.
    """
    is_an_attribute = language.modifies_next(node)
    attached: list[Node] = []
    passed: list[Node] = []
    for above in _directly_above(tree, node, language):
        is_for_the_subject = above.is_a.modifies_next or _documents(above, node, language)
        if is_for_the_subject and is_an_attribute:
            break  # The subject of both stays.
        passed.append(above)
        if is_for_the_subject or is_directive_for_next_line(above, language):
            attached += passed
            passed = []
    return attached[::-1]


def _directly_above(tree: Tree, node: Node, language: Language) -> Iterator[Node]:
    """The attributes before a node, and the comments on the lines before it, nearest first."""
    start = node.start
    while (end := skip_backward(tree.text, start, " \t\r\n")) > 0:
        last = tree.at(end - 1)
        attributes = (one for one in last.lineage() if one.parent is node.parent and one.is_a.modifies_next)
        above = next(filter(language.modifies_next, attributes), None)
        comment = language.comment_at(last)
        if above is None and comment is not None and tree.lines.is_first(comment.start):
            line_breaks = tree.text.count("\n", end, start)
            # Some tools look past blank lines for the code that a directive is about.
            if line_breaks == 1 or (line_breaks > 1 and is_directive_for_next_line(comment, language)):
                above = comment
        if above is None:
            return
        yield above
        start = above.start


def is_directive_for_next_line(comment: Node, language: Language) -> bool:
    return _says(language.attached.next_line, comment) or _says(_FOR_EITHER_LINE, comment)


def _documents(comment: Node, node: Node, language: Language) -> bool:
    attached = language.attached
    if not _says(attached.documentation, comment) or _is_about_the_file(comment):
        return False
    if (attached.is_documentation_plain and node.depth > 1) or _says(attached.undocumented, node):
        return False
    following = node.sibling(Direction.FORWARD)
    is_a_member = node.parent is not None and (node.parent.is_a.sequence or (following and following.kind in ",}"))
    declares = not node.is_a.statement or any(child.is_a.declaration for child in node.items[-1:])
    return bool(is_a_member) and declares


def _is_about_the_file(comment: Node) -> bool:
    """Whether it is a licence, or a block at the very top that says nothing of a declaration."""
    before = comment.sibling(Direction.BACKWARD)
    is_at_the_top = comment.depth == 1 and (before is None or before.text.startswith(("#!", "<?")))
    is_a_block = comment.text.startswith(comment.grammar.block_comments)
    return _says(_ABOUT_A_FILE, comment) or (is_at_the_top and is_a_block and not _says(_ABOUT_A_DECLARATION, comment))


def is_directive_for_its_line(comment: Node, language: Language) -> bool:
    return any(_says(pattern, comment) for pattern in (language.attached.same_line, _FOR_SAME_LINE, _FOR_EITHER_LINE))


def directive_after(tree: Tree, code: Span, language: Language) -> Node | None:
    """The directive at the end of the line on which some code ends."""
    line_end = tree.lines.span(code.end).end
    last_character = skip_backward(tree.text, line_end) - 1
    comment = tree.at(last_character) if last_character >= code.end else None
    if comment is None or not comment.is_a.comment:
        return None
    return comment if is_directive_for_its_line(comment, language) else None


def fills_its_lines(tree: Tree, code: Span, comment: Node | None) -> bool:
    """Whether nothing else stands on the lines of some code, up to the comment after it."""
    end = comment.start if comment else tree.lines.span(code.end).end
    return tree.lines.is_first(code.start) and skip_forward(tree.text, code.end) >= end


def with_its_attributes(node: Node) -> Node:
    """The node that holds a definition together with its decorators, if there is one; else the node itself."""
    parent, before = node.parent, node.sibling(Direction.BACKWARD)
    if parent is None or before is None or parent.is_a.sequence or not before.is_a.modifies_next:
        return node
    has_nothing_else = all(child is node or child.is_a.modifies_next or child.is_a.comment for child in parent.children)
    return parent if has_nothing_else else node


def _says(pattern: str | re.Pattern[str], node: Node) -> bool:
    return bool(pattern) and re.search(pattern, node.text) is not None
