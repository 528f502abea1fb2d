"""Colour, and showing users' text so that a terminal cannot act on it."""

import re

_UNSAFE = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
#: In C++ a line may start with `::` too, so only the names of commands count.
_WORKFLOW_COMMAND = r"(?im)^([^\S\n]*):(?=:(?:error|warning|notice|debug|group|endgroup|echo|\w+-[\w-]+)[ :])"
_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "magenta": "35", "cyan": "36"}


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    if character == "\n":
        return r"\n"
    if character == "\r":
        return r"\r"
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:
        # This is how Python's surrogateescape holds a byte outside UTF-8.
        code -= 0xDC00
    if code < 256:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}"


def safe(text: str) -> str:
    """One line, with control characters, direction marks and bytes outside UTF-8 spelt out."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, _escape, text)


def without_workflow_commands(text: str) -> str:
    """Lines in which GitHub Actions finds no command: one that starts with `::error`, or has `##[error]` anywhere."""
    if "::" not in text and "##[" not in text:
        return text
    return re.sub(_WORKFLOW_COMMAND, r"\1\\x3a", text).replace("##[", r"#\x23[")


def valid_unicode(text: str) -> str:
    return re.sub("[\ud800-\udfff]", _escape, text)


class Style:
    """Paints text in a named colour, if colour is on. Marked text is in reverse video."""

    def __init__(self, color: bool) -> None:
        self.color = color

    def __call__(self, name: str, text: str, *, marked: bool = False) -> str:
        if not self.color or not text:
            return text
        code = _CODES[name]
        if marked:
            code += ";7"
        return f"\x1b[{code}m{text}\x1b[m"
