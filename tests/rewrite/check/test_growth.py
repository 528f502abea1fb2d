"""Rules that would never stop are held, and a long but finite chain of them is not."""

import pytest

from tests.rewrite.rule_text import python_rules
from tests.rewrite.tables import Held, each
from tests.support import reasons, rewrite

CYCLES = {
    "two-rule-cycle-python": Held(
        "a.py",
        """
            id: to-literal
            language: python
            rule:
              pattern: 'list()'
            fix: '[]'
            ---
            id: to-call
            language: python
            rule:
              pattern: '[]'
            fix: 'list()'
        """,
        before="""
            a = list()
            b = []
        """,
        reason="cycle",
        matches=2,
        repeat=True,
        why="The two rules undo each other, so no run is ever the last one.",
    ),
}


@each(CYCLES)
def test_rules_that_undo_each_other_are_held(case):
    case.check()


@pytest.mark.parametrize("fix", ["f(f($X))", "f($X + 1)", "f($X) + f($X)"])
def test_endless_growth_leaves_the_file_alone(fix):
    result, outcome = rewrite(python_rules(("f($X)", fix)), "a.py", "f(1)\n", repeat=True)
    assert (result, reasons(outcome)) == ("f(1)\n", ["endless-growth"])
    assert "r0" in outcome.matches[0].message


@pytest.mark.parametrize("repeat", [False, True])
def test_a_rule_that_copies_nested_captures_is_held(repeat):
    before = "y = " + "sq(" * 26 + "x" + ")" * 26 + "\n"
    result, outcome = rewrite([("sq($A)", "mul($A, $A)")], "a.py", before, repeat=repeat, allow=["changes-evaluation"])
    assert (result, set(reasons(outcome))) == (before, {"endless-growth"})


def test_ops_that_each_double_the_text_are_held():
    ops = [(f"f{n}($A)", f"f{n + 1}([$A, $A])") for n in range(40)]
    assert reasons(rewrite(ops, "a.py", "f0('" + "x" * 500 + "')\n")[1]) == ["endless-growth"]


def test_transforms_that_each_double_the_text_are_held():
    steps = ", ".join(f"T{n + 1}: {{replace: {{source: $T{n}, replace: .+, by: $0$0}}}}" for n in range(40))
    rules = f"{{language: py, rule: {{pattern: f($T0)}}, transform: {{{steps}}}, fix: $T40}}"
    assert reasons(rewrite(rules, "a.py", "f(x)\n")[1]) == ["endless-growth"]


@pytest.mark.parametrize(("length", "places"), [(6, 1), (30, 40)])
def test_a_finite_chain_that_ends_in_a_hold_is_rewritten(length, places):
    chain = [(f"f{'x' * n}($X)", f"f{'x' * (n + 1)}($X)") for n in range(length)]
    last = f"f{'x' * length}"

    result, outcome = rewrite(python_rules(*chain, (f"{last}($X)", "($X")), "a.py", "f(1)\n" * places, repeat=True)

    assert (result, reasons(outcome)) == (f"{last}(1)\n" * places, ["syntax-error"] * places)
