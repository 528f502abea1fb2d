"""A comment between the captures of a match goes where its code goes."""

from tests.rewrite.tables import Held, Rewritten, c, each, go, op, rust

MOVED = {
    "with-a-swapped-branch-py": Rewritten(
        "a.py",
        op("if not $C:\n    $$$A\nelse:\n    $$$B", "if $C:\n    $$$B\nelse:\n    $$$A"),
        before="""
            if not ok:  # it failed
                fail()
            else:  # it worked
                go()
        """,
        after="""
            if ok:  # it worked
                go()
            else:  # it failed
                fail()
        """,
    ),
    "several-for-one-line-ts": Held(
        "a.ts",
        op("$A ? $B : $C", "!$A ? $C : $B"),
        before="""
            f(
              a
                ? // one
                  // two
                  b
                : // three
                  c
            );
        """,
        reason="drops-comment",
    ),
    "after-the-statement-py": Rewritten(
        "a.py",
        op("eq($A, $B)", "assert $A == $B"),
        before="""
            eq(
                a,
                b,  # why
            )
        """,
        after="assert a == b  # why\n",
    ),
    "above-an-unwrapped-one-js": Rewritten(
        "a.js",
        op("wrap($A)", "$A"),
        before="""
            wrap(
              // why
              a()
            );
        """,
        after="""
            // why
            a();
        """,
    ),
    "after-the-comma-py": Rewritten(
        "a.py",
        op("$A == $B", "eq($A, $B)"),
        before="""
            x = (a  # why
                 == b)
        """,
        after="""
            x = (eq(
                 a,  # why
                 b
            ))
        """,
    ),
    "like-one-of-the-fix-py": Rewritten(
        "a.py",
        op("old($A)", "new($A)  # noqa: E501"),
        before="""
            old(  # noqa
                2)
        """,
        after="""
            new(  # noqa
                2
            )  # noqa: E501
        """,
    ),
    "would-end-a-return-js": Held(
        "a.js",
        op("return f($A)", "return $A"),
        before="""
            function g() { return f(/* a
             */ 1); }
        """,
        reason="drops-comment",
    ),
    "would-end-a-yield-js": Held(
        "a.js",
        op("f($A)", "$A"),
        before="""
            function* g() { yield f(/* a
             */ 1); }
        """,
        reason="drops-comment",
    ),
    "would-follow-a-new-yield-js": Held(
        "a.js",
        op("-$A", "yield $A"),
        before="""
            function* g() { x = (- // why
              a); }
        """,
        reason="drops-comment",
    ),
    "around-an-empty-capture-js": Held(
        "a.js",
        op("if ($C) { $$$A }", "$$$A"),
        before="""
            if (c /* why */) {
            }
        """,
        reason="drops-comment",
    ),
    "swapped-py": Rewritten(
        "a.py",
        op("old($A, $B)", "new($B, $A)"),
        before="""
            old(
                a,  # one
                b,  # two
            )
        """,
        after="""
            new(
                b,  # two
                a,  # one
            )
        """,
    ),
    "swapped-from-one-line-py": Rewritten(
        "a.py",
        op("old($A, $B)", "new($B, $A)"),
        before="""
            old(a,  # one
                b)
        """,
        after="""
            new(
                b,
                a  # one
            )
        """,
    ),
    "after-the-bracket-py": Rewritten(
        "a.py",
        op("old($A, $B)", "new($B, $A)"),
        before="""
            x = old(  # why
                a, b
            )
        """,
        after="""
            x = new(  # why
                b,
                a
            )
        """,
    ),
    "on-lines-of-their-own-py": Rewritten(
        "a.py",
        op("old($A, $B)", "new($B, $A)"),
        before="""
            old(
                # first
                a,
                b
                # last
            )
        """,
        after="""
            new(
                b,
                # first
                a
                # last
            )
        """,
    ),
    "hanging-py": Rewritten(
        "a.py",
        op("old($A, $B)", "pkg.new($A, $B, k=1)"),
        before="""
            if x:
                old(a,  # one
                    b)
        """,
        after="""
            if x:
                pkg.new(a,  # one
                    b, k=1)
        """,
    ),
    "beside-a-dropped-capture-py": Rewritten(
        "a.py",
        op("old($A, $B)", "new($A)"),
        before="""
            old(
                a,  # one
                b,
            )
        """,
        after="""
            new(
                a,  # one
            )
        """,
    ),
    "after-a-head-py": Rewritten(
        "a.py",
        op("if $C:\n    $$$B", "if not $C:\n    $$$B"),
        before="""
            if a:  # why
                # more
                b()
        """,
        after="""
            if not a:  # why
                # more
                b()
        """,
    ),
    "into-two-lists-js": Rewritten(
        "a.js",
        op("eq($A, $B)", "expect($A).toBe($B)"),
        before="""
            eq(
              a, // one
              b, // two
            );
        """,
        after="""
            expect(
              a, // one
            ).toBe(
              b, // two
            );
        """,
    ),
    "inline-js": Rewritten(
        "a.js",
        op("eq($A, $B)", "expect($A).toBe($B)"),
        before="eq(a /* one */, /* two */ b);\n",
        after="expect(a /* one */).toBe(/* two */ b);\n",
    ),
    "in-a-chain-js": Rewritten(
        "a.js",
        op("$A.then($B)", "$A.andThen($B)"),
        before="""
            p
              // why
              .then(f);
        """,
        after="""
            p
              // why
              .andThen(f);
        """,
    ),
    "after-an-operator-ts": Rewritten(
        "a.ts",
        op("$A && $B", "$A || $B"),
        before="""
            x = a && // why
              b;
        """,
        after="""
            x = a || // why
              b;
        """,
    ),
    "gets-its-comma-go": Rewritten(
        "a.go",
        op("old($A, $B)", "fresh($B, $A)"),
        before=go("\told(a, // one\n\t\tb)"),
        after=go("\tfresh(\n\t\tb,\n\t\ta, // one\n\t)"),
    ),
    "inline-c": Rewritten(
        "a.c",
        op("mv($A, $B)", "go($A, $B)"),
        before=c("mv(a, /* why */ b);"),
        after=c("go(a, /* why */ b);"),
    ),
    "in-an-empty-list-js": Rewritten(
        "a.js",
        op("f($$$A)", "g($$$A)"),
        before="""
            f(/* none */);
            f(
              // none
            );
        """,
        after="""
            g(/* none */);
            g(
              // none
            );
        """,
    ),
    "inside-what-is-deleted-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            trace(
                a,  # one
            )
            b()
        """,
        after="b()\n",
    ),
    "of-a-dropped-capture-py": Held(
        "a.py",
        op("old($A, $B)", "new($A)"),
        before="""
            old(
                a,
                b,  # two
            )
        """,
        reason="drops-comment",
        says="# two",
    ),
    "with-no-line-to-end-py": Held(
        "a.py",
        op("old($A, $B)", "$A + $B"),
        before="""
            x = old(a,  # one
                b) * 2
        """,
        reason="drops-comment",
    ),
    "into-markup-jsx": Rewritten(
        "a.jsx",
        op("b($X)", "<b>$X</b>"),
        before="x = b(/* why */ a);\n",
        after="x = <b>{/* why */ a}</b>;\n",
    ),
}


@each(MOVED)
def test_a_comment_travels_with_its_code(case):
    case.check()


LISTS = {
    "added-at-both-ends-py": Rewritten(
        "a.py",
        op("f($$$A)", "g(ctx, $$$A, k=1)"),
        before="""
            f(  # why
                a,
                [
                    1,
                ],
            )
        """,
        after="""
            g(  # why
                ctx,
                a,
                [
                    1,
                ],
                k=1,
            )
        """,
    ),
    "added-after-a-comment-rs": Rewritten(
        "a.rs",
        op("f($$$A)", "g($$$A, 1)"),
        before=rust("f(\n    a // why\n);"),
        after=rust("g(\n    a, // why\n    1\n);"),
    ),
    "added-to-an-object-js": Rewritten(
        "a.js",
        op("f({ $$$P })", "f({ $$$P, strict: true })"),
        before="""
            f({
              a: 1,
              b: 2 // why
            });
        """,
        after="""
            f({
              a: 1,
              b: 2, // why
              strict: true
            });
        """,
    ),
    "split-in-two-py": Rewritten(
        "a.py",
        op("f($A, $$$R)", "g($A, $$$R)"),
        before="""
            f(
                a,
                b,
                c,
            )
        """,
        after="""
            g(
                a,
                b,
                c,
            )
        """,
    ),
    "rest-is-a-comment-py": Rewritten(
        "a.py",
        op("f($A, $$$R)", "g($A, $$$R)"),
        before="""
            f(
                a,  # why
            )
        """,
        after="""
            g(
                a,  # why
            )
        """,
    ),
    "hanging-py": Rewritten(
        "a.py",
        op("f($A, $$$R)", "g($A, $$$R)"),
        before="""
            f(a,
              b,
              c)
        """,
        after="""
            g(a,
              b,
              c)
        """,
    ),
    "other-brackets-py": Rewritten(
        "a.py",
        op("Set($$$A)", "{$$$A}"),
        before="""
            x = Set(
                a,
                b,
            )
        """,
        after="""
            x = {
                a,
                b,
            }
        """,
    ),
}


@each(LISTS)
def test_a_list_keeps_its_lines(case):
    case.check()
