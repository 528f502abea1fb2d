"""A capture that holds a call or an assignment runs as often as it did."""

from tests.rewrite.rule_text import rule, with_rewriter
from tests.rewrite.tables import Held, Rewritten, c, each, go, java, op, rust

COPIES = {
    "bare-yield-js": Held(
        "a.js",
        op("two($X)", "pair($X, $X)"),
        before="function* g() { x = two(yield); }\n",
        reason="changes-evaluation",
    ),
    "in-a-rewriter-js": Held(
        "a.js",
        with_rewriter("[$X, $X]"),
        before="f(old(q.shift()));\n",
        reason="changes-evaluation",
    ),
    "bare-method-rb": Held(
        "a.rb",
        op("two($X)", "pair($X, $X)"),
        before="""
            def take = q.shift
            two(take)
        """,
        reason="changes-evaluation",
    ),
    "call-js": Held(
        "a.js",
        op("two($X)", "pair($X, $X)"),
        before="two(a.b(1));\n",
        reason="changes-evaluation",
        says="`a.b(1)` in $X would run twice",
    ),
    "increment-ts": Held(
        "a.ts",
        op("two($X)", "pair($X, $X)"),
        before="two(a[i++]);\n",
        reason="changes-evaluation",
    ),
    "delete-js": Held(
        "a.js",
        op("two($X)", "pair($X, $X)"),
        before="two(delete a.b);\n",
        reason="changes-evaluation",
    ),
    "interpolated-call-js": Held(
        "a.js",
        op("two($X)", "pair($X, $X)"),
        before="two(`${f()}`);\n",
        reason="changes-evaluation",
    ),
    "but-a-member-or-a-function-may-be-js": Rewritten(
        "a.js",
        op("two($X)", "pair($X, $X)"),
        before="""
            two(a.b);
            two(() => f());
        """,
        after="""
            pair(a.b, a.b);
            pair(() => f(), () => f());
        """,
    ),
    "walrus-py": Held(
        "a.py",
        op("two($X)", "pair($X, $X)"),
        before="two((a := 1))\n",
        reason="changes-evaluation",
    ),
    "receive-go": Held(
        "a.go",
        op("two($X)", "pair($X, $X)"),
        before=go("\ttwo(<-c)"),
        reason="changes-evaluation",
    ),
    "macro-rs": Held(
        "a.rs",
        op("two($X)", "pair($X, $X)"),
        before=rust("two(next!());"),
        reason="changes-evaluation",
    ),
    "creation-java": Held(
        "A.java",
        op("two($X)", "pair($X, $X)"),
        before=java("two(new B());"),
        reason="changes-evaluation",
    ),
    "increment-cs": Held(
        "a.cs",
        op("Two($X)", "Pair($X, $X)"),
        before="class A { void F() { Two(i++); } }\n",
        reason="changes-evaluation",
    ),
    "call-rb": Held(
        "a.rb",
        op("two($X)", "pair($X, $X)"),
        before="two(a.pop)\n",
        reason="changes-evaluation",
    ),
    "call-php": Held(
        "a.php",
        op("two($X)", "pair($X, $X)"),
        before="""
            <?php
            two(f());
        """,
        reason="changes-evaluation",
    ),
    "call-cpp": Held(
        "a.cpp",
        op("two($X)", "pair($X, $X)"),
        before=c("x = two(g());"),
        reason="changes-evaluation",
    ),
    "but-each-branch-may-have-it-js": Rewritten(
        "a.js",
        op("pick($C, $X)", "$C ? f($X) : g($X)"),
        before="pick(c(), x());\n",
        after="c() ? f(x()) : g(x());\n",
    ),
    "but-each-branch-may-have-it-py": Rewritten(
        "a.py",
        op("pick($C, $X)", "f($X) if $C else g($X)"),
        before="pick(c(), x())\n",
        after="f(x()) if c() else g(x())\n",
    ),
    "condition-and-branch-py": Held(
        "a.py",
        op("or_zero($X)", "$X if $X else 0"),
        before="or_zero(f())\n",
        reason="changes-evaluation",
    ),
    "but-a-string-may-show-it-py": Rewritten(
        "a.py",
        op("check($X)", 'assert $X, "$X"'),
        before="check(f())\n",
        after='assert f(), "f()"\n',
    ),
    "from-a-relative-js": Held(
        "a.js",
        rule("javascript", pattern="done()", inside={"pattern": "if ($C) $_", "stopBy": "end"}, fix="done($C)"),
        before="if (next()) done();\n",
        reason="changes-evaluation",
    ),
}


@each(COPIES)
def test_code_with_effects_is_not_copied(case):
    case.check()


MERGES = {
    "target-py": Held(
        "a.py",
        op("$A = $A + $B", "$A += $B"),
        before="a[f()] = a[f()] + 1\n",
        reason="changes-evaluation",
        says="once, and not twice",
    ),
    "but-a-plain-one-is-py": Rewritten(
        "a.py",
        op("$A = $A + $B", "$A += $B"),
        before="a[i] = a[i] + f()\n",
        after="a[i] += f()\n",
    ),
    "but-two-branches-are-js": Rewritten(
        "a.js",
        op("$C ? f($X) : g($X)", "($C ? f : g)($X)"),
        before="a ? f(x()) : g(x());\n",
        after="(a ? f : g)(x());\n",
    ),
    "but-it-may-be-dropped-js": Rewritten(
        "a.js",
        op("first($A, $B)", "$A"),
        before="first(a, b());\n",
        after="a;\n",
    ),
}


@each(MERGES)
def test_equal_code_with_effects_is_not_merged(case):
    case.check()


REPEATS = {
    "callback-js": Held(
        "a.js",
        op("drop($L, $V)", "$L.filter(n => n !== $V)"),
        before="drop(list, next());\n",
        reason="changes-evaluation",
        says="every round",
    ),
    "comprehension-py": Held(
        "a.py",
        op("list(map($F, $L))", "[$F(v) for v in $L]"),
        before="list(map(make(), keys))\n",
        reason="changes-evaluation",
    ),
    "but-its-iterable-runs-once-py": Rewritten(
        "a.py",
        op("list(map($F, $L))", "[$F(v) for v in $L]"),
        before="list(map(str, keys()))\n",
        after="[str(v) for v in keys()]\n",
    ),
    "but-it-may-be-put-off-js": Rewritten(
        "a.js",
        op("debug($X)", "debug(() => $X)"),
        before="debug(f());\n",
        after="debug(() => f());\n",
    ),
    "but-statements-are-meant-to-js": Rewritten(
        "a.js",
        op("if ($C) { $$$B }", "while ($C) { $$$B }"),
        before="if (a) { b(); }\n",
        after="while (a) { b(); }\n",
    ),
}


@each(REPEATS)
def test_a_value_with_effects_goes_into_no_loop(case):
    case.check()
