"""Offsets are followed through one layer of replacements, through several, and through parts side by side."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from astedit_git.text.edits import Edit, Span, splice
from astedit_git.text.offsets import Copy, History, Layer, Part, Replacement, in_order, side_by_side

#          0123456789
# old      abcdefghij
# new      aXYZdghNij     `bc` is replaced, `ef` is deleted, and `N` is inserted
LAYER = Layer([Replacement(1, 3, "XYZ"), Replacement(4, 6, ""), Replacement(8, 8, "N")])


def history_of(*layers):
    history = History()
    history.layers += [Layer(replacements) for replacements in layers]
    return history


def made(text, layers):
    for layer in layers:
        text = splice(text, layer.replacements)
    return text


# One layer


def test_a_shifted_replacement_copies_from_further_on():
    assert Replacement(1, 4, "xab", (Copy(1, 2, 2),)).shifted(10) == Replacement(11, 14, "xab", (Copy(1, 12, 2),))


def test_replacements_at_one_place_keep_their_order():
    late, first, second = Replacement(5, 6, ""), Replacement(0, 0, "b"), Replacement(0, 0, "a")
    assert in_order([late, first, second]) == [first, second, late]


def test_a_layer_knows_where_each_new_text_stands():
    assert [LAYER.new_span(index) for index in range(3)] == [Span(1, 4), Span(5, 5), Span(7, 8)]


def test_an_insertion_replaces_no_character():
    assert [LAYER.replacing(offset) for offset in range(10)] == [None, 0, 0, None, 1, 1, None, None, None, None]


def test_a_deletion_writes_no_character():
    assert [LAYER.writing(offset) for offset in range(10)] == [None, 0, 0, 0, None, None, None, 2, None, None]


@pytest.mark.parametrize("letter", "adghij")
def test_a_character_that_stays_is_followed_both_ways(letter):
    old, new = "abcdefghij".index(letter), "aXYZdghNij".index(letter)

    assert LAYER.forward(old) == new
    assert LAYER.backward(new) == old
    assert LAYER.origin(new) == Span(old, old + 1)


def test_a_copy_comes_from_its_source_and_new_text_from_all_that_was_replaced():
    # `f(a, b)` becomes `[b+a]`.
    whole = Span(0, 7)
    layer = Layer([Replacement(0, 7, "[b+a]", (Copy(at=1, source=5, length=1), Copy(at=3, source=2, length=1)))])

    assert [layer.origin(offset) for offset in range(5)] == [whole, Span(5, 6), whole, Span(2, 3), whole]


WIDENED = {
    "apart from every replacement": (Span(9, 10), Span(9, 10)),
    "starting where one starts": (Span(8, 9), Span(7, 9)),
    "inside one": (Span(2, 2), Span(1, 4)),
    "ending where one starts": (Span(0, 1), Span(0, 4)),
    "starting where one ends": (Span(3, 3), Span(1, 4)),
    "across a deletion": (Span(5, 7), Span(5, 6)),
    "at an insertion": (Span(8, 8), Span(7, 8)),
    "before them all": (Span(0, 0), Span(0, 0)),
}


@pytest.mark.parametrize(("old", "new"), WIDENED.values(), ids=WIDENED)
def test_a_span_grows_to_take_in_what_it_touches(old, new):
    assert LAYER.widened_forward(old) == new


def test_a_span_that_touches_a_deletion_takes_in_what_was_deleted():
    assert LAYER.widened_backward(Span(5, 6)) == Span(4, 7)


# A history

FIRST = "x = old(old(1))"
LATEST = "x = new(new(1))"
NESTED = history_of(
    [Replacement(8, 14, "new(1)", (Copy(at=4, source=12, length=1),))],
    [Replacement(4, 15, "new(new(1))", (Copy(at=4, source=8, length=6),))],
)
ORIGINS = {
    "untouched": (Span(0, 1), Span(0, 1)),
    "copied twice": (Span(12, 13), Span(12, 13)),
    "written by the outer match": (Span(4, 7), Span(4, 15)),
    "written by the inner match": (Span(8, 11), Span(8, 14)),
    "from untouched text into a match": (Span(0, 5), Span(0, 15)),
    "empty, which counts as the character there": (Span(2, 2), Span(2, 3)),
}


@pytest.mark.parametrize(("latest", "first"), ORIGINS.values(), ids=ORIGINS)
def test_a_span_is_traced_back_through_every_layer(latest, first):
    assert made(FIRST, NESTED.layers) == LATEST
    assert NESTED.origin(latest) == first


def test_nested_replacements_are_one_edit():
    assert NESTED.edits(FIRST, LATEST) == [Edit(4, 15, "new(new(1))")]


#: Layers that are made to `abcdef`, and the edits that they come to.
EDITS = {
    "no layer": ([], []),
    "apart": ([[Replacement(0, 1, "XX")], [Replacement(5, 6, "Y")]], [Edit(0, 1, "XX"), Edit(4, 5, "Y")]),
    "touching": ([[Replacement(0, 1, "X"), Replacement(1, 2, "Y")]], [Edit(0, 2, "XY")]),
    "inside new text": ([[Replacement(1, 2, "XYZ")], [Replacement(2, 3, "")]], [Edit(1, 2, "XZ")]),
    "across a deletion": ([[Replacement(2, 4, "")], [Replacement(1, 3, "X")]], [Edit(1, 5, "X")]),
    "undone": ([[Replacement(1, 2, "XX")], [Replacement(1, 3, "b")]], []),
}


@pytest.mark.parametrize(("layers", "edits"), EDITS.values(), ids=EDITS)
def test_layers_come_to_edits_of_the_first_text(layers, edits):
    history = history_of(*layers)
    assert history.edits("abcdef", made("abcdef", history.layers)) == edits


# Parts side by side


def test_a_later_part_moves_by_what_earlier_parts_have_grown():
    # In `<a><b>`, `a` becomes `xxx` and then `y`. `b` becomes `c` and then `d`.
    left = Part(1, history_of([Replacement(0, 1, "xxx")], [Replacement(0, 3, "y")]).layers)
    right = Part(4, history_of([Replacement(0, 1, "c")], [Replacement(0, 1, "d")]).layers)

    first, second = side_by_side([left, right])

    assert first.replacements == [Replacement(1, 2, "xxx"), Replacement(4, 5, "c")]
    assert second.replacements == [Replacement(1, 4, "y"), Replacement(6, 7, "d")]


def test_parts_without_layers_give_none():
    assert side_by_side([Part(0, []), Part(5, [])]) == []


# Any layers. Every letter of a first text is different, and all that is new is `+`, so a letter shows its origin.


@st.composite
def layers_over(draw, text):
    layers = []
    for _ in range(draw(st.integers(0, 3))):
        edges = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6)))
        spans = [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=False)]
        layers.append(Layer([draw(replacement_of(span, text)) for span in spans]))
        text = splice(text, layers[-1].replacements)
    return layers


@st.composite
def replacement_of(draw, span, text):
    """New text around a copy of some of the old. Any of the three may be empty."""
    before, after = (draw(st.sampled_from(["", "+", "++"])) for _ in range(2))
    source = draw(st.integers(span.start, span.end))
    copied = text[source : draw(st.integers(source, span.end))]
    return Replacement(span.start, span.end, before + copied + after, (Copy(len(before), source, len(copied)),))


@settings(max_examples=200)
@given(layers_over("abcdefghij"))
def test_the_edits_of_any_history_are_apart_and_give_its_latest_text(layers):
    history = history_of(*(layer.replacements for layer in layers))
    latest = made("abcdefghij", layers)

    edits = history.edits("abcdefghij", latest)

    assert splice("abcdefghij", edits) == latest
    assert all(left.end < right.start for left, right in pairwise(edits))


@given(layers_over("abcdefghij"))
def test_every_letter_is_traced_back_to_itself(layers):
    history = history_of(*(layer.replacements for layer in layers))

    for offset, letter in enumerate(made("abcdefghij", layers)):
        if letter != "+":
            assert history.origin(Span(offset, offset + 1)).of("abcdefghij") == letter


@given(layers_over("abc"), layers_over("def"), layers_over("ghi"))
def test_parts_side_by_side_give_what_each_gives_alone(left, middle, right):
    joined = side_by_side([Part(1, left), Part(5, middle), Part(9, right)])

    assert made("<abc|def|ghi>", joined) == f"<{made('abc', left)}|{made('def', middle)}|{made('ghi', right)}>"
