"""Accepting one risk accepts no other, and the size of a file changes no verdict."""

from tests.support import reasons, rewrite


def test_a_change_with_an_allowed_fault_still_has_to_keep_the_meaning():
    rules = [("f($A)", "g($A, $A); h()")]

    result, outcome = rewrite(rules, "a.js", "for (;;) x = f(q());\n", allow=["changes-structure"])

    assert (result, reasons(outcome)) == ("for (;;) x = f(q());\n", ["changes-evaluation"])


def test_allowing_one_invariant_leaves_the_others():
    rules = [("f($A)", "g($A, function () { return $A; })")]

    _, outcome = rewrite(rules, "a.js", "f(this.q());\n", allow=["changes-control"])

    assert reasons(outcome) == ["changes-evaluation"]


def test_a_hidden_name_is_found_in_a_huge_file():
    calls = "k(1);\n" * 5
    text = f"{calls}const list = 2;\n{calls}function q() {{\n{calls}let list = 1;\n{calls}f(1);\n}}\n"

    _, outcome = rewrite([("f($A)", "list($A)")], "a.js", f"{text}// {'x' * 1_100_000}\n")

    assert reasons(outcome) == ["changes-binding"]
