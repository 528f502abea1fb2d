"""Tells whether two Python texts mean the same."""

import ast
import warnings

from . import ruff

#: Every interpreter that runs the tool reads the syntax of this release alike.
_COMMON_VERSION = "3.11"


def same_meaning(one: str, other: str) -> bool:
    """Whether both texts have the same syntax tree. For syntax that only some interpreters know, the answer is no."""
    first = _dump(one)
    if first is None or first != _dump(other):
        return False
    return not any(ruff.objections(text, _COMMON_VERSION) for text in (one, other))


def _dump(text: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.dump(ast.parse(text))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
