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
_STRING_OR_COMMENT = re.compile(_NO_CODE, re.DOTALL)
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


#: A format string with a field that is not plain, as `f"{d["k"]}"` has and `f"{d['k']:{width}}"` has not. Since Python
#: 3.12 such a field may have the string's own quotes, and so hide its end.
_TANGLED_FORMAT_STRING = re.compile(
    r"""
    (?P<quote>['"])
    (?<=[ftrFTR].) (?i: (?<=\b[ft].) | (?<=\b(?:[ft]r|r[ft]).) )     # Its prefix, with a quick test first.
    (?=
        (?P<more> (?P=quote){2} | (?!(?P=quote){2}) )                # The rest of a triple quote, or nothing.
        (?>(?:
            (?!(?P=quote)(?P=more)) [^{\\] | \\[^{]? | \{\{          # Text, up to the closing quote.
          | \{ (?:                                                   # A plain field has only
                [^{}'"\n]                                            # code,
              | \{ [^{}'"\n]* \}                                     # fields of code,
              | (?!(?P=quote)(?P=more)) (?P<inner>['"]) [^{}'"\n]* (?P=inner)  # and words in other quotes.
            )* \}
        )*)
        \{                                                           # Any other field.
    )
    """,
    re.VERBOSE,
)


def lines_at(text: str, offsets: Iterable[int]) -> list[Span] | None:
    """The logical lines at some sorted offsets. None if what stands before one of them cannot be read for sure."""
    lines = _lines_at(text, offsets)
    if not lines:
        return lines
    suspects = [found.start() for found in _TANGLED_FORMAT_STRING.finditer(text, 0, lines[-1].end)]
    around_suspects = _lines_at(text, suspects)
    if around_suspects is None:
        return None
    # Most are no such thing, but the end of a string like `'f'`.
    strings = (found.start() for line in around_suspects for found in _STRING_OR_COMMENT.finditer(text, *line))
    return lines if set(suspects).isdisjoint(strings) else None


def _lines_at(text: str, offsets: Iterable[int]) -> list[Span] | None:
    """None if a string or a bracket before one of them is never closed."""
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
    has_unclear_indent = text.startswith(("\\", "\f"), head.end(1))
    opens_a_block = _ENDS_IN_A_COLON.search(text, *line) is not None
    if has_unclear_indent or word in _DEPENDENT_WORDS or (word == "match" and opens_a_block):
        return None
    # What an indented line declares may be a local, even without a value.
    before = "def _():\n" if indent else ""
    after = "\n"
    if word == "elif":
        before += f"{indent}if 0: pass\n"
    if word == "@":
        after += f"{indent}def _(): pass\n"
    elif word in _COMPOUND_WORDS and opens_a_block:
        after += f"{indent} pass\n"
    return Passage(before, line, after)
