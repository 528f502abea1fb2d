"""Relates a file's matches to its edits: which edit a match can suggest, and where the others end up."""

import re
from bisect import bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate

from ..text.edits import Edit
from ..text.source import Source
from .results import Match, Status, Suggestion
from .syntax import TYING_WORDS

_LEFT_IN_THE_TEXT = (Status.HELD, Status.FINDING, Status.UNSEARCHED)


def with_suggestions(
    source: Source, language: str, matches: Sequence[Match], edits: Sequence[Edit], importing: Collection[str]
) -> list[Match]:
    """Give the first match of each edit that edit, for a reviewer to accept by itself.

    An edit that would not work alone is not offered. `importing` names the rules whose imports the edits add.
    """
    ends = [edit.end for edit in edits]
    owners: dict[int, list[int]] = {}
    for position, match in enumerate(matches):
        if match.status == Status.REWRITTEN:
            owners.setdefault(min(bisect_right(ends, match.start), len(edits) - 1), []).append(position)
    result = list(matches)
    if len(edits) > 1 and any(_ties_others(source, language, edit) for edit in edits):
        return result
    for index, positions in owners.items():
        if len(edits) > 1 and any(matches[position].rule in importing for position in positions):
            continue
        start, end, text = edits[index]
        suggestion = Suggestion(source.region(start, end), source.restore(text))
        result[positions[0]] = matches[positions[0]]._replace(suggestion=suggestion)
    return result


def _ties_others(source: Source, language: str, edit: Edit) -> bool:
    """Whether the edit adds or removes a word such as `async`, or changes a statement that starts with one."""
    if (words := TYING_WORDS.get(language)) is None:
        return False
    if words.findall(source.text, edit.start, edit.end) != words.findall(edit.text):
        return True
    line = source.text[max(source.line_starts[source.line(edit.start) - 1], edit.start - 200) : edit.end]
    return line.lstrip().startswith(("global ", "nonlocal ")) and bool(words.search(line))


def with_new_places(source: Source, matches: Sequence[Match], edits: Sequence[Edit]) -> Sequence[Match]:
    """Tell each match that is left in the text where it stands after the edits."""
    if not any(match.status in _LEFT_IN_THE_TEXT for match in matches):
        return matches
    rewritten = Source(source.edited(edits))
    starts = [edit.start for edit in edits]
    shifts = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]

    def moved(offset: int, text: str) -> int:
        """Inside an edit, the match was carried along in a capture, so its text is looked for there."""
        index = bisect_right(starts, offset) - 1
        if index < 0 or offset >= edits[index].end:
            return offset + shifts[index + 1]
        copies = [found.start() for found in re.finditer(re.escape(text), edits[index].text)] or [0]
        earlier = source.text.count(text, starts[index], offset)
        return starts[index] + shifts[index] + copies[min(earlier, len(copies) - 1)]

    placed = list(matches)
    for position, match in enumerate(matches):
        if match.status in _LEFT_IN_THE_TEXT:
            first_line = source.text[match.start : match.start + min(200, match.end - match.start)].partition("\n")[0]
            start = min(moved(match.start, first_line), len(rewritten.text))
            end = max(moved(match.end - 1, first_line) + 1, start + len(first_line))
            placed[position] = match._replace(moved=rewritten.region(start, min(end, len(rewritten.text))))
    return placed
