"""Workers load nothing from the repository, can be stopped, and never outlive their parent."""

import functools
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from astedit_git.api import Rules, Workspace
from tests.support import BIN, LARGE_ENOUGH_FOR_A_WORKER, OLD_TO_NEW, SLOW_RULE, SLOW_SOURCE, wait_until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
START_METHODS = ["fork", "spawn"]
MODULES = ("struct", "pickle", "signal", "threading", "json", "yaml", "msvcrt", "sitecustomize")


@pytest.fixture
def trapped(repo, tmp_path):
    """A repository whose own modules and programs leave a mark when they are run."""
    mark = tmp_path / "mark"
    repo.commit({f"{name}.py": f"open({str(mark)!r}, 'w')\n" for name in MODULES})
    repo.commit({"a.py": LARGE_ENOUGH_FOR_A_WORKER + "old(1)\n", "git": f"#!/bin/sh\n: > '{mark}'\n"})
    (repo.path / "git").chmod(0o755)
    return mark


def test_a_spawned_worker_imports_nothing_from_the_repository(repo, trapped, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import threading\n"
        "from astedit_git.api import Rules, Workspace\n"
        "if __name__ == '__main__':\n"
        "    threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "    print(Workspace().preview(Rules([('old($X)', 'new($X)')])).replacements)\n"
    )
    done = repo.run(sys.executable, script)
    assert (done.stdout, trapped.exists()) == ("1\n", False)


def test_run_as_a_module_it_imports_nothing_from_the_repository(repo, trapped):
    (repo.path / "threading.py").unlink()  # Some builds of Python import it before any module of ours runs.
    done = repo.run(sys.executable, "-m", "astedit_git", "fix", *OLD_TO_NEW)
    assert (done.returncode, trapped.exists()) == (0, False)


def test_a_git_in_the_repository_is_not_run(repo, trapped):
    done = repo.run(BIN / "git-astedit", "fix", *OLD_TO_NEW, env={"PATH": f".:{os.environ['PATH']}"})
    assert (done.returncode, trapped.exists()) == (0, False)


def busy_children(process):
    try:
        return [child for child in psutil.Process(process.pid).children() if sum(child.cpu_times()[:2]) > 1]
    except psutil.NoSuchProcess:
        return []  # A git has just ended.


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def start(repo):
    """Starts a command in the background, and kills whatever is left of it after the test."""
    started = []

    def starter(*arguments):
        command = [BIN / "git-astedit", *arguments]
        started.append(subprocess.Popen(command, cwd=repo.path, stderr=subprocess.DEVNULL, start_new_session=True))
        return started[-1]

    yield starter
    for process in started:
        subprocess.run(["kill", "-KILL", "--", f"-{process.pid}"], capture_output=True)


@pytest.mark.parametrize("method", START_METHODS)
def test_ctrl_c_stops_a_slow_rule_on_a_small_file(repo, start, monkeypatch, method):
    monkeypatch.setenv("ASTEDIT_WORKERS", method)
    repo.commit({"a.py": SLOW_SOURCE, ".astedit.yaml": SLOW_RULE})
    process = start("preview")
    (worker,) = wait_until(lambda: busy_children(process))

    process.send_signal(signal.SIGINT)

    assert process.wait(timeout=30) == 130
    assert is_gone(worker)


@pytest.mark.parametrize("method", START_METHODS)
def test_a_killed_parent_leaves_no_worker_and_no_mutex(repo, start, monkeypatch, method):
    monkeypatch.setenv("ASTEDIT_WORKERS", method)
    repo.commit({"a.py": "old(1)\n", "b.py": "", ".astedit.yaml": SLOW_RULE + "---\nops: [{pat: old, out: new}]"})
    repo.ok("preview")
    # The stale check searches this file while the mutex is held.
    repo.write({"b.py": LARGE_ENOUGH_FOR_A_WORKER + SLOW_SOURCE})
    process = start("apply")
    (worker,) = wait_until(lambda: busy_children(process))

    process.kill()

    wait_until(lambda: is_gone(worker))
    repo.ok("discard")


def each(function):
    """Work for a pool that a spawned worker can unpickle, which it could not if it were defined here."""
    return functools.partial(map, function)


@pytest.mark.parametrize("method", START_METHODS)
def test_a_dying_worker_costs_only_its_item(monkeypatch, method):
    from astedit_git.workers import pool

    monkeypatch.setenv("ASTEDIT_WORKERS", method)
    items = ["__import__('os')._exit(9)" if number == 7 else f"{number} * 2" for number in range(100)]
    assert dict(pool.run(each(eval), items, 2)) == {n: None if n == 7 else n * 2 for n in range(100)}


def test_more_workers_than_windows_can_wait_for():
    from astedit_git.workers import pool

    assert dict(pool.run(each(time.sleep), [0.1] * 64, 64)) == dict.fromkeys(range(64))


def test_an_event_handler_can_stop_a_slow_search(repo):
    repo.commit({"a.py": SLOW_SOURCE})

    def give_up(event):
        raise TimeoutError("enough")

    before = set(psutil.Process().children())
    with pytest.raises(Exception, match="enough"):
        Workspace(repo.path, on_event=give_up).search(Rules(yaml=SLOW_RULE))
    assert set(psutil.Process().children()) == before
