import pytest

from astedit_git.api import Rules, Scope, StaleError, Workspace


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
