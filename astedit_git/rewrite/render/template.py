"""Shapes a template for one match: drops its empty lists with their separators, and indents it as the file does.

Where `$$$REST` captured nothing, `f($A, $$$REST)` is shaped into `f($A)`, and the tuple `($A, $$$REST)` into `($A,)`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ...rules.model import Template, Variable
from ...syntax.grammar import Grammar
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.lines import indent_of

#: Stands for a variable while a template is worked on as one text. No rule can contain it.
HOLE = "\0"
#: One level of indentation, in a file that shows none.
DEFAULT_INDENT = "    "
#: A parenthesis that opens a group or a tuple, and not a call.
_GROUP = rf"(?<![\w)\]>!{HOLE}])\("


class Indentation(NamedTuple):
    """How lines are written at a site."""

    of_first_line: str
    #: One level more.
    unit: str
    newline: str


class Layout(NamedTuple):
    """A template that is ready to be filled in. A text stands before each variable, and one after the last."""

    texts: list[str]
    variables: list[Variable]
    #: The indentation of the line that each variable is on.
    indents: list[str]

    @classmethod
    def on_one_line(cls, template: Template, indent: str) -> "Layout":
        variables = variables_of(template)
        return cls(texts_of(template), variables, [indent] * len(variables))


def texts_of(template: Template) -> list[str]:
    return [part for part in template if isinstance(part, str)]


def variables_of(template: Template) -> list[Variable]:
    return [part for part in template if isinstance(part, Variable)]


def template_of(text: str, variables: list[Variable]) -> Template:
    """The template for a text with holes."""
    first, *later = text.split(HOLE)
    parts: list[str | Variable] = [first]
    for variable, after in zip(variables, later, strict=True):
        parts += [variable, after]
    return tuple(parts)


@lru_cache(maxsize=4096)
def without_empty(template: Template, empty: frozenset[str], grammar: Grammar) -> Template:
    """The template without these variables, each with one separator, and without the newline that YAML's `|` adds."""
    done, _, rest = HOLE.join(texts_of(template)).removesuffix("\n").partition(HOLE)
    kept = []
    in_text = _variables_in_text(template, grammar) if empty else set()
    for position, variable in enumerate(variables_of(template)):
        if variable.name not in empty:
            done += HOLE
            kept.append(variable)
        elif position not in in_text:
            done, rest = _without_comma(done, rest, has_tuples="tuple" in grammar.kinds)
            done, rest = _without_space(done, rest)
        text, _, rest = rest.partition(HOLE)
        done += text
    return template_of(done, kept)


def _variables_in_text(template: Template, grammar: Grammar) -> set[int]:
    """The positions of the variables that stand in a string or a comment, where a comma is no separator."""
    whole = HOLE.join(texts_of(template))
    tree = Tree(whole.replace(HOLE, "x"), grammar)
    nodes = (tree.at(hole.start()) for hole in re.finditer(HOLE, whole))
    return {position for position, node in enumerate(nodes) if node.is_quoted or node.is_a.comment}


def _without_comma(left: str, right: str, has_tuples: bool) -> tuple[str, str]:
    """The two sides of a gap, without the comma that went with what stood there."""
    comma_after = re.match(r"[ \t]*,[ \t]*", right)
    if comma_after and not left.rstrip().endswith(HOLE):
        right = right[comma_after.end() :]
        was_first_in_a_tuple = has_tuples and re.search(rf"{_GROUP}\s*\Z", left)
        if was_first_in_a_tuple:
            right = re.sub(r"\A([^,()]*[^,()\s])\s*\)", r"\1,)", right)
        return left, right
    comma_before = re.search(r",\s*\Z", left)
    was_last = re.match(r"\s*([)\]}>;:]|\Z)", right)
    if comma_before and was_last:
        leaves_a_tuple_of_one = has_tuples and re.search(rf"{_GROUP}[^,()]*,\s*\Z", left)
        left = left[: comma_before.start()] + ("," if leaves_a_tuple_of_one else "")
    return left, right


def _without_space(left: str, right: str) -> tuple[str, str]:
    """The two sides of a gap, without a line that is now empty or a space that is now doubled."""
    line_start = re.search(r"\n[ \t]*\Z", left)
    if line_start and re.match(r"[ \t]*(\n|\Z)", right):
        return left[: line_start.start()], right.lstrip(" \t")
    if not left:
        return left, right.removeprefix("\n")
    if left.endswith(" "):
        return left, right.removeprefix(" ")
    return left, right


@lru_cache(maxsize=4096)
def laid_out(template: Template, grammar: Grammar, indentation: Indentation) -> Layout:
    """A template of several lines, indented for its place."""
    whole = HOLE.join(texts_of(template))
    in_strings = string_lines(whole.replace(HOLE, "x"), grammar)
    lines = whole.split("\n")
    own_indents = [indent_of(line) for number, line in enumerate(lines) if line.strip() and number not in in_strings]
    own_unit = min(filter(None, own_indents), key=len, default="")
    indents = []
    for number, line in enumerate(lines):
        indent = indentation.of_first_line
        if number > 0 and number not in in_strings:
            indent += _converted(indent_of(line), own_unit, indentation.unit)
            lines[number] = indent + line.lstrip(" \t") if line.strip() else ""
        indents += [indent] * line.count(HOLE)
    return Layout(indentation.newline.join(lines).split(HOLE), variables_of(template), indents)


def _converted(indent: str, own_unit: str, file_unit: str) -> str:
    """A template's spaces as the file's tabs, or its tabs as the file's spaces."""
    if file_unit == "\t" and len(own_unit) > 1 and own_unit.startswith(" "):
        return indent.replace(own_unit, "\t")
    if file_unit.startswith(" "):
        return indent.replace("\t", file_unit)
    return indent


def string_lines(fragment: str, grammar: Grammar) -> set[int]:
    """The lines of a fragment of code, counted from 0, that begin inside a string literal."""
    if "\n" not in fragment:
        return set()
    return Tree(fragment, grammar).string_lines(Span(0, len(fragment)))
