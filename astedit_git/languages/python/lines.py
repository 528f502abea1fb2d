"""Finds Python's logical lines without parsing, and makes each of them a file's worth of code by itself."""

import re
from collections.abc import Iterable

from ...text.edits import Span
from ..base import Passage

#: A line with brackets nested more deeply is not found.
_DEEPEST = 8
_STRINGS = "|".join(
    rf"{quote * 3}(?>(?:[^{quote}\\]+|\\.|{quote}(?!{quote * 2}))*){quote * 3}"
    rf"|{quote}(?!{quote * 2})(?>(?:[^{quote}\\\n]+|\\.)*){quote}"
    for quote in "\"'"
)
_NO_CODE = rf"{_STRINGS}|#[^\n]*|\\\n"
_COMMENT_LINES = r"(?>(?:[ \t]*(?:#[^\n]*)?\n)*)"
_HEAD = re.compile(rf"{_COMMENT_LINES}([ \t]*)(@|\w*)")
_ENDS_IN_A_COLON = re.compile(r":[ \t]*(?:#[^\n]*)?\n?\Z")
_COMPOUND_WORDS = ("async", "class", "def", "elif", "for", "if", "while", "with")
#: Their lines mean nothing without the clauses around them, though the grammar may read them as annotations.
_DEPENDENT_WORDS = ("case", "else", "except", "finally", "try")


def _brackets(depth: int) -> str:
    inner = f"|{_brackets(depth - 1)}" if depth > 1 else ""
    return rf"""[(\[{{](?>(?:[^()\[\]{{}}'"#\\]+|{_NO_CODE}{inner})*)[)\]}}]"""


_CODE = rf"""(?>(?:[^()\[\]{{}}'"#\\\n]+|{_NO_CODE}|{_brackets(_DEEPEST)})*)"""
#: One logical line, with the comments above it.
_LINE = re.compile(rf"{_COMMENT_LINES}{_CODE}(?:\n|\Z)", re.DOTALL)
_WHOLE_LINES = re.compile(rf"(?>(?:{_COMMENT_LINES}{_CODE}\n)*)", re.DOTALL)


def lines_at(text: str, offsets: Iterable[int]) -> list[Span] | None:
    """The logical lines at some sorted offsets. None if a string or a bracket before one of them is never closed."""
    lines = []
    done = 0
    for offset in offsets:
        if offset < done:
            continue
        earlier = _WHOLE_LINES.match(text, done, offset)
        line = _LINE.match(text, earlier.end() if earlier else done)
        if line is None or line.end() <= offset:
            return None
        lines.append(Span(*line.span()))
        done = line.end()
    return lines


def as_passage(text: str, line: Span) -> Passage | None:
    """None for a line that cannot stand by itself."""
    head = _HEAD.match(text, *line)
    assert head is not None
    indent, word = head.groups()
    opens_a_block = _ENDS_IN_A_COLON.search(text, *line) is not None
    if word in _DEPENDENT_WORDS or (word == "match" and opens_a_block):
        return None
    before = "if 0:\n" if indent else ""
    after = "\n"
    if word == "elif":
        before += f"{indent}if 0: pass\n"
    if word == "@":
        after += f"{indent}def _(): pass\n"
    elif word in _COMPOUND_WORDS and opens_a_block:
        after += f"{indent} pass\n"
    return Passage(before, line, after)
