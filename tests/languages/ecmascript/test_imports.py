"""Imports are added, merged and removed as the file's author would."""

import json

from tests.rewrite.rule_text import named_op
from tests.rewrite.tables import Held, Rewritten, block, each
from tests.support import rewrite


def rule(pattern, fix, given=(), imports=()):
    names = {"given": list(given), "imports": list(imports)}
    return json.dumps({"ops": [{"pat": pattern, "out": fix, "metadata": {"astedit": names}}]})


JOIN = rule("old($X)", "join($X)", imports=["import { join } from 'path';"])
PATH = rule("old($X)", "path.join($X)", imports=["import path from 'path';"])
TWO = rule("old($X)", "x(y($X))", imports=["import { x, y } from 'm';"])
TYPE = rule("Old", "New", imports=["import type { New } from 'm';"], given=["import type { Old } from 'o';"])
LOG = rule("old($X)", "log($X)", imports=["import { log } from './src/log.js';"])
NIL = rule("_.isNil($X)", "$X == null", given=["import _ from 'lodash';"])
MOVED = rule("save", "save", given=["import { save } from 'old';"], imports=["import { save } from 'new';"])
RENAMED = rule("save", "store", given=["import { save } from 'm';"], imports=["import { store } from 'm';"])


def marked(path, rules, text):
    """A case from one text, in which a line that starts with `-` goes and one that starts with `+` comes."""
    lines = block(text).splitlines(keepends=True)
    before = "".join(line.removeprefix("-") for line in lines if not line.startswith("+"))
    after = "".join(line.removeprefix("+") for line in lines if not line.startswith("-"))
    return Rewritten(path, rules, before=before, after=after)


def joined(path, head, rules=JOIN):
    """A case in which a last line needs the import that is marked in the lines above it."""
    return marked(path, rules, f"{block(head)}\n-old(1);\n+join(1);\n")


ES = "+import { join } from 'path';"
REQUIRED = "+const { join } = require('path');"

PLACES = {
    "below-a-shebang": joined("a.mjs", f"#!/usr/bin/env node\n{ES}"),
    "below-a-licence": joined("a.js", f"/*\n * Copyright A\n */\n{ES}"),
    "below-pragmas": joined("a.ts", f"/// <reference types='a' />\n// @ts-nocheck\n{ES}"),
    "below-a-jest-pragma": joined("a.js", f"/** @jest-environment jsdom */\n{ES}"),
    "above-a-comment-on-code": joined("a.ts", f"{ES}\n// @ts-ignore"),
    "below-directives": joined("a.js", f"'use client';\n+\n{ES}"),
    "below-a-polyfill": joined("a.js", f"import z from 'z';\nimport './polyfill';\n{ES}\nimport b from './b';"),
    "below-a-late-polyfill": joined("a.js", f"import z from 'z';\nfunction f() {{}}\nimport './polyfill';\n{ES}"),
    "below-a-set-up-call": joined("a.js", f"require('dotenv').config();\n{REQUIRED}"),
    "below-a-last-set-up-call": joined("a.js", f"const env = require('env');\nenv.config();\n{REQUIRED}\nrun();"),
    "below-the-environment": joined("a.cjs", f"process.env.TZ = 'UTC';\n{REQUIRED}"),
    "below-a-condition": joined("a.js", f"if (a) require('b');\n{REQUIRED}\nconst z = require('z');"),
    "above-a-leading-semicolon": joined("a.js", "import a from 'fs'\n+import { join } from 'path'\n;[b] = a"),
    "in-its-group": joined("a.js", f"import fs from 'fs';\n{ES}\n\nimport a from 'a';"),
    "at-the-start-of-its-group": marked(
        "a.js", TWO, "import fs from 'fs';\n\n+import { x, y } from 'm';\nimport z from 'z';\n-old(1);\n+x(y(1));\n"
    ),
    "above-the-call-of-a-hoisted-function": marked(
        "a.js",
        JOIN,
        f"{REQUIRED}\nmain();\nconst fs = require('fs');\nfunction main() {{\n-  old(1);\n+  join(1);\n}}\n",
    ),
    "a-require-that-comes-too-late": marked(
        "a.js", JOIN, f"{REQUIRED}\n-old(1);\n+join(1);\nconst {{ sep }} = require('path');\n"
    ),
}

STYLES = {
    "of-the-imports": joined("a.js", 'import {a} from "fs"\n+import {join} from "path"'),
    "of-the-code": marked("a.js", JOIN, "+import { join } from 'path'\n-old(a)\n+join(a)\n"),
    "var": joined("a.js", "var fs = require('fs');\n+var { join } = require('path');"),
    "semicolon-before-a-bracket": joined("a.cjs", f"{REQUIRED}\n[a].map(f)"),
    "cjs": joined("a.cjs", REQUIRED),
    "exports": joined("a.js", f"{REQUIRED}\nexports.a = 1;"),
    "own-exports": joined("a.js", f"{ES}\nconst exports = {{}};\nexports.a = 1;"),
    "import-meta": joined("a.js", f"{ES}\nf(import.meta.url, require);"),
    "typescript-with-module-exports": joined("a.ts", f"{REQUIRED}\nmodule.exports = 1;"),
    "cts": marked(
        "a.cts", PATH, "import fs = require('fs');\n+import path = require('path');\n-old(1);\n+path.join(1);\n"
    ),
    "require-in-typescript": joined("a.ts", ES, rule("old($X)", "join($X)", [], [REQUIRED[1:]])),
    "relative": marked("src/a/b.js", LOG, "+import { log } from '../log.js';\n-old(1);\n+log(1);\n"),
}

MERGES = {
    "sorted": joined("a.js", "-import { a, z } from 'node:path';\n+import { a, join, z } from 'node:path';"),
    "default-gets-names": joined("a.js", "-import p from 'path';\n+import p, { join } from 'path';"),
    "names-get-a-default": marked(
        "a.js", PATH, "-import { a } from 'path';\n+import path, { a } from 'path';\n-old(a);\n+path.join(a);\n"
    ),
    "namespace-of-the-same-name": marked("a.js", PATH, "import * as path from 'path';\n-old(1);\n+path.join(1);\n"),
    "a-tag-needs-a-capital": marked(
        "a.jsx",
        rule("Old", "New", given=["import { Old } from 'm';"], imports=["import { New } from 'm';"]),
        "-import { Old, New as n } from 'm';\n+import { New, New as n } from 'm';\n-f(<Old />);\n+f(<New />);\n",
    ),
    "not-into-types": joined("a.ts", f"import type {{ A }} from 'path';\n{ES}"),
    "not-beside-a-rest": joined("a.js", f"const {{ a, ...rest }} = require('path');\n{REQUIRED}"),
    "not-into-a-member": joined("a.js", f"const {{ a }} = require('path').win32;\n{REQUIRED}"),
    "in-place-of-a-type": joined("a.ts", "-import { type join, a } from 'path';\n+import { a, join } from 'path';"),
    "lines-with-comments": joined("a.js", "import {\n  a, // Of a.\n+  join,\n  // Of z.\n  z,\n} from 'path';"),
    "two-after-a-comment": marked(
        "a.js", TWO, "import {\n-  a // Of a.\n+  a, // Of a.\n+  x,\n+  y\n} from 'm';\n-old(1);\n+x(y(1));\n"
    ),
    "types": marked(
        "a.ts",
        TYPE,
        """
        -import type { A } from 'm';
        +import type { A, New } from 'm';
        -import { Old } from 'o';
        -let a: Old<A>;
        +let a: New<A>;
        """,
    ),
    "require-below-a-function": marked(
        "a.js", JOIN, "function f() {\n-  old(1);\n+  join(1);\n}\nconst { join } = require('path');\nf();\n"
    ),
}


def nil(path, head, use="_.isNil"):
    return marked(path, NIL, f"{block(head)}\n-f({use}(a));\n+f(a == null);\n")


REMOVALS = {
    "default": nil("a.js", "-import _, { pick } from 'lodash';\n+import { pick } from 'lodash';"),
    "braces": nil("a.js", "-import _, { isNil } from 'lodash';\n+import _ from 'lodash';", "isNil"),
    "line": nil("a.js", "import {\n-  isNil, // Of it.\n  pick, // Of pick.\n} from 'lodash';", "isNil"),
    "declarator": nil("a.js", "-const _ = require('lodash'), b = 1;\n+const b = 1;"),
    "member": nil("a.js", "-const n = require('lodash').isNil;", "n"),
    "default-of-a-require": nil("a.js", "-const { default: _ } = require('lodash');"),
    "nameless": nil("a.js", "g();", "require('lodash').isNil"),
    "licence-stays": nil("a.js", "// Copyright A\n-import _ from 'lodash';"),
    "pragma-stays": nil("a.js", "/** @jest-environment jsdom */\n-import _ from 'lodash';"),
    "suppression-goes": nil("a.ts", "import 'a';\n-// @ts-expect-error\n-import _ from 'lodash';"),
    "prose-is-no-use": nil("a.js", "-import _ from 'lodash';\n/** @param _ Not {_}. */"),
    "typescript-ignores-jsdoc-types": nil("a.ts", "-import _ from 'lodash';\n/** @param {_.A} a */"),
    "last-import-of-typescript": nil("a.ts", "-import _ from 'lodash';\n+export {};\nconst name = 1;"),
    "last-import-with-await": nil("a.ts", "-import _ from 'lodash';\n+export {};\nawait g();"),
    "last-import-of-a-module-by-name": nil("a.mts", "-import _ from 'lodash';\nconst name = 1;"),
    "kept-for-an-export": nil("a.js", "import _ from 'lodash';\nexport { _ };"),
    "kept-as-an-export": nil("a.js", "export const _ = require('lodash');"),
    "kept-for-a-shorthand": nil("a.js", "import _ from 'lodash';\ng({ _ });"),
    "kept-for-jsx": nil("a.jsx", "import _ from 'lodash';\ng(<_.A />);"),
    "kept-for-jsdoc": nil("a.js", "import _ from 'lodash';\n/** @param {..._.A} a */"),
    "kept-for-a-link": nil("a.ts", "import _ from 'lodash';\n/** See {@link _}. */"),
    "kept-for-a-type": nil("a.ts", "import _ from 'lodash';\nlet b: _.A;"),
    "kept-for-the-rest": nil("a.js", "const { isNil, ...rest } = require('lodash');", "isNil"),
    "kept-as-a-body": nil("a.js", "if (b) var _ = require('lodash');"),
    "a-leading-semicolon-stays": nil("a.js", "g()\n-const _ = require('lodash')\n;[b] = c"),
    "kept-for-its-semicolon": nil("a.js", "g()\nconst _ = require('lodash');\n[b] = c"),
    "semicolon-not-needed": nil("a.js", "g();\n-const _ = require('lodash');\n[b] = c;"),
    "a-member-that-is-assigned": marked(
        "a.js", RENAMED, "import * as m from 'm';\nm.save = 1;\ndelete m.save;\n-m.save();\n+m.store();\n"
    ),
    "kept-by-a-mark": nil("a.js", "// eslint-disable-next-line no-unused-vars\nimport _ from 'lodash';"),
    "shorthand-keeps-its-key": marked(
        "a.js",
        RENAMED,
        "-import { save } from 'm';\n+import { store } from 'm';\n-f({ save });\n+f({ save: store });\n",
    ),
    "moved-in-a-function": marked(
        "a.mjs",
        MOVED,
        "function f() {\n-  const { save } = require('old');\n+  const { save } = require('new');\n  save();\n}\n",
    ),
}

HOLDS = {
    "required-too-late": Held(
        "a.js", JOIN, before="old(1);\nconst { join } = require('path');\n", reason="import-clash"
    ),
    "global-declarations": Held("a.ts", JOIN, before="interface Window { a: 1 }\nold(1);\n", reason="import-clash"),
    "itself": Held("src/log.js", LOG, before="old(1);\n", reason="import-clash"),
    "assigned": Held("a.js", NIL, before="let _ = require('lodash');\n_ = b;\n_.isNil(a);\n", reason="unclear-name"),
    "with": Held("a.js", NIL, before="var _ = require('lodash');\nwith (b) _.isNil(a);\n", reason="unclear-name"),
    "function-in-a-block": Held(
        "a.js",
        NIL,
        before="var _ = require('lodash');\nfunction f() { if (b) { function _() {} } _.isNil(a); }\n",
        reason="unclear-name",
    ),
}

DETOURS = {
    "destructured": "import _ from 'lodash';\nconst { isNil } = _;\n",
    "with-a-default": "\nconst { isNil = f } = require('lodash');\n",
    "subscript": "import _ from 'lodash';\n_['isNil'](a);\n",
    "optional": "import _ from 'lodash';\n_?.isNil(a);\n",
    "cast": "import _ from 'lodash';\n(_ as any).isNil(a);\n",
    "alias": "import _ from 'lodash'; const lo = _;\nlo.isNil(a);\n",
    "dynamic": "const _ = await import('lodash');\n_.default.isNil(a);\n",
    "passed-on": "\nexport { isNil as nil } from 'lodash';\n",
    "exported": "import { isNil } from 'lodash';\nexport { isNil };\n",
}


@each(PLACES, pad=False)
def test_a_new_import_finds_its_place(case):
    case.check()


@each(STYLES, pad=False)
def test_a_new_import_has_the_style_of_its_file(case):
    case.check()


@each(MERGES, pad=False)
def test_an_import_of_the_same_module_is_reused_or_extended(case):
    case.check()


@each(REMOVALS, pad=False)
def test_an_import_goes_with_its_last_use(case):
    case.check()


@each(HOLDS, pad=False)
def test_a_match_is_held_where_its_names_cannot_be_right(case):
    case.check()


def test_a_function_that_is_only_called_require_imports_nothing():
    text = "function f(require) { const _ = require('lodash'); _.isNil(a); }\n"

    assert rewrite(NIL, "a.js", text)[0] == text


def test_a_detour_is_a_leftover(repo):
    repo.commit({f"{name}.ts": text for name, text in DETOURS.items()})

    report = repo.json("preview", "-p", "_.isNil($X)", "-r", "$X == null", "--given", "import _ from 'lodash'")

    found = [(leftover["path"], leftover["line"]) for leftover in report["leftovers"]]
    assert sorted(found) == sorted((f"{name}.ts", 2) for name in DETOURS)


def test_an_import_stays_if_the_string_after_it_would_become_a_directive():
    rules = named_op("ratio($A, $B)", "$A / $B", given=['import { ratio } from "m"'])
    top = 'const { ratio } = require("m");\n"use strict";\n'

    assert rewrite(rules, "a.js", f"{top}r = ratio(a, b);\n")[0] == f"{top}r = a / b;\n"
