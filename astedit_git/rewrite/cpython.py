"""Asks Python's own parser, which sees what tree-sitter misses, such as a bad dedent."""

import ast
import warnings


def _compile(text: str, flags: int) -> object:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return compile(text, "", "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def verdict(text: str) -> int:
    """2 if the text compiles, 1 if it only parses, and 0 if it does neither."""
    return 2 if _compile(text, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) else 1 if _compile(text, ast.PyCF_ONLY_AST) else 0


def same_meaning(one: str, other: str) -> bool:
    first, second = _compile(one, ast.PyCF_ONLY_AST), _compile(other, ast.PyCF_ONLY_AST)
    return isinstance(first, ast.AST) and isinstance(second, ast.AST) and ast.dump(first) == ast.dump(second)
