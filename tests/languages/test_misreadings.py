"""Where a grammar misreads code or accepts too much, the language decides."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Held, Rewritten, each, go, java, op, rust

MISREAD = {
    "non-null-ts": Rewritten(
        "a.ts",
        op("$X.c", "f($X)"),
        before="""
            x = a + b!.c;
            x = !a!.c;
            x = a && b!.c * d;
        """,
        after="""
            x = a + f(b!);
            x = !f(a!);
            x = a && f(b!) * d;
        """,
    ),
    "non-null-kept-ts": Rewritten(
        "a.ts",
        op("$X.c()", "$X.d()"),
        before="x = a + b!.c();\n",
        after="x = a + b!.d();\n",
    ),
    "cast-ts": Rewritten(
        "a.ts",
        op("$X as $T", "cast($X)"),
        before="""
            x = a === b as T;
            x = a + b as T;
        """,
        after="""
            x = a === cast(b);
            x = cast(a + b);
        """,
    ),
    "after-a-cast-ts": Rewritten(
        "a.ts",
        op("$A && $B", "both($A, $B)"),
        before="x = a || b as T && c;\n",
        after="x = a || both(b as T, c);\n",
    ),
    "generic-call-ts": Rewritten(
        "a.ts",
        op("get<$T>($X)", "load<$T>($X)"),
        before="""
            x = await get<T>(1);
            x = !get<T>(1);
            x = a + get<T>(1);
        """,
        after="""
            x = await load<T>(1);
            x = !load<T>(1);
            x = a + load<T>(1);
        """,
    ),
    "generic-call-to-an-operation-ts": Rewritten(
        "a.ts",
        op("get<$T>($X)", "$X || 1"),
        before="x = !get<T>(a);\n",
        after="x = !(a || 1);\n",
    ),
    "into-a-cast-ts": Rewritten(
        "a.ts",
        op("f($X)", "$X as T"),
        before="""
            x = f(a && b);
            x = a && f(b);
        """,
        after="""
            x = (a && b) as T;
            x = a && b as T;
        """,
    ),
    "cut-short-ts": Held(
        "a.ts",
        op("$A * $B", "mul($A, $B)"),
        before="x = a * b!.c;\n",
        reason="unclear-precedence",
    ),
    "await-cut-short-ts": Held(
        "a.ts",
        op("await $X", "wait($X)"),
        before="x = await get<T>(1);\n",
        reason="unclear-precedence",
    ),
    "star-py": Rewritten(
        "a.py",
        op("$S.split()", "words($S)"),
        before="""
            print(1, *s.split())
            x = [*s.split()[0]], {*s.split()}
        """,
        after="""
            print(1, *words(s))
            x = [*words(s)[0]], {*words(s)}
        """,
    ),
    "star-in-a-plain-rule-py": Rewritten(
        "a.py",
        rule("python", pattern="$O.all", fix="all_of($O)"),
        before="x = [*o.all]\n",
        after="x = [*all_of(o)]\n",
    ),
    "walrus-py": Rewritten(
        "a.py",
        op("$A if $B else $C", "pick($B, $A, $C)"),
        before="(x := a if b else c)\n",
        after="(x := pick(b, a, c))\n",
    ),
}


@each(MISREAD)
def test_a_match_has_the_operands_that_the_language_gives_it(case):
    case.check()


REFUSED = {
    "import-in-a-function-js": Held(
        "a.js",
        op("const $A = require($B)", "import $A from $B"),
        before='function f() { const a = require("a"); }\n',
        reason="syntax-error",
    ),
    "bare-yield-js": Held(
        "a.js",
        op("twice($X)", "$X * 2"),
        before="function* g() { x = twice(yield); }\n",
        reason="changes-structure",
    ),
    "default-export-mjs": Rewritten(
        "a.mjs",
        op("id($X)", "$X"),
        before="export default id(function () {})();\n",
        after="export default (function () {})();\n",
    ),
    "optional-element-ts": Rewritten(
        "a.ts",
        rule("typescript", pattern={"context": "let a: Maybe<$T>", "selector": "generic_type"}, fix="$T | null"),
        before="let a: [Maybe<A>?];\n",
        after="let a: [(A | null)?];\n",
    ),
    "implemented-array-ts": Held(
        "a.ts",
        rule("typescript", pattern={"context": "let a: Array<$T>", "selector": "generic_type"}, fix="$T[]"),
        before="class A implements Array<B> {}\n",
        reason="syntax-error",
    ),
    "constructed-arrow-js": Held(
        "a.js",
        op("function () { $$$B }", "() => { $$$B }"),
        before="x = new function () { g(); };\n",
        reason="syntax-error",
    ),
    "cast-before-less-rs": Rewritten(
        "a.rs",
        op("id($X)", "$X"),
        before=rust("g(2 * id(a as i32) < 3);"),
        after=rust("g(2 * (a as i32) < 3);"),
    ),
    "block-before-else-rs": Rewritten(
        "a.rs",
        op("id($X)", "$X"),
        before=rust("let Some(a) = id(if b { c } else { d }) else { return };"),
        after=rust("let Some(a) = (if b { c } else { d }) else { return };"),
    ),
    "declared-member-go": Held(
        "a.go",
        op("$A = $B", "$A := $B"),
        before=go("\ta.b = 2"),
        reason="syntax-error",
    ),
    "address-of-a-call-go": Held(
        "a.go",
        op("ptr($X)", "&$X"),
        before=go("\tuse(ptr(g()))"),
        reason="syntax-error",
    ),
    "tested-call-php": Held(
        "a.php",
        op("$A->name", "name($A)"),
        before="""
            <?php
            echo isset($u->name);
        """,
        reason="syntax-error",
    ),
    "literal-in-a-header-go": Rewritten(
        "a.go",
        op("zero()", "T{}"),
        before=go("\tif v := zero(); v == g(zero()) {\n\t\tv = zero()\n\t}"),
        after=go("\tif v := (T{}); v == g(T{}) {\n\t\tv = T{}\n\t}"),
    ),
    "deferred-value-go": Held(
        "a.go",
        op("next($X)", "$X + 1"),
        before=go("\tdefer next(1)"),
        reason="syntax-error",
    ),
    "unused-value-go": Held(
        "a.go",
        op("size($X)", "len($X)"),
        before=go("\tsize(a)"),
        reason="syntax-error",
    ),
    "statement-at-the-top-go": Held(
        "a.go",
        op("var $A = $B", "$A := $B"),
        before="""
            package p

            var a = 1
        """,
        reason="syntax-error",
    ),
    "unused-value-java": Held(
        "A.java",
        op("id($X)", "$X"),
        before=java("id(a);"),
        reason="syntax-error",
    ),
    "but-not-a-call-or-an-arm-java": Rewritten(
        "A.java",
        op("id($X)", "$X"),
        before=java("id(g());\nint x = switch (a) { default -> id(a); };"),
        after=java("g();\nint x = switch (a) { default -> a; };"),
    ),
    "unused-value-cs": Held(
        "a.cs",
        op("Id($X)", "$X"),
        before="class A { void F() { Id(a.b); } }\n",
        reason="syntax-error",
    ),
    "in-where-a-loop-starts-js": Rewritten(
        "a.js",
        op("has($O, $K)", "$K in $O"),
        before="for (let b = has(o, k), c = f(has(o, k)); has(o, k); ) {}\n",
        after="for (let b = (k in o), c = f(k in o); k in o; ) {}\n",
    ),
    "mixed-beside-a-comment-js": Rewritten(
        "a.js",
        op("or($A, $B)", "$A ?? $B"),
        before="x = or(a /* why */ || b, c);\n",
        after="x = (a /* why */ || b) ?? c;\n",
    ),
    "called-field-rs": Rewritten(
        "a.rs",
        op("hook($S)", "$S.hook"),
        before=rust("hook(s)(1);"),
        after=rust("(s.hook)(1);"),
    ),
    "but-a-method-stays-one-rs": Rewritten(
        "a.rs",
        op("$S.old", "$S.new"),
        before=rust("s.old(1);"),
        after=rust("s.new(1);"),
    ),
    "block-before-an-operator-rs": Rewritten(
        "a.rs",
        op("neg($X)", "$X * -1"),
        before="""
            fn f() -> i32 {
                neg(match a { _ => 1 })
            }
        """,
        after="""
            fn f() -> i32 {
                (match a { _ => 1 }) * -1
            }
        """,
    ),
    "nested-ternary-php": Rewritten(
        "a.php",
        op("pick($C, $A, $B)", "$C ? $A : $B"),
        before="""
            <?php
            echo pick($n ?: 0, 1, 2);
        """,
        after="""
            <?php
            echo ($n ?: 0) ? 1 : 2;
        """,
    ),
    "hash-after-a-name-rb": Rewritten(
        "a.rb",
        op("none()", "{}"),
        before="""
            show none()
            show 1, none()
        """,
        after="""
            show ({})
            show 1, {}
        """,
    ),
}


@each(REFUSED)
def test_a_result_is_what_the_compiler_accepts(case):
    case.check()
