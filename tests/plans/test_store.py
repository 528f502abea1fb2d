import json
import os
import time

import pytest

from astedit_git.api import Rules, Workspace
from astedit_git.plans import store as stores
from astedit_git.plans.plan import State, plan_id
from tests.support import OLD_TO_NEW


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n"})
    return repo


def stored(repo, pattern):
    return [path for path in (repo.path / ".git/astedit").glob(pattern) if path.is_file()]


@pytest.mark.parametrize("pattern", ["plans/*.json", "plans/*.state", "objects/*/*"])
def test_damage_is_found_before_any_write_and_a_preview_mends_it(repo, pattern):
    repo.ok("preview", *OLD_TO_NEW)
    for path in stored(repo, pattern):
        data = path.read_bytes()
        path.unlink()
        path.write_bytes(data.replace(b"b.py", b"c.py") if b"b.py" in data else data[: len(data) // 2])
    assert repo.json("apply", status=2)["error"]["code"] == "damaged"
    assert repo.git("status", "--short") == ""
    repo.ok("list")
    repo.ok("fix", *OLD_TO_NEW)


@pytest.mark.parametrize("path", ["../outside.py", ".git/config", "/absolute.py", "a/../../b.py", ".GIT/x"])
def test_a_plan_cannot_name_a_path_outside_the_worktree(repo, path):
    workspace = Workspace(repo.path)
    plan = workspace.preview(Rules([("old($X)", "new($X)")]))
    files = (plan.files[0]._replace(path=path, entry=None, index=None),)
    stores.Store(workspace.repository).save(plan._replace(files=files, id=plan_id(files)), {})
    assert repo.json("apply", plan_id(files), status=2)["error"]["code"] == "damaged"


def test_a_newer_format_is_refused(repo):
    repo.ok("preview", *OLD_TO_NEW)
    (path,) = stored(repo, "plans/*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    assert "upgrade" in repo.astedit("apply", status=2).stderr


def test_it_survives_gc_and_clean_and_belongs_to_one_worktree(repo, tmp_path):
    repo.ok("preview", *OLD_TO_NEW)
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    repo.git("gc", "-q", "--prune=now")
    repo.git("clean", "-fdxq")
    assert repo.ok("list", cwd=tmp_path / "linked") == ""
    repo.ok("apply")


@pytest.mark.skipif(os.name == "nt", reason="it reads POSIX modes")
@pytest.mark.parametrize(("shared", "group"), [("false", 0), ("group", 0o040)])
def test_it_is_no_more_readable_than_the_repository(repo, shared, group):
    repo.git("init", "-q", f"--shared={shared}")
    repo.ok("fix", *OLD_TO_NEW)
    assert {path.stat().st_mode & 0o044 for path in (repo.path / ".git/astedit").rglob("*")} == {group}


def test_old_plans_and_their_objects_are_pruned_but_applied_ones_outlast_previews(repo, monkeypatch):
    monkeypatch.setattr(stores, "KEEP_COUNT", 3)
    workspace = Workspace(repo.path)
    store = stores.Store(workspace.repository)
    applied = workspace.fix(Rules([("old(1)", "first(1)")])).plan.id
    old = workspace.preview(Rules([("old(2)", "aged(2)")])).id
    store.set_state(old, State(time=time.time() - 31 * 86400))
    newest = [workspace.preview(Rules([("old(2)", f"new({n})")])).id for n in range(20)][-3:]

    assert set(store.ids()) == {applied, *newest}
    assert len(stored(repo, "objects/*/*")) < 10
    workspace.undo()
    assert repo.git("status", "--short") == ""


def test_an_ambiguous_id(repo):
    workspace = Workspace(repo.path)
    firsts = [workspace.preview(Rules([("old(2)", f"new({n})")])).id[0] for n in range(17)]
    assert "ambiguous" in repo.astedit("show", max(firsts, key=firsts.count), status=2).stderr


def test_a_repeated_preview_leaves_no_snapshot_behind(repo):
    for number in range(4):
        repo.commit({f"other{number}.py": "x = 1\n"})
        repo.ok("preview", *OLD_TO_NEW)
    assert len(stored(repo, "objects/*/*")) == 5


def test_listing_more_plans_runs_no_more_git(repo, tmp_path):
    def processes(plans):
        for number in range(plans):
            repo.ok("preview", "-p", "old($X)", "-r", f"new{number}($X)")
        repo.ok("list", env={"GIT_TRACE": str(tmp_path / f"trace{plans}")})
        return (tmp_path / f"trace{plans}").read_text().count("built-in:")

    assert processes(1) == processes(4)
