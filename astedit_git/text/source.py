"""A file's bytes as text for the parser, and back again without losing one.

A rule should see the same text however the file was saved. So `b"\\xef\\xbb\\xbfold(1)\\r\\n"` is read as
`"old(1)\\n"`, and the BOM and the CRLF are put back around the result.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, count
from operator import add
from typing import NamedTuple

from ..skips import Skip
from .edits import EditLike, Span, splice

MAX_BYTES = 20_000_000

_BOM = "\ufeff"
_UTF16_BOMS = (b"\xff\xfe", b"\xfe\xff")

# The parser refuses the lone surrogates that stand for bytes outside UTF-8. Rare letters take their place.
_STAND_INS = range(0xA100, 0xA180)
_ESCAPES = range(0xDC80, 0xDD00)
_TO_STAND_IN = dict(zip(_ESCAPES, _STAND_INS, strict=True))
_TO_ESCAPE = dict(zip(_STAND_INS, _ESCAPES, strict=True))


class Region(NamedTuple):
    """A span as an editor shows it. Lines and columns count from 1, and the end column is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    byte_column: int
    end_byte_column: int


def without_stand_ins(text: str) -> str:
    return text.translate(dict.fromkeys(_STAND_INS))


def line_starts(text: str) -> list[int]:
    """The offset of each line, and last where a line after the last would start."""
    without_line_feeds = accumulate(map(len, text.split("\n")), initial=0)
    return list(map(add, without_line_feeds, count()))


def with_lf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n")


def why_unreadable(data: bytes) -> Skip | None:
    """Why these bytes cannot be searched, if they cannot."""
    if len(data) > MAX_BYTES:
        return Skip.TOO_LARGE
    if data.startswith(_UTF16_BOMS):
        return Skip.ENCODING
    if b"\0" in data:
        return Skip.BINARY
    return None


class Source:
    """The text of a file, which knows how the file spells it.

    `text` has no BOM, and has LF where the whole file has CRLF or CR.
    """

    def __init__(self, data: bytes) -> None:
        text = data.decode("utf-8", "surrogateescape")
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._newline = _newline_of(text)
        text = text.removeprefix(_BOM).replace(self._newline, "\n")
        self.is_utf8 = text.isascii() or not re.search("[\udc80-\udcff]", text)
        #: False if the file's own letters could not be told from the stand-ins.
        self.is_reversible = self.is_utf8 or not re.search("[\ua100-\ua17f]", text)
        self.text = text if self.is_utf8 else text.translate(_TO_STAND_IN)
        #: Each character is one byte of the file, apart from the line endings.
        self._is_plain = text.isascii() and not self._bom

    def restore(self, text: str) -> str:
        """A piece of text as the file spells it."""
        return self._with_own_letters(text).replace("\n", self._newline)

    def _with_own_letters(self, text: str) -> str:
        if self.is_utf8:
            return text
        return text.translate(_TO_ESCAPE)

    def plain_bytes(self, text: str) -> bytes:
        """A text in the file's own encoding, but still without a BOM and with LF."""
        return self._with_own_letters(text).encode("utf-8", "surrogateescape")

    def encode(self, text: str) -> bytes:
        """The bytes that the file would have if this were its whole text."""
        return (self._bom + self.restore(text)).encode("utf-8", "surrogateescape")

    def edited(self, edits: Iterable[EditLike]) -> bytes:
        """The file's bytes after edits to its text."""
        return self.encode(splice(self.text, edits))

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.text)

    def line(self, offset: int) -> int:
        """The line of an offset, counted from 1."""
        return bisect_right(self.line_starts, offset)

    def span_of_lines(self, lines: range) -> Span:
        """The characters of some lines, which are counted from 0."""
        # The last line may have no newline.
        text_end = len(self.text)
        return Span(min(self.line_starts[lines.start], text_end), min(self.line_starts[lines.stop], text_end))

    def region(self, start: int, end: int) -> Region:
        line, column, byte_column = self._position(start)
        end_line, end_column, end_byte_column = self._position(end)
        return Region(line, column, end_line, end_column, byte_column, end_byte_column)

    def _position(self, offset: int) -> tuple[int, int, int]:
        """The line, the column, and the column in bytes."""
        line = self.line(offset)
        line_start = self.line_starts[line - 1]
        column = offset - line_start + 1
        if self._is_plain:
            return line, column, column
        wide_offsets, extra_bytes = self._wide_characters
        extra = extra_bytes[bisect_left(wide_offsets, offset)] - extra_bytes[bisect_left(wide_offsets, line_start)]
        if line == 1:
            extra += len(self._bom.encode())
        return line, column, column + extra

    @cached_property
    def _wide_characters(self) -> tuple[list[int], list[int]]:
        """Where the characters of more than one byte are, and the running total of their extra bytes."""
        offsets = [found.start() for found in re.finditer(r"[^\x00-\x7f]", self.text)]
        sizes = (len(self.restore(self.text[offset]).encode("utf-8", "surrogateescape")) for offset in offsets)
        return offsets, [0, *accumulate(size - 1 for size in sizes)]


def _newline_of(text: str) -> str:
    """The line ending that the whole text has. A text that mixes them is left as it is, so it counts as LF."""
    if "\r" not in text or text.count("\r\n") != text.count("\n"):
        return "\n"
    return "\r\n" if "\n" in text else "\r"
