"""How formatters are started, and what happens when one fails."""

import shutil
import signal
import subprocess

import psutil
import pytest

from astedit_git.api import Rules, Workspace
from tests.support import OLD_TO_NEW, wait_until


def use(repo, command, language="python"):
    repo.git("config", f"astedit.formatter.{language}", command)


def is_gone(pid_file):
    try:
        return psutil.Process(int(pid_file.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("no-such-formatter", "could not start"),
        ("true", "returned nothing"),
        ("sleep 100", "did not finish"),
        ("yes", "more than 20 MB"),
        ("grep -v new || { echo 'no good' >&2; exit 1; }", "once it is rewritten"),
        ("kill -9 $$", "was killed"),
        ("cat %f", "does not read its standard input"),
        ("sed 's/new(1)/new(1/'", "breaks"),
        ("sed 's/new(/new( /'", "again each time"),
        (r"printf 'a\0b'", "returned no text"),
    ],
)
def test_a_failure_names_the_file_and_plans_nothing(repo, command, said):
    repo.commit({"a.py": "old(1)\n"})
    use(repo, command)
    repo.git("config", "astedit.formatterTimeout", "2")
    before = repo.snapshot()

    error = repo.json("fix", *OLD_TO_NEW, status=2)["error"]

    assert (error["code"], said in error["message"], "a.py" in error["message"]) == ("formatter", True, True)
    assert repo.json("list")["plans"] == []
    assert repo.snapshot() == before


@pytest.mark.parametrize(("key", "value"), [("formatter.pyton", "cat"), ("formatterTimeout", "soon")])
def test_a_bad_setting_is_named(repo, key, value):
    repo.commit({"a.py": "old(1)\n"})
    use(repo, "cat")
    repo.git("config", f"astedit.{key}", value)
    assert f"astedit.{key}" in repo.astedit("preview", *OLD_TO_NEW, status=2).stderr


@pytest.mark.parametrize("path", ["sub/-a b.py", "sub/it's $(touch x) %f.py", "sub/é\n.py"])
def test_it_runs_at_the_root_with_the_quoted_path_and_only_for_files_that_change(repo, path):
    repo.commit({path: "old(1)\n", "sub/other.py": "x = 1\n", "sub/a.js": "x\n"})
    use(repo, "printf '%%s|' %f >>.git/seen; cat", language="py")

    repo.ok("fix", *OLD_TO_NEW, cwd="sub")

    assert repo.read(".git/seen") == f"./{path}|"


def test_a_file_that_the_rewrite_empties_may_be_empty(repo):
    repo.commit({"a.py": "old(1)\n"})
    repo.use_formatter("ruff")
    repo.ok("fix", "-p", "old($X)", "-r", "")
    assert repo.read("a.py") == ""


def test_formatters_run_side_by_side_with_progress(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n"})
    use(repo, "touch .git/%f; until [ -e .git/a.py ] && [ -e .git/b.py ]; do sleep 0.05; done; cat")
    events = []

    Workspace(repo.path, jobs=2, on_event=events.append).preview(Rules([("old($X)", "new($X)")]))

    assert [(event.done, event.total) for event in events if event.is_formatting][-1] == (2, 2)


def test_a_server_that_it_leaves_running_is_not_waited_for(repo):
    repo.commit({"a.py": "old(1)\n"})
    use(repo, "sleep 5 & cat")
    repo.git("config", "astedit.formatterTimeout", "3")
    assert repo.json("fix", *OLD_TO_NEW)["replacements"] == 1


def test_an_interrupt_leaves_no_formatter_behind(repo):
    repo.commit({"a.py": "old(1)\n"})
    use(repo, "sleep 100 & echo $! >.git/next; mv .git/next .git/pid; wait")
    process = subprocess.Popen(["git-astedit", "fix", *OLD_TO_NEW], cwd=repo.path)
    wait_until((repo.path / ".git/pid").exists)

    process.send_signal(signal.SIGTERM)

    assert process.wait(30) == 130
    assert wait_until(lambda: is_gone(repo.path / ".git/pid"))


@pytest.mark.parametrize(
    ("files", "setting"),
    [
        ({"a.py": "", "pyproject.toml": "[tool.ruff]\n"}, "python 'ruff format --stdin-filename %f -'"),
        ({"a.py": "", "pyproject.toml": "[tool.ruff]\n[tool.black]\n"}, "python 'black --quiet --stdin-filename %f -'"),
        ({"a.tsx": "", ".prettierrc": ""}, "typescript 'prettier --stdin-filepath %f'"),
        ({"a.py": "", "ruff.toml": "", ".venv/bin/ruff": ""}, "python 'ruff format"),
        ({"a.go": "", "go.mod": ""}, "go gofmt"),
    ],
)
def test_init_suggests_the_projects_formatter_and_sets_nothing(repo, files, setting):
    repo.commit(files)

    said = repo.ok("init")

    assert f"git config astedit.formatter.{setting}" in said
    assert "checkout's own set-up" in said
    assert "astedit" not in repo.git("config", "--list", "--local")


def test_init_says_that_a_branch_could_replace_a_program_in_the_checkout(repo):
    if shutil.which("prettier"):
        pytest.skip("prettier is on the PATH")
    repo.commit({"a.js": "", ".prettierrc": "", "node_modules/.bin/prettier": ""})
    said = repo.ok("init")
    assert "javascript 'node_modules/.bin/prettier" in said
    assert "A branch can also replace" in said


@pytest.mark.parametrize("files", [{"a.py": "", ".prettierrc": ""}, {"a.go": "", "go.mod": ""}], ids=["unused", "set"])
def test_init_suggests_none_that_is_unused_or_set(repo, files):
    repo.commit(files)
    use(repo, "gofmt", language="go")
    assert "formatter" not in repo.ok("init")
