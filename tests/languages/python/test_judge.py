"""The last word on Python code: against the real compiler, on whole files, and for the project's own release."""

import subprocess
import sys

import pytest

from astedit_git.languages.python import ruff
from astedit_git.languages.python.grammar import GRAMMAR
from astedit_git.languages.python.judge import PythonJudge
from astedit_git.syntax.tree import Tree
from tests.rewrite.padding import PADDINGS
from tests.rewrite.rule_text import python_rules, rule
from tests.support import reasons, rewrite

REFUSED = [
    'f(k=1, k=2)', 'class A(k=1, k=2): pass', 'def f():\n x=1\n global x', 'def f():\n print(x)\n global x',
    'x=1\nglobal x', 'def f(x):\n global x', 'def g():\n x=1\n def f(x):\n  nonlocal x',
    'def g():\n x=1\n def f():\n  x=2\n  nonlocal x', 'def g():\n x=1\n def f():\n  print(x)\n  nonlocal x',
    'def g():\n x=1\n def f():\n  global x\n  nonlocal x', 'def f():\n global x\n x: int = 1',
    'def g():\n x=1\n def f():\n  nonlocal x\n  x: int = 1', 'def f():\n x: int\n global x', 'nonlocal x',
    'def f():\n nonlocal x', 'x=1\ndef f():\n nonlocal x', 'class A:\n x=1\n def f():\n  nonlocal x',
    'def g():\n global x\n x=1\n def f():\n  nonlocal x', 'def g():\n [x for x in y]\n def f():\n  nonlocal x',
    'async def f():\n yield 1\n return 1', 'async def f():\n yield from x', 'def f():\n await x', 'await x',
    'async def f():\n lambda: await x', 'def f():\n async with a: pass', 'def f():\n async for a in b: pass',
    'def f():\n [a async for a in b]', 'def f():\n [await a for a in b]', 'async def f():\n class A:\n  await x',
    'async def f(a=await x): pass', 'yield 1', 'class A:\n yield 1', 'return 1', 'class A:\n return 1',
    'def f():\n [(yield) for a in b]', 'def f():\n ((yield) for a in b)', 'break', 'continue',
    'for a in b: pass\nelse: break', 'for a in b:\n def f(): break', 'for a in b:\n try: pass\n except* E: break',
    'def f():\n try: pass\n except* E: return', 'try: pass\nexcept: pass\nexcept E: pass',
    'try: pass\nexcept E: pass\nexcept* F: pass', 'def f():\n from a import *', 'class A:\n from a import *',
    'x=1\nfrom __future__ import annotations', 'from __future__ import nope', 'from __future__ import braces',
    'def f():\n from __future__ import annotations', 'def f(a, a): pass', 'lambda a, a: 1', 'def f(a=1, b): pass',
    'def f(*): pass', 'f(a=1, b)', 'f(**a, *b)', 'f(**a, b)', 'f(a for a in b, c)', 'f(a.b=1)', 'f(True=1)',
    'f(__debug__=1)', '__debug__ = 1', 'a.__debug__ = 1', 'del __debug__', 'del f()', 'del *a', 'f() = 1',
    'a + 1 += 1', 'a, b += 1', '(a, b): int = 1', 'None = 1', '*a = 1', '*a, *b = c', 'x = *a', '*a', '(*a)',
    'print((*a))', 'def f():\n return *a', 'def f():\n yield *a', 'for x in *a: pass', 'for *a in b: pass',
    'x = a if *b else c', '[a := 1 for a in b]', '[a for a in (c := b)]', 'class A:\n [(c := 1) for a in b]',
    '[i for a in b if (j := 0) for j in c]', 'a := 1', '(a.b := 1)', 'f(k=a := 1)',
    'match a:\n case x: pass\n case y: pass', 'match a:\n case [x, x]: pass', 'match a:\n case [x] | [y]: pass',
    'match a:\n case {1: x, 1: y}: pass', 'match a:\n case A(k=1, k=2): pass', 'match a:\n case [*x, *y]: pass',
    'match a:\n case f"a": pass', 'match a:\n case a + 1: pass', 'match a:\n case {**_}: pass',
    'match a:\n case {x: 1}: pass', 'match a:\n case *x: pass', 'f"{a!x}"', 'f"{}"', 'f"{*a}"', 'f"{lambda: 1}"',
    'f"}"', '"a" b"b"', 'b"\xe9"', '"\\N{nope}"', '"\\xZ"', 'x = 010', 'x = 1__0', 'x = 1L', 'print "a"',
    'if a:\n\tb\n        c', 'if a:\n        b\n\tc', 'if a:\n        b\n    c', '  a', 'if a:\nb',
    'with a as f(): pass', 'with a as *b: pass', 'try: pass\nexcept A as b.c: pass', 'try: pass', 'import a as b.c',
    'from a import b,', 'raise a, b', 'a <> b', 'x = not', 'a == not b', 'a + lambda: 1', 'def f():\n a + yield',
    'def f():\n g(yield)', 'async def f():\n await -a', 'async def f():\n await await a',
    '[a for a in b if c else d]', '[a for a in lambda: b]', '[a for a in b, c]', 'class A(a for a in b): pass',
    'from __future__ import annotations\ndef f(a: (b := 1)): pass',
    'from __future__ import annotations\ndef f():\n x: (yield) = 1', 'assert a, b, c', 'x = {a: *b}', 'x = {*a: b}',
    'a[b:=1:2]', 'def f(a: *b): pass', 'x: *a = 1', 'async = 1', 'x = 1if', '1.real', 'x = 1\xa0+ 2', 'a; if b: c',
    '@a\nx = 1',
    "def f():\n x = 1\n def g():\n  global x\n  def h():\n   def i(): nonlocal x",
    "from __future__ import annotations\nasync def f():\n def g(a: await b): pass",
    "x: int = *a", "x += *a.b", "a = *b = c", "a = *b.c = d", "match a:\n case 1 | _ | 2: pass",
    "def f():\n class x: pass\n global x", "def f():\n def x(): pass\n global x",
    "def f():\n match a:\n  case [x, *y]: pass\n global x", "def f():\n match a:\n  case A(k=x): pass\n global x",
    "def f():\n try: pass\n except A as x: pass\n global x", "def g():\n x = 1\n def f():\n  def x(): pass\n  nonlocal x",
    "(" * 201 + "a" + ")" * 201,
    "".join(" " * n + "for a in b:\n" for n in range(23)) + " " * 23 + "pass",
    "".join(" " * n + "if b:\n" for n in range(101)) + " " * 101 + "pass",
]  # fmt: skip
ACCEPTED = [
    "*a, b = c", "*a, b", "[*a] = b", "*a.b, c", "f'{*a,}'", "f'{a:*^9}'", "f'{a * b}'", "with a as (*b, c): pass",
    "async def f():\n yield 1\n return", "async def f():\n def g(): yield 1\n return 1", "def f():\n yield\n return 1",
    "async def f():\n yield 1\n def g(): return 1", "async def f():\n yield 1\n return  # done",
    "try: pass\nexcept* E:\n for a in b: break", "try: pass\nexcept* E:\n def f(): return",
    "def g():\n x = 1\n def f():\n  nonlocal x\n  x = 2\ndef h():\n global x",
    "match a:\n case 'f' if f'{a}': f'{a}'", "f(a=__debug__)", "f'{a:{b}}'", "(" * 200 + "a" + ")" * 200,
    "x = *a, b", "a = *b, c = d", "x *= 2; y = *a,", "match a:\n case None | a.b | 1 | _: pass", "def x():\n global x",
    "def f():\n global x\n def x(): pass", "def f():\n class A:\n  def x(): pass\n global x",
    "x = '" + "(" * 300 + "'", "def f():\n x: int = (yield)",
]  # fmt: skip
NEWER = {
    'f"{a["k"]}"': "3.12",
    "f\"{'\\n'}\"": "3.12",
    "type X = int": "3.12",
    "def f[T](): pass": "3.12",
    "try: pass\nexcept A, B: pass": "3.14",
    'f"{a:{b:{c}}}"': "3.12",
    "[*a for a in b]": "3.15",
    "{**a for a in b}": "3.15",
    "match a:\n case 1: pass": "3.10",
    "(a := 1)": "3.8",
    "f'{a!r }'": "3.12",
}
FAR = "".join(f"    step{n}()\n" for n in range(60))
COUNTER = "def outer():\n    count = 0\n" + FAR + "    def inner():\n        nonlocal count\n"


def objections(text, version="3.11"):
    return PythonJudge(version).objections(Tree(text + "\n", GRAMMAR))


@pytest.mark.filterwarnings("ignore")
def test_it_refuses_what_the_compiler_refuses():
    for text in REFUSED:
        with pytest.raises((SyntaxError, MemoryError)):
            compile(text, "", "exec")
    assert [text for text in REFUSED if not objections(text)] == []


@pytest.mark.parametrize("text", ACCEPTED, ids=lambda text: text[:40])
def test_it_accepts_what_the_compiler_accepts(text):
    compile(text, "", "exec")
    assert objections(text) == []


@pytest.mark.parametrize(("text", "version"), NEWER.items())
def test_syntax_is_accepted_from_its_own_release_on(text, version):
    release_before = f"3.{int(version[2:]) - 1}"
    assert objections(text, release_before)
    assert objections(text, version) == []


@pytest.mark.parametrize("pad", PADDINGS)
@pytest.mark.parametrize(
    ("pattern", "fix", "text"),
    [
        ("count = 0", "total = 0", COUNTER),
        ("count = 0", "", COUNTER),
        ("first()", "use(g)", "def f():\n    first()\n" + FAR + "    global g\n"),
        ("first()", "yield 1", "async def f():\n    first()\n" + FAR + "    return 1\n"),
    ],
    ids=["renamed nonlocal", "deleted nonlocal", "late global", "async generator"],
)
def test_a_change_that_breaks_distant_code_is_held_and_the_others_go_ahead(pattern, fix, text, pad):
    rules = python_rules((pattern, fix), ("old()", "new()"))
    text = pad("a.py", f"old()\n{text}old()\n")

    result, outcome = rewrite(rules, "a.py", text)

    assert (result, reasons(outcome)) == (text.replace("old()", "new()"), ["syntax-error"])


def test_changes_that_compile_only_together_go_ahead():
    ops = [("count = 0", "total = 0"), ("nonlocal count", "nonlocal total")]
    assert rewrite(ops, "a.py", COUNTER)[0] == COUNTER.replace("count", "total")


def test_accepting_another_risk_does_not_accept_a_syntax_error():
    result, outcome = rewrite([("f($A)", "g($A  # why)")], "a.py", "f(1)\n", allow=["code-in-comment"])
    assert (result, reasons(outcome)) == ("f(1)\n", ["syntax-error"])


def test_an_import_is_judged_too():
    rules = rule("py", pattern="old()", fix="new()", imports=["from __future__ import nothing"])
    result, outcome = rewrite(rules, "a.py", "old()\n")
    assert (result, reasons(outcome)) == ("old()\n", ["syntax-error"])


@pytest.mark.parametrize(("version", "inner"), [("3.11", "get(a)"), ("3.12", 'get(a, "k")')])
def test_the_result_is_never_newer_than_the_project(version, inner):
    result, _ = rewrite([("get($X)", 'get($X, "k")')], "a.py", 'f"{get(a)}"\nget(b)\n', python=version)
    assert result == f'f"{{{inner}}}"\nget(b, "k")\n'


def test_a_file_that_never_compiled_is_rewritten_if_it_gets_no_worse():
    before = "type X = int\nf(1)\nf(k=1)\n"
    assert rewrite([("f($A)", "g($A, k=2)")], "a.py", before)[0] == "type X = int\ng(1, k=2)\nf(k=1)\n"


def test_many_changes_that_break_distant_code():
    text = "".join(f"def f{n}():\n    count = 0\n    def inner():\n        nonlocal count\n" for n in range(150))
    result, outcome = rewrite([("count = 0", "total = 0")], "a.py", text)
    assert (result, len(reasons(outcome))) == (text, 150)


@pytest.mark.parametrize("old_error", ["def first[T](x: T): pass\n", "def g():\n    print 'x'\n"])
@pytest.mark.parametrize(
    ("fix", "reason"),
    [("setup(count)", "syntax-error"), ("break", "changes-control"), ("await setup()", "changes-control")],
)
def test_an_old_error_does_not_hide_a_new_one(old_error, fix, reason):
    text = f"{old_error}def outer():\n    count = 0\n    def inner():\n        setup()\n        nonlocal count\n"
    assert reasons(rewrite([("setup()", fix)], "a.py", text)[1]) == [reason]
    assert reasons(rewrite([("setup()", "fine()")], "a.py", text)[1]) == []


def test_many_misplaced_awaits_are_held_with_a_few_verdicts(monkeypatch):
    verdicts = []
    ask = ruff.objections
    monkeypatch.setattr(ruff, "objections", lambda *arguments: verdicts.append(1) or ask(*arguments))
    text = "".join(f"def f{n}():\n    {'[' * n}g(){']' * n}\n" for n in range(40)) + "async def h():\n    g()\n"

    result, outcome = rewrite([("g()", "await g()")], "a.py", text)

    assert (result.count("await"), len(reasons(outcome))) == (1, 40)
    assert len(verdicts) < 12


@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_every_text_is_judged_in_a_process_without_a_standard_stream(descriptor):
    program = (
        f"import os; from astedit_git.languages.python import ruff; os.close({descriptor});"
        "os._exit(ruff.refused(['f(a=1, a=2)', 'pass', ')'], '3.11') != {0, 2})"
    )

    assert subprocess.run([sys.executable, "-c", program], check=False, timeout=30).returncode == 0
