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
