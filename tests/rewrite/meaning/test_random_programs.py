"""Random programs print the same before and after rules that are right but for names, owners and effects."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import dataclass
from textwrap import indent

import pytest

from tests.support import rewrite

PROGRAMS = 600
#: `E` is an expression, `S` a statement and `V` a name. The first two forms of each hold no further code.
PYTHON_VALUES = ["V", "tick()", "E + E", "sq(E)", "has([1, 2], E)", "now(E)", "(lambda V: E)(2)", "(V := E)"]
PYTHON_STATEMENTS = ["log(V)", "emit(V)", "V = E", "log(E)", "emit(E)", "if E:\n S", "for V in [1, 2]:\n S\n S"]
PYTHON_RULES = [
    ("sq($X)", "$X * $X"),
    ("has($L, $V)", "any(x == $V for x in $L)"),
    ("now($X)", "(lambda: $X)()"),
    ("emit($X)", "t = $X\nlog(t)"),
]
PYTHON_SETUP = """
import itertools
out = []
a, x, t = 1, 2, 3
log = emit = out.append
tick = itertools.count().__next__
sq, has, now = (lambda v: v * v), (lambda l, v: v in l), (lambda v: v)
"""
SCRIPT_VALUES = ["V", "tick()", "this.v", "E + E", "sq(/* c */ E)", "has([1, 2], E)", "now(E)", "((V) => E)(2)"]
SCRIPT_STATEMENTS = [
    *("log(V);", "emit(V);", "var V = E;", "V = E;", "log(E);", "emit(E);", "if (E) S else S", "if (E) { S S }"),
    *("for (var i = 0; i < 2; i++) { S later.push(() => V); }", "[1, 2].forEach(V => { S if (E) return; S });"),
]
SCRIPT_RULES = [
    ("sq($X)", "$X * $X"),
    ("has($L, $V)", "$L.some(x => x === $V)"),
    ("now($X)", "(function () { return $X; })()"),
    ("emit($X);", "const t = $X;\nlog(t);"),
    ("var $A = $B", "let $A = $B"),
    ("$L.forEach($V => { $$$B });", "for (let $V of $L) { $$$B }"),
]
RUN_SCRIPTS = """
const setup = `"use strict"; var out = [], later = [], count = 0, a = 1, x = 2, t = 3;
var log = (v) => out.push(String(v)), emit = log, tick = () => ++count;
var sq = (v) => v * v, has = (l, v) => l.includes(v), now = (v) => v;`;
const end = "main.call({v: 9}); later.forEach((f) => log(f())); out";
const run = (text) => { try { return require("vm").runInNewContext(setup + text + end); } catch { return null; } };
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(run)));
"""


@dataclass
class Writer:
    values: list[str]
    statements: list[str]
    dice: random.Random

    def code(self, forms, depth):
        """One of the forms, with each of its letters filled in."""
        form = self.dice.choice(forms if depth else forms[:2])
        return re.sub(r"\b[VES]\b", lambda letter: self.part(letter[0], depth - 1), form)

    def part(self, letter, depth):
        if letter == "V":
            return self.dice.choice("axt")
        if letter == "E":
            return self.code(self.values, depth)
        return self.code(self.statements, depth).replace("\n", "\n ")

    def body(self):
        return [self.code(self.statements, depth=3) for _ in range(3)]


def rewritten_programs(path, values, statements, rules, wrap):
    """Pairs of a program and what a rule makes of it."""
    for seed in range(PROGRAMS):
        dice = random.Random(seed)
        before = wrap("\n".join(Writer(values, statements, dice).body()))
        after, _ = rewrite([dice.choice(rules)], path, before)
        if after != before:
            yield before, after


def python_output(text):
    names = {}
    try:
        exec(PYTHON_SETUP + text, names)
    except (NameError, SyntaxError):
        return None
    return names["out"]


def test_python():
    def as_main(body):
        return f"def main(a=1):\n{indent(body, ' ')}\n log(t)\nmain()\n"

    pairs = rewritten_programs("a.py", PYTHON_VALUES, PYTHON_STATEMENTS, PYTHON_RULES, as_main)
    running = [pair for pair in pairs if python_output(pair[0])]

    assert len(running) > 50
    assert [after for before, after in running if python_output(after) != python_output(before)] == []


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_javascript():
    def as_main(body):
        return f"function main() {{\n{body}\nlog(t);\n}}\n"

    pairs = list(rewritten_programs("a.js", SCRIPT_VALUES, SCRIPT_STATEMENTS, SCRIPT_RULES, as_main))
    texts = [text for pair in pairs for text in pair]
    done = subprocess.run(
        ["node", "-e", RUN_SCRIPTS], input=json.dumps(texts), capture_output=True, text=True, check=True
    )
    outputs = dict(zip(texts, json.loads(done.stdout), strict=True))
    running = [pair for pair in pairs if outputs[pair[0]]]

    assert len(running) > 50
    assert [after for before, after in running if outputs[after] != outputs[before]] == []
