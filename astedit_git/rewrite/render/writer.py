"""Builds the text of a change piece by piece, and remembers which stretches of it are copies."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ...languages.base import Language
from ...text.offsets import Copy

#: Pairs of characters that would be read as one token.
_FUSING = re.compile(r"([-+&|<>*/=.])\1|/\*|[-+*/<>!=&|]=|<-|->|&\^")


def is_word_character(character: str) -> bool:
    return character.isalnum() or character == "_"


def would_fuse(left: str, right: str) -> bool:
    """Whether the end of one text and the start of the next make one operator, as `-` and `-a` do."""
    return _FUSING.fullmatch(left[-1:] + right[:1]) is not None


class Reindent(NamedTuple):
    """The move of a text's later lines from one indentation to another."""

    old: str
    new: str
    #: The lines, counted from 0, that begin inside a string and so have to stay as they are.
    string_lines: Collection[int] = ()


class Writer:
    """The text of one change, as far as it has been written."""

    def __init__(self, language: Language, is_spaced: bool) -> None:
        self.text = ""
        self.copies: list[Copy] = []
        self._is_spaced = is_spaced
        self._margin_marks = (*language.grammar.line_comments, *language.margin_marks)

    def write(self, text: str) -> None:
        self.text += text

    def drop_final_spaces(self) -> None:
        self.text = self.text.rstrip(" ")

    def keep_apart_from(self, following: str) -> None:
        if self._is_spaced and would_fuse(self.text, following):
            self.text += " "

    def write_reindented(self, text: str, reindent: Reindent, source: int | None = None) -> None:
        """Write a text that moves to another indentation. `source` is where it stood, if it is a copy."""
        lines = [text] if reindent.old == reindent.new else text.split("\n")
        parts = [self.text]
        size = len(self.text)
        line_end = -1
        for number, line in enumerate(lines):
            line_end += 1 + len(line)
            # A last line that is blank is the indentation of what the template goes on with.
            is_blank = not line.strip() and number < len(lines) - 1
            added, kept = "", line
            if number > 0 and not is_blank and number not in reindent.string_lines:
                added, kept = self._moved(line, reindent)
            lead = "\n" + added if number > 0 else ""
            size += len(lead)
            if source is not None:
                self.copies.append(Copy(at=size, source=source + line_end - len(kept), length=len(kept)))
            size += len(kept)
            parts += [lead, kept]
        self.text = "".join(parts)

    def _moved(self, line: str, reindent: Reindent) -> tuple[str, str]:
        """The indentation to put in front of a line, and what is kept of the line."""
        old, new = reindent.old, reindent.new
        if line.startswith(old):
            return new, line.removeprefix(old)
        # It stands left of the capture's first line: an `else` after a block, or a comment parked at the margin.
        if not new.startswith(old):
            return "", line.removeprefix(old.removeprefix(new))
        if line.startswith(self._margin_marks):
            return "", line
        return new.removeprefix(old), line
