"""A new import keeps the place, the module system and the kind of the one that it replaces."""

import json

from tests.rewrite.rule_text import named_op
from tests.rewrite.tables import Held, Rewritten, each
from tests.support import rewrite

MOVE = named_op("save", "save", given=["from old import save"], imports=["from new import save"])
RENAME = named_op("save", "store", given=["from old import save"], imports=["from new import store"])
EXISTS = named_op("os.path.exists($P)", "Path($P).exists()", given=["import os"], imports=["from pathlib import Path"])
JS_MOVE = named_op("save", "save", given=["import { save } from 'old'"], imports=["import { save } from 'new'"])
JS_RENAME = named_op("save", "store", given=["import { save } from 'old'"], imports=["import { store } from 'new'"])

PLACED = {
    "in-a-function": Rewritten(
        "a.py",
        RENAME,
        before="def f():\n    import old\n    old.save()\n",
        after="def f():\n    from new import store\n    store()\n",
    ),
    "in-each-branch": Rewritten(
        "a.py",
        RENAME,
        before="if a:\n    from old import save\n    save()\nif b: import old\nold.save()\n",
        after="if a:\n    from new import store\n    store()\nif b: from new import store\nstore()\n",
    ),
    "at-the-bottom": Rewritten(
        "a.py",
        MOVE,
        before="import a\ndef f():\n    save(a)\nfrom old import save\n",
        after="import a\ndef f():\n    save(a)\nfrom new import save\n",
    ),
    "only-once-if-the-top-has-it": Rewritten(
        "a.py",
        RENAME,
        before="import old\n\ndef f():\n    old.save()\n    from old import save\n    save()\n",
        after="from new import store\n\ndef f():\n    store()\n    store()\n",
    ),
    "a-local-one-would-hide-a-late-one": Rewritten(
        "a.py",
        RENAME,
        before="x = 1\nimport old\n\ndef f():\n    old.save()\n    from old import save\n    save()\n",
        after="x = 1\nfrom new import store\n\ndef f():\n    store()\n    store()\n",
    ),
    "the-standard-library-goes-to-the-top": Rewritten(
        "a.py",
        EXISTS,
        before="import sys\n\ndef f():\n    import os\n    os.path.exists(a)\n",
        after="import sys\nfrom pathlib import Path\n\ndef f():\n    Path(a).exists()\n",
    ),
    "but-not-that-of-one-platform": Rewritten(
        "a.py",
        named_op("Open", "OpenEx", given=["from winreg import Open"], imports=["from winreg import OpenEx"]),
        before="def f():\n    from winreg import Open\n    Open()\n",
        after="def f():\n    from winreg import OpenEx\n    OpenEx()\n",
    ),
    "an-item-and-the-next-statement": Rewritten(
        "a.py",
        named_op("b(c)", "1", given=["from m import b", "from n import c"]),
        before="from m import a, b\nfrom n import c\nmain\nb(c)\n",
        after="from m import a\nmain\n1\n",
    ),
    "a-target-is-no-use": Rewritten(
        "a.py",
        MOVE,
        before="import old\n\ndef f():\n    old.save, x = old.save\n    del old.save\n",
        after="import old\nfrom new import save\n\ndef f():\n    old.save, x = save\n    del old.save\n",
    ),
    "a-target-of-the-fix-keeps-its-dot": Rewritten(
        "a.py",
        named_op("debug()", "conf.DEBUG = True", imports=["import conf"]),
        before="import conf\nfrom conf import DEBUG\ndebug()\n",
        after="import conf\nfrom conf import DEBUG\nconf.DEBUG = True\n",
    ),
    "in-a-try": Rewritten(
        "a.js",
        JS_RENAME,
        before="try {\n  const { save } = require('old');\n  save();\n} catch {}\n",
        after="try {\n  const { store } = require('new');\n  store();\n} catch {}\n",
    ),
    "above-a-statement-that-also-uses-it": Rewritten(
        "a.js",
        JS_MOVE,
        before="function f() {\n  const o = require('old'), p = o.save(1);\n}\n",
        after="function f() {\n  const { save } = require('new');\n  const p = save(1);\n}\n",
    ),
    "once-in-a-block": Rewritten(
        "a.js",
        JS_MOVE,
        before="x();\nconst o = require('old');\no.save();\nconst { save } = require('old');\nsave();\n",
        after="x();\nconst { save } = require('new');\nsave();\nsave();\n",
    ),
    "after-the-exports": Rewritten(
        "a.js",
        JS_MOVE,
        before="exports.run = () => save();\nconst { save } = require('old');\n",
        after="exports.run = () => save();\nconst { save } = require('new');\n",
    ),
    "after-the-only-require": Rewritten(
        "a.js", JS_MOVE, before="require('old').save(1);\n", after="const { save } = require('new');\nsave(1);\n"
    ),
    "above-a-leading-semicolon": Rewritten(
        "a.js",
        JS_MOVE,
        before="const { save } = require('old')\n\n;(() => save(1))()\n",
        after="const { save } = require('new')\n\n;(() => save(1))()\n",
    ),
    "an-import-above-a-leading-semicolon": Rewritten(
        "a.js",
        JS_MOVE,
        before="import a from 'a'\nimport { save } from 'old'\n\n;(() => save(a))()\n",
        after="import a from 'a'\nimport { save } from 'new'\n\n;(() => save(a))()\n",
    ),
    "a-type-stays-one": Rewritten(
        "a.ts",
        JS_MOVE,
        before="import type { save } from 'old';\nlet a: save;\n",
        after="import type { save } from 'new';\nlet a: save;\n",
    ),
    "a-type-that-the-file-has": Rewritten(
        "a.ts",
        JS_RENAME,
        before="import type { store } from 'new';\nimport type { save } from 'old';\nlet a: save | store;\n",
        after="import type { store } from 'new';\nlet a: store | store;\n",
    ),
    "a-value-for-code-around-a-type": Rewritten(
        "a.ts",
        named_op("$X as A", "parse($X)", given=["import { A } from 'old'"], imports=["import { parse } from 'new'"]),
        before="import type { A } from 'old';\nf(x as A);\n",
        after="import { parse } from 'new';\nf(parse(x));\n",
    ),
    "a-value-stays-one": Rewritten(
        "a.ts",
        named_op("A", "A", given=["import type { A } from 'old'"], imports=["import type { A } from 'new'"]),
        before="import { A } from 'old';\nnew A();\n",
        after="import { A } from 'new';\nnew A();\n",
    ),
}

HELD = {
    "a-global-that-a-function-imports": Held(
        "a.py",
        RENAME,
        before="def f():\n    global old\n    import old\ndef g():\n    old.save()\n",
        reason="import-clash",
    ),
    "a-class-that-binds-the-name-later": Held(
        "a.py",
        RENAME,
        before="def f():\n    import old\n    class C:\n        old.save()\n        store = 1\n",
        reason="import-clash",
    ),
    "the-new-module-itself": Held("new.py", MOVE, before="import old\nold.save()\n", reason="import-clash"),
    "a-var-outside-its-block": Held(
        "a.js", JS_RENAME, before="try { var o = require('old'); } catch {}\no.save();\n", reason="import-clash"
    ),
    "a-lazy-require-without-a-name": Held(
        "a.js", JS_RENAME, before="function f() { require('old').save(); }\n", reason="import-clash"
    ),
    "a-require-in-another-case": Held(
        "a.js",
        named_op("old()", "save()", imports=["import { save } from 'new'"]),
        before="switch (a) {\n  case 1: const { save } = require('new'); break;\n  case 2: old();\n}\n",
        reason="import-clash",
    ),
    "a-component-that-would-be-an-html-tag": Held(
        "a.js",
        named_op("Old", "box", given=["import { Old } from 'old'"], imports=["import { box } from 'new'"]),
        before="import { Old } from 'old';\nf(<Old />);\n",
        reason="changes-binding",
    ),
}


@each(PLACED, pad=False)
def test_a_new_import_follows_the_old_one(case):
    case.check()


@each(HELD)
def test_a_match_is_held_where_it_cannot(case):
    case.check()


def test_a_scope_whose_matches_are_held_keeps_its_import():
    kept = "class C:\n    from old import save\n    save()\n"

    result, _ = rewrite(MOVE, "a.py", f"from old import save\nsave()\n{kept}")

    assert result == f"from new import save\nsave()\n{kept}"


def test_a_use_of_another_spelling_gets_the_import_in_time():
    result, _ = rewrite(MOVE, "a.py", "import old\nold.save()\nfrom old import save\nsave()\n")

    assert result.startswith("from new import save\nsave()\n")


def test_a_match_is_held_if_its_import_stands_in_code_that_moves():
    def rule(name, pattern, fix, **names):
        return {"id": name, "language": "js", "rule": {"pattern": pattern}, "fix": fix, "metadata": {"astedit": names}}

    inner = rule(
        "inner", "save", "store", given=["import { save } from 'old'"], imports=["import { store } from 'new'"]
    )
    body = "() => {\n  const o = require('old');\n  o.save();\n}"

    result, _ = rewrite(json.dumps([inner, rule("outer", "a($F)", "b(1, $F)")]), "a.js", f"a({body});\n")

    assert result == f"b(1, {body});\n"
