"""A `$X` stands for one value, although it also matches a spread or a named argument."""

from tests.rewrite.rule_text import with_rewriter
from tests.rewrite.tables import Held, Rewritten, c, each, go, op

ARGUMENTS = {
    "unwrapped-by-a-rewriter-js": Held(
        "a.js",
        with_rewriter("$X"),
        before="f(old(...a));\n",
        reason="changes-structure",
    ),
    "unwrapped-by-a-transform-py": Held(
        "a.py",
        "{language: py, rule: {pattern: 'id($X)'}, transform: {Y: {replace: {source: $X, replace: ^old_, by: ''}}}, fix: '$Y'}",
        before="g(id(*a))\n",
        reason="changes-structure",
    ),
    "operand-js": Held(
        "a.js",
        op("len($X)", "$X.length"),
        before="x = len(...a);\n",
        reason="changes-structure",
        says="is a spread",
    ),
    "next-one-named-py": Held(
        "a.py",
        op("f($A, $B)", "g($A, b=$B)"),
        before="f(*a, b)\n",
        reason="changes-structure",
    ),
    "unwrapped-ts": Held(
        "a.ts",
        op("id($X)", "$X"),
        before="f(id(...a));\n",
        reason="changes-structure",
        says="$X is `...a` here, which is a spread and would be unwrapped",
    ),
    "unwrapped-cpp": Held(
        "a.cpp",
        op("id($X)", "$X"),
        before=c("x = g(id(xs...));"),
        reason="changes-structure",
    ),
    "unwrapped-cs": Held(
        "a.cs",
        op("Id($X)", "$X"),
        before="class A { void F() { G(Id(x: 1)); } }\n",
        reason="changes-structure",
    ),
    "unwrapped-php": Held(
        "a.php",
        op("id($X)", "$X"),
        before="""
            <?php
            f(id(...$a));
        """,
        reason="changes-structure",
    ),
    "one-value-py": Held(
        "a.py",
        op("f($A)", "g(k=$A)"),
        before="f(*a)\n",
        reason="changes-structure",
    ),
    "one-value-js": Held(
        "a.js",
        op("f($A)", "g({ $A })"),
        before="f(...a);\n",
        reason="changes-structure",
    ),
    "dropped-py": Held(
        "a.py",
        op("f($A, $B)", "g($A)"),
        before="f(a, k=1)\n",
        reason="changes-structure",
        says="dropped",
    ),
    "dropped-wildcard-py": Held(
        "a.py",
        op("f($A, $_)", "g($A)"),
        before="f(a, *b)\n",
        reason="changes-structure",
    ),
    "dropped-before-another-js": Held(
        "a.js",
        op("second($A, $B)", "$B"),
        before="second(...a, b);\n",
        reason="changes-structure",
    ),
    "swapped-js": Held(
        "a.js",
        op("[$A, $B]", "[$B, $A]"),
        before="x = [...a, b];\n",
        reason="changes-structure",
        says="moved past",
    ),
    "swapped-py": Held(
        "a.py",
        op("f($A, $B)", "g($B, $A)"),
        before="f(a=1, b=2)\n",
        reason="changes-structure",
    ),
    "parted-js": Held(
        "a.js",
        op("eq($A, $B)", "expect($A).toBe($B)"),
        before="eq(...a, b);\n",
        reason="changes-structure",
    ),
    "followed-py": Held(
        "a.py",
        op("f($A)", "g($A, 1)"),
        before="print(1, f(*a.b()))\n",
        reason="changes-structure",
        says="followed",
    ),
    "followed-rb": Held(
        "a.rb",
        op("f($A)", "g($A, 1)"),
        before="f(k: 1)\n",
        reason="changes-structure",
    ),
    "followed-go": Held(
        "a.go",
        op("f($A)", "g($A, 1)"),
        before=go("\tf(xs...)"),
        reason="changes-structure",
    ),
    "renamed-py": Rewritten(
        "a.py",
        op("f($A, $B)", "g($A, $B)"),
        before="""
            f(*a, k=1)
            f(a, **k)
        """,
        after="""
            g(*a, k=1)
            g(a, **k)
        """,
    ),
    "between-new-ones-py": Rewritten(
        "a.py",
        op("f($A)", "g(ctx, $A, k=1)"),
        before="f(*a)\n",
        after="g(ctx, *a, k=1)\n",
    ),
    "in-another-list-js": Rewritten(
        "a.js",
        op("of($A)", "[$A]"),
        before="x = of(...a);\n",
        after="x = [...a];\n",
    ),
    "after-a-receiver-js": Rewritten(
        "a.js",
        op("call($F, $X)", "$F($X)"),
        before="call(f, ...a);\n",
        after="f(...a);\n",
    ),
    "deleted-with-its-call-py": Rewritten(
        "a.py",
        op("f($A)", ""),
        before="""
            f(*a)
            g()
        """,
        after="g()\n",
    ),
    "asked-for-py": Rewritten(
        "a.py",
        "{language: py, rule: {pattern: 'f($A, $K)'}, constraints: {K: {kind: keyword_argument}}, fix: f($A)}",
        before="f(a, k=1)\n",
        after="f(a)\n",
    ),
}


@each(ARGUMENTS)
def test_a_spread_or_a_named_argument_keeps_its_place(case):
    case.check()


LISTS = {
    "attribute-twice-tsx": Held(
        "a.tsx",
        op("<Old $$$P />", '<New $$$P a="1" />'),
        before='x = <Old a="2" />;\n',
        reason="syntax-error",
        says="given twice",
    ),
    "but-javascript-lets-the-last-win-js": Rewritten(
        "a.js",
        op("f({ $$$P })", "f({ $$$P, a: 1 })"),
        before="f({ a: 2 });\n",
        after="f({ a: 2, a: 1 });\n",
    ),
    "variadic-go": Held(
        "a.go",
        op("f($$$A)", "g($$$A, 1)"),
        before=go("\tf(a, xs...)"),
        reason="syntax-error",
        says="`1` cannot follow `xs...`",
    ),
    "unpacking-php": Held(
        "a.php",
        op("f($$$A)", "g($$$A, 1)"),
        before="""
            <?php
            f(...$a);
        """,
        reason="syntax-error",
    ),
    "rest-js": Held(
        "a.js",
        op("function ($$$P) { $$$B }", "function ($$$P, done) { $$$B }"),
        before="x = function (...a) { g(); };\n",
        reason="syntax-error",
    ),
    "but-a-spread-need-not-js": Rewritten(
        "a.js",
        op("f($$$A)", "g($$$A, 1)"),
        before="f(...a);\n",
        after="g(...a, 1);\n",
    ),
}


@each(LISTS)
def test_what_is_added_to_a_list_goes_with_its_items(case):
    case.check()
