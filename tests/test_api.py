import sys

import pytest

from astedit_git import api
from astedit_git.api import AsteditError, Rules, Scope, StaleError, Workspace
from tests.support import OLD_TO_NEW, RULE


def test_it_reports_events_and_never_prints(repo, capfd):
    repo.commit({"src/a.py": "old(1)\n"})
    events = []
    workspace = Workspace(repo.path / "src", on_event=events.append)
    rules = Rules(ops=[("old($X)", "new($X)")])

    workspace.discard(workspace.preview(rules).id)
    plan = workspace.preview(rules, Scope(paths=["a.py"]))
    repo.write({"src/a.py": "old(2)\n"})
    with pytest.raises(StaleError) as caught:
        workspace.apply(plan.id)
    repo.write({"src/a.py": "old(1)\n"})
    workspace.apply(plan.id)
    workspace.undo()

    assert [(row.path, row.side) for row in caught.value.stale] == [("src/a.py", "worktree")]
    kinds = [event.kind for event in events if event.kind != "progress"]
    assert kinds == ["previewed", "discarded", "previewed", "applied", "undone"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("method", ["apply", "discard", "undo", "show"])
def test_the_id_of_an_empty_preview_never_means_another_plan(repo, method):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n"})
    repo.ok("fix", *OLD_TO_NEW, "b.py")
    repo.ok("preview", *OLD_TO_NEW)
    before = repo.snapshot(), repo.ok("list")
    workspace = Workspace(repo.path)
    nothing = workspace.preview(Rules([("absent()", "x")]))

    with pytest.raises(AsteditError, match="no plan was named"):
        getattr(workspace, method)(nothing.id)

    assert (repo.snapshot(), repo.ok("list")) == before


@pytest.mark.parametrize(
    ("rules", "scope"),
    [
        (Rules([("old($X)", "new($X)")]), Scope(paths=".")),
        (Rules(ops=("ab", "cd")), Scope()),
        (Rules(files="r.yml"), Scope()),
        (Rules(files=[""]), Scope()),
    ],
)
def test_a_string_is_not_taken_for_a_list(repo, rules, scope):
    repo.commit({"a.py": "old(1)\n", "r.yml": RULE})
    with pytest.raises(AsteditError) as caught:
        Workspace(repo.path).preview(rules, scope)
    assert caught.value.code == "usage"


def test_what_the_system_refuses_is_our_error_too(repo):
    repo.commit({"a.py": "old(1)\n"})
    repo.write({".git/astedit": "in the way"})
    with pytest.raises(AsteditError, match="Not a directory"):
        Workspace(repo.path).preview(Rules([("old($X)", "new($X)")]))
    with pytest.raises(AsteditError, match="no such folder"):
        Workspace(repo.path / "a.py")


def test_paths_may_be_path_objects_and_progress_always_has_a_total(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n"})
    events = []
    workspace = Workspace(repo.path, on_event=events.append)
    rules = Rules([("old($X)", "new($X)")])

    with pytest.raises(AsteditError, match="a message is for a commit"):
        workspace.fix(rules, message="lost")
    workspace.fix(rules, Scope([repo.path / "a.py"]))

    assert repo.git("status", "--short") == "M  a.py\n"
    assert all(event.total for event in events if event.kind == "progress")


@pytest.mark.parametrize("name", api.__all__)
def test_every_exported_name_can_be_imported(name):
    assert hasattr(api, name)


def test_an_idle_hook_imports_nothing_that_only_a_fix_needs(repo):
    repo.stage({".astedit.yaml": RULE, "a.py": "x = 1\n"})

    done = repo.astedit("hook", status=0, env={"PYTHONPROFILEIMPORTTIME": "1"})

    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "astedit_git.planning.planner" in imported
    assert imported.isdisjoint({"difflib", "psutil", "pygit2", "shutil"})
    # From Python 3.14, argparse itself imports dataclasses.
    assert "dataclasses" not in imported or sys.version_info >= (3, 14)


def test_a_hook_that_fixes_a_few_lines_shows_them_without_libgit2(repo):
    repo.stage({".astedit.yaml": RULE, "a.py": "old(1)\n"})

    done = repo.astedit("hook", status=1, env={"PYTHONPROFILEIMPORTTIME": "1"})

    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "@@ -1 +1 @@\n-old(1)\n+new(1)\n" in done.stdout
    assert imported.isdisjoint({"pygit2", "astedit_git.history.commit"})


def test_fix_survives_another_preview_of_the_same_change(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "x = 1\n"})

    def preview_again(event):
        if event.kind == "previewed":
            repo.ok("preview", "-p", "old($X)", "-r", "new($X)", "a.py")

    api.Workspace(repo.path, on_event=preview_again).fix(api.Rules([("old($X)", "new($X)")]))

    assert repo.git("status", "--short") == "M  a.py\n"


def test_a_path_that_could_be_taken_for_the_git_folder_is_not_written(repo):
    repo.commit({"a.py": "old(1)\n"})
    repo.write({"git~1/b.py": "old(2)\n"})
    before = repo.snapshot()

    done = repo.astedit("fix", "--untracked", "-p", "old($X)", "-r", "new($X)", status=2)

    assert "git~1/b.py" in done.stderr
    assert repo.snapshot() == before
