"""Brings a file's matches up to date with its formatting: where they end up, and what they suggest."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from ..rewrite.placing import with_new_places
from ..rewrite.results import Match, Outcome, Status, Suggestion
from ..text.alignment import line_edits
from ..text.edits import Edit, Placed, Span, merged, splice
from ..text.source import Source


def matches_after_formatting(before: bytes, formatted: bytes, outcome: Outcome) -> tuple[Match, ...]:
    source = Source(before)
    edits = line_edits(source, Source(formatted))
    matches = [match._replace(moved=None) for match in outcome.matches]
    return tuple(with_new_places(source, _by_blocks(source, matches, outcome.edits, edits), edits))


def _by_blocks(
    source: Source, matches: Sequence[Match], unformatted: Sequence[Edit], final: Sequence[Edit]
) -> list[Match]:
    """The matches, of which the first in each block of changed lines suggests that block as it is formatted.

    A block is offered only if each of the rules' edits in it was offered. In one that the formatter has put back as it
    was, the matches are unchanged.
    """
    rule_lines = [_whole_lines(source, edit) for edit in unformatted]
    rule_lines += [_whole_lines(source, match.span) for match in matches if match.status is Status.REWRITTEN]
    blocks = merged([*rule_lines, *(Span(edit.start, edit.end) for edit in final)])
    starts = [block.start for block in blocks]

    def block_at(offset: int) -> Span:
        return blocks[max(0, bisect_right(starts, offset) - 1)]

    edits_in: dict[Span, list[Edit]] = {block: [] for block in blocks}
    for edit in final:
        edits_in[block_at(edit.start)].append(edit)
    needed = Counter(block_at(edit.start) for edit in unformatted)
    offered = Counter(block_at(_start_of(source, match.suggestion)) for match in matches if match.suggestion)
    # What the formatter changed away from any edit belongs to one of them, and there is no telling to which.
    is_all_in_place = len(needed) == len(blocks)

    result = []
    for match in matches:
        suggestion = None
        if not edits_in[block_at(match.start)]:
            match = match.as_unchanged()
        if match.suggestion and match.status is Status.REWRITTEN:
            block = block_at(_start_of(source, match.suggestion))
            if is_all_in_place and offered.pop(block, 0) == needed[block]:
                suggestion = _suggestion(source, block, edits_in[block])
        result.append(match._replace(suggestion=suggestion))
    return result


def _whole_lines(source: Source, edit: Placed) -> Span:
    first = source.line(edit.start)
    last = source.line(max(edit.start, edit.end - 1))
    return source.span_of_lines(range(first - 1, last))


def _start_of(source: Source, suggestion: Suggestion) -> int:
    region = suggestion.region
    return source.line_starts[region.line - 1] + region.column - 1


def _suggestion(source: Source, block: Span, edits: Sequence[Edit]) -> Suggestion:
    old = block.of(source.text)
    new = splice(old, [Edit(edit.start - block.start, edit.end - block.start, edit.text) for edit in edits])
    # A region that took in the last line ending would reach into the next line.
    if old.endswith("\n") and new.endswith("\n"):
        block = Span(block.start, block.end - 1)
        new = new[:-1]
    return Suggestion(source.region(*block), source.restore(new))
