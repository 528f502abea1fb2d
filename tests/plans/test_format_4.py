"""What release 0.4.0 stored. The files in format-4/ are never regenerated."""

import shutil
from pathlib import Path

STORED = Path(__file__).with_name("format-4")
FIRST = {"a.py": "old(1)\n", "twice.py": "old(f())\n", "owner.py": "def f():\n    old((yield))\n"}


def test_a_store_with_holds_for_control_and_evaluation_and_a_journal(repo):
    repo.commit(FIRST)
    shutil.copytree(STORED / "store", repo.path / ".git/astedit")
    shutil.copy(STORED / "index-lock", repo.path / ".git/index.lock")

    assert repo.json("recover")["recovered"]["completed"] is False
    plan = repo.json("apply")

    assert [row["reason"] for row in plan["held"]] == ["changes-control", "changes-evaluation"]
    assert repo.sides("a.py") == ("new(1, lambda: 1)\n",) * 2


def test_a_commit_record_that_allows_one_of_them(repo):
    repo.commit(FIRST)
    repo.stage({"a.py": "new(1, lambda: 1)\n", "twice.py": "new(f(), lambda: f())\n"})
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")

    (verdict,) = repo.json("verify", "HEAD")["commits"]

    assert (verdict["verified"], verdict["replacements"], verdict["record"]["format"]) == (True, 2, 4)
