"""What C and C++ have in common, beyond their kinds: declarators and the preprocessor."""

import re

from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import Span
from .base import Attached, Language

LOOP_KINDS = ("do_statement", "for_statement", "while_statement")
DECLARED_IN = {"declaration": "declarator", "parameter_declaration": "declarator"}
DEFINED_IN = {"function_definition": "declarator"}
PATTERNS_IN = {
    "init_declarator": "declarator",
    "pointer_declarator": "declarator",
    "array_declarator": "declarator",
    "function_declarator": "declarator",
    "parenthesized_declarator": None,
}
#: These are about the statement below them, unlike `#pragma once`.
_PRAGMA_FOR_A_STATEMENT = re.compile(r"#\s*pragma\s+(omp|acc|simd|vector|clang\s+loop|(GCC\s+)?(no)?(unroll|ivdep))")


class CFamily(Language):
    has_exact_keywords = True
    margin_marks = ("#",)
    block_brackets = ("{", "}")
    attached = Attached(
        same_line=r"\bNOLINT\b|\bLCOV_EXCL_LINE\b",
        next_line=r"\bNOLINTNEXTLINE\b|\bcppcheck-suppress\s",
        documentation=r"\A(/\*[*!]|///)",
    )

    def modifies_next(self, node: Node) -> bool:
        return node.kind == "preproc_call" and _PRAGMA_FOR_A_STATEMENT.match(node.text) is not None

    def is_split_by_macro(self, tree: Tree, code: Span) -> bool:
        """The preprocessor ends an argument at any comma outside of parentheses, even one in `{}` or `<>`."""
        node = tree.locate(*code)
        if node.span != code or "," not in node.text:
            return False
        holders = (_parentheses_around(leaf) for leaf in node.leaves() if leaf.kind == ",")
        return any(holder and holder.start < code.start and _is_for_a_macro(holder) for holder in holders)


def _parentheses_around(node: Node) -> Node | None:
    holders = (above for above in node.lineage() if above.children)
    return next((one for one in holders if (one.children[0].kind, one.children[-1].kind) == ("(", ")")), None)


def _is_for_a_macro(arguments: Node) -> bool:
    """Whether these are the arguments of something that is written in capitals, or that the file defines."""
    if not arguments.is_a.arguments or arguments.parent is None:
        return False
    name = arguments.parent.children[0].text
    is_defined = re.search(rf"#\s*define\s+{re.escape(name)}\(", arguments.source) is not None
    return name.isidentifier() and (name.isupper() or name == "assert" or is_defined)
