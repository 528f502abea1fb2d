"""Which variable a name in Python stands for."""

import inspect
from importlib import import_module

import pytest

from tests.languages.python.judges import disagreements_with_ruff, disagreements_with_symtable, imports_of
from tests.rewrite.tables import block

TRICKY = """
import a, b, c


def outer(a, d=b, *e: c, f=lambda b, g=b: (a, b, g), **h) -> a:
    global b
    b = [c for c in c if (i := c) for j in c], {c: j for j in a}, [[c for k in c] for c in c]

    class Inner(a, metaclass=d):
        x = a, c
        c = [c for _ in c], c
        y = c

        def method(self, z=c):
            nonlocal a
            a = c, x, i
            return a, b

    with a as (l, [m, *n]), d as e.o, e as h[c]:
        del l
    try:
        type(a).p = print(f"{a:=10} {d!r:{f}}")
        type(a)[c] = 1
        print >> a, m
    except c as q:
        return q, n
    match a:
        case c.r | [c.s, 1] if d:
            pass
        case c(t=u, v=[w, *x]) | {c.y: u, 1: w, **x} as z:
            return u, w, x, z, c
        case (aa, _):
            return aa
    bb: dict[c] | c.T = [*c.d(), bb]
"""

#: In each text, the `os` before `.here` is bound on these lines.
BOUND_ON = {
    "class-before-its-own": ("import os\nclass A:\n    os = os.here", [1]),
    "class-after-its-own": ("import os\nclass A:\n    os = 1\n    os.here", [3]),
    "class-under-a-condition": ("import os\nclass A:\n    if c:\n        os = 1\n    os.here", [4, 1]),
    "class-tuple-target": ("import os\nclass A:\n    os, b = os.here", [1]),
    "class-only-annotates": ("import os\nclass A:\n    os: int\n    os.here", [1]),
    "class-annotation": ("import os\nclass A:\n    os: os.here", [3, 1]),
    "class-deletes-its-own": ("import os\nclass A:\n    os = 1\n    del os\n    os.here", [3, 4, 1]),
    "class-skips-the-function": ("import os\ndef f(os):\n    class A:\n        os = os.here", [1]),
    "type-parameter-in-body": ("import os\ndef f[os]():\n    os.here", [2]),
    "type-parameter-in-annotation": ("import os\ndef f[*os](a: os.here): ...", [2]),
    "type-parameter-not-in-default": ("import os\ndef f[os](a=lambda b=os.here: 1): ...", [1]),
    "type-parameter-not-in-decorator": ("import os\n@os.here\ndef f[os](): ...", [1]),
    "type-parameter-in-method": ("import os\nclass A[os: int]:\n    def f(self): os.here", [2]),
    "type-parameter-of-alias": ("import os\ntype A[**os] = os.here", [2]),
    "type-parameter-ends": ("import os\ntype A[os] = int\nos.here", [1]),
    "bound-sees-the-class": ("import os\nclass A:\n    os = 1\n    def f[T: os.here](self): ...", [3]),
    "alias": ("import os\ndef f():\n    type os = int\n    os.here", [3]),
    "no-alias": ("import os\ndef f():\n    type(os).b = 1\n    os.here", [1]),
}


@pytest.mark.parametrize(("text", "lines"), BOUND_ON.values(), ids=BOUND_ON)
def test_a_use_finds_its_bindings(text, lines):
    names = imports_of(text).names

    bindings = names.lookup("os", names.tree.at(text.index("os.here")))

    assert [text.count("\n", 0, binding.node.start) + 1 for binding in bindings] == lines


def test_every_sort_of_binding_agrees_with_the_compiler():
    assert disagreements_with_symtable(block(TRICKY)) == []


@pytest.mark.parametrize("module", ["dataclasses", "functools", "contextlib", "asyncio.tasks"])
def test_the_standard_library_agrees_with_the_compiler_and_ruff(module):
    text = inspect.getsource(import_module(module))

    assert disagreements_with_symtable(text) == []
    assert disagreements_with_ruff(text) == []


@pytest.mark.parametrize("annotation", ["os.PathLike", "list[int] | os.PathLike", "list[os.PathLike] | None"])
def test_a_member_is_found_in_any_annotation(annotation):
    names = imports_of(f"import os\nx: {annotation}").names

    assert len(names.references(("os", "PathLike"))) == 1
