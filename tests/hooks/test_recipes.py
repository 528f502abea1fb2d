"""The recipes in docs/hooks.md, with the real lefthook, husky and lint-staged."""

import os
import re

import pytest

from tests.support import PROJECT, RULE, tool

GROWS = RULE.replace("fix: new($X)", 'fix: "prepare()\\nnew($X)"')
STAGED = "def f():\n    old(1)\n\n\ndef g():\n    pass\n"
EDITED = STAGED.replace("def g():\n", "def g():\n    mine()\n")


def recipe(name):
    """The documented file whose first line is a comment with this name."""
    return re.search(rf"```\w+\n(# {re.escape(name)}\n.*?)```", (PROJECT / "docs/hooks.md").read_text("utf-8"), re.S)[1]


def set_up(repo, monkeypatch, runner, files):
    monkeypatch.setenv("PATH", os.pathsep.join([os.environ["PATH"], os.path.dirname(tool(runner))]))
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
def test_the_recipe_keeps_unstaged_work_in_its_place(repo, monkeypatch, runner):
    names = ["lefthook.yml", ".lefthookrc"] if runner == "lefthook" else [".husky/pre-commit"]
    set_up(repo, monkeypatch, runner, {name: recipe(name) for name in names} | {".lintstagedrc": '{"*.py": "true"}'})

    assert [commit(repo), commit(repo)] == [1, 0]

    assert repo.versions("a.py") == (fixed(STAGED), fixed(STAGED), fixed(EDITED))


@pytest.mark.parametrize(
    ("runner", "files"),
    [
        ("lefthook", {"lefthook.yml": "pre-commit: {commands: {astedit: {run: git astedit hook}}}"}),
        ("husky", {".husky/pre-commit": "lint-staged\n", ".lintstagedrc": '{"*.py": "git astedit hook"}'}),
    ],
)
def test_run_inside_the_runner_it_refuses_a_file_with_hidden_edits(repo, monkeypatch, runner, files):
    set_up(repo, monkeypatch, runner, files)
    assert (commit(repo), repo.sides("a.py")) == (1, (STAGED, EDITED))
