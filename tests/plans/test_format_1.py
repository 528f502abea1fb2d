"""What the first release stored. The files in format-1/ are never regenerated."""

import shutil
from pathlib import Path

STORED = Path(__file__).with_name("format-1")
FIRST = {"a.py": "old(1)\n", "b.py": "old(2)\nold(3)\n", "c.py": "gone()\n"}


def test_a_store_with_an_applied_plan_a_pending_one_and_a_journal(repo):
    repo.commit(FIRST)
    repo.stage({"c.py": "here()\n"})
    repo.write({"a.py": "new(1)\n", "b.py": "new(2)\nnew(3)\nmine\n"})
    shutil.copytree(STORED / "store", repo.path / ".git/astedit")
    shutil.copy(STORED / "index-lock", repo.path / ".git/index.lock")

    assert repo.json("recover")["recovered"]["completed"] is False
    assert [(plan["state"], plan["reason"]) for plan in repo.json("list")["plans"]] == [
        ("pending", ""),
        ("applied", "a reason"),
    ]
    assert "+new(3)" in repo.ok("show")
    repo.ok("apply")
    assert repo.sides("b.py") == ("new(2)\nnew(3)\n", "new(2)\nnew(3)\nmine\n")
    repo.ok("undo")
    repo.ok("undo")
    assert repo.git("status", "--short") == " M b.py\n"


def test_a_commit_record(repo):
    repo.commit(FIRST)
    repo.stage({"a.py": "new(1)\n", "b.py": "old(2)\nnew(3)\n"})
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")
    assert repo.json("verify", "HEAD")["commits"][0]["replacements"] == 2
