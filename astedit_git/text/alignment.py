"""Relates two versions of a file: which lines changed, and where the same piece of code is."""

import re
from bisect import bisect_right
from difflib import SequenceMatcher

from .diffs import hunks
from .source import Source

_TOKEN = re.compile(r"\w+|\S")
#: Comparing tokens takes time with the square of their number. Past this, only the common ends are paired.
_MAX_TOKENS = 2000


def changed_lines(old: bytes, new: bytes) -> tuple[tuple[int, int], ...]:
    found = hunks(Source(old).text.encode(), Source(new).text.encode(), context=0)
    return tuple((hunk.new_start, hunk.new_start + hunk.new_count - 1) for hunk in found if hunk.new_count)


class Alignment:
    """Maps offsets in the old text to the new one, token by token within lines that were edited."""

    def __init__(self, old: bytes, new: bytes) -> None:
        self._old, self._new = Source(old), Source(new)
        self._gaps = [
            (
                *_offsets(self._old, hunk.old_start, hunk.old_count),
                *_offsets(self._new, hunk.new_start, hunk.new_count),
            )
            for hunk in hunks(self._old.text.encode(), self._new.text.encode(), context=0)
        ]
        self._starts = [gap[0] for gap in self._gaps]
        self._tokens: dict[int, dict[int, int]] = {}

    def span(self, start: int, end: int) -> tuple[int | None, int | None]:
        last = self._character(end - 1)
        return self._character(start), None if last is None else last + 1

    def _character(self, offset: int) -> int | None:
        number = bisect_right(self._starts, offset) - 1
        if number < 0:
            return offset
        _, old_end, _, new_end = self._gaps[number]
        if offset >= old_end:
            return offset - old_end + new_end
        if number not in self._tokens:
            self._tokens[number] = self._pair_tokens(*self._gaps[number])
        return self._tokens[number].get(offset)

    def _pair_tokens(self, old_start: int, old_end: int, new_start: int, new_end: int) -> dict[int, int]:
        old = list(_TOKEN.finditer(self._old.text, old_start, old_end))
        new = list(_TOKEN.finditer(self._new.text, new_start, new_end))
        a, b = [token[0] for token in old], [token[0] for token in new]
        if max(len(a), len(b)) <= _MAX_TOKENS:
            blocks = [tuple(block) for block in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()]
        else:
            head, tail = _common(a, b), _common(a[::-1], b[::-1])
            blocks = [(len(a) - tail, len(b) - tail, tail), (0, 0, head)]
        pairs: dict[int, int] = {}
        for i, j, size in blocks:
            # Brackets and dots alone are in all code, so they do not show that it is the same code.
            if any(word[0].isalnum() or word[0] == "_" for word in a[i : i + size]):
                for before, after in zip(old[i : i + size], new[j : j + size], strict=True):
                    pairs |= {before.start(): after.start(), before.end() - 1: after.end() - 1}
        return pairs


def _common(a: list[str], b: list[str]) -> int:
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def _offsets(source: Source, first: int, count: int) -> tuple[int, int]:
    line = first - 1 if count else first
    return min(source.line_starts[line], len(source.text)), min(source.line_starts[line + count], len(source.text))
