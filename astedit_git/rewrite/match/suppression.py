"""`ast-grep-ignore` comments.

Whatever ast-grep suppresses is suppressed here. So is a little more, where ast-grep overlooks a comment
whose intent is plain: leaving a match alone is the safe mistake.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...syntax import engine
from ...syntax.engine import SgNode
from ...syntax.node import Node
from ...syntax.tree import Tree

IGNORE_WORD = "ast-grep-ignore"
# No letter comes before the directive, counting from the comment's start, a further comment mark or a new
# line. Anything may follow it, as in `ast-grep-ignore-next-line`.
_DIRECTIVE = re.compile(rf"(?:^[\W\d_]*|(?:#|//|/\*|--)\s*|\n[\s*]*){IGNORE_WORD}[\w-]*\s*")
_WITH_THE_WORD = {"rule": {"regex": IGNORE_WORD}}
_EVERY_RULE = "*"


class Suppressions:
    """The rules that comments switch off, for a line or for the whole file. Lines count from 0."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._in_file: set[str] = set()
        self._on_line: dict[int, set[str]] = defaultdict(set)
        places = (tree.locate(*found.span()) for found in re.finditer(IGNORE_WORD, tree.text))
        for comment in dict.fromkeys(node for node in places if node.is_a.comment):
            self._on_line[self._intended_line(comment)] |= _rules_named(comment.text)
            for part in _comment_parts(comment):
                self._add_as_ast_grep_does(part)

    def cover(self, rule: str, offset: int) -> bool:
        """Whether a match that starts at the offset is suppressed."""
        if not self._on_line:
            return False
        named = self._in_file | self._on_line.get(self._tree.lines.number(offset), set())
        return _EVERY_RULE in named or rule in named

    def _intended_line(self, comment: Node) -> int:
        """The comment's own line if it follows code, and otherwise the line after its end."""
        line = self._tree.lines.number(comment.start)
        if comment.parent and comment.index > 0:
            before = comment.parent.children[comment.index - 1]
            if self._tree.lines.number(before.end) == line:
                return line
        return self._tree.lines.number(comment.end) + 1

    def _add_as_ast_grep_does(self, comment: SgNode) -> None:
        rules = _rules_named(comment.text())
        line = self._first_line(comment)
        before = comment.prev()
        after = comment.next()
        if before is not None and self._last_line(before) == line:
            self._on_line[self._first_line(before)] |= rules
        elif line == 0 and (after is None or self._first_line(after) >= 2):
            self._in_file |= rules
        else:
            self._on_line[line + 1] |= rules

    def _first_line(self, node: SgNode) -> int:
        return self._tree.lines.number(engine.span(node).start)

    def _last_line(self, node: SgNode) -> int:
        return self._tree.lines.number(engine.span(node).end)


def _comment_parts(comment: Node) -> Iterator[SgNode]:
    """The comment, and the nodes in it that ast-grep also takes for comments in some grammars."""
    for part in engine.find_all(comment.sg, _WITH_THE_WORD):
        if comment.grammar.roles(part.kind()).comment:
            yield part


def _rules_named(comment: str) -> set[str]:
    """The ids that the directives in a comment list. A directive without a list names every rule."""
    rules = set()
    for directive in _DIRECTIVE.finditer(comment):
        rest = comment[directive.end() :]
        ids = []
        if rest.startswith(":"):
            listed = re.sub(r"-->|\*/", " ", rest[1:])
            ids = [item.split()[0] for item in listed.split(",") if item.strip()]
        rules.update(ids or [_EVERY_RULE])
    return rules
