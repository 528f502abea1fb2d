"""Attributes, directives, docstrings and here-documents stay with their subject."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Held, Rewritten, c, each, go, op, rust

DELETED = {
    "but-not-with-an-annotation-java": Rewritten(
        "A.java",
        rule("java", kind="marker_annotation", fix=""),
        before="""
            class A {
              /** Does. */
              @Override
              public void f() {}
            }
        """,
        after="""
            class A {
              /** Does. */
              public void f() {}
            }
        """,
    ),
    "but-not-with-the-decorator-of-a-class-ts": Rewritten(
        "a.ts",
        rule("typescript", kind="decorator", fix=""),
        before="""
            a();
            /** Does. */
            @Old()
            export class A {}
        """,
        after="""
            a();
            /** Does. */
            export class A {}
        """,
    ),
    "but-not-with-a-specifier-c": Rewritten(
        "a.c",
        rule("c", kind="storage_class_specifier", fix=""),
        before="""
            int a;
            /** Does. */
            static
            int g() {}
        """,
        after="""
            int a;
            /** Does. */
            int g() {}
        """,
    ),
    "but-not-with-a-require-js": Rewritten(
        "a.js",
        op('const $A = require("x")', ""),
        before="""
            a();
            /** Dependencies. */
            const x = require("x");
            const b = 1;
        """,
        after="""
            a();
            /** Dependencies. */
            const b = 1;
        """,
    ),
    "directive-sh": Rewritten(
        "a.sh",
        op("echo $$$A", ""),
        before="""
            # shellcheck disable=SC2086
            echo $a
            ls $b
        """,
        after="ls $b\n",
    ),
    "but-not-with-another-decorator-py": Rewritten(
        "a.py",
        op("@old", ""),
        before="""
            @login_required
            @old
            def f():
                pass
        """,
        after="""
            @login_required
            def f():
                pass
        """,
    ),
    "but-not-with-another-attribute-rs": Rewritten(
        "a.rs",
        op("#[inline]", ""),
        before="""
            /// Adds.
            #[cfg(unix)]
            #[inline]
            fn f() {}
        """,
        after="""
            /// Adds.
            #[cfg(unix)]
            fn f() {}
        """,
    ),
    "but-not-with-another-decorator-ts": Rewritten(
        "a.ts",
        rule("typescript", kind="decorator", regex="Old", fix=""),
        before="""
            class A {
              /** Does. */
              @Auth()
              @Old()
              m() {}
            }
        """,
        after="""
            class A {
              /** Does. */
              @Auth()
              m() {}
            }
        """,
    ),
    "directive-in-markup-tsx": Rewritten(
        "a.tsx",
        op("<Old />", ""),
        before="""
            x = <p>
              {/* @ts-expect-error */}
              <Old />
              <b />
            </p>;
        """,
        after="""
            x = <p>
              <b />
            </p>;
        """,
    ),
    "directive-above-a-blank-line-ts": Rewritten(
        "a.ts",
        op("trace($$$A)", ""),
        before="""
            a();
            // @ts-expect-error

            trace(1);
            b();
        """,
        after="""
            a();
            b();
        """,
    ),
    "documentation-js": Rewritten(
        "a.js",
        op("function old() {}", ""),
        before="""
            /** @deprecated */
            function old() {}
            function b() {}
        """,
        after="function b() {}\n",
    ),
    "but-not-a-licence-js": Rewritten(
        "a.js",
        op("function old() {}", ""),
        before="""
            /** Copyright holders. */
            function old() {}
            function b() {}
        """,
        after="""
            /** Copyright holders. */
            function b() {}
        """,
    ),
    "documentation-go": Rewritten(
        "a.go",
        op("func Old() {}", ""),
        before="""
            package p

            // Old does
            // nothing.
            func Old() {}

            func b() {}
        """,
        after="""
            package p

            func b() {}
        """,
    ),
    "but-not-a-remark-go": Rewritten(
        "a.go",
        op("x := old()", ""),
        before=go("\t// Then this.\n\tx := old()\n\tb()"),
        after=go("\t// Then this.\n\tb()"),
    ),
    "directive-on-its-line-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            a()
            trace()  # noqa: T201
            b()
        """,
        after="""
            a()
            b()
        """,
    ),
    "directive-in-an-emptied-block-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            if a:
                trace()  # pragma: no cover
        """,
        after="""
            if a:
                pass
        """,
    ),
    "directive-of-an-item-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            x = [
                a,
                trace(),  # noqa
            ]
        """,
        after="""
            x = [
                a,
            ]
        """,
    ),
    "but-not-a-plain-comment-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            a()
            # why
            trace()  # so
            b()
        """,
        after="""
            a()
            # why
            # so
            b()
        """,
    ),
    "but-not-one-for-other-code-too-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="a(); trace()  # noqa\n",
        after="a()  # noqa\n",
    ),
    "directive-above-ts": Rewritten(
        "a.ts",
        op("trace($$$A)", ""),
        before="""
            // why
            // eslint-disable-next-line no-console
            trace(1);
            b();
        """,
        after="""
            // why
            b();
        """,
    ),
    "directive-go": Rewritten(
        "a.go",
        op("trace($$$A)", ""),
        before=go("\ttrace(1) //nolint:errcheck\n\tb()"),
        after=go("\tb()"),
    ),
    "decorator-py": Rewritten(
        "a.py",
        op("def old(): $$$B", ""),
        before="""
            a = 1


            @cache
            def old():
                pass


            def b():
                pass
        """,
        after="""
            a = 1


            def b():
                pass
        """,
    ),
    "decorator-of-the-only-method-py": Rewritten(
        "a.py",
        op("def old(): $$$B", ""),
        before="""
            class A:
                @cache
                def old():
                    pass
        """,
        after="""
            class A:
                pass
        """,
    ),
    "decorator-ts": Rewritten(
        "a.ts",
        rule("typescript", kind="method_definition", regex="^old", fix=""),
        before="""
            class A {
              /** Old. */
              @bound()
              old() {}
              b() {}
            }
        """,
        after="""
            class A {
              b() {}
            }
        """,
    ),
    "attributes-rs": Rewritten(
        "a.rs",
        op("trace($X);", ""),
        before=rust("#[cfg(test)]\n// why\n#[allow(unused)] trace(1);\nb();"),
        after=rust("b();"),
    ),
    "documentation-rs": Rewritten(
        "a.rs",
        op("fn old() {}", ""),
        before="""
            fn a() {}

            /// Old.
            #[test]
            fn old() {}

            fn b() {}
        """,
        after="""
            fn a() {}

            fn b() {}
        """,
    ),
    "documentation-java": Rewritten(
        "A.java",
        op("void old() {}", ""),
        before="""
            class A {
              /** Old. */
              void old() {}

              void b() {}
            }
        """,
        after="""
            class A {
              void b() {}
            }
        """,
    ),
    "pragma-c": Held(
        "a.c",
        op("trace();", ""),
        before=c("#pragma omp critical\ntrace();\nb();"),
        reason="changes-structure",
        says="would pass to",
    ),
    "here-document-rb": Held(
        "a.rb",
        op("trace($$$A)", ""),
        before="""
            trace(<<~T)
              a
            T
            b
        """,
        reason="changes-structure",
    ),
}


@each(DELETED)
def test_what_is_attached_is_deleted_with_its_subject(case):
    case.check()


MOVED = {
    "directive-after-a-bracket-py": Rewritten(
        "a.py",
        op("eq($A, $B)", "assert $A == $B"),
        before="""
            eq(  # type: ignore
                a, b)
        """,
        after="assert a == b  # type: ignore\n",
    ),
    "directive-for-two-arguments-ts": Rewritten(
        "a.ts",
        op("old($A, $B)", "fresh($A, $B)"),
        before="""
            old(
              // @ts-expect-error
              a, b
            );
        """,
        after="""
            fresh(
              // @ts-expect-error
              a, b
            );
        """,
    ),
    "directive-for-two-that-are-parted-py": Held(
        "a.py",
        op("old($A, $B)", "new($A, 0, $B)"),
        before="""
            old(
                a, b  # type: ignore
            )
        """,
        reason="changes-structure",
        says="no longer cover $A",
    ),
    "directive-above-a-list-that-is-spread-ts": Held(
        "a.ts",
        op("old($A, $B)", "fresh($B, $A)"),
        before="""
            // @ts-expect-error
            old(a, // why
              b);
        """,
        reason="changes-structure",
    ),
    "directive-of-a-swapped-branch-py": Held(
        "a.py",
        op("if not $C:\n    $$$A\nelse:\n    $$$B", "if $C:\n    $$$B\nelse:\n    $$$A"),
        before="""
            if not ok:  # pragma: no cover
                fail()
            else:
                go()
        """,
        reason="drops-comment",
    ),
    "decorator-of-a-body-that-ends-in-a-comment-py": Rewritten(
        "a.py",
        op("def $F($$$P):\n    $$$B", "def $F($$$P):\n    log()\n    $$$B"),
        before="""
            @cache
            def f():
                a()  # why
        """,
        after="""
            @cache
            def f():
                log()
                a()  # why
        """,
    ),
    "directive-that-another-rule-rewrites-ts": Rewritten(
        "a.ts",
        rule("typescript", id="a", kind="comment", fix="// @ts-expect-error")
        + rule("typescript", id="b", pattern="send($X)", fix="send($X);\nflush()"),
        before="""
            // @ts-ignore
            send(1);
        """,
        after="""
            // @ts-expect-error
            send(1);
            flush();
        """,
    ),
    "directive-on-its-line-py": Rewritten(
        "a.py",
        op("send($X)", "send($X)\nflush()"),
        before="""
            def f():
                send(1)  # noqa
        """,
        after="""
            def f():
                send(1)  # noqa
                flush()
        """,
    ),
    "directive-on-a-head-py": Rewritten(
        "a.py",
        op("def $F($$$P):\n    $$$B", "@logged\ndef $F($$$P):\n    $$$B"),
        before="""
            def f(a):  # noqa
                return a  # type: ignore
        """,
        after="""
            @logged
            def f(a):  # noqa
                return a  # type: ignore
        """,
    ),
    "directives-above-and-after-js": Rewritten(
        "a.js",
        op("send($X)", "connect();\nsend($X);\nflush()"),
        before="""
            // eslint-disable-next-line
            send(1); // eslint-disable-line
        """,
        after="""
            connect();
            // eslint-disable-next-line
            send(1); // eslint-disable-line
            flush();
        """,
    ),
    "directive-for-two-lines-py": Held(
        "a.py",
        op("f($A, $B)", "g(\n    $A,\n    $B,\n)"),
        before="f(a, b)  # type: ignore\n",
        reason="changes-structure",
        says="`# type: ignore` would not stay",
    ),
    "directive-for-more-than-the-match-js": Held(
        "a.js",
        op("send($X)", "connect();\nsend($X)"),
        before="""
            // @ts-ignore
            if (a) send(1);
        """,
        reason="changes-structure",
    ),
    "attribute-for-two-statements-rs": Held(
        "a.rs",
        op("dump($X);", "dump($X);\nflush();"),
        before=rust("#[cfg(test)]\ndump(1);"),
        reason="changes-structure",
        says="would apply only to",
    ),
    "attribute-for-one-rs": Rewritten(
        "a.rs",
        op("dump($X);", "show($X);"),
        before=rust("#[cfg(test)]\ndump(1);"),
        after=rust("#[cfg(test)]\nshow(1);"),
    ),
    "here-document-rb": Rewritten(
        "a.rb",
        op("old($A)", "fresh(1, $A)"),
        before="""
            old(<<~T)
              a
            T
        """,
        after="""
            fresh(1, <<~T)
              a
            T
        """,
    ),
    "here-documents-swapped-rb": Held(
        "a.rb",
        op("old($A, $B)", "fresh($B, $A)"),
        before="""
            old(<<~T, <<~T)
              a
            T
              b
            T
        """,
        reason="changes-structure",
    ),
}


@each(MOVED)
def test_what_is_attached_follows_its_subject(case):
    case.check()


PROLOGUES = {
    "header-of-a-file-stays-js": Rewritten(
        "a.js",
        op("function old() {}", ""),
        before="""
            #!/usr/bin/env node
            /** Usage: tool FILE */
            function old() {}
            b();
        """,
        after="""
            #!/usr/bin/env node
            /** Usage: tool FILE */
            b();
        """,
    ),
    "stays-first-py": Rewritten(
        "a.py",
        op("def $F($$$P):\n    $$$B", "def $F($$$P):\n    log()\n    $$$B"),
        before='''
            def f(a):
                """One.

                Two."""
                return a
        ''',
        after='''
            def f(a):
                """One.

                Two."""
                log()
                return a
        ''',
    ),
    "stays-outside-a-block-py": Rewritten(
        "a.py",
        op("def $F($$$P):\n    $$$B", "def $F($$$P):\n    with lock:\n        $$$B"),
        before="""
            def f(a):
                "One."
                return a
        """,
        after="""
            def f(a):
                "One."
                with lock:
                    return a
        """,
    ),
    "is-all-the-body-py": Rewritten(
        "a.py",
        op("def $F($$$P):\n    $$$B", "def $F($$$P):\n    log()\n    $$$B"),
        before="""
            class A:
                def f(a):
                    "One."  # noqa
        """,
        after="""
            class A:
                def f(a):
                    "One."  # noqa
                    log()
        """,
    ),
    "stay-first-js": Rewritten(
        "a.js",
        op("function $F() { $$$B }", "function $F() {\n  log();\n  $$$B\n}"),
        before="""
            function f() {
              "use strict";
              "use memo";
              a();
            }
        """,
        after="""
            function f() {
              "use strict";
              "use memo";
              log();
              a();
            }
        """,
    ),
    "replaced-py": Held(
        "a.py",
        op('"One."', "ONE"),
        before='"One."\n',
        reason="changes-structure",
        says="no longer be a docstring",
    ),
    "but-it-may-get-other-words-py": Rewritten(
        "a.py",
        op('"One."', '"Two."'),
        before='"One."\n',
        after='"Two."\n',
    ),
    "uncovered-py": Held(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            def f():
                trace()
                "One."
        """,
        reason="changes-structure",
        says="would come first",
    ),
    "unwrapped-py": Held(
        "a.py",
        op("_($S)", "$S"),
        before="""
            def f():
                _("One.")
        """,
        reason="changes-structure",
    ),
    "but-a-format-string-is-none-py": Rewritten(
        "a.py",
        op("trace($$$A)", ""),
        before="""
            def f():
                trace()
                f"{a}"
        """,
        after="""
            def f():
                f"{a}"
        """,
    ),
    "uncovered-js": Held(
        "a.js",
        op("trace($$$A)", ""),
        before="""
            trace();
            "use strict";
        """,
        reason="changes-structure",
    ),
}


@each(PROLOGUES, pad=False)
def test_a_docstring_or_a_directive_stays_one_and_no_string_becomes_one(case):
    case.check()
