"""Where TypeScript's grammar gives an operator more than its own operand.

| Code | The grammar's reading |
|---|---|
| `a + b!.c` | `(a + b)!.c` |
| `a === b as T` | `(a === b) as T` |
| `await get<T>(1)` | `(await get)<T>(1)` |

The operators are put back in order by their precedence, which shows where each node really starts.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...syntax import fragments
from ...syntax.engine import Json
from ...syntax.node import Node
from ...syntax.tree import Tree
from ..operands import operator_of

_LOOSEST_FIRST = (
    "?? ||",
    "&&",
    "|",
    "^",
    "&",
    "== != === !==",
    "< > <= >= in instanceof as",
    "<< >> >>>",
    "+ -",
    "* / %",
    "**",
)
_PRECEDENCE = {operator: level for level, operators in enumerate(_LOOSEST_FIRST) for operator in operators.split()}
_OF_PREFIXES = len(_LOOSEST_FIRST)
_OF_LINKS = _OF_PREFIXES + 1
_PREFIX_KINDS = ("unary_expression", "await_expression")
_CAST_KINDS = ("as_expression", "satisfies_expression")
_MISREAD_MARK = re.compile(r"[\w)\]]!|>\s*\(|\b(as|satisfies)\b")
_OPERATOR = r"(await|typeof|void|delete|in|instanceof|[-+*/%<>=!~&|^?]+)"


class _Open(NamedTuple):
    """An operator whose right operand has not ended yet."""

    precedence: int
    operand_start: int


def misread_lead(node: Node) -> int:
    level = _precedence_of(node)
    if level is None:
        return 0
    looser = [one for one in _open_after(node.children[0]) if one.precedence < level]
    return looser[-1].operand_start - node.start if looser else 0


def _precedence_of(node: Node) -> int | None:
    """How tightly a node binds its first child; None if that is no operand."""
    if node.is_a.link:
        return _OF_LINKS
    return _PRECEDENCE.get("as" if node.kind in _CAST_KINDS else operator_of(node))


def _open_after(node: Node) -> list[_Open]:
    """The operators whose right operand would go on if more code followed a node, the loosest first."""
    spine = []
    while (level := _precedence_of(node)) is not None:
        spine.append((node, level))
        node = node.children[0]
    still_open = _opened_by(node, _OF_PREFIXES) if node.kind in _PREFIX_KINDS else []
    for outer, level in reversed(spine):
        still_open = [one for one in still_open if one.precedence < level]
        if outer.is_a.operation:
            still_open += _opened_by(outer, level)
    return still_open


def _opened_by(node: Node, level: int) -> list[_Open]:
    operand = node.children[-1]
    return [_Open(level, operand.start), *_open_after(operand)]


def after_an_operator(fragment: str, tree: Tree) -> Iterator[Json]:
    """The trees of a fragment that starts with a name, behind each operator that the file has before that name."""
    first_word = re.match(r"\w+", fragment)
    if first_word is None or not _MISREAD_MARK.search(fragment):
        return
    for operator in sorted(set(re.findall(rf"{_OPERATOR}\s*{first_word[0]}\b", tree.text))):
        for source in (f"{operator} {fragment}", f"$_ {operator} {fragment}"):
            pattern = fragments.as_pattern(source, tree.grammar)
            if pattern and misread_lead(tree.with_text(source).locate(0, len(source))):
                yield pattern.rule()
