"""Commands that are printed for someone to paste."""

import os
import shlex
from collections.abc import Iterable

from .style import safe


def _quote(word: str) -> str:
    if safe(word) == word:
        return shlex.quote(word)
    # What a terminal must not be shown is spelt in octal, which any sh reads back.
    body = word.rstrip("\n")
    spelt = "".join(map(_for_printf, os.fsencode(body)))
    # A command substitution drops newlines at its end, so they follow it.
    final_newlines = "$'\\n'" * (len(word) - len(body))
    return f"\"$(printf '{spelt}')\"{final_newlines}"


def _for_printf(byte: int) -> str:
    character = chr(byte)
    if character.isascii() and character.isalnum():
        return character
    return f"\\{byte:03o}"


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(_quote, words))
