"""Wherever a program imports a function, it makes the same calls after that function has moved."""

import random
import sys
from types import SimpleNamespace

import pytest

from tests.rewrite.rule_text import named_op
from tests.support import rewrite

#: Each import, with the spellings of the function that it brings.
IMPORTS = {
    "import old": ["old.save"],
    "import old as o": ["o.save"],
    "from old import save": ["save"],
    "from old import other, save": ["save"],
    "from old import save as s": ["s"],
    "from new import store": ["store"],
    "from new import other": [],
    "import new": [],
}
#: The line that opens a block, and those that follow it.
BLOCKS = {"if 1:": [], "if 0:": [], "def f():": ["f()"], "try:": ["except ImportError:", "    pass"]}


def statements(dice, spellings=(), depth=0):
    lines = []
    for _ in range(dice.randint(2, 5)):
        roll = dice.random()
        if roll < 0.35 and spellings:
            lines.append(f"{dice.choice(spellings)}({dice.randrange(1000)})")
        elif roll < 0.7 or depth == 2:
            lines.append(dice.choice(list(IMPORTS)))
            spellings = [*spellings, *IMPORTS[lines[-1]]]
        else:
            opening = dice.choice(list(BLOCKS))
            body = statements(dice, spellings, depth + 1)
            lines += [opening, *(f"    {line}" for line in body), *BLOCKS[opening]]
    return lines


def calls_made_by(program, monkeypatch):
    calls = []
    for name in ("old", "new"):
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(save=calls.append, store=calls.append, other=None))
    exec(program, {})
    return calls


@pytest.mark.parametrize("new_name", ["save", "store"])
def test_a_moved_function_gets_the_same_calls(new_name, monkeypatch):
    move = named_op("save", new_name, given=["from old import save"], imports=[f"from new import {new_name}"])
    changed = 0
    for seed in range(150):
        program = "\n".join(statements(random.Random(seed))) + "\n"
        try:
            calls = calls_made_by(program, monkeypatch)
        except NameError:
            continue

        result, _ = rewrite(move, "a.py", program)

        assert calls_made_by(result, monkeypatch) == calls, program
        changed += result != program
    assert changed > 50
