"""init, rules and test."""

import pytest

from astedit_git.api import pack_names
from astedit_git.languages.catalog import LANGUAGES
from tests.support import RULE


def test_init_writes_rules_that_pass_their_tests_and_never_overwrites(repo):
    repo.commit({"a.py": "x = not a in b\n", "b.ts": "", "c.go": ""})
    repo.ok("init")
    assert repo.ok("test") == "2 rules and 2 cases passed.\n"
    assert [rule["id"] for rule in repo.json("rules")["rules"]] == [
        "python-not-in",
        "typescript-not-equal",
        "go-rename",
    ]
    assert repo.json("preview")["replacements"] == 1
    written = repo.read(".astedit.yaml")
    repo.astedit("init", status=2)
    assert repo.read(".astedit.yaml") == written


@pytest.mark.parametrize("language", [name for name, language in LANGUAGES.items() if language.programming])
def test_the_starter_is_valid_for_every_language(repo, language):
    repo.write({f"a.{LANGUAGES[language].extensions.split()[0]}": ""})
    repo.ok("init")
    assert repo.json("rules")["rules"][0]["languages"] == [language]


@pytest.mark.parametrize("pack", pack_names())
def test_every_rule_of_a_pack_has_passing_tests(repo, pack):
    tested = repo.json("test", "--pack", pack)
    assert tested["rules"] == len(repo.json("rules", "--pack", pack)["rules"]) >= 5


def test_a_failing_case_shows_a_diff(repo):
    cases = "---\nid: old-to-new\nvalid: [old(1)]\ncases: [{before: old(1), after: new(1)}, {before: old(2), after: new(3)}]"
    repo.write({".astedit/r.yml": RULE + cases})
    output = repo.astedit("test", status=1).stdout
    assert "-new(3)\n+new(2)" in output
    assert output.endswith("0 rules and 1 case passed; 1 rule and 2 cases failed.\n")


def test_a_case_fails_on_a_held_match(repo):
    repo.write({".astedit/r.yml": RULE + "---\nid: old-to-new\ncases: [{before: \"f'{old(1)=}'\", after: new(1)}]"})

    assert "the match was held" in repo.astedit("test", status=1).stdout


@pytest.mark.parametrize("case", ["{before: old(1), after: null}", "{before: ~, after: a}"])
def test_null_in_a_case_is_refused(repo, case):
    repo.write({".astedit/r.yml": RULE + f"---\nid: old-to-new\ncases: [{case}]"})

    assert "quotes" in repo.astedit("test", status=2).stderr


@pytest.mark.parametrize("text", ["true", "FALSE", "010", "+1", "null"])
def test_tests_and_snapshots_are_read_as_written(repo, text):
    rule = (
        f"{{id: r, language: js, rule: {{pattern: '{text}', inside: {{kind: expression_statement}}}}, fix: '{text}'}}"
    )
    snapshot = f"id: r\nsnapshots:\n  {text}:\n    fixed: {text}\n    labels: [{{source: {text}}}]"
    config = "ruleDirs: [rules]\ntestConfigs: [{testDir: t}]"
    repo.write({"sgconfig.yml": config, "rules/r.yml": rule, "t/r.yml": f"id: r\ninvalid: [{text}]"})
    repo.write({"t/__snapshots__/r-snapshot.yml": snapshot})

    assert repo.ok("test") == "1 rule and 1 case passed.\n"
    repo.write({"t/__snapshots__/r-snapshot.yml": snapshot.replace("fixed: ", "fixed: x")})
    repo.astedit("test", status=1)


def test_init_names_the_packs_that_would_change_something(repo):
    repo.commit({"a.py": "x = dict()\ny = list()\n", "b.js": "f(1);\n"})

    advice = [line for line in repo.ok("init").splitlines() if "--pack" in line]

    assert advice == ["  git astedit preview --pack python  # 2 replacements in 1 file"]
    assert repo.git("status", "--short") == "?? .astedit.yaml\n"
    assert repo.json("list")["plans"] == []
