"""Two trees are lined up by places: offsets in the old text of the next code that survives."""

import pytest

from astedit_git.rewrite.check.comparison import Ancestor, Comparison, extents_of
from astedit_git.text.offsets import Replacement
from tests.rewrite.check.drafting import drafts_in, parsed
from tests.rewrite.rule_text import rule
from tests.rewrite.tables import op


def compared(text, replacements):
    """A JavaScript text, compared with what some replacements of its pieces make of it."""
    made = [Replacement(text.index(old), text.index(old) + len(old), new) for old, new in replacements.items()]
    return Comparison(parsed("javascript", text), made)


def token(tree, text):
    return tree.at(tree.text.index(text))


def test_replacements_may_come_in_any_order():
    assert compared("a + b;", {"b": "second", "a": "first"}).new.text == "first + second;"


def test_a_product_that_ends_inside_the_replacement_shows_regrouped_code():
    comparison = compared("a * f(x);", {"f(x)": "x + 1"})
    old_product = comparison.old_ancestry(token(comparison.old, "*").parent)[-1]
    new_product = comparison.new_ancestry(token(comparison.new, "*").parent)[-1]

    assert old_product == Ancestor((0, "a * f(x);".index(";")), "binary_expression")
    assert new_product == Ancestor((0, None), "binary_expression")


def test_code_that_keeps_its_grouping_keeps_its_ancestry_however_far_it_moves():
    comparison = compared("first(); a * f(x);", {"first": "much_longer", "f(x)": "(x + 1)"})

    assert comparison.new_ancestry(token(comparison.new, "*")) == comparison.old_ancestry(token(comparison.old, "*"))


def test_an_ancestry_runs_from_below_the_root_to_the_node():
    comparison = compared("a * b;", {})
    ancestry = comparison.old_ancestry(token(comparison.old, "b"))

    assert [ancestor.kind for ancestor in ancestry] == ["expression_statement", "binary_expression", "identifier"]
    assert extents_of(ancestry) == {(0, 6), (0, 5), (4, 5)}


def test_nodes_wholly_inside_a_replacement_are_left_out():
    comparison = compared("old;", {"old": "f(g(x))"})
    ancestry = comparison.new_ancestry(token(comparison.new, "x"))

    assert ancestry[:2] == (Ancestor((0, 4), "expression_statement"), Ancestor((0, 3), "call_expression"))
    assert ancestry[2:] == (Ancestor((None, 3), "arguments"),)


#: The text and its replacements. `|` marks an offset, and `^` its place; there is none inside a replacement.
OLD_PLACES = {
    "code is its own place": ("a + |^b;", {"a": "longer"}),
    "so is the middle of a token": ("a + lo|^ng;", {"a": "longer"}),
    "white space and comments belong to the next code": ("a| /* why */ ^+ b;", {}),
    "after the last code comes the end": ("a;| // why\n^", {}),
    "the start of a replacement": ("a + |^old;", {"old": "x"}),
    "white space before a replacement": ("a +| ^old;", {"old": "x"}),
    "inside a replacement": ("a + o|ld;", {"old": "x"}),
    "deleted code belongs to what follows": ("a; g|one; ^b;", {"gone;": ""}),
    "so does code that became a comment": ("a; |gone; ^b;", {"gone;": "/* gone */"}),
    "past one deletion after another": ("a;| one; two; ^b;", {"one;": "", "two;": ""}),
}


@pytest.mark.parametrize(("marked", "replacements"), OLD_PLACES.values(), ids=OLD_PLACES)
def test_the_place_of_an_old_offset(marked, replacements):
    comparison = compared(marked.replace("|", "").replace("^", ""), replacements)
    place = marked.replace("|", "").index("^") if "^" in marked else None

    assert comparison.place_of_old(marked.index("|")) == place


#: `a + old + b;` with `old` replaced. `|` marks an offset of the new text, and the place follows.
NEW_PLACES = {
    "code that moved": ("a + /* c */ f(x) /* d */ + |b;", 10),
    "a comment before the new code": ("a + /* |c */ f(x) /* d */ + b;", 4),
    "the start of the new code": ("a + /* c */ |f(x) /* d */ + b;", 4),
    "inside the new code": ("a + /* c */ f|(x) /* d */ + b;", None),
    "the end of the new code": ("a + /* c */ f(x)| /* d */ + b;", 8),
}


@pytest.mark.parametrize(("marked", "place"), NEW_PLACES.values(), ids=NEW_PLACES)
def test_the_place_of_a_new_offset(marked, place):
    comparison = compared("a + old + b;", {"old": "/* c */ f(x) /* d */"})

    assert comparison.new.text == marked.replace("|", "")
    assert comparison.place_of_new(marked.index("|")) == place


def test_a_new_comment_belongs_to_the_code_after_it():
    assert compared("a; gone; b;", {"gone;": "/* c */"}).place_of_new(4) == "a; gone; b;".index("b")


def test_what_was_written_is_the_code_without_its_padding():
    comparison = compared("one; two; three;", {"one": " f(x) /* c */", "two;": "/* c */", "three;": ""})

    assert comparison.written[0].of(comparison.new.text) == "f(x)"
    assert comparison.written[1:] == [None, None]


def test_a_fix_that_is_only_a_comment_writes_no_code():
    tree = parsed("javascript", "f(old)")

    assert Comparison(tree, drafts_in(tree, op("old", "/* c */"))).written == [None]


def test_in_a_string_even_nothing_counts_as_written():
    tree = parsed("javascript", "x = 'old';")
    comparison = Comparison(tree, drafts_in(tree, rule("js", kind="string_fragment", fix="")))

    assert comparison.written == [comparison.layer.new_span(0)]


ERRORS = {
    "sound before and after": ("a; b;", {"a": "c"}, False),
    "a new error": ("a; b;", {"a": "c + * d"}, True),
    "a missing token": ("a; b;", {"a": "f(c"}, True),
    "an old error that moved": ("a; b = = 1;", {"a": "longer"}, False),
    "a new error beside an old one": ("a; b = = 1;", {"a": "c = = 2"}, True),
    "an error that was mended": ("b = = 1;", {"= = 1": "= 1"}, False),
    "an error in place of one that was replaced": ("b = = 1;", {"b = = 1": "c = = 2"}, True),
}


@pytest.mark.parametrize(("text", "replacements", "is_new"), ERRORS.values(), ids=ERRORS)
def test_only_an_error_at_a_new_place_is_new(text, replacements, is_new):
    assert compared(text, replacements).has_new_error() is is_new


NEIGHBOURS = {
    "past comments": ("f(a /* c */ + old /* d */ * b)", ["+", "*"]),
    "none at the ends of the text": ("old", []),
    "not one that is replaced too": ("x = old\nold", ["="]),
}


@pytest.mark.parametrize(("text", "neighbours"), NEIGHBOURS.values(), ids=NEIGHBOURS)
def test_the_neighbours_of_a_change_are_the_tokens_that_stay_beside_it(text, neighbours):
    tree = parsed("javascript", text)
    changes = drafts_in(tree, op("old", "fresh"))

    assert [token.text for token in Comparison(tree, changes).neighbours(changes[0])] == neighbours


TWINS = {
    "it moved": ("old + b;", {"old": "longer"}, "b", "b"),
    "it ran into a name": ("typeof(b);", {"(b)": "b"}, "typeof", None),
    "it ran into an operator": ("a -old;", {"old": "-b"}, "-", None),
    "it is inside a comment": ("old + b;", {"old": "a //"}, "+", None),
    "it became prose": ("x = old + b + end;", {"old": "<p>", "end": "</p>"}, "b", None),
    "prose may run into prose": ("<p>see {old}</p>;", {"{old}": "this"}, "see", "see this"),
}


@pytest.mark.parametrize(("text", "replacements", "old", "new"), TWINS.values(), ids=TWINS)
def test_a_token_has_a_twin_while_it_is_still_that_token(text, replacements, old, new):
    comparison = compared(text, replacements)

    twin = comparison.twin_of(token(comparison.old, old))

    assert (twin.text if twin else None) == new
