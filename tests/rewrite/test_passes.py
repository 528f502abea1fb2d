from collections import Counter

import pytest

from tests.support import reasons, rewrite


def rules(*pairs):
    return "\n---\n".join(
        f"{{id: r{n}, language: python, rule: {{pattern: '{pattern}'}}" + (f", fix: '{fix}'}}" if fix else "}")
        for n, (pattern, fix) in enumerate(pairs)
    )


def statuses(outcome):
    return Counter(match.status for match in outcome.matches)


def test_ops_see_each_other_and_rules_do_not():
    pairs = [("a", "b"), ("b", "c")]
    assert rewrite(pairs, "a.py", "f(a, b)")[0] == "f(c, c)"
    result, outcome = rewrite(rules(*pairs), "a.py", "f(a, b)")
    assert (result, outcome.more) == ("f(b, c)", True)
    assert rewrite(rules(*pairs), "a.py", "f(a, b)", repeat=True)[0] == "f(c, c)"


def test_a_held_match_is_no_reason_for_a_second_pass():
    assert not rewrite([("old($X)", "$X * 2")], "a.py", "old(1)\nold(k=1)\n")[1].more


def test_every_match_is_accounted_for():
    text = "drop(old(1))\nold(2)  # ast-grep-ignore: r1\nold(3)\nsame(4)\nprint(5)\n"
    found = rules(("drop($X)", "gone()"), ("old($X)", "new($X)"), ("same($X)", "same($X)"), ("print($X)", None))
    counts = statuses(rewrite(found, "a.py", text)[1])
    assert counts == {"rewritten": 2, "superseded": 1, "suppressed": 1, "unchanged": 1, "finding": 1}


def test_parentheses_of_an_inner_match_go_when_the_outer_one_makes_them_needless():
    assert (
        rewrite(rules(("succ($N)", "$N + 1"), ("$A * $B", "mul($A, $B)")), "a.py", "a * succ(n)")[0] == "mul(a, n + 1)"
    )


def test_two_rules_that_agree_are_no_conflict():
    assert rewrite(rules(("f($X)", "g($X)"), ("f(1)", "g(1)")), "a.py", "f(1)")[0] == "g(1)"


@pytest.mark.parametrize("fix", ["f(f($X))", "f($X + 1)", "f($X) + f($X)"])
def test_endless_growth_leaves_the_file_alone(fix):
    result, outcome = rewrite(rules(("f($X)", fix)), "a.py", "f(1)\n", repeat=True)
    assert (result, reasons(outcome)) == ("f(1)\n", ["endless-growth"])
    assert "r0" in outcome.matches[0].message


def test_later_passes_report_places_in_the_file_as_it_was():
    ops = [("a()", "one()\ntwo()"), ("old($X)", "new($X)")]
    outcome = rewrite(ops, "a.py", "a()\nx = 'é', old(1)\n")[1]
    assert [(m.region.line, m.region.column, m.region.byte_column) for m in outcome.matches] == [(1, 1, 1), (2, 10, 11)]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"old(1)\0", "binary"),
        ("old(1)".encode("utf-16"), "encoding"),
        (b"old(" * 5000 + b")" * 5000, "too-deep"),
        (b"[" * 3000 + b"old()" + b"]" * 3000, "too-deep"),
        (b"#" * 20_000_001, "too-large"),
    ],
    ids=["binary", "utf-16", "nested matches", "nested code", "large"],
)
def test_limits_skip_the_file(data, reason):
    assert rewrite([("old($$$X)", "new($$$X)")], "a.py", data)[1].skipped == reason


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("# ast-grep-ignore\n\nold(1)\nold(2)\n", 2),
        ("# ast-grep-ignore\nold(1)\nold(2)\n", 1),
        ("old(1)  # noqa  # ast-grep-ignore: x, r0\nold(2)  # ast-grep-ignore: x\n", 1),
        ("old(\n  1\n)  # ast-grep-ignore\n", 1),
        ("s = 'ast-grep-ignore'; old(1)\n", 0),
    ],
)
def test_suppression(text, left):
    assert rewrite(rules(("old($X)", "new($X)")), "a.py", text)[0].count("old(") == left


def test_each_embedded_script_stands_or_falls_on_its_own():
    before = "<script>old(old(1))</script><script>old('<'/script>0)</script>\n<script>old(2); old(3)</script>"
    result, outcome = rewrite([("old($X)", "longer($X)"), ("'<'/script>0", "'</script>'")], "a.html", before)
    assert (result, reasons(outcome)) == (before.replace("old", "longer"), ["syntax-error"])
    assert [before[match.start : match.end] for match in outcome.matches][-2:] == ["old(2)", "old(3)"]
