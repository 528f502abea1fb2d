"""Kills applies at random moments, and races them with `git add`: `make soak`."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from astedit_git.api import Rules, Workspace
from tests.support import Repo, isolated_env

NAMES = [f"d{n % 4}/f{n}.py" for n in range(24)]


def prepare(repo, number):
    """A pending plan with clean and partly staged files, and the states before and after it."""
    repo.stage(dict.fromkeys(NAMES, f"new({number})\n"))
    repo.write(dict.fromkeys(NAMES[::3], f"new({number}) + mine\n"))
    after = repo.snapshot()
    repo.stage(dict.fromkeys(NAMES, f"old({number})\n"))
    repo.write(dict.fromkeys(NAMES[::3], f"old({number}) + mine\n"))
    plan = Workspace(repo.path).preview(Rules([("old($X)", "new($X)")]))
    return plan.id, repo.snapshot(), after


def start(repo, plan):
    """Returns once the apply has begun to write, so that no round is spent on Python's start."""
    process = subprocess.Popen(["git-astedit", "apply", plan], cwd=repo.path, stdout=subprocess.DEVNULL)
    while process.poll() is None and not (repo.path / ".git/astedit/journal.json").exists():
        time.sleep(0.0005)
    return process


def writing_time(repo):
    process = start(repo, prepare(repo, -1)[0])
    began = time.perf_counter()
    while list((repo.path / ".git/astedit").glob("journal*")):
        time.sleep(0.0005)
    took = time.perf_counter() - began
    process.wait()
    return took


def kill(repo, number, delay):
    plan, before, after = prepare(repo, number)
    process = start(repo, plan)
    time.sleep(delay)
    process.kill()
    process.wait()
    Workspace(repo.path).recover()
    state = repo.snapshot()
    assert state in (before, after), number
    assert repo.litter() == [], number
    return "completed" if state == after else "rolled back"


def race(repo, number, delay):
    repo.write({"other.txt": f"{number}\n"})
    plan, _, after = prepare(repo, number)
    process = start(repo, plan)
    time.sleep(delay)
    added = repo.run("git", "add", "other.txt").returncode == 0
    assert process.wait() == 0, number
    assert (repo.blob(":other.txt") == f"{number}\n") == added, number
    assert (repo.files(), repo.git("diff", "--name-only", "*.py").split()) == (after[1], sorted(NAMES[::3])), number
    assert all(repo.blob(f":{name}") == f"new({number})\n" for name in NAMES[:2]), number
    return "git add kept" if added else "git add refused by the lock"


def main(rounds):
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(isolated_env(Path(folder, "home")))
        repo = Repo(Path(folder, "repo"))
        repo.commit({"other.txt": "start\n"})
        for trial in (kill, race):
            window = 1.2 * writing_time(repo)
            ends = Counter(trial(repo, number, chance.uniform(0, window)) for number in range(rounds))
            print(f"{rounds} rounds of {trial.__name__}, nothing lost or half applied: {dict(ends)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
