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
    spelt = "".join(chr(b) if chr(b).isalnum() and b < 128 else f"\\{b:03o}" for b in os.fsencode(body))
    return f"\"$(printf '{spelt}')\"" + "$'\\n'" * (len(word) - len(body))


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(_quote, words))
