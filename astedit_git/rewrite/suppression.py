"""`ast-grep-ignore` comments."""

import re
from collections import defaultdict

from .tree import Tree

_WORD = "ast-grep-ignore"
# The directive starts a comment, or follows another comment mark: `# ast-grep-ignore`.
_DIRECTIVE = re.compile(rf"(?:^\W*|(?:#|//|/\*|--)\s*|\n[\s*]*){_WORD}(?![\w-])\s*(?::(.*))?")
_ALL = "*"
_FILE = -1


class Suppressions:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._lines: dict[int, set[str]] = defaultdict(set)
        for found in re.finditer(_WORD, tree.text):
            comment = tree.locate(*found.span())
            if not comment.is_a.comment or not (directive := _DIRECTIVE.search(comment.text)):
                continue
            listed = re.sub(r"-->|\*/", " ", directive[1] or "")
            rules = {part.split()[0] for part in listed.split(",") if part.strip()} or {_ALL}
            line = tree.line(comment.start)
            siblings = comment.parent.children if comment.parent else []
            before = siblings[comment.index - 1] if comment.index else None
            if before is not None and tree.line(before.end) == line:
                self._lines[tree.line(before.start)] |= rules
                self._lines[line] |= rules
            elif line == 0 and all(tree.line(after.start) >= 2 for after in siblings[comment.index + 1 :][:1]):
                self._lines[_FILE] |= rules
            else:
                self._lines[tree.line(comment.end) + 1] |= rules

    def cover(self, rule: str, offset: int) -> bool:
        if not self._lines:
            return False
        named = self._lines.get(_FILE, set()) | self._lines.get(self._tree.line(offset), set())
        return _ALL in named or rule in named
