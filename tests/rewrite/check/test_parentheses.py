"""Parentheses are added where a result needs them, and nowhere else."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Rewritten, c, each, go, java, op, rust
from tests.support import rewrite

PRECEDENCE = {
    "capture-needs-parens-python": Rewritten(
        "a.py",
        rule("python", pattern="to_ms($S)", fix="$S * 1000"),
        before="""
            a = to_ms(base + extra)
            b = to_ms(base)
        """,
        after="""
            a = (base + extra) * 1000
            b = base * 1000
        """,
        why="A capture that binds more loosely than its new operator needs parentheses, and a plain name does not.",
    ),
    "result-needs-parens-python": Rewritten(
        "a.py",
        rule("python", pattern="successor($N)", fix="$N + 1"),
        before="""
            a = 2 * successor(n)
            b = successor(n)
        """,
        after="""
            a = 2 * (n + 1)
            b = n + 1
        """,
        why="The replacement binds more loosely than the operator around the match.",
    ),
    "result-before-subscript-python": Rewritten(
        "a.py",
        rule("python", pattern="concat($A, $B)", fix="$A + $B"),
        before="first = concat(head, tail)[0]\n",
        after="first = (head + tail)[0]\n",
        why="The subscript after the match would bind to the last operand only.",
    ),
    "sum-in-a-product-go": Rewritten(
        "a.go",
        op("ms($S)", "$S * 1000"),
        before=go("\tx := ms(a+b) + ms(c)"),
        after=go("\tx := (a+b) * 1000 + c * 1000"),
    ),
    "reference-and-cast-before-a-method-rust": Rewritten(
        "a.rs",
        op("len($X)", "$X.len()"),
        before=rust("len(&v); len(a as T); len(v.w);"),
        after=rust("(&v).len(); (a as T).len(); v.w.len();"),
    ),
    "dereference-inside-and-out-c": Rewritten(
        "a.c",
        op("first($P)", "*$P"),
        before=c("x = first(p + 1); y = first(p).k;"),
        after=c("x = *(p + 1); y = (*p).k;"),
    ),
    "cast-before-a-method-java": Rewritten(
        "A.java",
        op("str($X)", "$X.toString()"),
        before=java("s = str((T) a);"),
        after=java("s = ((T) a).toString();"),
    ),
    "signed-base-of-a-power-js": Rewritten(
        "a.js",
        op("Math.pow($A, $B)", "$A ** $B"),
        before="Math.pow(-a, b + 1);",
        after="(-a) ** (b + 1);",
    ),
    "or-under-nullish-js": Rewritten(
        "a.js",
        op("or($A, $B)", "$A ?? $B"),
        before="x = or(a || b, c);",
        after="x = (a || b) ?? c;",
    ),
    "integer-before-a-dot-js": Rewritten(
        "a.js",
        op("str($X)", "$X.toString()"),
        before="x = str(1) + str(1.5);",
        after="x = (1).toString() + 1.5.toString();",
    ),
    "object-or-function-read-as-a-block-js": Rewritten(
        "a.js",
        op("id($X)", "$X"),
        before="f = () => id({a: 1}); id({}).x; id(function () {})();",
        after="f = () => ({a: 1}); ({}).x; (function () {})();",
    ),
    "await-before-a-member-ts": Rewritten(
        "a.ts",
        op("get($X)", "await $X"),
        before="get(p).x; y = get(p);",
        after="(await p).x; y = await p;",
    ),
    "comparisons-do-not-chain-python": Rewritten(
        "a.py",
        op("eq($A, $B)", "$A == $B"),
        before="x = eq(a < b, c) < d",
        after="x = ((a < b) == c) < d",
    ),
    "bare-tuple-becomes-one-argument-python": Rewritten(
        "a.py",
        op("return $X", "return f($X)"),
        before="def g():\n    return a, b",
        after="def g():\n    return f((a, b))",
    ),
    "tuple-result-among-arguments-python": Rewritten(
        "a.py",
        op("pair($A, $B)", "$A, $B"),
        before="f(pair(a, b))\nx = pair(a, b)",
        after="f((a, b))\nx = a, b",
    ),
    "operand-of-a-star-python": Rewritten(
        "a.py",
        op("list($X)", "[*$X]"),
        before="list(a.b); list(a or b)",
        after="[*a.b]; [*(a or b)]",
    ),
    "set-in-an-fstring-python": Rewritten(
        "a.py",
        op("str($X)", "f'{$X}'"),
        before="str({1}); str(a)",
        after="f'{({1})}'; f'{a}'",
    ),
    "dotted-annotation-needs-none-python": Rewritten(
        "a.py",
        op("List", "t.List"),
        before="x: List[int]",
        after="x: t.List[int]",
    ),
    "if-that-starts-a-statement-rust": Rewritten(
        "a.rs",
        op("pick($A)", "if $A { 1 } else { 2 }"),
        before=rust("pick(a) + 1; let x = pick(a) + 1;"),
        after=rust("(if a { 1 } else { 2 }) + 1; let x = if a { 1 } else { 2 } + 1;"),
    ),
    "struct-literal-in-a-condition-go": Rewritten(
        "a.go",
        op("mk()", "T{}"),
        before=go("if x == mk() { y = mk() }"),
        after=go("if x == (T{}) { y = T{} }"),
    ),
    "sum-under-a-minus-ruby": Rewritten(
        "a.rb",
        op("neg($X)", "-$X"),
        before="y = neg(a + b)",
        after="y = -(a + b)",
    ),
    "nullish-under-concatenation-php": Rewritten(
        "a.php",
        op("cat($A, $B)", "$A . $B"),
        before="<?php cat($a ?? 1, $b);",
        after="<?php ($a ?? 1) . $b;",
    ),
}


@each(PRECEDENCE)
def test_captures_and_results_keep_their_grouping(case):
    case.check()


LINE_BREAKS = {
    "unwrapped-multiline-expr-python": Rewritten(
        "a.py",
        rule("python", pattern="identity($X)", fix="$X"),
        before="""
            total = identity(net
            + tax)
        """,
        after="""
            total = (net
            + tax)
        """,
        why="The call's brackets were what joined the two lines into one expression.",
    ),
    "unwrapped-adjacent-strings-python": Rewritten(
        "a.py",
        rule("python", pattern="lazy($X)", fix="$X"),
        before="""
            msg = lazy("disk is "
            "full")
        """,
        after="""
            msg = ("disk is "
            "full")
        """,
        why="Without brackets the second string becomes its own statement and the value is cut short.",
    ),
}


@each(LINE_BREAKS)
def test_a_capture_that_spans_lines_stays_one_expression(case):
    case.check()


COMMENTS = {
    "line-comment-after-return-js": Rewritten(
        "a.js",
        op("return id($$$V);", "return $$$V;"),
        before="""
            function f() {
              return id(// why
              v);
            }
        """,
        after="""
            function f() {
              return (// why
              v);
            }
        """,
    ),
    "long-block-comment-after-return-js": Rewritten(
        "a.js",
        op("return id($$$V);", "return $$$V;"),
        before="""
            function f() {
              return id(/* a
              */ v);
            }
        """,
        after="""
            function f() {
              return (/* a
              */ v);
            }
        """,
    ),
    "comment-after-return-python": Rewritten(
        "a.py",
        op("return id($$$V)", "return $$$V"),
        before="""
            def f():
                return id(# why
                v)
        """,
        after="""
            def f():
                return (# why
                v)
        """,
    ),
    "comment-before-an-arrows-object-js": Rewritten(
        "a.js",
        op("id($$$V)", "$$$V"),
        before="k = () => id(/* c */ {a: 1});\n",
        after="k = () => (/* c */ {a: 1});\n",
    ),
    "comment-before-a-sum-js": Rewritten(
        "a.js",
        op("ms($$$V)", "$$$V * 2"),
        before="k = ms(/* c */ a + b);\n",
        after="k = (/* c */ a + b) * 2;\n",
    ),
    "comment-after-return-ruby": Rewritten(
        "a.rb",
        op("id($$$V)", "return $$$V"),
        before="""
            def f
              id(# why
              v)
            end
        """,
        after="""
            def f
              return (# why
              v)
            end
        """,
    ),
    "defer-needs-none-go": Rewritten(
        "a.go",
        op("id($$$V)", "$$$V"),
        before=go("defer id(// why\ng())"),
        after=go("defer // why\ng()"),
    ),
    "return-needs-none-java": Rewritten(
        "A.java",
        op("return id($$$V);", "return $$$V;"),
        before=java("return id(// why\nv);"),
        after=java("return // why\nv;"),
    ),
}


@each(COMMENTS)
def test_a_comment_that_comes_with_a_capture_does_not_cut_it_off(case):
    case.check()


def test_types_get_parentheses_too():
    rules = rule("ts", pattern={"context": "let a: Array<$T>", "selector": "generic_type"}, fix="$T[]")
    before = "let a: Array<A | B>, b: Array<() => void>, c: Array<Array<x>>;"
    assert rewrite(rules, "a.ts", before)[0] == "let a: (A | B)[], b: (() => void)[], c: x[][];"


def test_a_rule_that_names_its_place_may_write_several_items():
    rules = rule("python", kind="keyword_argument", regex="^both", fix="a=1, b=2")
    assert rewrite(rules, "a.py", "f(both=1, c=3)")[0] == "f(a=1, b=2, c=3)"
