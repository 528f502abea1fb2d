import json

import pytest

from tests.support import reasons, rewrite

PATH = "from pathlib import Path"
JOIN = "import { join } from 'path';"


def run(language, statement, text):
    fix = "Path($X)" if language == "py" else "join($X)"
    rule = {"language": language, "rule": {"pattern": "old($X)"}, "fix": fix}
    return rewrite(json.dumps(rule | {"metadata": {"astedit": {"imports": [statement]}}}), f"a.{language}", text)


@pytest.mark.parametrize(
    ("language", "statement", "before", "after"),
    [
        ("py", PATH, "old(1)\nold(2)\n", f"{PATH}\nPath(1)\nPath(2)\n"),
        ("py", PATH, "import os\n\nimport click\nfrom . import a\nold(1)", f"import os\n{PATH}\n\nimport click\nfrom . import a\nPath(1)"),
        ("py", PATH, "other(1)\n", "other(1)\n"),
        ("py", PATH, "#!/bin/python\n# coding: utf-8\nold(1)\n", f"#!/bin/python\n# coding: utf-8\n{PATH}\nPath(1)\n"),
        ("py", PATH, '"""Doc."""\n\nold(1)\n', f'"""Doc."""\n\n{PATH}\n\nPath(1)\n'),
        ("py", PATH, "from __future__ import annotations\nold(1)", f"from __future__ import annotations\n{PATH}\nPath(1)"),
        ("py", PATH, "\ufeffimport os  # why\r\nold(1)\r\n", f"\ufeffimport os  # why\r\n{PATH}\r\nPath(1)\r\n"),
        ("py", PATH, "from pathlib import PurePath, Path\nold(1)\n", "from pathlib import PurePath, Path\nPath(1)\n"),
        ("py", PATH, f"def f():\n    {PATH}\nold(1)\n", f"{PATH}\ndef f():\n    {PATH}\nPath(1)\n"),
        ("py", PATH, "import os; old(1)\n", f"import os; {PATH}; Path(1)\n"),
        ("py", PATH, "old(m.Path, ) or f(Path=1)\n", f"{PATH}\nPath(m.Path) or f(Path=1)\n"),
        ("py", f"{PATH}, PurePath", f"{PATH}\nold(1)\n", f"{PATH}\nfrom pathlib import PurePath\nPath(1)\n"),
        ("js", JOIN, "#!/bin/node\n'use client';\nold(1);\n", f"#!/bin/node\n'use client';\n\n{JOIN}\njoin(1);\n"),
        ("ts", JOIN, "/** About f. */\nfunction f() { old(1); }\n", f"{JOIN}\n/** About f. */\nfunction f() {{ join(1); }}\n"),
        ("ts", JOIN, 'import { a, join } from "path";\nold(x.join);\n', 'import { a, join } from "path";\njoin(x.join);\n'),
        ("js", "const { join } = require('path');", "const a = require('a');\nold(1);\n",
         "const a = require('a');\nconst { join } = require('path');\njoin(1);\n"),
    ],
)  # fmt: skip
def test_an_import_is_added_once_in_a_legal_place(language, statement, before, after):
    assert run(language, statement, before)[0] == after


@pytest.mark.parametrize(
    ("language", "statement", "text"),
    [
        ("py", PATH, "from matplotlib.path import Path\nold(1)\n"),
        ("py", PATH, "class Path: ...\nold(1)\n"),
        ("py", PATH, f"{PATH}\ndef f(Path):\n    old(1)\n"),
        ("py", PATH, "from shapes import *\nold(Path())\n"),
        ("js", JOIN, "function join() {}\nold(1);\n"),
        ("js", JOIN, "module.exports = old(1);\n"),
        ("ts", JOIN, "import type { join } from 'path';\nold(1);\n"),
        ("ts", JOIN, f"{JOIN}\nconst f = ({{ join }}) => old(1);\n"),
    ],
)
def test_a_name_that_is_taken_holds_the_match(language, statement, text):
    result, outcome = run(language, statement, text)
    assert (result, reasons(outcome)) == (text, ["import-clash"])
