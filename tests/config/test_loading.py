"""Which files the rules of a run come from, and what is learnt on the way."""

import pytest

from astedit_git.config import packs
from astedit_git.config.loading import load_rules
from astedit_git.config.protection import is_protected
from astedit_git.config.wanted import Rules
from astedit_git.errors import NoRulesError, RuleError, UsageError

RULE = "language: python\nrule: {pattern: a}\n"
PROJECT = {"sgconfig.yml": "ruleDirs: [rules]", "rules/theirs.yml": RULE}


def load(repo, **wanted):
    return load_rules(Rules(**wanted), str(repo.path), str(repo.path))


def ids(loaded):
    return [rule.id for rule in loaded.rules.rules]


def test_the_repositorys_own_rules_run_before_those_of_its_project(repo):
    repo.write({**PROJECT, ".astedit.yaml": RULE, ".astedit/a/deep.yml": RULE, ".astedit/z.YAML": RULE})

    loaded = load(repo)

    assert ids(loaded) == ["astedit", "z", "deep", "theirs"]
    assert loaded.project_ids == ("theirs",)
    assert not loaded.project_is_named


@pytest.mark.parametrize("name", [".#a.yml", "._a.yml", "a.txt", "sgconfig.yml", ".old/a.yml", "__snapshots__/a.yml"])
def test_a_folder_of_rules_may_hold_other_files(repo, name):
    repo.write({".astedit/r.yml": RULE, f".astedit/{name}": RULE})

    assert ids(load(repo)) == ["r"]


def test_named_sources_run_in_place_of_the_repositorys_own(repo):
    repo.write({**PROJECT, ".astedit.yaml": RULE, "named.txt": RULE})

    loaded = load(repo, ops=[("a", "b")], yaml=RULE, files=["named.txt"])

    assert ids(loaded) == ["named", "rule", "op-1"]


def test_a_file_that_is_reached_twice_counts_once(repo):
    repo.write(PROJECT)

    loaded = load(repo, files=["./rules/theirs.yml", "rules", "sgconfig.yml"])

    assert ids(loaded) == ["theirs"]
    assert loaded.project_is_named


def test_the_languages_of_the_project_count_when_its_rules_do_not_run(repo):
    repo.write({"sgconfig.yml": "languageGlobs: {python: ['*.star']}"})

    assert load(repo, yaml=RULE).rules.language_of("a.star") == "python"


def test_two_projects_are_refused(repo):
    repo.write({**PROJECT, "other.yml": "ruleDirs: [rules]"})

    with pytest.raises(UsageError, match="more than one project"):
        load(repo, files=["sgconfig.yml", "other.yml"])


def test_a_repository_without_rules_says_so(repo):
    with pytest.raises(NoRulesError, match="the repository has none"):
        load(repo)


def test_the_error_is_about_the_first_file_at_fault(repo):
    repo.write({".astedit/a.yml": "just text", ".astedit/b.yml": "{"})

    with pytest.raises(RuleError, match=r"a\.yml: a rule must be a mapping"):
        load(repo)


def test_rule_files_are_protected_even_when_other_rules_run(repo):
    config = "ruleDirs: [rules]\nutilDirs: [utils]\ntestConfigs: [{testDir: t, snapshotDir: ../shots}]"
    repo.write({"sgconfig.yml": config, ".astedit.yaml": RULE, "named.txt": RULE})

    protected = load(repo, files=["named.txt"]).protected

    assert protected == (".astedit.yaml", "named.txt", "rules", "sgconfig.yml", "shots", "t", "utils")
    assert is_protected("named.txt", protected)
    assert is_protected("rules/a/b.yml", protected)
    assert not is_protected("rules/b.py", protected)


def test_the_root_as_a_folder_of_rules_protects_only_its_rule_files(repo):
    repo.write({"a/r.yml": RULE, "a/b.py": ""})

    assert load(repo, files=["."]).protected == ("a/r.yml",)


def test_the_packs_are_the_rule_files_in_their_folder():
    assert packs.names() == [
        "go-ioutil",
        "javascript",
        "jest-to-vitest",
        "python",
        "python-datetime",
        "python-typing",
        "unittest-to-pytest",
    ]


def test_the_name_of_a_pack_is_not_a_path(repo):
    with pytest.raises(UsageError, match="unknown pack"):
        load(repo, packs=["./python"])
