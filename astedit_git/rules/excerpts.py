"""Lines of a rule file as an error shows them.

Text that was pasted from a web page or a chat often holds characters that look like a space, a quote or
nothing at all. Here they are spelt out, as in `<U+00A0 NO-BREAK SPACE>`.
"""

import codecs
import re
from collections.abc import Iterable

_MAX_LINES = 3
_WIDTH = 120
#: Quotes, dashes and an ellipsis as word processors write them, and marks that print as nothing.
_LOOKALIKES = "[\u00ab\u00b4\u00bb\u2010-\u201f\u2026\u2032\u2033\u2212\u034f\u3164\ufe00-\ufe0f\uff01-\uff5e]"
#: Whatever the YAML parser counts as the end of a line.
_LINE_END = "(?<=[\n\x85\u2028\u2029])|(?<=\r)(?!\n)"
#: Where Python's `surrogateescape` puts the bytes that are not UTF-8.
_UNDECODED = range(0xDC80, 0xDD00)


def spelt_out(text: str) -> str:
    return "".join(map(_spelling, text))


def odd_lines(text: str) -> list[str]:
    """The first few lines of a text that have odd characters."""
    odd = [line for line in text.split("\n") if _has_odd(line)]
    return [_shown(line) for line in odd[:_MAX_LINES]]


class NumberedLines:
    """The numbered lines of a file. They count from 1."""

    def __init__(self, data: bytes | str) -> None:
        self.lines = [line.rstrip("\r\n") for line in re.split(_LINE_END, _decoded(data))]

    def odd_between(self, first: int, last: int) -> list[int]:
        """The first few lines in a range that have odd characters."""
        numbers = range(max(first, 1), min(last, len(self.lines)) + 1)
        odd = [number for number in numbers if _has_odd(self.lines[number - 1])]
        return odd[:_MAX_LINES]

    def first_with(self, pattern: str) -> int | None:
        for number, line in enumerate(self.lines, 1):
            if re.search(pattern, line):
                return number
        return None

    def show(self, numbers: Iterable[int]) -> list[str]:
        """Those of the lines that exist and are not empty, in order."""
        wanted = set(numbers)
        shown = []
        for number, line in enumerate(self.lines, 1):
            if line and number in wanted:
                shown.append(f"{number} | {_shown(line)}")
        return shown


def _is_odd(character: str) -> bool:
    return not character.isprintable() or re.match(_LOOKALIKES, character) is not None


def _has_odd(line: str) -> bool:
    return any(_is_odd(character) for character in line)


def _decoded(data: bytes | str) -> str:
    if isinstance(data, str):
        return data
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data.decode("utf-8-sig", "surrogateescape")


def _shown(line: str) -> str:
    """A line spelt out. Of a long one, only the part around its first odd character."""
    if len(line) <= _WIDTH:
        return spelt_out(line)
    first_odd = next((column for column, character in enumerate(line) if _is_odd(character)), 0)
    start = max(0, first_odd - _WIDTH // 2)
    part = spelt_out(line[start : start + _WIDTH])
    if start > 0:
        part = f"...{part}"
    if start + _WIDTH < len(line):
        part = f"{part}..."
    return part


def _spelling(character: str) -> str:
    import unicodedata

    if not _is_odd(character):
        return character
    if character == "\t":
        return "<TAB>"
    code = ord(character)
    if code in _UNDECODED:
        return f"<byte 0x{code & 0xFF:02X}>"
    if name := unicodedata.name(character, ""):
        return f"<U+{code:04X} {name}>"
    return f"<U+{code:04X}>"
