"""`--rules-from` takes a commit's record as the source of rules."""

import pytest

from tests.support import RULE

CHAIN = RULE + "---\nid: again\nlanguage: python\nrule: {pattern: new($X)}\nfix: last($X)\n"


@pytest.fixture
def repo(repo):
    repo.commit({"src/a.py": "old(1)\n", "lib/b.py": "old(2)\n"})
    repo.write({"r.yml": CHAIN})
    repo.ok("fix", "--rules", "r.yml", "--repeat", "--commit", "src")
    (repo.path / "r.yml").unlink()
    return repo


def test_it_runs_the_rules_with_their_flags_in_the_scope_that_is_given_now(repo):
    done = repo.astedit("fix", "--rules-from", "HEAD", "--commit", status=0)

    assert repo.read("lib/b.py") == "last(2)\n"
    assert "kept its rules to src" in done.stderr
    repo.ok("verify", "HEAD")


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        (["search"], 0, "lib/b.py:1:1"),
        (["preview", "--only", "old-to-new"], 0, "+new(2)"),
        (["check"], 1, "+last(2)"),
        (["hook", "--check", "lib/b.py"], 1, "--rules-from HEAD"),
        (["rules"], 0, "commit HEAD"),
        (["install"], 0, "Installed"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_every_command_takes_it(repo, command, status, said):
    assert said in repo.astedit(*command, "--rules-from", "HEAD", status=status).stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["HEAD~"], "has no record"), (["nowhere"], "not a commit"), (["HEAD", "--pack", "python"], "cannot be combined")],
)
def test_what_it_cannot_use_is_refused(repo, arguments, said):
    assert said in repo.astedit("preview", "--rules-from", *arguments, status=2).stderr


def test_the_folder_of_an_ast_grep_project_is_no_part_of_its_rules(repo):
    repo.commit({"sgconfig.yml": "ruleDirs: [rules]", "rules/r.yml": RULE, "src/c.py": "old(3)\n"})
    repo.ok("fix", "--rules", "../sgconfig.yml", "--commit", cwd="src")
    repo.ok("fix", "--rules-from", "HEAD", "lib")
    assert repo.read("lib/b.py") == "new(2)\n"


def test_an_installed_hook_keeps_to_the_commit_that_was_meant(repo):
    repo.ok("install", "--proceed", "--rules-from", "HEAD")
    repo.commit({"other.py": ""})
    repo.stage({"new.py": "old(3)\n"})
    repo.git("commit", "-qm", "x")
    assert repo.blob("HEAD:new.py") == "last(3)\n"
    assert "has no record" in repo.astedit("install", "--rules-from", "HEAD", status=2).stderr


def test_it_says_if_the_commit_was_formatted_and_this_will_not_be(repo):
    repo.use_formatter("ruff")
    repo.ok("fix", "-p", "last($X)", "-r", "final($X)", "--commit")
    repo.git("config", "--unset", "astedit.formatter.python")
    assert "astedit.formatter.python" in repo.astedit("preview", "--rules-from", "HEAD", status=0).stderr
