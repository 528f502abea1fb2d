"""A fix of several lines is laid out as the file around it is."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Rewritten, each, go, op

INDENTATION = {
    "blank-line-gains-spaces-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: |-
                with guard():
                    $$$BODY
            fix: |-
              with lock():
                  $$$BODY
        """,
        before="""
            def go():
                with guard():
                    start()

                    finish()
        """,
        after="""
            def go():
                with lock():
                    start()

                    finish()
        """,
        why="An empty line inside a captured block must stay empty.",
    ),
    "transform-shifts-flush-left-comment-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: $F
              kind: function_definition
            transform:
              NEW:
                replace: {source: $F, replace: old_name, by: new_name}
            fix: $NEW
        """,
        before="""
            class Job:
                def old_name(self):
            # parked
                    return 1
        """,
        after="""
            class Job:
                def new_name(self):
            # parked
                    return 1
        """,
        why="A transform that renames a method must not move a flush-left comment inside it.",
    ),
    "indent-wrap-block-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: |-
                with guard():
                    $$$BODY
            fix: |-
              try:
                  $$$BODY
              finally:
                  release()
        """,
        before="""
            class Job:
                def go(self):
                    with guard():
                        start()
                        if self.ok:
                            finish()
        """,
        after="""
            class Job:
                def go(self):
                    try:
                        start()
                        if self.ok:
                            finish()
                    finally:
                        release()
        """,
        why="A multi-line fix and its captured block must line up with the indented match.",
    ),
    "indent-rewriter-in-nested-class": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rewriters:
            - id: swap
              rule: {pattern: old_log($M)}
              fix: new_log($M)
            rule:
              pattern: |-
                class $N(Legacy):
                    $$$BODY
            transform:
              NEW:
                rewrite: {source: $$$BODY, rewriters: [swap]}
            fix: |-
              class $N(Modern):
                  $NEW
        """,
        before="""
            def make():
                class Task(Legacy):
                    def run(self):
                        old_log(1)
                    def stop(self):
                        old_log(2)
                return Task
        """,
        after="""
            def make():
                class Task(Modern):
                    def run(self):
                        new_log(1)
                    def stop(self):
                        new_log(2)
                return Task
        """,
        why="Text that went through a rewriter is re-indented the same way as a plain capture.",
    ),
    "string-indented-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: 'db.run($Q)'
            fix: |-
              with db.tx():
                  db.run_in_tx($Q)
        """,
        before='''
            def load(db):
                db.run("""select id
                from jobs""")
        ''',
        after='''
            def load(db):
                with db.tx():
                    db.run_in_tx("""select id
                from jobs""")
        ''',
        why="Moving a capture one level deeper must not add spaces inside a string literal.",
    ),
    "string-flush-left-plain-rename": Rewritten(
        "a.py",
        rule("python", pattern="emit($S)", fix="write($S)"),
        before='''
            def page():
                emit("""<p>
            hello
              </p>""")
        ''',
        after='''
            def page():
                write("""<p>
            hello
              </p>""")
        ''',
        why="A one-line rename must leave a string whose lines sit left of the statement byte for byte as it was.",
    ),
    "tabs-two-statement-fix-python": Rewritten(
        "a.py",
        """
            id: r
            language: python
            rule:
              pattern: 'conn.finish()'
            fix: |-
              conn.flush()
              conn.close()
        """,
        before="def end(conn):\n\tif conn:\n\t\tconn.finish()\n",
        after="def end(conn):\n\tif conn:\n\t\tconn.flush()\n\t\tconn.close()\n",
        why="The second line of the fix must get the tab indentation of the match, or it leaves the block.",
    ),
    "spaces-in-the-fix-become-tabs-go": Rewritten(
        "a.go",
        op("must($E)", "if $E != nil {\n    return\n}"),
        before=go("\tmust(err)"),
        after=go("\tif err != nil {\n\t\treturn\n\t}"),
    ),
    "tab-in-the-fix-becomes-spaces-python": Rewritten(
        "a.py",
        op("g()", "if a:\n\tb()"),
        before="""
            def f():
              g()
        """,
        after="""
            def f():
              if a:
                b()
        """,
    ),
    "captured-template-string-is-not-indented-js": Rewritten(
        "a.js",
        op("run($Q);", "if (a) {\n  run2($Q);\n}"),
        before="run(`a\nb`, );",
        after="if (a) {\n  run2(`a\nb`);\n}",
    ),
    "string-in-the-fix-is-not-indented-python": Rewritten(
        "a.py",
        op("g()", 'h("""a\nb""")\n\ni()'),
        before="""
            if x:
                g()
        """,
        after='''
            if x:
                h("""a
            b""")

                i()
        ''',
    ),
    "arguments-keep-their-own-lines-python": Rewritten(
        "a.py",
        op("f($$$A)", "g($$$A)"),
        before="""
            if x:
                f(
                    a,
                    b,
                )
        """,
        after="""
            if x:
                g(
                    a,
                    b,
                )
        """,
    ),
    "else-moves-with-its-if-python": Rewritten(
        "a.py",
        op("if $C:\n    $$$B", "with x:\n    if $C:\n        $$$B"),
        before="""
            if a:
                b
            else:
                c
        """,
        after="""
            with x:
                if a:
                    b
                else:
                    c
        """,
    ),
    "mixed-endings-follow-the-matched-line-python": Rewritten(
        "a.py",
        op("g()", "a()\nb()"),
        before="x = 1\ng()\r\ny = 2\n",
        after="x = 1\na()\r\nb()\r\ny = 2\n",
    ),
    "block-keeps-its-lines-one-level-deeper-js": Rewritten(
        "a.js",
        op("if ($C) { $$$B }", "try {\n  if ($C) { $$$B }\n} finally {}"),
        before="""
            function f() {
              if (a) {
                b();
              }
            }
        """,
        after="""
            function f() {
              try {
                if (a) {
                  b();
                }
              } finally {}
            }
        """,
    ),
    "arguments-keep-their-lines-one-level-deeper-python": Rewritten(
        "a.py",
        op("f($$$A)", "with x:\n    g($$$A)"),
        before="""
            f(
                a,
            )
        """,
        after="""
            with x:
                g(
                    a,
                )
        """,
    ),
    "comment-stays-beside-its-brace-js": Rewritten(
        "a.js",
        op("if ($C) { $$$B }", "while ($C) { $$$B }"),
        before="""
            if (a) { // why
              b();
            }
        """,
        after="""
            while (a) { // why
              b();
            }
        """,
    ),
}


@each(INDENTATION)
def test_code_is_indented_as_its_place_asks_and_strings_are_not(case):
    case.check()
