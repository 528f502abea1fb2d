"""The blank lines around deleted lines. Of the gaps that a deletion joins, only the largest stays."""

from collections.abc import Sequence
from itertools import pairwise

from ...syntax.tree import Tree
from ...text.edits import Edit, Span
from ...text.lines import skip_backward, skip_forward

_WHITE = " \t\r\n"


def can_join(tree: Tree, first: Edit, second: Edit) -> bool:
    """Whether two deletions touch, or take whole lines with only blank ones between them."""
    if first.text or second.text:
        return False
    if first.end >= second.start:
        return True
    ends_a_line = tree.text[first.end - 1] == "\n"
    starts_a_line = tree.text[second.start - 1] == "\n" or tree.text[second.start] in "\r\n"
    return ends_a_line and starts_a_line and not tree.text[first.end : second.start].strip()


def with_spare_blank_lines(tree: Tree, edit: Edit) -> Edit:
    """A deletion that leaves only the larger of the gaps around it, and none at the edge of a file or a block."""
    return without_doubled_gaps(tree, [edit], [True])[0]


def without_doubled_gaps(tree: Tree, edits: Sequence[Edit], clears_edges: Sequence[bool]) -> list[Edit]:
    """Sorted deletions, each with any gap beside it that has to go.

    `clears_edges` says for each whether a gap that it leaves at the edge of a file or a block goes too.
    """
    groups: list[list[int]] = []
    for number, edit in enumerate(edits):
        if not _takes_whole_lines(tree, edit):
            continue
        if groups and groups[-1][-1] == number - 1 and can_join(tree, edits[number - 1], edit):
            groups[-1].append(number)
        else:
            groups.append([number])
    result = list(edits)
    for group in groups:
        first, last = group[0], group[-1] + 1
        result[first:last] = _with_gaps(tree, edits[first:last], any(clears_edges[first:last]))
    return result


def _takes_whole_lines(tree: Tree, edit: Edit) -> bool:
    return not edit.text and edit.start == tree.lines.span(edit.start).start and tree.text[edit.end - 1] == "\n"


def _with_gaps(tree: Tree, edits: Sequence[Edit], clears_edges: bool) -> list[Edit]:
    """Deletions with only blank lines between them, which take all gaps but one. Gap n is above deletion n."""
    text = tree.text
    code_end = skip_backward(text, edits[0].start, _WHITE)
    next_code = skip_forward(text, edits[-1].end, _WHITE)
    gaps = [
        Span(text.index("\n", code_end) + 1 if code_end else 0, edits[0].start),
        *(Span(one.end, other.start) for one, other in pairwise(edits)),
        Span(edits[-1].end, tree.lines.span(next_code).start),
    ]
    is_first = code_end == 0 or (text[code_end - 1] in "({:" and not tree.at(code_end - 1).is_a.comment)
    is_last = text[next_code : next_code + 1] in ")}"
    if clears_edges and (is_first or is_last):
        return [Edit(gaps[0].start, gaps[1].end, ""), *_with_gaps_below(edits[1:], gaps[2:])]
    largest = max(range(len(gaps)), key=lambda number: gaps[number].of(text).count("\n"))
    with_gaps_above = [Edit(gap.start, edit.end, "") for gap, edit in zip(gaps[:largest], edits, strict=False)]
    return with_gaps_above + _with_gaps_below(edits[largest:], gaps[largest + 1 :])


def _with_gaps_below(edits: Sequence[Edit], gaps: Sequence[Span]) -> list[Edit]:
    return [Edit(edit.start, gap.end, "") for edit, gap in zip(edits, gaps, strict=True)]
