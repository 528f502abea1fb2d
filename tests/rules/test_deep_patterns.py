"""However deep a pattern is, it works or is refused in a few clear words."""

import json

import pytest

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.errors import RuleError
from tests.support import rewrite

SHAPES = {
    "calls": lambda depth: "f(" * depth + "$A" + ")" * depth,
    "lists": lambda depth: "[" * depth + "$A" + "]" * depth,
    "sums": lambda depth: "$A" + " + b" * depth,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("depth", [300, 5000])
@pytest.mark.parametrize("language", [None, "python", "js"])
def test_a_deep_bare_pattern_is_refused(tmp_path, shape, depth, language):
    with pytest.raises(RuleError, match="nested too deeply") as caught:
        load_rules(Rules([(SHAPES[shape](depth), "x")], language), str(tmp_path), ".")

    assert len(caught.value.message) < 200


@pytest.mark.parametrize("language", ["c", "go", "dart", "lua", "solidity", "hcl"])
def test_so_is_one_that_needs_a_context(tmp_path, language):
    with pytest.raises(RuleError, match="nested too deeply"):
        load_rules(Rules([(SHAPES["calls"](1000), "x")], language), str(tmp_path), ".")


@pytest.mark.parametrize("form", [str, lambda text: {"context": text, "selector": "array"}], ids=["bare", "context"])
def test_so_is_one_in_a_rule(tmp_path, form):
    rule = {"id": "r", "language": "js", "rule": {"pattern": form(SHAPES["lists"](100_000))}}

    with pytest.raises(RuleError, match="nested too deeply"):
        load_rules(Rules(yaml=json.dumps(rule)), str(tmp_path), ".")


def test_a_pattern_just_within_the_limit_rewrites():
    pattern = SHAPES["lists"](195)

    assert rewrite([(pattern, "g($A)")], "a.py", pattern.replace("$A", "1"))[0] == "g(1)"


@pytest.mark.parametrize("length", [60, 99, 190, 300])
def test_a_long_chain_of_global_utils_gives_no_traceback(repo, length):
    utils = [{"id": f"u{n}", "language": "js", "rule": {"matches": f"u{n + 1}"}} for n in range(length)]
    utils.append({"id": f"u{length}", "language": "js", "rule": {"pattern": SHAPES["lists"](195)}})
    rule = "{id: r, language: js, rule: {matches: u0}}"
    config = "{ruleDirs: [rules], utilDirs: [utils]}"
    repo.commit({"sgconfig.yml": config, "rules/r.yml": rule, "utils/u.yml": "\n---\n".join(map(json.dumps, utils)), "a.js": "[1]"})  # fmt: skip

    assert repo.astedit("search").returncode in (1, 2)
