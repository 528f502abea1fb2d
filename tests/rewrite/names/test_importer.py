"""A fix is spelt with the file's imports, and the imports follow the rewrite."""

from tests.rewrite.rule_text import named_op
from tests.rewrite.tables import Held, Rewritten, each

TO_PATH = {"given": ["import os"], "imports": ["from pathlib import Path"]}
EXISTS = named_op("os.path.exists($P)", "Path($P).exists()", **TO_PATH)
IS_DIR = named_op("os.path.isdir($P)", "Path($P).is_dir()", **TO_PATH)
MOVE_SAVE = named_op("save", "save", given=["from old import save"], imports=["from new import save"])
UTCNOW = named_op(
    "datetime.utcnow()",
    "datetime.now(timezone.utc)",
    given=["from datetime import datetime"],
    imports=["from datetime import timezone"],
)

UPDATED = {
    "a-package-without-dunder-all-exports-everything": Rewritten(
        "p/__init__.py",
        named_op("List", "list", given=["from typing import List"]),
        before="from typing import List\n\nx: List\n",
        after="from typing import List\n\nx: list\n",
    ),
    "a-package-with-dunder-all-does-not-export-the-standard-library": Rewritten(
        "p/__init__.py",
        named_op("List", "list", given=["from typing import List"]),
        before="from typing import List\n\n__all__ = ['x']\nx: List\n",
        after="__all__ = ['x']\nx: list\n",
    ),
    "a-name-is-freed-by-another-match": Rewritten(
        "a.py",
        MOVE_SAVE,
        before="import old\nfrom old import save\n\nsave(old.save)\n",
        after="from new import save\n\nsave(save)\n",
    ),
    "a-comment-that-ends-in-a-colon-keeps-its-gap": Rewritten(
        "a.py",
        named_op("old.f()", "1", given=["import old"]),
        before="# Note:\n\nimport old\n\nx = old.f()\n",
        after="# Note:\n\nx = 1\n",
    ),
    "spelt-as-the-file-can": Rewritten(
        "a.py",
        UTCNOW,
        before="import datetime as dt\n\nt = dt.datetime.utcnow()\n",
        after="import datetime as dt\n\nt = dt.datetime.now(dt.timezone.utc)\n",
    ),
    "merged-into-a-statement": Rewritten(
        "a.py",
        EXISTS,
        before="import os\nfrom pathlib import PurePath\n\nos.path.exists(PurePath(a))\n",
        after="from pathlib import Path, PurePath\n\nPath(PurePath(a)).exists()\n",
    ),
    "an-import-in-use-stays": Rewritten(
        "a.py",
        EXISTS,
        before="import os\n\nos.path.exists(os.getcwd())\n",
        after="import os\nfrom pathlib import Path\n\nPath(os.getcwd()).exists()\n",
    ),
    "one-that-was-unused-before-stays": Rewritten(
        "a.py",
        EXISTS,
        before="import sys\nfrom os.path import exists, join\n\nexists(a)\n",
        after="import sys\nfrom os.path import join\nfrom pathlib import Path\n\nPath(a).exists()\n",
    ),
    "an-exported-one-stays": Rewritten(
        "a.py",
        EXISTS,
        before='from os.path import exists\n\n__all__ = ["exists"]\nexists(a)\n',
        after='from os.path import exists\nfrom pathlib import Path\n\n__all__ = ["exists"]\nPath(a).exists()\n',
    ),
    "removed-by-the-op-that-takes-the-last-use": Rewritten(
        "a.py",
        EXISTS + IS_DIR,
        before="import os\n\nos.path.exists(a)\nos.path.isdir(b)\n",
        after="from pathlib import Path\n\nPath(a).exists()\nPath(b).is_dir()\n",
    ),
    "removed-after-a-later-op-without-names": Rewritten(
        "a.py",
        EXISTS + "--- {ops: [{pat: os.sep, out: SEP}]}\n",
        before="import os\n\nos.path.exists(os.sep)\n",
        after="from pathlib import Path\n\nPath(SEP).exists()\n",
    ),
    "a-moved-function": Rewritten(
        "a.py",
        MOVE_SAVE,
        before="from old import save\n\nsave(save)\nx.save(save=1)\ndef g(save): save\n",
        after="from new import save\n\nsave(save)\nx.save(save=1)\ndef g(save): save\n",
    ),
    "a-moved-function-through-its-module": Rewritten(
        "a.py", MOVE_SAVE, before="import old\n\nold.save(1)\n", after="from new import save\n\nsave(1)\n"
    ),
    "a-local-import-is-replaced-where-it-stands": Rewritten(
        "a.py",
        MOVE_SAVE,
        before="def f():\n    from old import save\n    save(1)\n",
        after="def f():\n    from new import save\n    save(1)\n",
    ),
    "a-relative-module-is-spelt-anew-ts": Rewritten(
        "src/deep/d.ts",
        named_op("console.log($$$A)", "log($$$A)", given=[], imports=["import { log } from './src/log';"]),
        before="console.log(1);\n",
        after="import { log } from '../log';\nlog(1);\n",
    ),
    "only-an-import-is-added-ts": Rewritten(
        "a.test.ts",
        named_op("it", "it", given=[], imports=["import { it } from 'vitest';"]),
        before="import { vi } from 'vitest';\n\nit('a', vi.fn());\n",
        after="import { it, vi } from 'vitest';\n\nit('a', vi.fn());\n",
    ),
    "a-shorthand-keeps-its-key-js": Rewritten(
        "a.js",
        named_op("save", "store", given=["import { save } from 'm'"], imports=["import { store } from 'm'"]),
        before="import { save } from 'm';\nf({ save }, x.save);\n",
        after="import { store } from 'm';\nf({ save: store }, x.save);\n",
    ),
    "a-package-is-replaced-go": Rewritten(
        "a.go",
        named_op("ioutil.ReadAll($R)", "io.ReadAll($R)", given=['import "io/ioutil"'], imports=['import "io"']),
        before='package a\n\nimport (\n\t"io/ioutil"\n\t"os"\n)\n\nvar b, _ = ioutil.ReadAll(os.Stdin)\n',
        after='package a\n\nimport (\n\t"io"\n\t"os"\n)\n\nvar b, _ = io.ReadAll(os.Stdin)\n',
    ),
    "any-rule-removes-what-would-not-compile-go": Rewritten(
        "a.go",
        [("fmt.Println($$$A)", "")],
        before='package a\n\nimport "fmt"\n\nfunc f() {\n\tfmt.Println(1)\n}\n',
        after="package a\n\nfunc f() {\n}\n",
    ),
}


@each(UPDATED, pad=False)
def test_the_imports_follow_the_rewrite(case):
    case.check()


STILL_NEEDED = {
    "exported": Held(
        "a.py", MOVE_SAVE, before='from old import save\n__all__ = ["save"]\nsave()\n', reason="import-clash"
    ),
    "used-where-it-is-suppressed": Held(
        "a.py", MOVE_SAVE, before="from old import save\nsave()\nsave()  # ast-grep-ignore\n", reason="import-clash"
    ),
}


@each(STILL_NEEDED)
def test_a_name_cannot_move_while_its_old_import_is_needed(case):
    case.check()
