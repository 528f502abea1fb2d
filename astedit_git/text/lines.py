"""The lines of a text: where each stands, how it is indented, and how it ends."""

import re
from bisect import bisect_right
from functools import cached_property

from .edits import Span
from .source import line_starts

_INDENT = re.compile(r"[ \t]*")
#: The `*` that continues a block comment is indented by one more, so such a line does not count.
_INDENTED_CODE = re.compile(r"(?m)^(\t| {2,})[\t ]*[^\s*]")
_SAMPLE_SIZE = 200_000


class Lines:
    """Each method takes an offset, and is about the line that it is on."""

    def __init__(self, text: str, whole: str = "") -> None:
        """`whole` is the file that the text is an excerpt of, whose habits it has."""
        self._text = text
        self._whole = whole or text

    @cached_property
    def _starts(self) -> list[int]:
        return line_starts(self._text)

    def number(self, offset: int) -> int:
        """The line's number, counted from 0."""
        return bisect_right(self._starts, offset) - 1

    def span(self, offset: int) -> Span:
        """The line without its line ending."""
        number = self.number(offset)
        end = self._starts[number + 1] - 1
        if self._text[end - 1 : end + 1] == "\r\n":
            end -= 1
        return Span(self._starts[number], end)

    def indent(self, offset: int) -> str:
        """The line's indentation, as far as the offset."""
        found = _INDENT.match(self._text, self.span(offset).start, offset)
        return found[0] if found else ""

    def is_first(self, offset: int) -> bool:
        """Whether only indentation stands before the offset."""
        return offset == self.span(offset).start + len(self.indent(offset))

    def newline(self, offset: int) -> str:
        """The line's ending. A last line without one has that of the line before."""
        line = self.span(offset)
        is_last = line.end >= len(self._text)
        ending_at = max(0, line.start - 2) if is_last else line.end
        return "\r\n" if self._text.startswith("\r\n", ending_at) else "\n"

    @cached_property
    def indent_unit(self) -> str:
        """One level of the text's indentation: a tab, or its usual number of spaces. Empty if nothing is indented."""
        indents: list[str] = _INDENTED_CODE.findall(self._whole, 0, _SAMPLE_SIZE)
        spaces = [indent for indent in indents if indent != "\t"]
        if 2 * len(spaces) < len(indents):
            return "\t"
        return min(spaces, default="")


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def skip_forward(text: str, offset: int, characters: str = " \t") -> int:
    """The end of the run of these characters that starts at the offset."""
    while offset < len(text) and text[offset] in characters:
        offset += 1
    return offset


def skip_backward(text: str, offset: int, characters: str = " \t") -> int:
    """The start of the run of these characters that ends at the offset."""
    while offset > 0 and text[offset - 1] in characters:
        offset -= 1
    return offset
