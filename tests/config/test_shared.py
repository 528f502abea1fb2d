"""`extends` brings in a pack, or the rules of another repository at one commit."""

import shutil
from pathlib import Path

import pytest

from astedit_git.api import AsteditError, Rules, Workspace
from tests.support import RULE, Repo

NO_PRINT = "{id: no-print, language: py, rule: {pattern: print($X)}, severity: error}\n"


@pytest.fixture
def team(tmp_path):
    team = Repo(tmp_path / "team")
    team.commit({".astedit.yaml": RULE, ".astedit/more.yml": NO_PRINT, "ci.yml": "not: rules"})
    return team


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(dict())\nprint(1)\n"})
    return repo


def extending(team, more="", url=None, rev=None):
    return f"extends:\n  - {{repo: '{url or team.path.as_uri()}', rev: {rev or team.head()}{more}}}\n"


def cached():
    return [path for path in Path.home().rglob("*") if "git-astedit" in path.parts[:-1] and path.name != "rules"]


def ids(repo):
    return [row["id"] for row in repo.json("rules")["rules"]]


def test_a_pack_and_a_repository_make_a_commit_that_verifies_without_them(repo, team):
    repo.commit({".astedit.yaml": extending(team, ", skip: [no-print]") + "  - pack: python\n"})

    assert repo.json("fix", "--commit")["findings"] == []

    assert repo.read("a.py") == "new({})\nprint(1)\n"
    shutil.rmtree(team.path)
    shutil.rmtree(Path.home() / ".cache")
    repo.ok("verify", "HEAD")
    repo.ok("rules", "--rules-from", "HEAD")


def test_it_is_fetched_once_and_stays_at_its_commit(repo, team):
    repo.commit({".astedit.yaml": extending(team)})
    team.commit({".astedit.yaml": RULE.replace("old-to-new", "later")})
    assert ids(repo) == ["old-to-new", "no-print"]
    shutil.rmtree(team.path)
    assert ids(repo) == ["old-to-new", "no-print"]


def test_a_damaged_cache_is_fetched_again(repo, team):
    repo.commit({".astedit.yaml": extending(team)})
    repo.ok("rules")
    (entry,) = cached()
    entry.write_text(entry.read_text().replace("no-print", "tampered"))
    assert ids(repo) == ["old-to-new", "no-print"]


@pytest.mark.parametrize("how", [[], ["--all"]])
def test_a_hook_fetches_without_touching_the_commit(repo, team, how):
    repo.commit({"web/.astedit.yaml": extending(team), "web/b.py": ""})
    repo.ok("install", "--proceed")
    shutil.rmtree(Path.home() / ".cache")
    repo.stage({"web/b.py": "old(2)\n", "b.py": "old(2)\n"})

    repo.git("commit", "-qm", "x", *how)

    assert (repo.blob("HEAD:web/b.py"), repo.blob("HEAD:b.py")) == ("new(2)\n", "old(2)\n")
    assert repo.run("git", "cat-file", "-e", team.head()).returncode != 0


def test_an_own_rule_takes_the_place_of_a_shared_one(repo, team):
    repo.commit({".astedit.yaml": extending(team) + "---\n" + RULE.replace("new($X)", "mine($X)")})
    repo.ok("fix")
    assert repo.read("a.py").startswith("mine(")


def test_shared_rules_can_extend_others_and_be_an_ast_grep_project(repo, team):
    team.git("rm", "-qr", ".astedit")
    team.commit(
        {".astedit.yaml": "extends: [{pack: python}]", "sgconfig.yml": "ruleDirs: [./rules]", "rules/a.yml": NO_PRINT}
    )
    repo.commit({".astedit.yaml": extending(team) + "  - pack: python\n"})
    found = ids(repo)
    assert "no-print" in found
    assert len(found) == len(repo.json("rules", "--pack", "python")["rules"]) + 1


def test_only_own_tests_are_run(repo):
    repo.commit({".astedit.yaml": f"extends: [{{pack: python}}]\n---\n{RULE}---\n{{id: old-to-new, valid: [x]}}"})
    done = repo.astedit("test", status=0)
    assert (done.stdout, done.stderr) == ("1 rule and 1 case passed.\n", "")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"rev": "main"}, "full commit id"),
        ({"rev": "abc1234"}, "full commit id"),
        ({"rev": "1" * 40}, "could not fetch"),
        ({"url": "file:///no/such/repository"}, "could not fetch"),
        ({"url": "--upload-pack=touch x"}, "not a URL"),
        ({"url": "../team"}, "not a URL"),
        ({"url": "ext::touch x"}, "not allowed"),
        ({"more": ", branch: main"}, "unknown key"),
        ({"more": ", pack: python"}, "either"),
    ],
)
def test_what_cannot_be_fetched_is_a_clear_error_and_leaves_nothing(repo, team, settings, said):
    repo.commit({".astedit.yaml": extending(team, **settings)})
    error = repo.astedit("preview", status=2).stderr
    assert (".astedit.yaml:2" in error, said in error) == (True, True), error
    assert cached() == []


def test_a_misspelt_id_to_skip(repo, team):
    repo.commit({".astedit.yaml": extending(team, ", skip: [no-prnt]")})
    assert "did you mean 'no-print'" in repo.astedit("preview", status=2).stderr


def test_a_repository_without_rules(repo, team):
    team.git("rm", "-qr", ".astedit", ".astedit.yaml")
    team.git("commit", "-qm", "none")
    repo.commit({".astedit.yaml": extending(team)})
    assert "has no rules" in repo.astedit("preview", status=2).stderr


def test_a_local_repository_needs_gits_leave_as_a_submodule_does(repo, team):
    repo.git("config", "--global", "--unset", "protocol.file.allow")
    repo.commit({".astedit.yaml": extending(team)})
    assert "protocol.file.allow" in repo.astedit("preview", status=2).stderr


def test_a_slow_remote_is_given_up_and_its_password_is_not_shown(repo, team):
    repo.git("config", "astedit.fetchTimeout", "1")
    repo.commit({".astedit.yaml": extending(team, url="ssh://user:secret@host.invalid/rules")})
    error = repo.astedit("preview", status=2, env={"GIT_SSH_COMMAND": "sleep 100; :", "GIT_SSH_VARIANT": "ssh"}).stderr
    assert ("in 1 second" in error, "secret" in error) == (True, False)
    assert cached() == []


def test_rules_that_are_passed_as_text_can_extend_only_a_pack(repo, team):
    workspace = Workspace(repo.path)
    assert workspace.check(Rules(yaml="extends: [{pack: python}]")).replacements == 1
    with pytest.raises(AsteditError, match="cannot extend a repo"):
        workspace.check(Rules(yaml=extending(team)))
