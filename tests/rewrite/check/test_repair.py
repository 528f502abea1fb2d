"""The repair loop finds the fewest parentheses and spaces that make a draft sound, or gives up in good time."""

import pytest

from astedit_git.languages.catalog import load_language
from astedit_git.rewrite.check import repair as repair_module
from astedit_git.rewrite.check import triage
from astedit_git.rewrite.check.invariants import Fault
from astedit_git.rewrite.check.repair import Repaired, repair
from astedit_git.rewrite.check.situation import situation_of
from astedit_git.rewrite.check.trial import Trial
from astedit_git.rewrite.policy import Policy
from astedit_git.rewrite.render.change import NO_REPAIRS, RESULT, Repairs
from astedit_git.rules.reasons import Reason
from astedit_git.text.edits import splice
from tests.rewrite.check.drafting import drafts_in, parsed, sites_in
from tests.rewrite.rule_text import rule
from tests.rewrite.tables import op

PY, JS = "python", "javascript"


@pytest.fixture
def tried(monkeypatch):
    """The text of each trial that the loop makes."""
    texts = []

    def watched(*arguments):
        trial = Trial(*arguments)
        texts.append(trial.new.text)
        return trial

    monkeypatch.setattr(repair_module, "Trial", watched)
    return texts


def drafted(language, rules, text):
    tree = parsed(language, text)
    (draft,) = drafts_in(tree, rules)
    return tree, draft


def test_it_follows_the_faults_and_then_tries_without_each_pair(tried):
    repaired = repair(*drafted(PY, op("to_ms($S)", "$S * 1000"), "2 / to_ms(a + b)"))

    assert repaired.change.text == "((a + b) * 1000)"
    assert tried == ["2 / a + b * 1000", "2 / (a + b) * 1000", "2 / ((a + b) * 1000)", "2 / (a + b * 1000)"]


def test_a_sound_draft_takes_one_trial(tried):
    tree, draft = drafted(PY, op("old($X)", "new($X)"), "old(a + b)")

    repaired = repair(tree, draft)

    assert (repaired.change, repaired.fault) == (draft, None)
    assert tried == ["new(a + b)"]


#: The language, the rule, the text before and after, and the repairs that this takes.
REPAIRS = {
    "only the piece that needs them": (PY, op("f($A, $B)", "$A - $B"), "f(a - b, c - d)", "a - b - (c - d)", NO_REPAIRS.wrapping(1)),
    "one pair serves a capture that is the result": (PY, op("id($X)", "$X"), "2 * id(a + b)", "2 * (a + b)", NO_REPAIRS.wrapping(0)),
    "a later pair makes an earlier one needless": (PY, op("f($X)", "$X + 1"), "2 * f(a + b)", "2 * (a + b + 1)", NO_REPAIRS.wrapping(RESULT)),
    "a space rather than parentheses": (JS, op("neg($X)", "-$X"), "a-neg(b)", "a- -b", Repairs(is_spaced=True)),
    "parentheses that also part two tokens": (JS, op("neg($X)", "-$X"), "a-neg(b + c)", "a-(-(b + c))", NO_REPAIRS.wrapping(0, RESULT)),
    "a semicolon that the match took with it": (JS, op("if ($C) $B", "a()"), "if (x) b(); c()", "a(); c()", Repairs(is_terminated=True)),
    "a doubt gets parentheses where they fit": (PY, op("pair()", "a, b"), "f(pair())", "f((a, b))", NO_REPAIRS.wrapping(RESULT)),
    "a doubt is tolerated where they do not": (JS, op("call($F)", "this.$F"), "call(g(1))", "this.g(1)", NO_REPAIRS.tolerating(0)),
    "a fault that names no piece": (JS, op("id($$$V)", "return $$$V"), "id(// c\nv)", "return (// c\nv)", NO_REPAIRS.wrapping(0)),
    "none where the grammar is known to misread": (PY, op("list($X)", "[*$X]"), "list(a.b)", "[*a.b]", NO_REPAIRS),
}  # fmt: skip


@pytest.mark.parametrize(("language", "rules", "before", "after", "repairs"), REPAIRS.values(), ids=REPAIRS)
def test_it_finds_the_fewest_repairs(language, rules, before, after, repairs):
    repaired = repair(*drafted(language, rules, before))

    assert repaired.fault is None
    assert splice(before, [repaired.change]) == after
    assert repaired.change.repairs == repairs


def test_what_cannot_be_mended_comes_back_as_the_draft_with_its_own_fault():
    tree, draft = drafted(JS, op("f($X)", "[$X * 2] +"), "f(b + c)")

    assert repair(tree, draft) == Repaired(draft, Fault(Reason.SYNTAX_ERROR, 0))


HOPELESS = {
    "a deletion": (JS, op("gone()", ""), "gone() + 1"),
    "a change inside a string": (PY, rule(PY, kind="string_content", fix="a' + 'b"), "'old'"),
    "a language that does not group": ("json", rule("json", kind="number", fix="1 2"), "[0]"),
    "a result that is one name": (JS, op("old", "class"), "x = old"),
}


@pytest.mark.parametrize(("language", "rules", "text"), HOPELESS.values(), ids=HOPELESS)
def test_no_parentheses_are_tried_where_they_cannot_help(language, rules, text, tried):
    assert repair(*drafted(language, rules, text)).fault
    assert len(tried) == 1


def test_names_and_lists_are_never_wrapped(tried):
    repair(*drafted(PY, op("f($A, $$$B)", "g($A, $$$B, *)"), "f(a, b, c)"))

    assert tried == ["g(a, b, c, *)", "(g(a, b, c, *))"]


def test_a_capture_that_the_fix_joins_to_a_word_is_never_wrapped(tried):
    repair(*drafted(PY, op("f($A)", "[get$A, *]"), "f(a.b)"))

    assert tried == ["[geta.b, *]", "([geta.b, *])"]


def test_it_gives_up_long_before_it_has_tried_every_set_of_pieces(tried):
    repaired = repair(*drafted(PY, op("f($X)", f"[{'$X, ' * 12} *]"), "f(a.b)"))

    assert repaired.fault.reason is Reason.SYNTAX_ERROR
    assert 50 < len(tried) < 100


def test_with_a_judge_the_result_also_has_to_compile():
    tree, draft = drafted(PY, op("mk()", "a := 1"), "x = mk()")

    assert repair(tree, draft).change.text == "a := 1"
    assert repair(tree, draft, load_language(PY).judge(None)).change.text == "(a := 1)"


# Many drafts


def test_of_many_drafts_only_the_group_with_the_fault_is_taken_apart(monkeypatch):
    repaired_alone = []
    monkeypatch.setattr(triage, "repair", lambda tree, draft: repaired_alone.append(draft.text) or repair(tree, draft))
    tree = parsed(PY, "".join("f(a + b)\n" if n == 20 else f"f({n})\n" for n in range(64)))

    result = triage.triage(
        tree, sites_in(tree, op("f($X)", "$X * 2")), Policy(frozenset(), max_size=10_000), routine={}
    )

    assert repaired_alone == ["16 * 2", "17 * 2", "18 * 2", "19 * 2", "a + b * 2", "21 * 2", "22 * 2", "23 * 2"]
    assert result.tree.text == "".join("(a + b) * 2\n" if n == 20 else f"{n} * 2\n" for n in range(64))


SITUATIONS = {
    "other names": ("y = old(c + d)", True),
    "another operator": ("y = old(c * d)", False),
    "another place": ("y = -old(c + d)", False),
}


@pytest.mark.parametrize(("line", "is_alike"), SITUATIONS.values(), ids=SITUATIONS)
def test_changes_that_differ_only_in_their_names_are_in_one_situation(line, is_alike):
    tree = parsed(PY, f"pass\nx = old(a + b)\n{line}\nz = 0\n")
    one, other = drafts_in(tree, op("old($X)", "$X * 2"))

    assert (situation_of(tree, one) == situation_of(tree, other)) is is_alike
