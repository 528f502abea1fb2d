"""Rules that say what their names mean take the shortcuts too, and the outcome is the same."""

import pytest

from astedit_git.rewrite.by_excerpt import SHORT_FILE
from tests.rewrite.routine.programs import PADDING
from tests.rewrite.rule_text import named_op
from tests.support import reasons, rewrite

SIZE = named_op("len($A)", "max($A.shape)", given=[])
RATIO = named_op("ratio($A, $B)", "$A / $B", given=["from m import ratio"])


def same_as_in_full(rules, text):
    result = rewrite(rules, "a.py", text)
    assert result == rewrite(rules, "a.py", text, shortcuts=False)
    return result


@pytest.mark.parametrize("line", ["r = len(a)", "def f():\n    return g(len, len(a + b), len=1)"])
def test_a_rule_about_builtins_needs_only_its_lines(parsed, line):
    result, _ = rewrite(SIZE, "a.py", f"{PADDING}{line}\n")

    assert "max(" in result
    assert max(parsed) < SHORT_FILE
    assert same_as_in_full(SIZE, f"{PADDING}{line}\n")[0] == result


#: The start of a file that ends in `len(a)`, then the number of edits and the reasons to hold.
OTHER_MEANINGS = {
    "a variable": ("len = f", 0, []),
    "a definition": ("def len(): pass", 0, []),
    "an import": ("from m import len", 0, []),
    "an assignment in a function": ("def f():\n    global len\n    len = g", 0, []),
    "a star": ("from m import \\\n *", 0, ["unclear-name"]),
    "a variable with the fix's name": ("max = 1", 0, ["changes-binding"]),
    "an import of the fix's name": ("from numpy import max", 0, ["changes-binding"]),
    "an import of the builtin itself": ("from builtins import max", 1, []),
}


@pytest.mark.parametrize(("start", "edits", "held"), OTHER_MEANINGS.values(), ids=OTHER_MEANINGS)
def test_what_another_line_makes_of_a_builtin_counts(start, edits, held):
    _, outcome = same_as_in_full(SIZE, f"{start}\n{PADDING}r = len(a)\n")

    assert len(outcome.edits) == edits
    assert reasons(outcome) == held


def test_a_finding_is_not_reported_for_a_name_that_another_line_declares():
    rule = "{id: r, language: python, rule: {pattern: 'len($A)'}, metadata: {astedit: {given: []}}}"

    assert same_as_in_full(rule, f"len = f\n{PADDING}len(a)\n")[1].matches == ()


@pytest.mark.parametrize("padding", ["", PADDING], ids=["short", "long"])
@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("open($A)", "from builtins import open as raw\n@raw(a)\n"),
        ("f(open, $A)", "import builtins\n@f(builtins.open, a)\n"),
    ],
)
def test_a_builtin_is_found_under_another_spelling(pattern, text, padding):
    result, _ = same_as_in_full(named_op(pattern, "read($A)", given=[]), text.replace("@", padding))

    assert result.endswith("read(a)\n")


def test_a_match_that_a_change_makes_under_another_spelling_is_foreseen():
    rules = (
        "{id: one, language: python, rule: {pattern: 'old($A)'}, fix: '[$A]'}\n---\n"
        "{id: two, language: python, rule: {pattern: 'len([$A])'}, fix: '1', metadata: {astedit: {given: []}}}"
    )

    assert same_as_in_full(rules, "from builtins import len as size\nr = size(old(a)), len(b), []\n")[1].more


def test_the_removal_of_an_import_takes_no_parse_of_its_own(parsed):
    result, _ = rewrite(RATIO, "a.py", f"from m import ratio\n{PADDING}r = ratio(a, b)\n")

    assert result == f"{PADDING}r = a / b\n"
    assert sum(size > SHORT_FILE for size in parsed) == 2


@pytest.mark.parametrize(
    "text",
    [
        "def f():\n    from m import ratio\n    return ratio(a, b)\n",
        "if a: from m import ratio\nr = ratio(a, b)\n",
        "from m import (other,\n    ratio,)\nr = ratio(a, b), other\n",
        "import os; from m import ratio\nr = ratio(a, b)\n",
        "from m import ratio\n'text'\nr = ratio(a, b)\n",
        "def f():\n    from m import ratio\n    def g():\n        nonlocal ratio\n    return ratio(a, b)\n",
    ],
)
def test_an_import_is_removed_as_the_full_check_removes_it(text):
    assert "a / b" in same_as_in_full(RATIO, text)[0]


@pytest.mark.parametrize(
    "pattern",
    [
        "{context: 'sorted($X, cmp=$A)', selector: keyword_argument}",
        "{context: 'len($A, cmp=f)', strictness: signature}",
    ],
)
def test_a_pattern_whose_matches_need_not_spell_its_builtin(pattern):
    rule = f"{{language: python, rule: {{pattern: {pattern}}}, metadata: {{astedit: {{given: []}}}}}}"

    assert same_as_in_full(rule, "r = mine(a, cmp=f)\n")[1].matches == ()


def test_a_new_import_does_not_take_a_builtin_that_another_fix_writes():
    rules = "\n---\n".join(
        f"{{id: {name}, language: python, rule: {{pattern: {name}($A)}}, fix: max($A), metadata: {{astedit: {names}}}}}"
        for name, names in [("biggest", "{given: []}"), ("amax", "{imports: [from numpy import max]}")]
    )

    result, outcome = same_as_in_full(rules, "r = biggest(a)\ns = amax(b)\n")

    assert result == "r = max(a)\ns = amax(b)\n"
    assert reasons(outcome) == ["import-clash"]


@pytest.mark.parametrize("text", ["print >> f, x\n", "exec 'a'\n"])
def test_a_builtin_that_the_grammar_takes_for_a_keyword_is_left_alone(text):
    assert same_as_in_full(named_op(text.split()[0], "other", given=[]), text)[0] == text
