"""A specific rule wins over a general one where both match."""

import pytest

from astedit_git.errors import RuleError
from astedit_git.rewrite.results import Status
from tests.support import rewrite

GENERAL = "{id: general, language: py, rule: {pattern: old($$$A)}, fix: new($$$A)}\n---\n"
GENERAL_OP = "{ops: [{id: general, pat: old($$$A), out: new($$$A)}]}\n---\n"
OVERRIDES = "metadata: {astedit: {overrides: [general]}}"


def specific(fix=", fix: none()"):
    return f"{{id: specific, language: py, rule: {{pattern: 'old(None, $$$A)'}}{fix}, {OVERRIDES}}}\n"


@pytest.mark.parametrize(
    ("rules", "after"),
    [
        pytest.param(GENERAL + specific(), "new(1)\nnone()\n", id="two rules"),
        pytest.param(GENERAL_OP + specific(), "new(1)\nnone()\n", id="over an op"),
        pytest.param(GENERAL_OP + f"ops: [{{pat: 'old(None, 2)', out: none(), {OVERRIDES}}}]", "new(1)\nnone()\n", id="by a later op"),
        pytest.param(GENERAL + specific(fix=""), "new(1)\nold(None, 2)\n", id="by a finding"),
        pytest.param(GENERAL + specific(", fix: 'none(('"), "new(1)\nold(None, 2)\n", id="even if that is held"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("repeat", [False, True])
def test_the_specific_rule_wins(rules, after, repeat):
    assert rewrite(rules, "a.py", "old(1)\nold(None, 2)\n", repeat=repeat)[0] == after


def test_the_general_match_is_accounted_for_and_still_applies_inside_a_capture():
    text, outcome = rewrite(GENERAL + specific(", fix: none($$$A)"), "a.py", "old(None, old(2))\n")
    assert text == "none(new(2))\n"
    assert [match.rule for match in outcome.matches if match.status is Status.SUPERSEDED] == ["general"]


def test_a_statement_overrides_its_own_expression():
    general = "{id: general, language: js, rule: {pattern: old($A)}, fix: fresh($A)}\n---\n"
    finding = f"{{id: s, language: js, rule: {{pattern: 'old(0);'}}, {OVERRIDES}}}"
    assert rewrite(general + finding, "a.js", "old(0);\nold(1);\n")[0] == "old(0);\nfresh(1);\n"


def test_rules_cannot_override_each_other():
    general = GENERAL.replace("}\n", ", metadata: {astedit: {overrides: [specific]}}}\n")
    with pytest.raises(RuleError, match="override"):
        rewrite(general + specific(), "a.py", "")


def test_an_unknown_id_is_noted(repo):
    repo.commit({".astedit.yaml": GENERAL.replace("general", "generic") + specific()})
    assert "did you mean 'generic'" in repo.astedit("preview", status=0).stderr


def test_a_commit_for_each_rule_leaves_what_a_rule_without_a_fix_overrides(repo):
    general = "{id: general, language: py, rule: {pattern: old($X)}, fix: new($X)}"
    specific = "{id: specific, language: py, rule: {pattern: old(None)}, metadata: {astedit: {overrides: [general]}}}"
    repo.commit({".astedit.yaml": f"[{general}, {specific}]", "a.py": "old(1)\nold(None)\n"})
    repo.ok("fix", "--commit-per-rule")
    assert repo.blob("HEAD:a.py") == "new(1)\nold(None)\n"
    repo.ok("verify", "HEAD")
