"""What release 0.3.0 stored. The files in format-3/ are never regenerated."""

import shutil
from pathlib import Path

STORED = Path(__file__).with_name("format-3")
FIRST = {
    "a.py": "from m import old\n\nold(1)\n",
    "left.py": "import m\nf(m.old)\n",
    "unclear.py": "from m import *\nold(2)\n",
}


def test_a_store_with_a_leftover_an_unclear_name_and_a_journal(repo):
    repo.commit(FIRST)
    shutil.copytree(STORED / "store", repo.path / ".git/astedit")
    shutil.copy(STORED / "index-lock", repo.path / ".git/index.lock")

    assert repo.json("recover")["recovered"]["completed"] is False
    plan = repo.json("apply")

    assert [(row["path"], row["where"]) for row in plan["leftovers"]] == [("left.py", "code")]
    assert [(row["path"], row["reason"]) for row in plan["held"]] == [("unclear.py", "unclear-name")]
    assert repo.sides("a.py") == ("new(1)\n",) * 2


def test_a_commit_record_with_given(repo):
    repo.commit(FIRST)
    repo.stage({"a.py": "new(1)\n"})
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")

    (verdict,) = repo.json("verify", "HEAD")["commits"]

    assert (verdict["verified"], verdict["replacements"], verdict["record"]["format"]) == (True, 1, 3)
