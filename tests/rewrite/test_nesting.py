"""Matches that lie inside one another, or on the same code."""

import pytest

from tests.rewrite.rule_text import python_rules, rule
from tests.rewrite.tables import Held, Rewritten, each, op
from tests.support import reasons, rewrite

NESTED = {
    "nested-same-rule-python": Rewritten(
        "a.py",
        rule("python", pattern="old($X)", fix="new($X)"),
        before="v = old(old(old(1)))\n",
        after="v = new(new(new(1)))\n",
        why="Matches inside a capture are rewritten in the same run.",
    ),
    "two-matches-one-line": Rewritten(
        "a.js",
        rule("javascript", pattern="old($X)", fix="renamed($X)"),
        before="v = old(1) + old(2);\n",
        after="v = renamed(1) + renamed(2);\n",
        why="Two edits on one line do not disturb each other's offsets.",
    ),
    "swap-inside-a-swap-js": Rewritten(
        "a.js",
        op("swap($A, $B)", "swap($B, $A)"),
        before="swap(swap(a, b), c);",
        after="swap(c, swap(b, a));",
    ),
    "inner-result-is-copied-and-grouped-python": Rewritten(
        "a.py",
        op("twice($X)", "$X + $X"),
        before="y = twice(twice(a))",
        after="y = a + a + (a + a)",
    ),
}


@each(NESTED)
def test_nested_and_neighbouring_matches_are_rewritten_in_one_run(case):
    case.check()


def test_parentheses_of_an_inner_match_go_when_the_outer_one_makes_them_needless():
    assert (
        rewrite(python_rules(("succ($N)", "$N + 1"), ("$A * $B", "mul($A, $B)")), "a.py", "a * succ(n)")[0]
        == "mul(a, n + 1)"
    )


CONFLICTS = {
    "two-rules-same-node-python": Held(
        "a.py",
        """
            id: as-text
            language: python
            rule:
              pattern: 'load($P)'
            fix: 'read_text($P)'
            ---
            id: as-bytes
            language: python
            rule:
              pattern: 'load($P)'
            fix: 'read_bytes($P)'
        """,
        before="d = load(p)\n",
        reason="conflict",
        matches=2,
        why="Two rules want different text for the same node and neither has priority.",
    ),
}


@each(CONFLICTS)
def test_rules_that_want_different_text_are_held(case):
    case.check()


def test_two_rules_that_agree_are_no_conflict():
    assert rewrite(python_rules(("f($X)", "g($X)"), ("f(1)", "g(1)")), "a.py", "f(1)")[0] == "g(1)"


def test_a_held_match_leaves_the_others_and_frees_those_inside_it():
    rules = python_rules(("outer($X)", "("), ("old()", "new()"))
    result, outcome = rewrite(rules, "a.py", "outer(old())\nold()\n")
    assert (result, reasons(outcome)) == ("outer(new())\nnew()\n", ["syntax-error"])


@pytest.mark.parametrize("repeat", [False, True])
@pytest.mark.parametrize(
    ("outer", "held"),
    [
        ([("$V.should.be.ready", "one($V)"), ("$V.should.be.ready", "other($V)")], ["conflict"] * 3),
        ([("$V.should.be.ready", "one($V")], ["syntax-error", "conflict"]),
    ],
    ids=["conflict", "another reason"],
)
def test_a_held_match_is_not_rewritten_from_inside(outer, held, repeat):
    found = python_rules(*outer, ("$V.should", "expect($V)"))

    result, outcome = rewrite(found, "a.py", "v.should.be.ready\nw.should\n", repeat=repeat)

    assert (result, reasons(outcome)) == ("v.should.be.ready\nexpect(w)\n", held)


def test_a_later_op_does_not_rewrite_a_held_match_from_inside():
    ops = [("v.should.be.ready", "one("), ("$V.should", "expect($V)")]
    assert rewrite(ops, "a.py", "v.should.be.ready\n")[0] == "v.should.be.ready\n"


def test_code_that_a_held_match_only_surrounds_is_rewritten():
    ops = [("if ($C) { a(); }", "b($C);"), ("old()", "fresh()")]
    result, outcome = rewrite(ops, "a.js", "if (old()) { a(); } else { old(); }")
    assert (result, reasons(outcome)) == ("if (fresh()) { a(); } else { fresh(); }", ["drops-code"])
