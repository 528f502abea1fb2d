"""What release 0.5.0 stored. The files in format-5/ are never regenerated."""

import shutil
from pathlib import Path

STORED = Path(__file__).with_name("format-5")
FIRST = {"a.py": "old(1)\n", "refused.py": "old(2)\n1 = = 2\n"}
REWRITTEN = {"a.py": "new(1)\n", "refused.py": "new( 2 )\n1 = = 2\n"}


def test_a_store_with_a_formatted_plan_and_a_journal(repo):
    repo.commit(FIRST)
    shutil.copytree(STORED / "store", repo.path / ".git/astedit")
    shutil.copy(STORED / "index-lock", repo.path / ".git/index.lock")

    assert repo.json("recover")["recovered"]["completed"] is False
    plan = repo.json("apply", "--commit")

    assert plan["unformatted"] == ["refused.py"]
    assert {path: repo.blob(f"HEAD:{path}") for path in FIRST} == REWRITTEN
    assert '"formatted": ["python"]' in repo.git("log", "-1")


def test_a_commit_record_that_was_formatted(repo):
    repo.commit(FIRST)
    repo.stage(REWRITTEN)
    repo.git("commit", "-q", "-F", STORED / "commit-message.txt")
    repo.use_formatter("ruff")

    (verdict,) = repo.json("verify", "HEAD")["commits"]

    assert (verdict["verified"], verdict["unformatted"], verdict["record"]["format"]) == (True, ["refused.py"], 5)


#: By path, the text before and after.
TEAM_FILES = {
    "a.py": ("old(1)\nold(None)\n", "new(1)\nnil()\n"),
    "web/a.py": ("old(1)\n", "web(1)\n"),
    "tool": ("old(1)\n", "new(1)\n"),
    "made.py": ("# @generated\nold(1)\n", "# @generated\nold(1)\n"),
}


def test_a_commit_record_with_nested_rules_an_override_and_a_script(repo):
    repo.commit({path: before for path, (before, _) in TEAM_FILES.items()})
    repo.stage({path: after for path, (_, after) in TEAM_FILES.items()})
    repo.git("commit", "-q", "-F", STORED / "team-commit-message.txt")

    (verdict,) = repo.json("verify", "HEAD")["commits"]

    assert (verdict["verified"], verdict["counts"]) == (True, {"general": 3, "none": 1})
