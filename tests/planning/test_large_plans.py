"""A large plan is made, judged and stored piece by piece, and comes out as a small one does."""

import json
import os
import subprocess
import tempfile

import pytest

from astedit_git.api import Rules, Workspace
from astedit_git.errors import DamagedError
from astedit_git.languages.python import ruff
from astedit_git.operations import undo
from astedit_git.planning import cache, planner, staleness
from astedit_git.plans import new_objects, sealing
from astedit_git.plans.long_lists import Rows
from astedit_git.transaction import write
from tests.support import OLD_TO_NEW, Repo

RULES = Rules([("old($X)", "new($X)")])
FILES = {f"f{number:03}.py": f"x = old({number})\ny = old(a)\n" for number in range(250)}
#: With the fix, `new` is used before it is declared, which only ruff sees.
REFUSED = "def f():\n    x = old(1)\n    global new\n"


def stored(repo, plan):
    return (repo.path / ".git/astedit/plans" / f"{plan.id}.json").read_bytes()


def test_small_portions_give_the_same_plan(repo, monkeypatch):
    repo.commit(FILES | {"binary.py": "old(1)\0"})
    repo.write({"f007.py": "old(7)\n"})
    whole = stored(repo, Workspace(repo.path, cache=False).preview(RULES))
    monkeypatch.setattr(planner, "_FILES_AT_ONCE", 100)
    monkeypatch.setattr(new_objects, "_BYTES_IN_MEMORY", 500)
    monkeypatch.setattr(sealing, "_ROWS_AT_ONCE", 7)
    (repo.path / ".git/astedit").rename(repo.path / ".git/earlier")
    events = []

    plan = Workspace(repo.path, cache=False, on_event=events.append).preview(RULES)

    assert stored(repo, plan) == whole
    assert (251, 251) in [(event.done, event.total) for event in events]
    repo.ok("apply", plan.id)
    assert repo.read("f249.py") == "x = new(249)\ny = new(a)\n"


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_sealed_file_is_the_json_of_its_body(monkeypatch, count):
    monkeypatch.setattr(sealing, "_ROWS_AT_ONCE", 2)
    rows = [{"z": number, "a": {"y": "\u00e9", "b": None}} for number in range(count)]

    data = b"".join(sealing.seal({"z": 1, "rows": Rows(rows, dict), "a": {}}))

    assert data == json.dumps(json.loads(data)).encode()
    assert sealing.unseal(data, "it", "") == {"z": 1, "rows": rows, "a": {}}


@pytest.mark.parametrize("count", [0, 1, 5])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_long_list_is_read_row_by_row(monkeypatch, count, indent):
    monkeypatch.setattr(sealing, "_BYTES_DECODED_AT_ONCE", 0)
    rows = [{"text": "]}, \u00e9", "rows": [number]} for number in range(count)]
    data = b"".join(sealing.seal({"z": {"rows": [1]}, "rows": rows, "a": []}))

    body = sealing.unseal(json.dumps(json.loads(data), indent=indent).encode(), "it", "", long_list="rows")

    assert not isinstance(body["rows"], list)
    assert body | {"rows": list(body["rows"])} == {"z": {"rows": [1]}, "rows": rows, "a": []}


def test_damage_to_a_long_list_is_found(monkeypatch):
    monkeypatch.setattr(sealing, "_BYTES_DECODED_AT_ONCE", 0)
    data = b"".join(sealing.seal({"rows": [{"a": 1}, {"a": 2}], "z": 0}))

    for damaged in [data.replace(b'"a": 2', b'"a": 3'), *(data[:size] for size in range(len(data)))]:
        with pytest.raises(DamagedError):
            sealing.unseal(damaged, "it", "", long_list="rows")


def test_a_plan_is_applied_and_undone_in_small_portions(repo, monkeypatch):
    repo.commit(FILES)
    repo.write({"f007.py": FILES["f007.py"] + "z = 1\n"})
    before = repo.git("diff", "HEAD")
    monkeypatch.setattr(sealing, "_BYTES_DECODED_AT_ONCE", 0)
    monkeypatch.setattr(write, "_BYTES_IN_MEMORY", 500)
    monkeypatch.setattr(undo, "_FILES_AT_ONCE", 100)
    workspace = Workspace(repo.path)

    plan = workspace.preview(RULES)
    applied = workspace.apply(plan.id)

    assert applied.plan.matches == plan.matches
    assert repo.git("diff", "--cached", "--numstat").count("2\t2\t") == len(FILES)
    assert repo.git("diff", "--numstat") == "1\t0\tf007.py\n"
    workspace.undo()
    assert repo.git("diff", "HEAD") == before


def test_git_reads_the_stored_objects(repo, tmp_path):
    repo.commit(FILES)
    plan = Workspace(repo.path).preview(RULES)
    store = {"GIT_OBJECT_DIRECTORY": str(repo.path / ".git/astedit/objects")}

    text = Repo(tmp_path / "other").git("cat-file", "blob", plan.files[3].index.after, env=store)

    assert text == "x = new(3)\ny = new(a)\n"


def test_a_full_cache_keeps_what_fits(repo, monkeypatch):
    repo.commit(FILES | {"plain.py": "z = 1\n"})
    monkeypatch.setattr(cache, "MAX_BYTES", 5_000)

    first, second = (Workspace(repo.path).preview(RULES) for _ in range(2))

    (file,) = (repo.path / ".git/astedit/cache").iterdir()
    rows = json.loads(file.read_bytes().partition(b"\n")[2]).values()
    assert 1 < len(rows) < 50
    assert "" in rows
    assert second.matches == first.matches


# One run of the judge for many files


def test_ruff_runs_once_for_several_files(repo, monkeypatch):
    repo.commit(dict(list(FILES.items())[:20]))
    runs = []
    real = subprocess.run
    monkeypatch.setattr(
        ruff.subprocess, "run", lambda command, **options: runs.append(command) or real(command, **options)
    )

    assert Workspace(repo.path).preview(RULES).replacements == 40
    assert len(runs) == 1


@pytest.mark.parametrize("count", [3, 250], ids=["here", "in workers"])
def test_one_result_among_many_that_ruff_refuses_is_held(repo, tmp_path, count):
    repo.commit(dict(list(FILES.items())[:count]) | {"f001b.py": REFUSED})
    scratch = tmp_path / "scratch"
    scratch.mkdir()

    for _ in ("scanned", "cached"):
        plan = repo.json("preview", *OLD_TO_NEW, env={"TMPDIR": str(scratch)})

        assert [(held["path"], held["reason"]) for held in plan["held"]] == [("f001b.py", "syntax-error")]
        assert plan["replacements"] == 2 * count
        assert os.listdir(scratch) == []


@pytest.mark.parametrize("count", [3, 250], ids=["here", "in workers"])
def test_without_a_folder_for_temporary_files_each_result_is_judged_by_itself_and_kept_in_memory(
    repo, tmp_path, monkeypatch, count
):
    repo.commit(dict.fromkeys(list(FILES)[:count], "z = 1\n") | {"a.py": "old(1)\n", "b.py": REFUSED})
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    monkeypatch.setattr(new_objects, "_BYTES_IN_MEMORY", 0)

    plan = Workspace(repo.path).preview(RULES)

    assert (plan.replacements, [held.path for held in plan.held]) == (1, ["b.py"])


def test_if_ruff_passes_over_the_files_each_result_is_judged_by_itself(repo, monkeypatch):
    repo.commit({"a.py": "old(1)\n", "b.py": REFUSED})
    real = ruff._check
    monkeypatch.setattr(
        ruff, "_check", lambda files, *rest, **more: real(files, *rest, **more) if files == ["-"] else []
    )

    assert [held.path for held in Workspace(repo.path).preview(RULES).held] == ["b.py"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no files without a name")
def test_no_text_for_ruff_has_a_name_that_a_kill_could_leave(repo, tmp_path, monkeypatch):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n"})
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    listings = []
    real = ruff._check
    monkeypatch.setattr(
        ruff, "_check", lambda *given, **more: listings.append(os.listdir(scratch)) or real(*given, **more)
    )

    Workspace(repo.path).preview(RULES)

    assert listings == [[]]


# Many plans


def test_list_looks_at_each_file_once_and_still_tells_the_plans_apart(repo, monkeypatch):
    repo.commit({"a.py": "one(1)\n", "b.py": "two(1)\n", "c.py": "z = 1\n", "d.py": "z = 2\n"})
    workspace = Workspace(repo.path)
    ids = [workspace.preview(Rules([(f"{name}($X)", "new($X)")])).id for name in ("one", "two")]
    repo.write({"d.py": "two(2)\n"})
    seen = []
    real = staleness.fingerprint
    monkeypatch.setattr(staleness, "fingerprint", lambda file, tree: seen.append(file.path) or real(file, tree))

    states = {plan.id: plan.state.name for plan in workspace.plans()}

    assert [states[name] for name in ids] == ["pending", "stale"]
    assert seen.count("c.py") == 1
