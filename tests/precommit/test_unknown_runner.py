"""A runner that nobody has seen yet: it hides edits in its own way, and keeps them where it likes."""

import os

import pytest

from tests.support import BIN, RULE

GROWS = RULE.replace("fix: new($X)", 'fix: "prepare()\\nnew($X)"')
WAYS_TO_HIDE = {
    "patch": ("git diff >../kept; git checkout -q -- .", "git apply ../kept"),
    "patch, and stage at once": ("git diff >../kept; git checkout -q -- .; git add -u", "git apply ../kept"),
    "copy with an old date": ("cp a.py ../kept; git show :a.py >a.py; touch -d 2001-01-01 a.py", "cp ../kept a.py"),
    "hide, format and stage": ("cp a.py ../kept; git show :a.py >a.py; sleep 0.1; git add a.py", "cp ../kept a.py"),
}
COMMANDS = {
    "plain": "git astedit hook",
    "as pre-commit": "PRE_COMMIT=1 git astedit hook a.py b.py",
    "no trace of git": "env -u GIT_INDEX_FILE -u GIT_AUTHOR_DATE git astedit hook",
}


@pytest.fixture
def repo(repo):
    repo.commit({".astedit.yaml": GROWS, "a.py": "", "b.py": ""})
    return repo


def set_hook(repo, hide, command, restore):
    repo.write({".git/hooks/pre-commit": f"#!/bin/sh\n{hide}\n{command}\nstatus=$?\n{restore}\nexit $status\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("way", WAYS_TO_HIDE)
def test_a_file_with_hidden_edits_is_not_written(repo, way, command):
    set_hook(repo, WAYS_TO_HIDE[way][0], COMMANDS[command], WAYS_TO_HIDE[way][1])
    repo.stage({"a.py": "old(1)\n"})
    repo.write({"a.py": "old(1)\nmine()\n"})

    done = repo.run("git", "commit", "-m", "work")

    assert "Nothing was written" in done.stderr
    assert (done.returncode, repo.sides("a.py")) == (1, ("old(1)\n", "old(1)\nmine()\n"))


def test_a_file_that_was_staged_a_moment_before_the_commit_is_fixed(repo):
    set_hook(repo, *WAYS_TO_HIDE["patch"][:1], "git astedit hook", WAYS_TO_HIDE["patch"][1])
    for number in range(5):
        repo.write({"a.py": f"mine({number})\n"})
        repo.run("sh", "-c", f"echo 'old({number})' >b.py && git add b.py && git commit -m work")
        assert repo.sides("b.py") == (f"prepare()\nnew({number})\n",) * 2


def test_outside_a_commit_a_file_that_was_put_back_from_the_index_is_not_written(repo):
    repo.stage({"a.py": "old(1)\n"})
    repo.write({"a.py": "old(1)\nmine()\n"})
    repo.run("sh", "-c", "sleep 0.05; git diff >../kept; git checkout -q -- .; git astedit hook; git apply ../kept")
    assert repo.sides("a.py") == ("old(1)\n", "old(1)\nmine()\n")


@pytest.mark.parametrize("hides", [False, True])
def test_where_git_cannot_be_seen_the_date_of_the_commit_tells(repo, hides):
    """As in a container. The file is changed and staged again after it was hidden, so only its date shows that."""
    repo.stage({"a.py": "old(1)\n"})
    staged = int(os.stat(repo.path / "a.py").st_ctime)
    env = {"GIT_INDEX_FILE": ".git/index", "GIT_AUTHOR_DATE": f"@{staged - 5 if hides else staged} +0000"}

    repo.run(BIN / "git-astedit", "hook", env=env)

    assert ("new(1)" in repo.read("a.py")) != hides


def test_a_script_that_ends_in_exec_may_have_hidden_edits_too(repo):
    set_hook(repo, "git stash -q --keep-index", "exec git astedit hook", "")
    repo.stage({"a.py": "old(1)\n"})
    repo.write({"a.py": "old(1)\nmine()\n"})
    assert "Nothing was written" in repo.run("git", "commit", "-m", "work").stderr


def test_the_command_that_it_prints_works_after_commit_all(repo):
    set_hook(repo, "sleep 0.1; touch a.py", "git astedit hook", "")
    repo.write({"a.py": "old(1)\n"})
    command = repo.run("git", "commit", "-am", "work").stderr.splitlines()[-1]

    repo.run("sh", "-c", command)

    assert repo.run("git", "commit", "-am", "work").returncode == 0
    assert repo.versions("a.py") == ("prepare()\nnew(1)\n",) * 3


def test_typed_at_a_prompt_it_fixes_whatever_the_dates_say(repo):
    pexpect = pytest.importorskip("pexpect")
    repo.stage({"a.py": "old(1)\n"})
    repo.git("gc", "-q")
    shell = pexpect.spawn("bash", ["--norc"], cwd=repo.path, encoding="utf-8", timeout=30)
    shell.sendline("git astedit hook; exit")
    shell.expect(pexpect.EOF)
    assert repo.read("a.py") == "prepare()\nnew(1)\n"
