"""The recipes in docs/hooks.md, with the real lefthook, husky and lint-staged."""

import os
import re

import pytest

from tests.support import BIN, PROJECT, RULE, Repo, tool

NEWEST_RUNNERS = PROJECT / ".tools/newest-npm/node_modules/.bin"
GROWS = RULE.replace("fix: new($X)", 'fix: "prepare()\\nnew($X)"')
STAGED = "def f():\n    old(1)\n\n\ndef g():\n    pass\n"
EDITED = STAGED.replace("def g():\n", "def g():\n    mine()\n")


def recipe(name):
    """The documented file whose first line is a comment with this name."""
    return re.search(rf"```\w+\n(# {re.escape(name)}\n.*?)```", (PROJECT / "docs/hooks.md").read_text("utf-8"), re.S)[1]


@pytest.fixture(params=["older", "newest"], autouse=True)
def releases(request, monkeypatch):
    """Each test runs with an older release of the runners, and with the newest."""
    if request.param == "older":
        folders = [os.environ["PATH"], *(os.path.dirname(tool(name)) for name in ("lint-staged", "lefthook"))]
    elif NEWEST_RUNNERS.exists():
        folders = [str(BIN), str(NEWEST_RUNNERS), str(PROJECT / ".tools/node/bin"), os.environ["PATH"]]
    else:
        pytest.skip("the newest runners are not installed; .ci/run provides them")
    monkeypatch.setenv("PATH", os.pathsep.join(folders))


def set_up(repo, runner, files):
    repo.commit({".astedit.yaml": GROWS, "a.py": "", ".gitignore": "node_modules\n", **files})
    done = repo.run(*(("lefthook", "install") if runner == "lefthook" else ("husky",)))
    assert done.returncode == 0, done.stderr
    repo.stage({"a.py": STAGED})
    repo.write({"a.py": EDITED})


def commit(repo):
    return repo.run("git", "commit", "-m", "work").returncode


def fixed(text):
    return text.replace("old(1)", "prepare()\n    new(1)")


@pytest.mark.parametrize("runner", ["lefthook", "husky"])
def test_the_recipe_keeps_unstaged_work_in_its_place(repo, runner):
    names = ["lefthook.yml", ".lefthookrc"] if runner == "lefthook" else [".husky/pre-commit"]
    set_up(repo, runner, {name: recipe(name) for name in names} | {".lintstagedrc": '{"*.py": "true"}'})

    assert [commit(repo), commit(repo)] == [1, 0]

    assert repo.versions("a.py") == (fixed(STAGED), fixed(STAGED), fixed(EDITED))


AS_A_TASK = {
    "lefthook": {"lefthook.yml": "pre-commit: {commands: {astedit: {run: git astedit hook --proceed}}}"},
    "husky": {".husky/pre-commit": "lint-staged\n", ".lintstagedrc": '{"*.py": "git astedit hook --proceed"}'},
}


@pytest.mark.parametrize("runner", AS_A_TASK)
@pytest.mark.parametrize("linked", [False, True], ids=["main worktree", "linked worktree"])
def test_as_a_task_it_refuses_a_file_with_hidden_edits_and_no_other(repo, tmp_path, runner, linked):
    set_up(repo, runner, AS_A_TASK[runner])
    if linked:
        repo.git("worktree", "add", "-q", tmp_path / "linked")
        repo = Repo(tmp_path / "linked", init=False)
        if runner == "husky":
            repo.run("husky")
        repo.stage({"a.py": STAGED})
        repo.write({"a.py": EDITED})

    assert (commit(repo), repo.sides("a.py")) == (1, (STAGED, EDITED))

    # Whatever the runner left behind from that attempt must not count against the next.
    repo.git("add", "a.py")
    assert (commit(repo), repo.versions("a.py")) == (0, (fixed(EDITED),) * 3)


@pytest.mark.parametrize(
    ("runner", "command"), [("lefthook", ["lefthook", "run", "pre-commit"]), ("husky", ["lint-staged"])]
)
def test_a_runner_that_is_run_by_hand_hides_edits_too(repo, runner, command):
    set_up(repo, runner, AS_A_TASK[runner])
    assert (repo.run(*command).returncode, repo.sides("a.py")) == (1, (STAGED, EDITED))
