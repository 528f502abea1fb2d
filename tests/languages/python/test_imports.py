"""How Python's imports are added, merged and removed."""

import json

import pytest

from tests.languages.python.judges import findings, run_ruff
from tests.rewrite.tables import Held, Rewritten, each
from tests.support import rewrite


def rule(pattern, fix, given=(), imports=()):
    names = {"given": list(given), "imports": list(imports)}
    body = {"id": "r", "language": "python", "rule": {"pattern": pattern}, "fix": fix, "metadata": {"astedit": names}}
    return json.dumps(body)


def adds(statement, before, after, fix="new()", path="a.py"):
    return Rewritten(path, rule("old()", fix, imports=[statement]), before=before, after=after)


def removes(before, after, path="a.py"):
    return Rewritten(path, rule("b()", "1", given=["from a import b"]), before=before, after=after)


def keeps(text, path="a.py"):
    return removes(text, text.replace("b()", "1"), path)


STD = "from os import new"
PACKAGE = "from m import new"
LONG = "x" * 68

PLACES = {
    "header": adds(STD, "#!/bin/python\n# coding: utf-8\nold()\n", f"#!/bin/python\n# coding: utf-8\n{STD}\n\nnew()\n"),
    "comment-of-the-code": adds(STD, "# Starts.\nold()\n", f"{STD}\n\n# Starts.\nnew()\n"),
    "docstring": adds(STD, '"""A."""\n\n\nold()\n', f'"""A."""\n\n{STD}\n\nnew()\n'),
    "docstring-in-parentheses": adds(STD, '("A.")\nold()\n', f'("A.")\n\n{STD}\n\nnew()\n'),
    "docstring-and-definition": adds(STD, '"A."\n# F.\ndef f(): old()\n', f'"A."\n\n{STD}\n\n\n# F.\ndef f(): new()\n'),
    "docstring-on-the-line": adds(STD, '"A."; old()\n', f'"A."; {STD}; new()\n'),
    "no-docstring": adds(STD, 'f"{old()}"\n', STD + '\n\nf"{new()}"\n'),
    "future": adds(
        STD, "from __future__ import annotations\n\nold()\n", f"from __future__ import annotations\n\n{STD}\n\nnew()\n"
    ),
    "new-future": adds(
        "from __future__ import annotations",
        '"A."\nv = 1\nimport os\nold()\n',
        '"A."\n\nfrom __future__ import annotations\n\nv = 1\nimport os\nnew()\n',
    ),
    "set-up": adds(
        PACKAGE, "import sys\nsys.path.append(p)\nold()\n", f"import sys\nsys.path.append(p)\n\n{PACKAGE}\n\nnew()\n"
    ),
    "set-up-after-a-definition": adds(
        PACKAGE,
        "import sys\ndef p(): ...\nsys.path += p()\nimport k  # noqa: E402\nold()\n",
        f"import sys\ndef p(): ...\nsys.path += p()\nimport k  # noqa: E402\n{PACKAGE}  # noqa: E402\nnew()\n",
    ),
    "set-up-on-the-line": adds(
        PACKAGE, "import sys; sys.path.append(p); old()\n", f"import sys; sys.path.append(p); {PACKAGE}; new()\n"
    ),
    "patching": adds(STD, "import e\ne.monkey_patch()\nold()\n", f"import e\ne.monkey_patch()\n\n{STD}\n\nnew()\n"),
    "before-the-own-package": adds(
        PACKAGE, "import shop\n\nold()\n", f"{PACKAGE}\n\nimport shop\n\nnew()\n", path="src/shop/a.py"
    ),
    "sorted-by-module": adds(
        STD,
        "from abc import A\nimport io\nimport re\nold()\n",
        f"from abc import A\nimport io\n{STD}\nimport re\nnew()\n",
    ),
    "relative": adds("from .shop.util import new", "old()\n", "from ..util import new\n\nnew()\n", path="shop/x/a.py"),
    "type-checking": adds(
        PACKAGE,
        "if TYPE_CHECKING:\n    from m import T\nold()\n",
        f"{PACKAGE}\n\nif TYPE_CHECKING:\n    from m import T\nnew()\n",
    ),
    "in-another-function": adds(
        PACKAGE, f"def f():\n    {PACKAGE}\nold()\n", f"{PACKAGE}\n\n\ndef f():\n    {PACKAGE}\nnew()\n"
    ),
    "in-this-function": adds(PACKAGE, "def f():\n    import m\n    old()\n", "def f():\n    import m\n    m.new()\n"),
    "submodule": adds(
        "from PIL import Image",
        "import PIL\nold()\n",
        "import PIL\nfrom PIL import Image\nImage.open()\n",
        "Image.open()",
    ),
    "loaded-submodule": adds("from a.b import new", "from a import b\nold()\n", "from a import b\nb.new()\n"),
    "os-path": adds("from os.path import new", "import os\nold()\n", "import os\nos.path.new()\n"),
}

MERGES = {
    "backslash": adds(
        PACKAGE, "from m import \\\n    a, \\\n    z\nold()\n", "from m import \\\n    a, \\\n    new, z\nnew()\n"
    ),
    "comments": adds(
        PACKAGE,
        "from m import (\n    a,  # A.\n    # Z.\n    z,\n)\nold()\n",
        "from m import (\n    a,  # A.\n    new,\n    # Z.\n    z,\n)\nnew()\n",
    ),
    "two-after-the-last": adds(
        "from m import x, y",
        "from m import (\n    a  # A.\n)\nold()\n",
        "from m import (\n    a,  # A.\n    x,\n    y\n)\nx(y)\n",
        "x(y)",
    ),
    "too-long": adds(
        PACKAGE, f"from m import a, {LONG}\nold()\n", f"from m import (\n    a,\n    new,\n    {LONG},\n)\nnew()\n"
    ),
    "numbers": adds("from m import i16", "from m import i8, i32\nold()\n", "from m import i8, i16, i32\ni16\n", "i16"),
    "one-a-line": adds(
        PACKAGE, "from m import a\nfrom m import z\nold()\n", f"from m import a\n{PACKAGE}\nfrom m import z\nnew()\n"
    ),
    "star": adds("from m import *", "from m import a\nold()\n", "from m import *\nfrom m import a\nnew()\n"),
}

REMOVALS = {
    "backslash-last": removes("from a import c, \\\n    b\nb()\n", "from a import c\n1\n"),
    "backslash-first": removes("from a import b, \\\n    c\nb()\n", "from a import c\n1\n"),
    "backslash-middle": removes("from a import c, \\\n    b, \\\n    d\nb()\n", "from a import c, \\\n    d\n1\n"),
    "backslash-all": removes("from a import \\\n    b\nb()\n", "1\n"),
    "comments": removes(
        "from a import (\n    b,  # B.\n    c,  # C.\n)\nb()\n", "from a import (\n    c,  # C.\n)\n1\n"
    ),
    "semicolon": removes("import c; from a import b; b()\n", "import c; 1\n"),
    "only-statement": removes("if c:\n    from a import b\nb()\n", "if c:\n    pass\n1\n"),
    "local": removes("def f():\n    from a import b\n\n    b()\n", "def f():\n    1\n"),
    "another-mark": removes("from a import b  # noqa: E402\nb()\n", "1\n"),
    "key": removes("from a import b\nCONFIG['b'] = b()\n", "CONFIG['b'] = 1\n"),
    "literal": removes("from a import b\nx: Literal['b'] = b()\n", "x: Literal['b'] = 1\n"),
    "no-alias": removes("from a import b\ntype(x).y = 'b'\nb()\n", "type(x).y = 'b'\n1\n"),
    "mark": keeps("from a import (\n    b,\n)  # noqa: F401\nb()\n"),
    "package": keeps("from a import b\nb()\n", "p/__init__.py"),
    "package-with-dunder-all": keeps("from a import b\n__all__ = []\nb()\n", "p/__init__.py"),
    "dunder-all": keeps("from a import b\n__all__ += ['b']\nb()\n"),
    "quoted-annotation": keeps("from a import b\ndef f(x: 'list[b]'): b()\n"),
    "quoted-bound": keeps("from a import b\ndef f[T: 'b'](): b()\n"),
    "type-comment": keeps("from a import b\nx = b()  # type: b\n"),
    "doctest": keeps("'''\n>>> b\n'''\nfrom a import b\nb()\n"),
    "probe": keeps("with suppress(ImportError):\n    from a import b\n    b()\n"),
    "class-attribute": keeps("class A:\n    from a import b\n    b()\n"),
    "field-of-the-same-name": keeps("from a import b\nclass A:\n    b: b\nb()\n"),
    "deleted": keeps("from a import b\nb()\ndel b\n"),
    "nonlocal": keeps("def f():\n    from a import b\n    def g():\n        nonlocal b\n    b()\n"),
    "value-of-a-case": Rewritten(
        "a.py",
        rule("b", "c", given=["from a import b"]),
        before="import a\nmatch a.b:\n    case a.b: pass\n",
        after="import a\nmatch c:\n    case a.b: pass\n",
    ),
    "loads-a-submodule": Rewritten(
        "a.py",
        rule("c()", "1", given=["from a.b import c"]),
        before="import a\nfrom a.b import c\nc(), a.b.d\n",
        after="import a\nfrom a.b import c\n1, a.b.d\n",
    ),
}

NEEDS_M = rule("old()", "new()", imports=[PACKAGE])
HOLDS = {
    "optional-module": Held(
        "a.py", NEEDS_M, before="try:\n    import m\nexcept ImportError:\n    m = None\nold()\n", reason="import-clash"
    ),
    "deleted-name": Held("a.py", NEEDS_M, before=f"{PACKAGE}\ndef f(): old()\ndel new\n", reason="import-clash"),
}


@each(PLACES, pad=False)
def test_a_new_import_finds_its_place(case):
    case.check()


@each(MERGES, pad=False)
def test_a_new_name_joins_its_statement(case):
    case.check()


@each(REMOVALS, pad=False)
def test_an_unused_import_goes_unless_something_needs_it(case):
    case.check()


@each(HOLDS, pad=False)
def test_an_import_that_could_fail_is_held(case):
    case.check()


TIDY = '''\
"""A."""

# Streams.
import io
import re as regex

# Classes.
from abc import ABC
from typing import Any

import m
from n import b as c
from n import d

from . import near


def f():
    return old(), io, regex, ABC, Any, m, c, d, near
'''


@pytest.mark.parametrize(
    "statement",
    [
        *("import abc as new", "import io as new", "import sys as new", "from abc import new", STD, PACKAGE),
        *("from n import new", "from n import a as new", "from n import e as new", f"from {LONG}xxxxxx import new"),
    ],
)
def test_ruff_still_accepts_a_tidy_file(statement):
    result, _ = rewrite(rule("old()", "new()", imports=[statement]), "a.py", TIDY)

    assert findings(result, "I,F") == []
    assert run_ruff(result, "format") == result
