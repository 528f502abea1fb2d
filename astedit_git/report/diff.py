"""A diff for people: coloured, with the changed words marked."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..text.diffs import Hunk, hunks
from .style import Style, safe

_WORD = re.compile(r"\w+|\s+|.")
#: Marking takes time with the square of a block's words.
_MAX_WORDS = 600


def diff_lines(path: str, shown: Iterable[Hunk], style: Style) -> Iterator[str]:
    yield style("bold", f"--- a/{safe(path)}")
    yield style("bold", f"+++ b/{safe(path)}")
    yield from _hunk_lines(shown, style)


def change_lines(old: bytes, new: bytes, style: Style) -> Iterator[str]:
    """The diff of two texts, without the lines that name a file."""
    return _hunk_lines(hunks(old, new), style)


def _hunk_lines(shown: Iterable[Hunk], style: Style) -> Iterator[str]:
    for hunk in shown:
        yield style("cyan", _shown(hunk.header.removesuffix(b"\n")))
        lines = [_shown(line) for line in hunk.body.removesuffix(b"\n").split(b"\n")]
        for changed, block in groupby(lines, key=lambda line: line[:1] in ("+", "-")):
            if changed and style.color:
                yield from _marked(list(block), style)
            else:
                yield from block


def _shown(line: bytes) -> str:
    return safe(line.removesuffix(b"\r").decode("utf-8", "surrogateescape"))


def _marked(block: list[str], style: Style) -> list[str]:
    """Adjacent removed and added lines in colour."""
    old = [line[1:] for line in block if line.startswith("-")]
    new = [line[1:] for line in block if line.startswith("+")]
    removed = []
    added = []
    for before, after in _compared(old, new):
        marked_before, marked_after = _mark_words(before, after, style)
        if old:
            removed += [style("red", "-") + line for line in marked_before.split("\n")]
        if new:
            added += [style("green", "+") + line for line in marked_after.split("\n")]
    return removed + added


def _compared(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """The texts to compare: line by line if there are as many on each side, and otherwise whole."""
    if len(old) == len(new):
        return list(zip(old, new, strict=True))
    return [("\n".join(old), "\n".join(new))]


def _mark_words(before: str, after: str, style: Style) -> tuple[str, str]:
    """Both texts in colour, with the words that differ marked: of `old(x)` and `new(x)`, only `old` and `new`."""
    from difflib import SequenceMatcher

    def paint(color: str, words: list[str], *, marked: bool) -> str:
        lines = "".join(words).split("\n")
        return "\n".join(style(color, line, marked=marked) for line in lines)

    old_words = _WORD.findall(before)
    new_words = _WORD.findall(after)
    if not old_words or not new_words or max(len(old_words), len(new_words)) > _MAX_WORDS:
        return paint("red", old_words, marked=False), paint("green", new_words, marked=False)
    removed = ""
    added = ""
    steps = SequenceMatcher(None, old_words, new_words, autojunk=False).get_opcodes()
    for tag, old_start, old_end, new_start, new_end in steps:
        differs = tag != "equal"
        removed += paint("red", old_words[old_start:old_end], marked=differs)
        added += paint("green", new_words[new_start:new_end], marked=differs)
    return removed, added
