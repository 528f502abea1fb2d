"""Relates a file's matches to its edits: which edit a match can suggest, and where the others end up."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence

from ..languages.base import Language
from ..text.edits import Edit
from ..text.offsets import Layer, Replacement
from ..text.source import Source
from .results import Match, Status, Suggestion

#: No more of a long line than this is looked at.
_EXCERPT = 200


def with_suggestions(
    source: Source, language: Language, matches: Sequence[Match], edits: Sequence[Edit], importing: Collection[str]
) -> list[Match]:
    """The matches, of which the first in each edit offers that edit for a reviewer to accept by itself.

    An edit that would not work alone is not offered. `importing` names the rules whose edits need those to the imports.
    """
    result = list(matches)
    is_the_only_edit = len(edits) == 1
    if not is_the_only_edit and any(_ties_other_edits(edit, source, language) for edit in edits):
        return result
    for edit, positions in _matches_by_edit(matches, edits).items():
        needs_an_import = any(matches[position].rule in importing for position in positions)
        if is_the_only_edit or not needs_an_import:
            first = matches[positions[0]]
            is_its_own = (first.start, first.end) == (edit.start, edit.end)
            region = first.region if is_its_own else source.region(edit.start, edit.end)
            result[positions[0]] = first._replace(suggestion=Suggestion(region, source.restore(edit.text)))
    return result


def _matches_by_edit(matches: Sequence[Match], edits: Sequence[Edit]) -> dict[Edit, list[int]]:
    """For each edit, the positions in the list of the matches that it rewrites."""
    ends = [edit.end for edit in edits]
    positions = defaultdict(list)
    for position, match in enumerate(matches):
        if match.status is Status.REWRITTEN:
            index = min(bisect_right(ends, match.start), len(edits) - 1)
            positions[edits[index]].append(position)
    return positions


def _ties_other_edits(edit: Edit, source: Source, language: Language) -> bool:
    line_start = source.line_starts[source.line(edit.start) - 1]
    line = source.text[max(line_start, edit.start - _EXCERPT) : edit.end]
    return language.ties_other_edits(source.text[edit.start : edit.end], edit.text, line)


def with_new_places(source: Source, matches: Sequence[Match], edits: Sequence[Edit]) -> Sequence[Match]:
    """The matches, of which each that stays in the text knows where it stands after the edits."""
    if not any(match.status.is_reported_in_place for match in matches):
        return matches
    rewritten = Source(source.edited(edits))
    size = len(rewritten.text)
    layer = Layer([Replacement(edit.start, edit.end, edit.text) for edit in edits])

    def placed(match: Match) -> Match:
        if not match.status.is_reported_in_place:
            return match
        excerpt = source.text[match.start : min(match.end, match.start + _EXCERPT)]
        first_line = excerpt.partition("\n")[0]
        start = min(_moved(match.start, first_line, source.text, layer), size)
        end = max(_moved(match.end - 1, first_line, source.text, layer) + 1, start + len(first_line))
        return match._replace(moved=rewritten.region(start, min(end, size)))

    return [placed(match) for match in matches]


def _moved(offset: int, first_line: str, old_text: str, layer: Layer[Replacement]) -> int:
    """Where an offset of a match ends up. Inside an edit it was carried along, so the match is looked for there."""
    index = layer.replacing(offset)
    if index is None:
        return layer.forward(offset)
    edit = layer.replacements[index]
    copies = [found.start() for found in re.finditer(re.escape(first_line), edit.text)] or [0]
    earlier_copies = old_text.count(first_line, edit.start, offset)
    return layer.new_starts[index] + copies[min(earlier_copies, len(copies) - 1)]
