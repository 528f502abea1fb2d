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
            rows = list(block)
            yield from _marked(rows, style) if changed and style.color else rows


def _shown(line: bytes) -> str:
    return safe(line.removesuffix(b"\r").decode("utf-8", "surrogateescape"))


def _marked(block: list[str], style: Style) -> list[str]:
    old, new = ([line[1:] for line in block if line[0] == sign] for sign in "-+")
    pairs = list(zip(old, new, strict=True)) if len(old) == len(new) else [("\n".join(old), "\n".join(new))]
    sides = [_mark_words(before, after, style) for before, after in pairs]
    removed = [style("red", "-") + line for before, _ in sides for line in before.split("\n")] if old else []
    return removed + ([style("green", "+") + line for _, after in sides for line in after.split("\n")] if new else [])


def _mark_words(before: str, after: str, style: Style) -> tuple[str, str]:
    from difflib import SequenceMatcher

    def paint(color: str, words: list[str], marked: bool) -> str:
        return "\n".join(style(color, part, marked) for part in "".join(words).split("\n"))

    a, b = _WORD.findall(before), _WORD.findall(after)
    if not a or not b or max(len(a), len(b)) > _MAX_WORDS:
        return paint("red", a, False), paint("green", b, False)
    steps = SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
    return (
        "".join(paint("red", a[i:j], tag != "equal") for tag, i, j, _, _ in steps),
        "".join(paint("green", b[i:j], tag != "equal") for tag, _, _, i, j in steps),
    )
