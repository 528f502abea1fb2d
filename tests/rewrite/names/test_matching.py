"""A rule with `given` matches what its names mean, and nothing else."""

from tests.rewrite.rule_text import named_op
from tests.rewrite.tables import Held, Rewritten, each

EXISTS = named_op("os.path.exists($P)", "found($P)", given=["import os"])
EMPTY_DICT = named_op("dict()", "{}", given=[])
IS_NIL = named_op("_.isNil($X)", "$X == null", given=["import _ from 'lodash'"])
GETENV_OUTSIDE_JOIN = """
    language: python
    rule: {pattern: $F($X), not: {inside: {pattern: os.path.join($$$), stopBy: end}}}
    constraints: {F: {pattern: os.getenv}}
    fix: env($X)
    metadata: {astedit: {given: [import os]}}
"""

MATCHED = {
    "every-spelling": Rewritten(
        "a.py",
        EXISTS,
        before="""
            import os
            import os.path as osp
            from os.path import exists as there

            os.path.exists(a)
            osp.exists(b)
            there(c)
        """,
        after="""
            found(a)
            found(b)
            found(c)
        """,
    ),
    "not-under-a-parameter-of-that-name": Rewritten(
        "a.py",
        EXISTS,
        before="""
            import os
            from os.path import exists

            def f(exists):
                return exists(os.path.exists(a))
            exists(b)
        """,
        after="""
            def f(exists):
                return exists(found(a))
            found(b)
        """,
    ),
    "not-without-the-import": Rewritten("a.py", EXISTS, before="os.path.exists(a)\n", after="os.path.exists(a)\n"),
    "not-from-another-module": Rewritten(
        "a.py", EXISTS, before="from fs import exists\nexists(a)\n", after="from fs import exists\nexists(a)\n"
    ),
    "a-builtin-where-nothing-hides-it": Rewritten(
        "a.py",
        EMPTY_DICT,
        before="def f(dict):\n    return dict()\n\ndef g():\n    return dict()\n",
        after="def f(dict):\n    return dict()\n\ndef g():\n    return {}\n",
    ),
    "other-names-as-spelt": Rewritten(
        "a.py",
        named_op("self.old()", "self.new()", given=[]),
        before="def f(self):\n    self.old()\n",
        after="def f(self):\n    self.new()\n",
    ),
    "two-terms-in-two-spellings": Rewritten(
        "a.py",
        named_op("os.chdir(os.curdir)", "pass", given=["import os"]),
        before="import os\nfrom os import chdir\n\nchdir(os.curdir)\nchdir(curdir)\n",
        after="from os import chdir\n\npass\nchdir(curdir)\n",
    ),
    "in-relations-and-constraints": Rewritten(
        "a.py",
        GETENV_OUTSIDE_JOIN,
        before="""
            from os import getenv as get
            from os.path import join

            join(get(1))
            get(2)
            def f(join): join(get(3))
        """,
        after="""
            from os import getenv as get
            from os.path import join

            join(get(1))
            env(2)
            def f(join): join(env(3))
        """,
    ),
    "a-relative-import": Rewritten(
        "src/shop/cart.py",
        named_op("save($X)", "keep($X)", given=["from shop.util import save"]),
        before="from . import util\n\nutil.save(1)\n",
        after="keep(1)\n",
    ),
    "namespace-and-alias-js": Rewritten(
        "a.js",
        IS_NIL,
        before="import * as L from 'lodash';\nimport { isNil as nil, pick } from 'lodash';\n\nf(L.isNil(a), nil(b), pick);\n",
        after="import { pick } from 'lodash';\n\nf(a == null, b == null, pick);\n",
    ),
    "require-js": Rewritten(
        "a.cjs",
        IS_NIL,
        before="const { isNil } = require('lodash');\n\nf(isNil(a), require('lodash').isNil(b));\n",
        after="f(a == null, b == null);\n",
    ),
    "an-embedded-script-keeps-its-import": Rewritten(
        "a.html",
        IS_NIL,
        before="<script>\nimport _ from 'lodash';\nf(_.isNil(a));\n</script>\n",
        after="<script>\nimport _ from 'lodash';\nf(a == null);\n</script>\n",
    ),
}


@each(MATCHED, pad=False)
def test_a_name_matches_by_its_meaning(case):
    case.check()


UNCLEAR = {
    "two-imports-in-a-try": Held(
        "a.py",
        EXISTS,
        before="try:\n    from fast import exists\nexcept ImportError:\n    from os.path import exists\n\nexists(a)\n",
        reason="unclear-name",
    ),
    "a-star-import": Held("a.py", EXISTS, before="from os.path import *\nexists(a)\n", reason="unclear-name"),
    "a-builtin-under-a-star-import": Held(
        "a.py", EMPTY_DICT, before="from m import *\nx = dict()\n", reason="unclear-name"
    ),
    "a-package-that-may-start-further-down": Held(
        "lib/py/shop/cart.py",
        named_op("save($X)", "keep($X)", given=["from shop.util import save"]),
        before="from .util import save\nsave(1)\n",
        reason="unclear-name",
    ),
    "a-builtin-in-the-fix-that-is-hidden": Held(
        "a.py",
        named_op("List[$T]", "list[$T]", given=["from typing import List"]),
        before="from typing import List\nclass A:\n    def list(self) -> List[int]: ...\n",
        reason="changes-binding",
    ),
}


@each(UNCLEAR)
def test_a_name_in_doubt_holds_the_match(case):
    case.check()
