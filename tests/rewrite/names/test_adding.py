"""The imports that a fix needs are added, unless their names are taken."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Held, Rewritten, each

PATH = rule("py", pattern="old($X)", fix="Path($X)", imports=["from pathlib import Path"])
JOIN_JS = rule("js", pattern="old($X)", fix="join($X)", imports=["import { join } from 'path';"])
JOIN_TS = rule("ts", pattern="old($X)", fix="join($X)", imports=["import { join } from 'path';"])

ADDED = {
    "once-for-two-matches": Rewritten(
        "a.py",
        PATH,
        before="""
            old(1)
            old(2)
        """,
        after="""
            from pathlib import Path

            Path(1)
            Path(2)
        """,
    ),
    "in-its-own-group": Rewritten(
        "a.py",
        PATH,
        before="import os\n\nimport click\nfrom . import a\nold(1)",
        after="import os\nfrom pathlib import Path\n\nimport click\nfrom . import a\nPath(1)",
    ),
    "not-without-a-match": Rewritten(
        "a.py",
        PATH,
        before="other(1)\n",
        after="other(1)\n",
    ),
    "below-shebang-and-encoding": Rewritten(
        "a.py",
        PATH,
        before="""
            #!/bin/python
            # coding: utf-8
            old(1)
        """,
        after="""
            #!/bin/python
            # coding: utf-8
            from pathlib import Path

            Path(1)
        """,
    ),
    "below-the-docstring": Rewritten(
        "a.py",
        PATH,
        before='''
            """Doc."""

            old(1)
        ''',
        after='''
            """Doc."""

            from pathlib import Path

            Path(1)
        ''',
    ),
    "below-future-imports": Rewritten(
        "a.py",
        PATH,
        before="from __future__ import annotations\nold(1)",
        after="from __future__ import annotations\n\nfrom pathlib import Path\nPath(1)",
    ),
    "after-a-comment-in-a-windows-file": Rewritten(
        "a.py",
        PATH,
        before="\ufeffimport os  # why\r\nold(1)\r\n",
        after="\ufeffimport os  # why\r\nfrom pathlib import Path\r\nPath(1)\r\n",
    ),
    "already-there": Rewritten(
        "a.py",
        PATH,
        before="""
            from pathlib import PurePath, Path
            old(1)
        """,
        after="""
            from pathlib import PurePath, Path
            Path(1)
        """,
    ),
    "a-local-import-does-not-count": Rewritten(
        "a.py",
        PATH,
        before="""
            def f():
                from pathlib import Path
            old(1)
        """,
        after="""
            from pathlib import Path


            def f():
                from pathlib import Path
            Path(1)
        """,
    ),
    "on-the-line-of-the-match": Rewritten(
        "a.py",
        PATH,
        before="import os; old(1)\n",
        after="import os; from pathlib import Path; Path(1)\n",
    ),
    "attribute-and-keyword-are-no-clash": Rewritten(
        "a.py",
        PATH,
        before="old(m.Path, ) or f(Path=1)\n",
        after="""
            from pathlib import Path

            Path(m.Path) or f(Path=1)
        """,
    ),
    "only-the-names-that-the-fix-uses": Rewritten(
        "a.py",
        rule("py", pattern="old($X)", fix="Path($X)", imports=["from pathlib import Path, PurePath"]),
        before="""
            from pathlib import Path
            old(1)
        """,
        after="""
            from pathlib import Path
            Path(1)
        """,
    ),
    "below-shebang-and-directive-js": Rewritten(
        "a.js",
        JOIN_JS,
        before="""
            #!/bin/node
            'use client';
            old(1);
        """,
        after="""
            #!/bin/node
            'use client';

            import { join } from 'path';
            join(1);
        """,
    ),
    "above-a-doc-comment-ts": Rewritten(
        "a.ts",
        JOIN_TS,
        before="""
            /** About f. */
            function f() { old(1); }
        """,
        after="""
            import { join } from 'path';
            /** About f. */
            function f() { join(1); }
        """,
    ),
    "already-there-in-other-quotes-ts": Rewritten(
        "a.ts",
        JOIN_TS,
        before="""
            import { a, join } from "path";
            old(x.join);
        """,
        after="""
            import { a, join } from "path";
            join(x.join);
        """,
    ),
    "as-require-in-a-commonjs-file-js": Rewritten(
        "a.js",
        JOIN_JS,
        before="module.exports = old(1);\n",
        after="const { join } = require('path');\nmodule.exports = join(1);\n",
    ),
    "in-place-of-a-type-only-import-ts": Rewritten(
        "a.ts",
        JOIN_TS,
        before="import type { join } from 'path';\nold(1);\n",
        after="import { join } from 'path';\njoin(1);\n",
    ),
    "for-a-name-that-a-transform-writes": Rewritten(
        "a.py",
        """
            language: python
            rule: {kind: call, pattern: $CALL}
            transform: {NEW: {replace: {source: $CALL, replace: old, by: Path}}}
            fix: $NEW
            metadata: {astedit: {imports: [from pathlib import Path]}}
        """,
        before="import a\n\nold(1)\n",
        after="from pathlib import Path\n\nimport a\n\nPath(1)\n",
    ),
    "despite-a-local-of-that-name-elsewhere": Rewritten(
        "a.py",
        PATH,
        before="import os\n\ndef f(Path): return Path\nold(1)\n",
        after="import os\nfrom pathlib import Path\n\ndef f(Path): return Path\nPath(1)\n",
    ),
    "require-below-require-js": Rewritten(
        "a.js",
        rule("js", pattern="old($X)", fix="join($X)", imports=["const { join } = require('path');"]),
        before="""
            const a = require('a');
            old(1);
        """,
        after="""
            const a = require('a');
            const { join } = require('path');
            join(1);
        """,
    ),
}


# Padding would stand where the import goes.
@each(ADDED, pad=False)
def test_an_import_is_added_once_in_a_legal_place(case):
    case.check()


TAKEN = {
    "imported-from-elsewhere": Held(
        "a.py",
        PATH,
        before="""
            from matplotlib.path import Path
            old(1)
        """,
        reason="import-clash",
    ),
    "defined-in-the-file": Held(
        "a.py",
        PATH,
        before="""
            class Path: ...
            old(1)
        """,
        reason="import-clash",
    ),
    "hidden-by-a-parameter": Held(
        "a.py",
        PATH,
        before="""
            from pathlib import Path
            def f(Path):
                old(1)
        """,
        reason="import-clash",
    ),
    "perhaps-from-a-star-import": Held(
        "a.py",
        PATH,
        before="""
            from shapes import *
            old(Path())
        """,
        reason="import-clash",
    ),
    "declared-function-js": Held(
        "a.js",
        JOIN_JS,
        before="""
            function join() {}
            old(1);
        """,
        reason="import-clash",
    ),
    "hidden-by-a-destructured-parameter-ts": Held(
        "a.ts",
        JOIN_TS,
        before="""
            import { join } from 'path';
            const f = ({ join }) => old(1);
        """,
        reason="import-clash",
    ),
}


@each(TAKEN)
def test_a_name_that_is_taken_holds_the_match(case):
    case.check()
