"""Without a rewrite, the strategy gives what git's default gives: the same status, index, files and markers."""

import os
import random
import shutil

import pytest

from tests.merging.branches import Branches

#: Set this for a longer run.
SEEDS = range(int(os.environ.get("ASTEDIT_MERGE_SEEDS", "24")))
#: A conflict within a conflict, which puts markers in a stage of the index.
NESTED_CONFLICT = 63
NAMES = ["a.py", "b.py", "c d.txt", "dir/e.py", "dir/f.py", "dir/g.py", "é.js", "moved/h.py", "thing", "thing/inner"]
OPTIONS = [[], [], [], ["-X", "ours"], ["-X", "theirs"], ["-X", "ignore-all-space"], ["-X", "no-renames"]]
COMMANDS = [["merge", "--no-edit", "main"], ["rebase", "main"], ["cherry-pick", "main"]]
DATES = {"GIT_AUTHOR_DATE": "@1700000000 +0000", "GIT_COMMITTER_DATE": "@1700000000 +0000"}


def lines(chance, count):
    return [f"f({chance.randrange(1000)}, {chance.randrange(1000)})\n" for _ in range(count)]


def place(repo, name):
    """A path with nothing in its way."""
    path = repo.path / name
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    for other in (path.parent, path):
        if other.is_symlink() or other.is_file():
            other.unlink()
    path.parent.mkdir(exist_ok=True)
    return path


def change(repo, chance):
    files = [repo.path / name for name in sorted(repo.files()) if not (repo.path / name).is_symlink()]
    kind = chance.choice(
        ["edit"] * 6 + ["add", "add", "delete", "rename", "rename", "folder", "mode", "link", "binary"]
    )
    if kind == "add" or not files:
        place(repo, chance.choice(NAMES)).write_text("".join(lines(chance, 8)))
        return
    file = chance.choice(files)
    data = file.read_bytes()
    if kind == "edit":
        old = data.decode().splitlines(keepends=True)
        at = chance.randrange(len(old) + 1)
        old[at : at + chance.randrange(2)] = chance.choice(
            [lines(chance, 1), [f"  {line}" for line in old[at : at + 1]]]
        )
        file.write_text("".join(old))
    elif kind == "delete":
        file.unlink()
    elif kind == "rename":
        file.unlink()
        place(repo, chance.choice(NAMES)).write_bytes(data)
    elif kind == "folder" and (repo.path / "dir").is_dir() and not (repo.path / "other").exists():
        (repo.path / "dir").rename(repo.path / "other")
    elif kind == "mode":
        file.chmod(0o755)
    elif kind == "link":
        file.unlink()
        file.symlink_to(f"nowhere-{chance.randrange(3)}")
    elif kind == "binary":
        file.write_bytes(b"\0" + data)


def grow(repo, chance, branch):
    repo.on(branch)
    for number in range(chance.randint(1, 2)):
        for _ in range(chance.randint(1, 4)):
            change(repo, chance)
        repo.git("add", "-A")
        repo.git("commit", "-q", "--allow-empty", "-m", f"{branch}: step/{number}")


def outcome(repo, command, *options):
    done = repo.attempt(command[0], *options, *command[1:], env=DATES)
    return done.returncode != 0, repo.snapshot(), repo.git("rev-parse", "HEAD^{tree}")


@pytest.mark.usefixtures("either_git")
@pytest.mark.parametrize("seed", sorted({*SEEDS, NESTED_CONFLICT}))
def test_random_histories(repo, tmp_path, seed):
    chance = random.Random(seed)
    repo.git("config", "merge.conflictStyle", chance.choice(["merge", "diff3", "zdiff3"]))
    repo.fork({name: "".join(lines(chance, 8)) for name in NAMES[:5]})
    grow(repo, chance, "main")
    grow(repo, chance, "topic")
    if chance.random() < 0.3:
        # Each merges the other, which makes two merge bases.
        tip = repo.head()
        repo.git("merge", "-q", "--no-edit", "-s", "ours", "main")
        repo.on("main").git("merge", "-q", "--no-edit", "-s", "ours", tip)
        grow(repo, chance, "main")
        grow(repo, chance, "topic")
    options = chance.choice(OPTIONS)
    is_dirty = chance.random() < 0.3

    for command in COMMANDS:
        one, other = (Branches(repo.copy(tmp_path / f"{command[0]}-{name}").path, init=False) for name in "ab")
        if is_dirty and command[0] != "rebase":
            change(one, random.Random(seed))
            change(other, random.Random(seed))
        assert outcome(one, command, "--strategy=astedit", *options) == outcome(other, command, *options), command
