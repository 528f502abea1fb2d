"""A statement gets the braces, the `;` or the blank lines that its place needs."""

from tests.rewrite.tables import Held, Rewritten, c, each, java, op

BLOCKS = {
    "arm-java": Rewritten(
        "A.java",
        op("g();", "a();\nb();"),
        before=java("        switch (x) {\n            case 1 -> g();\n        }"),
        after=java(
            "        switch (x) {\n            case 1 -> {\n                a();\n                b();\n            }\n        }"
        ),
    ),
    "no-stray-semicolon-js": Rewritten(
        "a.js",
        op("$L.forEach($V => { $$$B })", "for (const $V of $L) { $$$B }"),
        before="l.forEach(a => { g(a); });\n",
        after="for (const a of l) { g(a); }\n",
    ),
    "both-branches-js": Rewritten(
        "a.js",
        op("g();", "a();\nb();"),
        before="""
            function f() {
              if (x) g(); else g();
            }
        """,
        after="""
            function f() {
              if (x) {
                a();
                b();
              } else {
                a();
                b();
              }
            }
        """,
    ),
    "below-its-head-ts": Rewritten(
        "a.ts",
        op("g();", "a();\nb();"),
        before="""
            while (x)
              g();
        """,
        after="""
            while (x) {
              a();
              b();
            }
        """,
    ),
    "after-a-comment-js": Rewritten(
        "a.js",
        op("g();", "a();\nb();"),
        before="""
            for (;;) // why
              g();
        """,
        after="""
            for (;;) // why
              {
                a();
                b();
              }
        """,
    ),
    "takes-the-else-js": Rewritten(
        "a.js",
        op("g();", "if (b) c();"),
        before="if (a) g(); else d();\n",
        after="if (a) { if (b) c(); } else d();\n",
    ),
    "declaration-js": Rewritten(
        "a.js",
        op("var $A = $B", "let $A = $B"),
        before="if (x) var b = 2;\n",
        after="if (x) { let b = 2; }\n",
    ),
    "deleted-js": Rewritten(
        "a.js",
        op("g();", ""),
        before="""
            if (x)
              g();
            else
              h();
        """,
        after="""
            if (x) {}
            else
              h();
        """,
    ),
    "deleted-c": Rewritten(
        "a.c",
        op("g()", ""),
        before=c("if (a) g();\nb();"),
        after=c("if (a) {}\nb();"),
    ),
    "two-java": Rewritten(
        "A.java",
        op("g();", "a();\nb();"),
        before=java("        while (x) g();"),
        after=java("        while (x) {\n            a();\n            b();\n        }"),
    ),
    "two-cpp": Rewritten(
        "a.cpp",
        op("g();", "a();\nb();"),
        before=c("    if (x) g();"),
        after=c("    if (x) {\n        a();\n        b();\n    }"),
    ),
    "deleted-cs": Rewritten(
        "a.cs",
        op("G();", ""),
        before="class A { void F() { if (a) G(); H(); } }\n",
        after="class A { void F() { if (a) {} H(); } }\n",
    ),
    "two-php": Rewritten(
        "a.php",
        op("g();", "a();\nb();"),
        before="""
            <?php
            if ($x) g();
        """,
        after="""
            <?php
            if ($x) {
                a();
                b();
            }
        """,
    ),
    "two-py": Rewritten(
        "a.py",
        op("g()", "a()\nb()"),
        before="""
            if x: g()
            else: h()
        """,
        after="""
            if x:
                a()
                b()
            else: h()
        """,
    ),
    "beside-another-py": Held(
        "a.py",
        op("g()", "a()\nb()"),
        before="if x: g(); h()\n",
        reason="changes-structure",
    ),
}


@each(BLOCKS)
def test_a_bare_body_becomes_a_block(case):
    case.check()


GUARDS = {
    "bracket-js": Rewritten(
        "a.js",
        op("list($X)", "[$X].sort()"),
        before="""
            a = 1
            list(b)
        """,
        after="""
            a = 1
            ;[b].sort()
        """,
    ),
    "parenthesis-ts": Rewritten(
        "a.ts",
        op("copy($A)", "{ ...$A }"),
        before="""
            g()
            copy(a).x()
        """,
        after="""
            g()
            ;({ ...a }).x()
        """,
    ),
    "but-only-then-js": Rewritten(
        "a.js",
        op("list($X)", "[$X].sort()"),
        before="""
            a = 1;
            list(b)
        """,
        after="""
            a = 1;
            [b].sort()
        """,
    ),
    "after-a-deletion-js": Rewritten(
        "a.js",
        op("g()", ""),
        before="""
            function f() {
              a
              g()
              ;[1].x()
            }
        """,
        after="""
            function f() {
              a
              ;[1].x()
            }
        """,
    ),
}


@each(GUARDS)
def test_a_statement_does_not_continue_the_line_before(case):
    case.check()


GAPS = {
    "between-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            a()

            trace()

            trace()

            b()
        """,
        after="""
            a()

            b()
        """,
    ),
    "the-larger-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            def f():
                a()

                trace()


            b()
        """,
        after="""
            def f():
                a()


            b()
        """,
    ),
    "at-the-end-py": Rewritten(
        "a.py",
        op("def old(): $$$B", ""),
        before="""
            x = 1


            def old():
                pass
        """,
        after="x = 1\n",
    ),
    "single-one-stays-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            a()
            trace()

            b()
        """,
        after="""
            a()

            b()
        """,
    ),
}


@each(GAPS, pad=False)
def test_a_deletion_leaves_one_gap(case):
    case.check()
