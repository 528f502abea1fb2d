"""Spans, and edits to a text."""

import pytest

from astedit_git.text.edits import Edit, Span, merged, nesting_depths, outer_first, splice


def test_a_span_leaves_out_its_end():
    assert Span(1, 3).of("abcd") == "bc"


def test_offsets_count_code_points():
    assert Span(2, 3).of("🎈éx") == "x"


def test_a_span_is_empty_unless_it_ends_after_its_start():
    assert not Span(2, 3).is_empty
    assert Span(2, 2).is_empty
    assert Span(3, 2).is_empty


def test_a_span_covers_what_lies_within_its_edges():
    assert Span(2, 5).covers(Span(2, 5))
    assert Span(2, 5).covers(Span(5, 5))
    assert not Span(2, 5).covers(Span(1, 5))
    assert not Span(2, 5).covers(Span(2, 6))


def test_a_shifted_span_keeps_its_length():
    assert Span(2, 5).shifted(-2) == Span(0, 3)


SPLICES = {
    "no edit": ([], "abcd"),
    "an insertion at each end": ([Edit(0, 0, "<"), Edit(4, 4, ">")], "<abcd>"),
    "a deletion": ([Edit(1, 3, "")], "ad"),
    "offsets are those of the old text": ([Edit(0, 1, "long"), Edit(2, 3, "C")], "longbCd"),
    "edits that touch": ([Edit(0, 2, "x"), Edit(2, 4, "y")], "xy"),
    "insertions at one place keep their order": ([Edit(2, 2, "1"), Edit(2, 2, "2")], "ab12cd"),
}


@pytest.mark.parametrize(("edits", "result"), SPLICES.values(), ids=SPLICES)
def test_edits_are_made_at_once(edits, result):
    assert splice("abcd", edits) == result


MERGES = {
    "none": ([], []),
    "apart and out of order": ([Span(4, 5), Span(0, 3)], [Span(0, 3), Span(4, 5)]),
    "touching": ([Span(0, 3), Span(3, 5)], [Span(0, 5)]),
    "overlapping": ([Span(0, 3), Span(2, 5)], [Span(0, 5)]),
    "one inside another": ([Span(0, 9), Span(2, 5)], [Span(0, 9)]),
    "an empty one by itself": ([Span(0, 1), Span(3, 3)], [Span(0, 1), Span(3, 3)]),
}


@pytest.mark.parametrize(("spans", "result"), MERGES.values(), ids=MERGES)
def test_spans_that_meet_are_merged(spans, result):
    assert merged(spans) == result


def test_a_span_sorts_before_those_inside_it():
    assert sorted([Span(4, 6), Span(0, 2), Span(0, 9)], key=outer_first) == [Span(0, 9), Span(0, 2), Span(4, 6)]


def test_depth_counts_the_spans_around_and_not_those_beside():
    assert nesting_depths([Span(0, 9), Span(0, 4), Span(1, 4), Span(4, 6), Span(9, 10)]) == [1, 2, 3, 2, 1]
