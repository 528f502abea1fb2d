"""Inputs that structural rewriters get wrong. The right results in cases.json are model-labelled."""

import json
from pathlib import Path

import pytest

from astedit_git.errors import RuleError
from tests.rewrite.padding import PADDINGS
from tests.support import reasons, rewrite

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", [case for case in CASES if "error" in case], ids=lambda case: case["name"])
def test_a_rule_that_is_refused(case):
    with pytest.raises(RuleError, match=case["error"]):
        rewrite(case["rules"], case["path"], case["before"])


@pytest.mark.parametrize("pad", PADDINGS)
@pytest.mark.parametrize("case", [case for case in CASES if "error" not in case], ids=lambda case: case["name"])
def test_case(case, pad):
    before = pad(case["path"], case["before"])

    result, outcome = rewrite(case["rules"], case["path"], before, repeat="args" in case)

    if result == before and case["want"] is None:
        assert set(reasons(outcome)) == {case["held"]}
    else:
        rights = [text for text in (case["want"], *case.get("also", ())) if text is not None]
        assert result in [pad(case["path"], text) for text in rights]
