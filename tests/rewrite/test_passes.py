import json
import tracemalloc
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


@pytest.mark.parametrize("repeat", [False, True])
def test_a_rule_that_copies_nested_captures_is_held(repeat):
    before = "y = " + "sq(" * 26 + "x" + ")" * 26 + "\n"
    result, outcome = rewrite([("sq($A)", "mul($A, $A)")], "a.py", before, repeat=repeat)
    assert (result, set(reasons(outcome))) == (before, {"endless-growth"})


def test_ops_that_each_double_the_text_are_held():
    ops = [(f"f{n}($A)", f"f{n + 1}([$A, $A])") for n in range(40)]
    assert reasons(rewrite(ops, "a.py", "f0('" + "x" * 500 + "')\n")[1]) == ["endless-growth"]


def test_transforms_that_each_double_the_text_are_held():
    steps = {f"T{n + 1}": {"replace": {"source": f"$T{n}", "replace": ".+", "by": "$0$0"}} for n in range(40)}
    rule = {"language": "py", "rule": {"pattern": "f($T0)"}, "transform": steps, "fix": "$T40"}
    assert reasons(rewrite(json.dumps(rule), "a.py", "f(x)\n")[1]) == ["endless-growth"]


@pytest.mark.parametrize(("length", "places"), [(6, 1), (30, 40)])
def test_a_finite_chain_that_ends_in_a_hold_is_rewritten(length, places):
    chain = [(f"f{'x' * n}($X)", f"f{'x' * (n + 1)}($X)") for n in range(length)]
    last = f"f{'x' * length}"

    result, outcome = rewrite(rules(*chain, (f"{last}($X)", "($X")), "a.py", "f(1)\n" * places, repeat=True)

    assert (result, reasons(outcome)) == (f"{last}(1)\n" * places, ["syntax-error"] * places)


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
    found = rules(*outer, ("$V.should", "expect($V)"))

    result, outcome = rewrite(found, "a.py", "v.should.be.ready\nw.should\n", repeat=repeat)

    assert (result, reasons(outcome)) == ("v.should.be.ready\nexpect(w)\n", held)


def test_a_later_op_does_not_rewrite_a_held_match_from_inside():
    ops = [("v.should.be.ready", "one("), ("$V.should", "expect($V)")]
    assert rewrite(ops, "a.py", "v.should.be.ready\n")[0] == "v.should.be.ready\n"


def test_code_that_a_held_match_only_surrounds_is_rewritten():
    ops = [("if ($C) { a(); }", "b($C);"), ("old()", "fresh()")]
    result, outcome = rewrite(ops, "a.js", "if (old()) { a(); } else { old(); }")
    assert (result, reasons(outcome)) == ("if (fresh()) { a(); } else { fresh(); }", ["drops-code"])


def test_a_result_past_the_size_limit_skips_the_file():
    data = b"#" * 19_999_990 + b"\nold(1)\n"
    result, outcome = rewrite([("old($X)", "much_longer($X)")], "a.py", data)
    assert (result == data, outcome.skipped) == (True, "too-large")


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("a.rs", "fn f() {\n    assert!(old(1));\n    old(2);\n}\n", [2]),
        ("a.c", "#define A old(1)\nvoid f() { old(2); }\n", [1]),
        ("a.py", "x = 1\nclass old(1) y\n", [2]),
        ("a.rs", 'fn f() { println!("old(1)" /* old(1) */, old); }\n', []),
        ("a.rs", "fn f() {\n    // ast-grep-ignore\n    assert!(old(1));\n}\n", []),
        ("a.py", "old(1)\ndef f(:\n", []),
        ("a.c", '#define A "use old(x)"\n#define B 1 // old(x)\n', []),
    ],
    ids=["rust macro", "c macro", "syntax error", "no use", "suppressed", "error elsewhere", "prose in a c macro"],
)
def test_places_that_could_not_be_searched_are_reported(path, text, lines):
    matches = rewrite([("old($X)", "fresh($X)")], path, text)[1].matches
    assert [match.region.line for match in matches if match.status == "unsearched"] == lines


def test_a_huge_file_is_rewritten_without_wrapping_all_of_its_statements():
    rows = "x = 1\n" * 100_000
    before = f"{rows}y = old(a + b)\ngone()\n{rows}".encode()
    tracemalloc.start()
    try:
        result, _ = rewrite([("old($X)", "$X * 2"), ("gone()", "")], "a.py", before)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert result == f"{rows}y = (a + b) * 2\n{rows}".encode()
    assert peak < 40 * len(before)


def test_a_place_that_the_rule_excludes_or_accepts_is_not_reported_as_unsearched():
    matcher = {"pattern": "$A.unwrap()", "not": {"inside": {"kind": "mod_item", "stopBy": "end"}}}
    rule = json.dumps({"language": "rust", "rule": matcher})
    text = "fn f() { assert!(g().unwrap()); }\nmod tests { fn t() { assert!(g().unwrap()); } }\n"

    assert [match.region.line for match in rewrite(rule, "a.rs", text)[1].matches] == [1]
    assert rewrite(rule, "a.rs", text, allow=["unparsed-code"])[1].matches == ()


def test_equal_held_matches_in_one_rewrite_each_get_their_own_new_place():
    ops = [("wrap($A, $B)", "both(\n$A,\n$B)"), ("bad($X)", "(")]
    matches = rewrite(ops, "a.py", "wrap(bad(1), bad(1))\n")[1].matches
    assert [match.moved.line for match in matches if match.status == "held"] == [2, 3]
