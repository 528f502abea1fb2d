"""A change that breaks the code, and that no repair mends, is held."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Held, c, each, go, op
from tests.support import reasons, rewrite

SYNTAX = {
    "unclosed-bracket-go": Held(
        "a.go",
        op("old($X)", "fresh($X"),
        before=go("old(1)"),
        reason="syntax-error",
    ),
    "repeated-keyword-python": Held(
        "a.py",
        op("f($$$A)", "f($$$A, k=2)"),
        before="f(k=1)",
        reason="syntax-error",
    ),
    "bad-dedent-python": Held(
        "a.py",
        op("g()", "if a:\n        b()\n    c()"),
        before="g()\n",
        reason="syntax-error",
    ),
    "assignment-to-a-call-js": Held(
        "a.js",
        op("$A.value", "get($A)"),
        before="a.value = 1;",
        reason="syntax-error",
    ),
    "increment-of-a-call-go": Held(
        "a.go",
        op("count", "count()"),
        before=go("count++"),
        reason="syntax-error",
    ),
    "captured-call-is-assigned-to-c": Held(
        "a.c",
        op("set($A, $B)", "$A = $B"),
        before=c("set(f(), 1);"),
        reason="syntax-error",
    ),
    "captured-call-in-parentheses-is-assigned-to-js": Held(
        "a.js",
        op("set($A, $B)", "$A = $B"),
        before="set((f()), 1);",
        reason="syntax-error",
    ),
    "captured-array-of-values-is-assigned-to-js": Held(
        "a.js",
        op("set($A, $B)", "$A = $B"),
        before="set([f()], 1);",
        reason="syntax-error",
    ),
    "bad-dedent-in-a-python-2-file": Held(
        "a.py",
        op("g()", "if a:\n        b()\n    c()"),
        before="""
            print 'python 2'
            g()
        """,
        reason="syntax-error",
    ),
    "string-closes-the-script-html": Held(
        "a.html",
        op("old()", "'</script>'"),
        before="<script>old()</script>",
        reason="syntax-error",
        is_final=True,
    ),
}


@each(SYNTAX)
def test_a_result_that_would_not_compile_is_held(case):
    case.check()


STRUCTURE = {
    "brace-in-fstring-python": Held(
        "a.py",
        rule("python", pattern="set([$X])", fix="{$X}"),
        before='note = f"{set([k])}"\n',
        reason="changes-structure",
        or_repaired=(
            'note = f"{ {k} }"\n',
            'note = f"{({k})}"\n',
        ),
        why="The new braces would turn the f-string field into literal text.",
    ),
    "keyword-argument-leaves-its-call-python": Held(
        "a.py",
        op("id($X)", "$X"),
        before="y = id(k=1)",
        reason="changes-structure",
    ),
    "deleted-return-value-js": Held(
        "a.js",
        op("trace()", ""),
        before="function f() { return trace(); }",
        reason="changes-structure",
    ),
    "list-cut-off-from-return-js": Held(
        "a.js",
        op("return id($$$V);", "return $$$V;"),
        before="""
            function f() {
              return id(
                // why
                v, w
              );
            }
        """,
        reason="changes-structure",
    ),
    "list-cut-off-from-yield-js": Held(
        "a.js",
        op("emit($$$V)", "yield $$$V"),
        before="""
            function* f() {
              emit( // why
                v, w);
            }
        """,
        reason="changes-structure",
    ),
    "deleted-operand-js": Held(
        "a.js",
        op("trace()", ""),
        before="trace() + 1;",
        reason="changes-structure",
    ),
}


@each(STRUCTURE)
def test_a_result_that_would_be_read_differently_is_held(case):
    case.check()


COMMENTS = {
    "comment-in-the-fix-swallows-the-next-statement-js": Held(
        "a.js",
        op("old($X)", "fresh($X) // new"),
        before="old(1); more();",
        reason="code-in-comment",
    ),
    "capture-runs-out-of-a-comment-python": Held(
        "a.py",
        op("old($X)", "# was $X"),
        before="""
            old([
            1])
        """,
        reason="code-in-comment",
    ),
}


@each(COMMENTS)
def test_code_does_not_end_up_in_a_comment(case):
    case.check()


BRACELESS_BODIES = {
    "two-statements-under-a-label-js": Held(
        "a.js",
        op("for (;;) $B", "start();\nfor (;;) $B"),
        before="outer: for (;;) {}",
        reason="braceless-body",
    ),
}


@each(BRACELESS_BODIES)
def test_a_statement_without_braces_controls_what_it_did(case):
    case.check()


def test_many_matches_with_held_ones_among_them():
    lines = [f"old({'k=' if n % 50 == 0 else ''}{n} + 1)" for n in range(1500)]
    result, outcome = rewrite([("old($X)", "$X * 2")], "a.py", "x = [\n" + ",\n".join(lines) + "]\n")
    assert len(reasons(outcome)) == result.count("old(") == 30
    assert result.count(" + 1) * 2") == 1470
