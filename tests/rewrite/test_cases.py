"""Inputs that structural rewriters get wrong. The right results in cases.json are model-labelled."""

import json
from pathlib import Path

import pytest

from astedit_git.errors import RuleError
from tests.support import reasons, rewrite

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    try:
        result, outcome = rewrite(case["rules"], case["path"], case["before"], repeat="args" in case)
        why = reasons(outcome)
    except RuleError as error:
        result, why = case["before"], error.message

    if case["want"] is None and result == case["before"]:
        assert why
    else:
        assert result in (case["want"], *case.get("also", ()))
