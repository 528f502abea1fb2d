"""An empty fix deletes its match together with what only served it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rewrite.precedence import EXACT, program
from tests.rewrite.rule_text import python_rules, rule
from tests.rewrite.tables import Rewritten, c, each, go, java, op, rust
from tests.support import rewrite

DELETIONS = {
    "delete-leaves-whitespace-line-python": Rewritten(
        "a.py",
        rule("python", pattern="breakpoint()", fix=""),
        before="""
            def f(x):
                breakpoint()
                return x
        """,
        after="""
            def f(x):
                return x
        """,
        why="A statement that is alone on its line takes the line with it.",
    ),
    "delete-only-statement-python": Rewritten(
        "a.py",
        rule("python", pattern="breakpoint()", fix=""),
        before="""
            if slow:
                breakpoint()
            run()
        """,
        after="""
            if slow:
                pass
            run()
        """,
        why="A Python block that loses its only statement needs pass.",
    ),
    "delete-middle-import-name-js": Rewritten(
        "a.mjs",
        rule("javascript", kind="import_specifier", regex="^gone$", fix=""),
        before='import { left, gone, right } from "./kit.mjs";\n',
        after='import { left, right } from "./kit.mjs";\n',
        why="Deleting a list item removes one separator with it.",
    ),
    "delete-item-with-expand-end-js": Rewritten(
        "a.mjs",
        """
            id: r
            language: javascript
            rule:
              kind: import_specifier
              regex: '^gone$'
            fix:
              template: ''
              expandEnd: {regex: '^,$'}
        """,
        before='import {left,gone,right} from "./kit.mjs";\n',
        after='import {left,right} from "./kit.mjs";\n',
        why="The documented expandEnd form removes the comma after the item.",
    ),
    "delete-semicolon-joined-python": Rewritten(
        "a.py",
        rule("python", pattern="breakpoint()", fix=""),
        before="breakpoint(); run()\n",
        after="run()\n",
        why="Deleting the first of two statements on a line removes the semicolon too.",
    ),
    "call-takes-its-line-go": Rewritten(
        "a.go",
        op("trace()", ""),
        before=go("\ttrace()\n\trun()"),
        after=go("\trun()"),
    ),
    "statement-takes-its-semicolon-and-line-rust": Rewritten(
        "a.rs",
        op("trace()", ""),
        before=rust("    trace();\n    run();"),
        after=rust("    run();"),
    ),
    "statement-amid-a-line-java": Rewritten(
        "A.java",
        op("trace()", ""),
        before=java("a(); trace(); b();"),
        after=java("a(); b();"),
    ),
    "emptied-block-keeps-its-comment-python": Rewritten(
        "a.py",
        op("t()", ""),
        before="""
            if a:
                t()
                # why
                t()
            b
        """,
        after="""
            if a:
                pass
                # why
            b
        """,
    ),
    "statements-that-share-lines-python": Rewritten(
        "a.py",
        op("t()", ""),
        before="if a: t(); t()\nb; t()\nt()  # why\nt()",
        after="if a: pass\nb\n# why",
    ),
    "emptied-branch-gets-a-colon-bash": Rewritten(
        "a.sh",
        op("trace $A", ""),
        before="""
            if a; then
              trace 1
            fi
        """,
        after="""
            if a; then
              :
            fi
        """,
    ),
    "runs-of-arguments-c": Rewritten(
        "a.c",
        op("gone", ""),
        before=c("g(gone, a, gone, gone); g(gone);"),
        after=c("g(a); g();"),
    ),
    "tuple-of-one-is-left-python": Rewritten(
        "a.py",
        op("gone", ""),
        before="""
            x = (a, gone)
            y = gone, a
        """,
        after="""
            x = (a,)
            y = a,
        """,
    ),
    "items-on-their-own-lines-js": Rewritten(
        "a.js",
        op("gone", ""),
        before="x = [\n  a,\n  gone,\n  b, // keep\n  gone\n];",
        after="x = [\n  a,\n  b // keep\n];",
    ),
}


@each(DELETIONS)
def test_a_deletion_leaves_no_stray_line_separator_or_empty_body(case):
    case.check()


def test_neighbours_at_the_end_of_a_list_take_the_comma_before_them():
    assert rewrite(python_rules(("b", ""), ("c", "")), "a.py", "f(a, b, c)")[0] == "f(a)"


@pytest.mark.parametrize("path", [*EXACT, "a.ts"])
@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from(["gone", "a", "b"]), max_size=5), min_size=1, max_size=30))
def test_deleting_arguments_leaves_exactly_the_others(path, calls):
    def calling(keep):
        return program(path, [f"g({', '.join(name for name in call if keep(name))})" for call in calls])

    assert rewrite([("gone", "")], path, calling(bool))[0] == calling(lambda name: name != "gone")
