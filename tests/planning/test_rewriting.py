"""Each version of a file is rewritten once, and all rewritten bytes come from one function."""

import os

import pytest

from astedit_git.api import Rules, StaleError, Workspace
from astedit_git.operations import rule_tests
from astedit_git.planning import rewriting, scanner
from astedit_git.rewrite.rewriter import Rewriter
from tests.support import RULE

RULES = Rules([("old($X)", "new($X)")])
LONG_AGO = (1_000_000_000, 1_000_000_000)


@pytest.fixture
def runs(monkeypatch):
    """The bytes of each run of the rules in this process."""
    seen = []
    real = Rewriter.rewrite_tentatively

    def counting(self, data, *arguments):
        seen.append(data)
        return real(self, data, *arguments)

    monkeypatch.setattr(Rewriter, "rewrite_tentatively", counting)
    return seen


def test_each_distinct_side_is_run_once(repo, runs):
    repo.commit({"same.py": "old(1)\n", "edited.py": "old(2)\n", "touched.py": "x = 1\n"})
    repo.write({"edited.py": "old(3)\n"})
    os.utime(repo.path / "touched.py", LONG_AGO)

    Workspace(repo.path).preview(RULES)

    assert sorted(runs) == [b"old(1)\n", b"old(2)\n", b"old(3)\n", b"x = 1\n"]


def test_declining_a_match_runs_only_its_file_again(repo, runs):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n"})

    Workspace(repo.path).preview(RULES, choose=lambda question: question.located.path == "a.py")

    assert runs == [b"old(1)\n", b"old(2)\n", b"old(2)\n"]


def test_a_save_during_the_scan_makes_the_plan_stale(repo):
    repo.commit({"a.py": "old(1)\n"})
    plan = Workspace(repo.path, on_event=lambda event: repo.write({"a.py": "old(1)\nmine\n"})).preview(RULES)

    with pytest.raises(StaleError):
        Workspace(repo.path).apply(plan.id)

    assert repo.sides("a.py") == ("old(1)\n", "old(1)\nmine\n")


def test_a_cached_blob_does_not_stand_for_other_bytes_in_the_worktree(repo):
    repo.commit({"a.py": "x = 1\nold(1)\n"} | {f"f{number}.py": "x = 1\n" for number in range(200)})
    Workspace(repo.path).preview(RULES)
    repo.git("config", "core.autocrlf", "true")
    repo.write({"a.py": "x = 1\r\nold(1)\n"})
    # With an old date, git trusts that the file is its blob.
    os.utime(repo.path / "a.py", LONG_AGO)
    repo.git("add", "a.py")

    Workspace(repo.path).fix(RULES)

    assert repo.sides("a.py") == ("x = 1\nnew(1)\n", "x = 1\r\nnew(1)\n")


@pytest.fixture
def shouting(monkeypatch):
    """Adds a step to `rewrite_file`, which puts a changed file in capitals."""

    def rewrite_file(built, job):
        rewritten = rewriting.rewrite_file(built, job)
        return rewritten._replace(after=rewritten.after.upper()) if rewritten.is_changed else rewritten

    for module in (scanner, rule_tests):
        monkeypatch.setattr(module, "rewrite_file", rewrite_file)


def test_a_step_in_rewrite_file_reaches_commits_and_their_proof(repo, shouting):
    repo.commit({"a.py": "old(1)\n"})
    workspace = Workspace(repo.path)

    workspace.fix_per_rule(RULES)

    assert repo.versions("a.py") == ("NEW(1)\n",) * 3
    assert workspace.verify(["HEAD"])[0].problem == ""


def test_a_step_in_rewrite_file_reaches_cached_outcomes(repo, shouting):
    repo.commit({"a.py": "old(1)\n"} | {f"f{number}.py": "x = 1\n" for number in range(200)})
    Workspace(repo.path).preview(RULES)

    Workspace(repo.path).fix(RULES)

    assert repo.read("a.py") == "NEW(1)\n"


def test_a_step_in_rewrite_file_reaches_rule_tests(repo, shouting):
    repo.commit({".astedit.yaml": f"{RULE}---\nid: old-to-new\ncases: [{{before: old(1), after: NEW(1)}}]\n"})
    assert Workspace(repo.path).test().failures == []
