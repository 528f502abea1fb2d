"""Cuts a result into pages that an agent can read.

A result has one main part, which is a list or a diff, and any number of other lists. Each page has the next rows of
those, in turn, in up to half of its room, and then as much of the main part as fits. So the first page shows that
something was held, and the last page ends every list. `skip` counts the rows and characters of the pages before.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..report.json import Json
from ..report.style import valid_unicode

#: In characters of JSON. The rest of 20,000 is for a page's few other keys.
_ROOM = 18_500
_LARGEST_ROW = 3_000
_ROWS_OF_THE_MAIN_LIST = 50


class Pages:
    """The pages of one result."""

    def __init__(self, main: str, content: Sequence[Any] | str, others: Mapping[str, Sequence[Any]]) -> None:
        self._main = main
        self._content = content
        self._others = others
        #: How much of each part the pages so far have had.
        self._done = dict.fromkeys([main, *others], 0)

    def page(self, skip: int) -> Json:
        """The page that starts there. A list that it does not have whole comes with its total."""
        while (behind := skip - sum(self._done.values())) > 0 and not self._is_finished():
            self._next(most=behind)
        page = self._next(most=_ROOM)
        for name, rows in self._others.items():
            if len(page[name]) < len(rows):
                page[f"{name}Total"] = len(rows)
            if skip and not page[name]:
                del page[name]
        page["nextSkip"] = None if self._is_finished() else sum(self._done.values())
        return page

    def _is_finished(self) -> bool:
        parts = {self._main: self._content, **self._others}
        return all(self._done[name] >= len(part) for name, part in parts.items())

    def _next(self, most: int) -> Json:
        """The next page, with no more than `most` rows and characters."""
        has_more_of_main = self._done[self._main] < len(self._content)
        page = self._rows_in_turn(self._others, _ROOM // 2 if has_more_of_main else _ROOM, most)
        room = _ROOM - size(page)
        most -= sum(map(len, page.values()))
        if isinstance(self._content, str):
            return page | {self._main: self._text(self._content, room, most)}
        most_rows = _ROWS_OF_THE_MAIN_LIST if self._main == "matches" else most
        return self._rows_in_turn({self._main: self._content}, room, min(most, most_rows)) | page

    def _rows_in_turn(self, lists: Mapping[str, Sequence[Any]], room: int, most: int) -> Json:
        page: Json = {name: [] for name in lists}
        while waiting := [name for name, rows in lists.items() if self._done[name] < len(rows)]:
            for name in waiting:
                row = fitted(lists[name][self._done[name]])
                room -= size(row) + len(", ")
                most -= 1
                if room < 0 or most < 0:
                    return page
                page[name].append(row)
                self._done[name] += 1
        return page

    def _text(self, text: str, room: int, most: int) -> str:
        """A page ends after a whole line, unless one line fills it."""
        start = self._done[self._main]
        piece = text[start : start + max(room, 0)]
        while piece and size(piece) > room:
            piece = piece[: len(piece) * room // size(piece)]
        is_the_rest = start + len(piece) == len(text)
        if not is_the_rest and "\n" in piece:
            piece = piece[: piece.rindex("\n") + 1]
        self._done[self._main] += len(piece[:most])
        return piece[:most]


def size(value: Any) -> int:
    """How many characters a value takes in a result."""
    return len(json.dumps(cleaned(value), ensure_ascii=False))


def fitted(row: Any) -> Any:
    """A row with its longest texts and lists cut, if it is too large."""
    longest = _LARGEST_ROW
    cut = row
    while size(cut) > _LARGEST_ROW and longest > 1:
        longest //= 2
        cut = _cut(row, longest)
    return cut


def _cut(value: Any, longest: int) -> Any:
    if isinstance(value, str):
        return shortened(value, longest)
    if isinstance(value, dict):
        return {shortened(key, longest): _cut(item, longest) for key, item in list(value.items())[:longest]}
    if isinstance(value, list | tuple):
        return [_cut(item, longest) for item in value[:longest]]
    return value


def shortened(text: str, longest: int) -> str:
    excess = len(text) - longest
    if excess <= 0:
        return text
    return f"{text[:longest]}... ({excess} more characters)"


def cleaned(value: Any) -> Any:
    """The value with bytes outside UTF-8 spelt out, since JSON on the wire cannot carry them."""
    if isinstance(value, dict):
        return {key: cleaned(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [cleaned(item) for item in value]
    if isinstance(value, str):
        return valid_unicode(value)
    return value
