"""With rewrites, the strategy gives what git's default gives for the same histories without them, rewritten."""

import os
import random
import re
from itertools import count

import pytest

from tests.merging.branches import SWAP, WAYS, Branches

#: Set this for a longer run.
SEEDS = range(int(os.environ.get("ASTEDIT_MERGE_SEEDS", "12")))
#: Each rewrite, with what it does to a text.
REWRITES = [
    (SWAP, lambda text: re.sub(r"\bf\((\w+), (\w+)\)", r"f(\2, \1)", text)),
    (("-p", "old($X)", "-r", "new($X)"), lambda text: text.replace("old(", "new(")),
    (("-p", "new($X)", "-r", "f($X, 0)"), lambda text: re.sub(r"new\((\w+)\)", r"f(\1, 0)", text)),
]


class Histories:
    """Two repositories with the same edits. Only `real` has the rewrites, after which its edits are in the new style."""

    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.numbers = count()
        self.plain = Branches(folder / "plain")
        self.real = Branches(folder / "real")
        self.effects = []
        self.files = {f"file_{number}.py": [self.line() for _ in range(12)] for number in range(3)}
        self.commit()

    def line(self):
        number = next(self.numbers)
        return self.chance.choice([f"f(a{number}, b{number})\n", f"old(c{number})\n", f"x{number} = {number}\n"])

    def rewritten(self, text):
        for effect in self.effects:
            text = effect(text)
        return text

    def commit(self):
        for repo, styled in ((self.plain, str), (self.real, self.rewritten)):
            for path in repo.path.glob("*.py"):
                path.unlink()
            repo.write({path: styled("".join(lines)) for path, lines in self.files.items()})
            repo.git("add", "-A")
            repo.git("commit", "-q", "--allow-empty", "-m", f"step {next(self.numbers)}")

    def edit(self):
        path = self.chance.choice(sorted(self.files))
        lines = self.files[path]
        at = self.chance.randrange(len(lines))
        match self.chance.choice(["argument", "argument", "insert", "insert", "delete", "add", "rename"]):
            case "argument":
                lines[at] = lines[at].replace(")", f"_{next(self.numbers)})")
            case "insert":
                lines.insert(at, self.line())
            case "delete":
                del lines[at]
            case "add":
                self.files[f"file_{next(self.numbers)}.py"] = [self.line() for _ in range(12)]
            case "rename":
                self.files[f"file_{next(self.numbers)}.py"] = self.files.pop(path)
        self.commit()

    def rewrite(self):
        arguments, effect = self.chance.choice(REWRITES)
        if self.real.json("fix", *arguments, "--commit")["commit"]:
            self.effects.append(effect)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_histories(tmp_path, seed):
    both = Histories(tmp_path, seed)
    at_the_fork = {path: list(lines) for path, lines in both.files.items()}
    for repo in (both.plain, both.real):
        repo.git("switch", "-qc", "topic")
    for _ in range(both.chance.randint(2, 4)):
        both.edit()
    both.plain.on("main")
    both.real.on("main")
    both.files = at_the_fork
    for step in both.chance.sample([both.edit, both.rewrite] * 3, 5):
        step()
    way = both.chance.choice(WAYS)
    command, _, other = way.partition(" ")

    plain = both.plain.on("main" if other == "topic" else "topic").attempt(command, other or "main")
    both.real.join(way, status=plain.returncode)

    assert both.real.conflicts() == both.plain.conflicts()
    if plain.returncode == 0:
        assert both.real.tree() == {path: both.rewritten(text) for path, text in both.plain.tree().items()}
