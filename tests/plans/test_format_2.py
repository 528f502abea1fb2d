"""What release 0.2.0 stored. The files in format-2/ are never regenerated."""

import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("format-2")
HELD = "old(  # why\n2)\n"
FIRST = {
    "a.py": f"old(1)\n{HELD}",
    "c.py": "gone()\n",
    ".hidden/b.py": "old(3)\n",
    "pyproject.toml": '[project]\nrequires-python = ">=3.12"\n',
}


def test_a_store_with_a_commit_due_an_earlier_application_and_a_journal(repo):
    repo.commit(FIRST)
    repo.git("switch", "-qc", "other")
    repo.stage({"a.py": f"new(1)\n{HELD}"})
    repo.write({"c.py": "here()\n"})
    shutil.copytree(STORED / "store", repo.path / ".git/astedit")
    shutil.copy(STORED / "index-lock", repo.path / ".git/index.lock")

    recovered = repo.json("recover")["recovered"]

    assert (recovered["completed"], recovered["commits"]) == (False, [repo.head()])
    assert (repo.git("log", "-1", "--format=%s"), repo.git("status", "--short")) == ("Use new\n", "")
    assert "+here()" in repo.ok("show")
    repo.ok("undo")
    repo.git("reset", "-q", "--hard")
    repo.git("branch", "-M", "main")
    repo.ok("undo")
    assert repo.sides("a.py") == (FIRST["a.py"],) * 2


def test_a_commit_record(repo):
    repo.commit(FIRST)
    repo.stage({"a.py": f"new(1)\n{HELD}"})
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")

    (verdict,) = repo.json("verify", "HEAD")["commits"]

    assert (verdict["replacements"], verdict["record"]["python"]) == (1, {"": "3.12"})
    assert verdict["left_by_its_release"] == {"a.py": 1}


@pytest.mark.parametrize(
    "text", [f"new(1)\n{HELD}evil()\n", f"new(1)\n{HELD.replace('2', '3')}", f"old(1)\n{HELD}# \n"]
)
def test_a_match_that_the_release_left_excuses_no_other_change(repo, text):
    repo.commit(FIRST)
    repo.stage({"a.py": text})
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")

    assert "a.py has other changes" in repo.astedit("verify", "HEAD", status=1).stdout


def test_a_match_that_the_release_could_rewrite_may_not_be_left(repo):
    repo.commit({**FIRST, "b.py": "old(secret)\n"})
    repo.stage({"a.py": f"new(1)\n{HELD}"})
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")

    assert "b.py was not rewritten" in repo.astedit("verify", "HEAD", status=1).stdout
