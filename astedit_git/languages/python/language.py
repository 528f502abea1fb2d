"""Python as the rewrite core sees it. The larger parts are loaded only for a file that has a match."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...syntax.engine import Json
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..base import ANY_WORD, Attached, Example, Home, Judge, KnownFormatter, Language, Passage
from ..operands import Misgrouping, operator_of, without_parentheses
from . import versions
from .control import CONTROL, is_evaluated_first
from .grammar import GRAMMAR
from .routine import ROUTINE

if TYPE_CHECKING:
    from ..imports import Imports
    from .names import PythonNames

_TYING_WORD = r"\b(async|global|nonlocal)\b"
#: It counts on the first line, or on the second after a comment.
_ENCODING_DECLARATION = r"(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)"
_ATTACHED = Attached(
    same_line=r"(?i)#\s*(noqa|nosec|type:|pragma:|(pylint|pyright|pytype|pyrefly|ty|ruff):|(fmt|isort):\s*skip)",
    next_line=r"#\s*(pylint:\s*disable-next|pyre-(ignore|fixme)|noinspection)\b",
)
_STAR_IMPORT = rb"import[\s\\]*\*"
_RELATIVE_IMPORT = rb"from[\s\\]*\."
#: Any other relative import spells the last part of its module.
_IMPORT_FROM_DOTS = rb"from[\s\\]*\.[.\s\\]*import"
_DOCUMENTED_KINDS = ("function_definition", "class_definition")

_RUFF = "ruff format --stdin-filename %f -"


class Python(Language):
    grammar = GRAMMAR
    has_exact_keywords = True
    has_plain_gaps = True
    words_that_end_statements = ANY_WORD
    empty_body = "pass"
    block_brackets = ("", "")
    control = CONTROL
    attached = _ATTACHED
    # The grammar has swapped the precedence of these two.
    misgroupings = (Misgrouping("^", "&"),)
    kinds_as_targets = {"list_splat": "list_splat_pattern", "dictionary_splat": "dictionary_splat_pattern"}
    routine = ROUTINE
    has_parts = True
    can_compare_texts = True
    has_names_by_folder = True
    builtins_module = "builtins"
    versions = versions.KNOWN
    version_files = ("pyproject.toml", "setup.cfg", "setup.py")
    formatters = (
        KnownFormatter(
            "ruff", _RUFF, {".pre-commit-config.yaml": "ruff-format", "pyproject.toml": r"\[tool\.ruff\.format"}
        ),
        KnownFormatter(
            "black",
            "black --quiet --stdin-filename %f -",
            {".pre-commit-config.yaml": r"id: black\b", "pyproject.toml": r"""\[tool\.black|["']black\b|\nblack ="""},
        ),
        # A project may use ruff only to lint, so these signs count last.
        KnownFormatter("ruff", _RUFF, {"ruff.toml": "", ".ruff.toml": "", "pyproject.toml": r"\[tool\.ruff"}),
    )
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
        if node.kind == "conditional_expression" and node.children[0].kind == "named_expression":
            # The grammar reads `a := b if c else d` as `(a := b) if c else d`.
            return node.children[0].children[-1].start - node.start
        if not node.source.startswith("*", node.start):
            return 0
        from .shapes import misread_lead

        return misread_lead(node)

    def body_from(self, first: Node) -> Iterable[Node] | None:
        block = first.parent
        if block is None or block.kind != "block" or first.sibling(Direction.BACKWARD):
            return None
        return (node for node in block.children if node.is_item)

    def is_bare_body(self, statement: Node) -> bool:
        block = statement.parent
        if block is None or block.parent is None or block.kind != "block":
            return False
        colon = block.sibling(Direction.BACKWARD)
        is_beside_its_head = colon is not None and "\n" not in statement.source[colon.end : block.start]
        return is_beside_its_head and len(block.items) == 1

    def parts_at(self, text: str, offsets: Iterable[int]) -> list[Span] | None:
        from .lines import lines_at

        return None if "\r" in text or "\f" in text else lines_at(text, offsets)

    def as_passage(self, text: str, part: Span) -> Passage | None:
        from .lines import as_passage

        return as_passage(text, part)

    def is_misgrouped(self, node: Node) -> bool:
        # The grammar reads `await a ** b` as `await (a ** b)`.
        is_awaited_power = operator_of(node) == "**" and _stands_in(node, "await")
        return is_awaited_power or super().is_misgrouped(node)

    def needs_parentheses(self, node: Node) -> bool:
        # In a format string, their colon would start a format specification.
        has_colon = node.kind in ("named_expression", "lambda")
        return (has_colon and _stands_in(node, "interpolation")) or super().needs_parentheses(node)

    def is_misplaced(self, node: Node) -> bool:
        """In the place of a value after `case`, a call would be a pattern for a class."""
        return without_parentheses(node).kind == "class_pattern"

    def names(self, tree: Tree, home: Home) -> "PythonNames":
        from .names import PythonNames

        return PythonNames(tree, home)

    def is_repeated(self, node: Node, loop: Node) -> bool:
        return super().is_repeated(node, loop) and not is_evaluated_first(node, loop)

    def condition_of(self, branching: Node) -> Node | None:
        return branching.items[1] if branching.kind == "conditional_expression" else super().condition_of(branching)

    def is_spread(self, item: Node) -> bool:
        # The star may be deep in a misread node.
        return item.is_named and re.match(r"\*\s*[^*\s]", item.text) is not None

    def is_named_argument(self, item: Node) -> bool:
        return (item.is_named and item.text.startswith("**")) or super().is_named_argument(item)

    def can_have_prologue(self, body: Node) -> bool:
        return body.parent is None or (body.kind == "block" and body.parent.kind in _DOCUMENTED_KINDS)

    def prologue(self, body: Node) -> list[Node]:
        if not self.can_have_prologue(body):
            return []
        first = next((child for child in body.children if child.is_item), None)
        return [first] if first is not None and _is_a_plain_string(first) else []

    def is_shown_as_text(self, node: Node) -> bool:
        fields = (above for above in node.lineage() if above.kind == "interpolation")
        return any(mark.kind == "=" and node.end <= mark.start for field in fields for mark in field.children)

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

    def has_plain_builtins(self, text: str) -> bool:
        return self.builtins_module not in text and not re.search(_STAR_IMPORT.decode(), text)

    def ways_around_a_name(self, is_last_owner: bool) -> Sequence[bytes]:
        return _STAR_IMPORT, (_IMPORT_FROM_DOTS if is_last_owner else _RELATIVE_IMPORT)

    def imports(self, tree: Tree, home: Home) -> "Imports":
        from .imports import PythonImports

        return PythonImports(self.names(tree, home))

    def declared_version(self, file_name: str, text: str) -> str | None:
        from .projects import declared_version

        return declared_version(file_name, text)


def _is_a_plain_string(node: Node) -> bool:
    """Whether a statement, or a part of one, is text that needs no evaluation and is no bytes."""
    if node.kind == "string":
        return re.match("[rRuU]?['\"]", node.text) is not None
    if node.kind in ("expression_statement", "parenthesized_expression"):
        return len(node.items) == 1 and not node.text.endswith(",") and _is_a_plain_string(node.items[0])
    return node.kind == "concatenated_string" and all(map(_is_a_plain_string, node.items))


def _stands_in(node: Node, kind: str) -> bool:
    parent = node.wrappers()[-1].parent
    return parent is not None and parent.kind == kind


LANGUAGE = Python()
