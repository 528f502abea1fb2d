"""Python as the rewrite core sees it. The larger parts are loaded only for a file that has a match."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...syntax.engine import Json
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ..base import ANY_WORD, Example, Home, Judge, Language
from ..operands import Misgrouping, operator_of
from . import versions
from .grammar import GRAMMAR

if TYPE_CHECKING:
    from ..imports import Imports

_TYING_WORD = r"\b(async|global|nonlocal)\b"
#: It counts on the first line, or on the second after a comment.
_ENCODING_DECLARATION = r"(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"


class Python(Language):
    grammar = GRAMMAR
    has_exact_keywords = True
    has_plain_gaps = True
    words_that_end_statements = ANY_WORD
    empty_body = "pass"
    # The grammar has swapped the precedence of these two.
    misgroupings = (Misgrouping("^", "&"),)
    kinds_as_targets = {"list_splat": "list_splat_pattern", "dictionary_splat": "dictionary_splat_pattern"}
    can_compare_texts = True
    versions = versions.KNOWN
    version_files = ("pyproject.toml", "setup.cfg", "setup.py")
    example = Example(
        id="not-in",
        message="Use `not in`.",
        pattern="not $A in $B",
        fix="$A not in $B",
        before="x = not a in b",
        after="x = a not in b",
    )

    def other_shapes(self, fragment: str, tree: Tree, constraints: Json) -> Iterable[Json]:
        from .shapes import other_shapes

        return other_shapes(fragment, tree, constraints)

    def misread_lead(self, node: Node) -> int:
        if not node.source.startswith("*", node.start):
            return 0
        from .shapes import misread_lead

        return misread_lead(node)

    def body_from(self, first: Node) -> Iterable[Node] | None:
        block = first.parent
        if block is None or block.kind != "block" or first.sibling(Direction.BACKWARD):
            return None
        return (node for node in block.children if node.is_item)

    def is_misgrouped(self, node: Node) -> bool:
        # The grammar reads `await a ** b` as `await (a ** b)`.
        is_awaited_power = operator_of(node) == "**" and _stands_in(node, "await")
        return is_awaited_power or super().is_misgrouped(node)

    def needs_parentheses(self, node: Node) -> bool:
        # In a format string, their colon would start a format specification.
        has_colon = node.kind in ("named_expression", "lambda")
        return (has_colon and _stands_in(node, "interpolation")) or super().needs_parentheses(node)

    def judge(self, version: str | None) -> Judge:
        from .judge import PythonJudge

        return PythonJudge(version or versions.DEFAULT)

    def means_the_same(self, one: str, other: str) -> bool:
        from .meaning import same_meaning

        return same_meaning(one, other)

    def accepts_only_ascii(self, text: str) -> bool:
        declared = re.match(_ENCODING_DECLARATION, text[:1000])
        return declared is not None and not re.fullmatch(r"utf[-_]?8([-_].*)?", declared[1], re.IGNORECASE)

    def ties_other_edits(self, old: str, new: str, line: str) -> bool:
        is_in_a_declaration = line.lstrip().startswith(("global ", "nonlocal "))
        return is_in_a_declaration or re.findall(_TYING_WORD, old) != re.findall(_TYING_WORD, new)

    def imports(self, tree: Tree, home: Home) -> "Imports":
        from .imports import PythonImports
        from .names import PythonNames

        return PythonImports(PythonNames(tree, home))

    def declared_version(self, file_name: str, text: str) -> str | None:
        from .projects import declared_version

        return declared_version(file_name, text)


def _stands_in(node: Node, kind: str) -> bool:
    parent = node.wrappers()[-1].parent
    return parent is not None and parent.kind == kind


LANGUAGE = Python()
