"""Steps and passes, and the account of every match on the way."""

from collections import Counter

from tests.rewrite.rule_text import python_rules
from tests.support import rewrite


def statuses(outcome):
    return Counter(match.status for match in outcome.matches)


def test_ops_see_each_other_and_rules_do_not():
    pairs = [("a", "b"), ("b", "c")]
    assert rewrite(pairs, "a.py", "f(a, b)")[0] == "f(c, c)"
    result, outcome = rewrite(python_rules(*pairs), "a.py", "f(a, b)")
    assert (result, outcome.more) == ("f(b, c)", True)
    assert rewrite(python_rules(*pairs), "a.py", "f(a, b)", repeat=True)[0] == "f(c, c)"


def test_a_held_match_is_no_reason_for_a_second_pass():
    assert not rewrite([("old($X)", "$X * 2")], "a.py", "old(1)\nold(k=1)\n")[1].more


def test_every_match_is_accounted_for():
    text = "drop(old(1))\nold(2)  # ast-grep-ignore: r1\nold(3)\nsame(4)\nprint(5)\n"
    found = python_rules(("drop($X)", "gone()"), ("old($X)", "new($X)"), ("same($X)", "same($X)"), ("print($X)", None))
    counts = statuses(rewrite(found, "a.py", text)[1])
    assert counts == {"rewritten": 2, "superseded": 1, "suppressed": 1, "unchanged": 1, "finding": 1}


def test_later_passes_report_places_in_the_file_as_it_was():
    ops = [("a()", "one()\ntwo()"), ("old($X)", "new($X)")]
    outcome = rewrite(ops, "a.py", "a()\nx = 'é', old(1)\n")[1]
    assert [(m.region.line, m.region.column, m.region.byte_column) for m in outcome.matches] == [(1, 1, 1), (2, 10, 11)]


def test_equal_held_matches_in_one_rewrite_each_get_their_own_new_place():
    ops = [("wrap($A, $B)", "both(\n$A,\n$B)"), ("bad($X)", "(")]
    matches = rewrite(ops, "a.py", "wrap(bad(1), bad(1))\n")[1].matches
    assert [match.moved.line for match in matches if match.status == "held"] == [2, 3]


def test_a_match_that_would_not_compile_is_no_reason_for_a_second_pass():
    result, outcome = rewrite([("h($X)", "await $X"), ("f($X)", "h($X)")], "a.py", "def g():\n    f(1)\n")

    assert result == "def g():\n    h(1)\n"
    assert not outcome.more
