import pytest

from tests.support import OLD_TO_NEW

BODY = b"old(1)\n# caf\xe9\n\n\nend()\n"


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": BODY, "b.py": "old(2)\n"})
    return repo


def test_a_partly_staged_file_is_partly_staged_again(repo):
    repo.stage({"b.py": "old(2) + 1\n"})
    repo.write({"b.py": "old(2) + 1 + old(3)\n"})
    before = repo.snapshot()
    repo.ok("fix", *OLD_TO_NEW)
    assert repo.json("undo")["state"] == "undone"
    assert repo.snapshot() == before
    repo.astedit("undo", status=2)


def test_later_edits_elsewhere_are_kept(repo):
    repo.ok("fix", *OLD_TO_NEW)
    repo.write({"a.py": BODY.replace(b"old", b"new") + b"later()\n"})
    repo.ok("undo")
    assert (repo.path / "a.py").read_bytes() == BODY + b"later()\n"
    assert repo.git("status", "--short") == " M a.py\n"


@pytest.mark.parametrize("change", ["edit", "delete"])
def test_a_conflict_writes_nothing_and_names_the_file(repo, change):
    repo.ok("fix", *OLD_TO_NEW)
    repo.write({"b.py": "new(2, 3)\n"}) if change == "edit" else (repo.path / "b.py").unlink()
    before = repo.snapshot()
    assert "b.py" in repo.astedit("undo", status=3).stderr
    assert repo.snapshot() == before


def test_after_a_commit_it_stages_the_reverse(repo):
    tree = repo.git("write-tree")
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.ok("undo")
    assert (repo.git("write-tree"), repo.git("status", "--short")) == (tree, "M  a.py\nM  b.py\n")


def test_plans_are_undone_newest_first_even_after_gc(repo):
    repo.stage({"b.py": "old(7)\n"})
    repo.write({"b.py": "old(7) + 1\n"})
    before = repo.snapshot()
    repo.ok("fix", *OLD_TO_NEW)
    repo.ok("fix", "-p", "new($X)", "-r", "newer($X)")
    repo.git("gc", "-q", "--prune=now")
    repo.ok("undo")
    repo.ok("undo")
    assert (repo.snapshot(), repo.blob(":b.py")) == (before, "old(7)\n")


@pytest.mark.parametrize("damage", ["empty", "delete"])
def test_a_damaged_state_is_never_passed_over_for_an_older_plan(repo, damage):
    repo.ok("fix", *OLD_TO_NEW, "a.py")
    newest = repo.json("fix", *OLD_TO_NEW, "b.py")["id"]
    state = repo.path / f".git/astedit/plans/{newest}.state"
    state.write_text("") if damage == "empty" else state.unlink()
    before = repo.snapshot()

    assert repo.json("undo", status=2)["error"]["code"] == "damaged"
    assert repo.snapshot() == before

    repo.ok("discard", newest)
    repo.ok("undo")
    assert repo.git("status", "--short") == "M  b.py\n"


@pytest.mark.parametrize("elsewhere", ["preview", "fix"])
def test_the_same_change_on_another_branch_does_not_make_it_forget(repo, elsewhere):
    repo.git("branch", "other")
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.git("switch", "-q", "other")
    repo.ok(elsewhere, *OLD_TO_NEW)
    if elsewhere == "fix":
        repo.ok("undo")
    assert "was applied on main" in repo.astedit("undo", status=2).stderr
    repo.git("switch", "-q", "main")

    repo.ok("undo")

    assert repo.versions("b.py") == ("new(2)\n", "old(2)\n", "old(2)\n")
    repo.astedit("undo", status=2)


def test_a_change_that_was_reset_and_applied_again_is_undone_once(repo):
    for _ in range(2):
        repo.git("reset", "-q", "--hard")
        repo.ok("fix", *OLD_TO_NEW)
    repo.ok("undo")
    assert "nothing to undo" in repo.astedit("undo", status=2).stderr


def test_a_rewrite_that_was_reset_is_not_said_to_be_reversed(repo):
    repo.ok("fix", *OLD_TO_NEW)
    repo.git("reset", "-q", "--hard")
    repo.ok("preview", *OLD_TO_NEW)
    assert "nothing was written" in repo.ok("undo")
    repo.ok("apply")
