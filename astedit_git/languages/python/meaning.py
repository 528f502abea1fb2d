"""Tells whether two Python texts mean the same."""

import ast
import warnings

from ...syntax.tree import Tree
from .grammar import GRAMMAR
from .judge import PythonJudge

#: Every interpreter that runs the tool reads the syntax of this release alike.
_COMMON_VERSION = "3.11"


def same_meaning(one: str, other: str) -> bool:
    """Whether both texts have the same syntax tree. For syntax that only some interpreters know, the answer is no."""
    first = _dump(one)
    if first is None or first != _dump(other):
        return False
    judge = PythonJudge(_COMMON_VERSION)
    return not any(judge.objections(Tree(text, GRAMMAR)) for text in (one, other))


def _dump(text: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.dump(ast.parse(text))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
