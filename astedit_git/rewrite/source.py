"""A file's bytes as text for the parser, and back again without losing one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Protocol

from .results import Region

MAX_BYTES = 20_000_000
# The parser refuses the lone surrogates that stand for bytes outside UTF-8. Rare letters take their place.
_STAND_INS = range(0xA100, 0xA180)
_ESCAPES = range(0xDC80, 0xDD00)
_TO_STAND_IN = dict(zip(_ESCAPES, _STAND_INS, strict=True))
_TO_ESCAPE = dict(zip(_STAND_INS, _ESCAPES, strict=True))


class Replacement(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def text(self) -> str: ...


def splice(text: str, edits: Iterable[Replacement]) -> str:
    """Apply edits that are sorted and do not overlap."""
    parts = []
    done = 0
    for edit in edits:
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*parts, text[done:]])


def without_stand_ins(text: str) -> str:
    return text.translate(dict.fromkeys(_STAND_INS))


def line_starts(text: str) -> list[int]:
    """It ends with where a line after the last would start."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def with_lf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n")


def unreadable(data: bytes) -> str:
    """Why these bytes cannot be searched, if they cannot."""
    if len(data) > MAX_BYTES:
        return "too-large"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "encoding"
    return "binary" if b"\0" in data else ""


class Source:
    """`text` has no BOM, and has LF where the whole file has CRLF or CR."""

    def __init__(self, data: bytes) -> None:
        text = data.decode("utf-8", "surrogateescape")
        self._bom = "\ufeff" if text.startswith("\ufeff") else ""
        text = text.removeprefix(self._bom)
        self._newline = "\n"
        if "\r" in text and text.count("\r\n") == text.count("\n"):
            self._newline = "\r\n" if "\n" in text else "\r"
            text = text.replace(self._newline, "\n")
        self.is_utf8 = text.isascii() or not re.search("[\udc80-\udcff]", text)
        #: False if the file's own letters could not be told from the stand-ins.
        self.reversible = self.is_utf8 or not re.search("[\ua100-\ua17f]", text)
        self.text = text if self.is_utf8 else text.translate(_TO_STAND_IN)

    def restore(self, text: str) -> str:
        """A piece of text as the file spells it."""
        text = text if self.is_utf8 else text.translate(_TO_ESCAPE)
        return text.replace("\n", self._newline)

    def edited(self, edits: Iterable[Replacement]) -> bytes:
        return (self._bom + self.restore(splice(self.text, edits))).encode("utf-8", "surrogateescape")

    def size_of(self, text: str) -> int:
        """The bytes that the file would have with this text."""
        return len((self._bom + self.restore(text)).encode("utf-8", "surrogateescape"))

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.text)

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def region(self, start: int, end: int) -> Region:
        (line, column, byte), (end_line, end_column, end_byte) = self._position(start), self._position(end)
        return Region(line, column, end_line, end_column, byte, end_byte)

    def _position(self, offset: int) -> tuple[int, int, int]:
        line = self.line(offset)
        start = self.line_starts[line - 1]
        offsets, extra = self._wide
        wider = extra[bisect_left(offsets, offset)] - extra[bisect_left(offsets, start)]
        return line, offset - start + 1, offset - start + 1 + wider + (3 if line == 1 and self._bom else 0)

    @cached_property
    def _wide(self) -> tuple[list[int], list[int]]:
        """Where the characters of more than one byte are, and the running total of their extra bytes."""
        found = [] if self.text.isascii() else [m.start() for m in re.finditer(r"[^\x00-\x7f]", self.text)]
        sizes = (len(self.restore(self.text[at]).encode("utf-8", "surrogateescape")) - 1 for at in found)
        return found, [0, *accumulate(sizes)]
