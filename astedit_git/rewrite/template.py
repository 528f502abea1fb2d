"""Shapes a template for one match: separators around empty captures, and the file's indentation."""

import re
from functools import lru_cache

from ..rules.model import Template, Variable
from .syntax import TUPLES
from .tree import Tree

_HOLE = "\0"
_GROUP = rf"(?<![\w)\]>!{_HOLE}])\("


@lru_cache(maxsize=4096)
def without(template: Template, empty: frozenset[str], language: str) -> Template:
    """Leave out empty captures, each with one separator, and the newline that YAML's `|` adds."""
    variables = [part for part in template if isinstance(part, Variable)]
    pieces = [part for part in template if isinstance(part, str)]
    pieces[-1] = pieces[-1].removesuffix("\n")
    left, right = pieces[0], _HOLE.join(pieces[1:])
    for variable in variables:
        if variable.name in empty:
            left, right = _close_gap(left, right, language in TUPLES)
        else:
            left += _HOLE
        piece, _, right = right.partition(_HOLE)
        left += piece
    kept = [variable for variable in variables if variable.name not in empty]
    first, *rest = left.split(_HOLE)
    return (first, *(part for pair in zip(kept, rest, strict=True) for part in pair))


def _close_gap(left: str, right: str, has_tuples: bool) -> tuple[str, str]:
    if (comma := re.match(r"[ \t]*,[ \t]*", right)) and not left.rstrip().endswith(_HOLE):
        right = right[comma.end() :]
        if has_tuples and re.search(rf"{_GROUP}\s*\Z", left):
            right = re.sub(r"\A([^,()]*[^,()\s])\s*\)", r"\1,)", right)
    elif (comma := re.search(r",\s*\Z", left)) and re.match(r"\s*([)\]}>;:]|\Z)", right):
        lone_item = has_tuples and re.search(rf"{_GROUP}[^,()]*,\s*\Z", left)
        left = left[: comma.start() + bool(lone_item)]
    if (line := re.search(r"\n[ \t]*\Z", left)) and re.match(r"[ \t]*(\n|\Z)", right):
        return left[: line.start()], right.lstrip(" \t")
    if not left and right.startswith("\n"):
        return left, right[1:]
    return left, right[1:] if left.endswith(" ") and right.startswith(" ") else right


@lru_cache(maxsize=4096)
def laid_out(template: Template, language: str, indent: str, unit: str, newline: str) -> tuple[Template, list[str]]:
    """The template indented for its place, and the indentation of the line that each variable is on."""
    whole = "".join(part if isinstance(part, str) else _HOLE for part in template)
    lines = whole.split("\n")
    literal = string_lines(whole.replace(_HOLE, "x"), language)
    steps = [_indent(line) for number, line in enumerate(lines) if line.strip() and number not in literal]
    step = min(filter(None, steps), key=len, default="")
    indents = []
    for number, line in enumerate(lines):
        own = indent
        if number and number not in literal:
            own += _in_units(_indent(line), step, unit)
            lines[number] = own + line.lstrip(" \t") if line.strip() else ""
        indents += [own] * line.count(_HOLE)
    pieces = iter(newline.join(lines).split(_HOLE))
    return tuple(next(pieces) if isinstance(part, str) else part for part in template), indents


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _in_units(indent: str, step: str, unit: str) -> str:
    """Turn a template's spaces into the file's tabs, or its tabs into the file's spaces."""
    if unit == "\t" and len(step) > 1 and step[0] == " ":
        return indent.replace(step, "\t")
    return indent.replace("\t", unit) if unit.startswith(" ") else indent


def string_lines(text: str, language: str) -> set[int]:
    """The lines of a fragment that begin inside a string literal."""
    if "\n" not in text or not re.search(r"[\"'`]|<<|\[=*\[|%", text):
        return set()
    return Tree(text, language).string_lines(0, len(text))
