"""The reasons to hold a match that show before its fix is filled in."""

from tests.rewrite.rule_text import rule
from tests.rewrite.tables import Held, Rewritten, each, go, java, op, rust
from tests.support import reasons, rewrite

LOSSES = {
    "else-branch-dropped-js": Held(
        "a.js",
        rule("javascript", pattern="if ($C) { warn($M); }", fix="warnIf($C, $M);"),
        before="""
            if (late) {
              warn("late");
            } else {
              ship();
            }
        """,
        reason="drops-code",
        why="The pattern has no else, so the else branch is matched without being captured.",
    ),
    "async-dropped-js": Held(
        "a.js",
        rule("javascript", pattern="function $N($$$P) { $$$B }", fix="const $N = ($$$P) => { $$$B };"),
        before="async function load(u) { return get(u); }\n",
        reason="drops-code",
        why="The pattern matches an async function and the fix would lose the async keyword.",
    ),
    "second-declarator-dropped-js": Held(
        "a.js",
        rule("javascript", pattern="var $N = $V", fix="let $N = $V"),
        before="var a = 1, b = 2;\n",
        reason="drops-code",
        why="The pattern names one declarator and the fix would delete the second.",
    ),
    "let-else-dropped-rust": Held(
        "a.rs",
        op("let $A = $B", "let mut $A = $B"),
        before=rust("let Some(a) = b else { return };"),
        reason="drops-code",
    ),
    "else-branch-dropped-java": Held(
        "A.java",
        op("if ($C) a();", "b($C);"),
        before=java("if (x) a(); else c();"),
        reason="drops-code",
    ),
    "else-branch-dropped-go": Held(
        "a.go",
        op("if $C { a() }", "b($C)"),
        before=go("if x { a() } else { c() }"),
        reason="drops-code",
    ),
    "async-dropped-python": Held(
        "a.py",
        op("for $A in $B:\n    $$$C", "each($B)"),
        before="""
            async def f():
                async for a in b:
                    c
        """,
        reason="drops-code",
    ),
}


@each(LOSSES)
def test_a_fix_that_would_lose_code_or_a_comment_is_held(case):
    case.check()


def test_a_rule_can_accept_a_risk():
    rules = "{id: r, language: js, rule: {pattern: 'var $A = $B'}, fix: 'let $A = $B', metadata: {astedit: {allow: [drops-code]}}}"
    assert rewrite(rules, "a.js", "var a = 1, b = 2;")[0] == "let a = 1;"


MISREADINGS = {
    "error-in-the-same-statement-js": Held(
        "a.js",
        op("old($X)", "fresh($X)"),
        before="x = old(1) + * ;",
        reason="unparsed-code",
    ),
    "xor-beside-and-python": Held(
        "a.py",
        op("$A & $B", "both($A, $B)"),
        before="x = a ^ b & c",
        reason="unclear-precedence",
    ),
}


@each(MISREADINGS)
def test_a_match_in_code_that_the_grammar_misreads_is_held(case):
    case.check()


ERRORS_ELSEWHERE = {
    "error-before-the-match-python": Rewritten(
        "a.py",
        op("old($X)", "new($X)"),
        before="""
            def f(:
                pass

            old(1)
        """,
        after="""
            def f(:
                pass

            new(1)
        """,
    ),
    "error-after-the-match-js": Rewritten(
        "a.js",
        op("old($X)", "fresh($X)"),
        before="""
            old(1);
            function f() { let = = 2; }
        """,
        after="""
            fresh(1);
            function f() { let = = 2; }
        """,
    ),
}


@each(ERRORS_ELSEWHERE)
def test_an_error_in_another_statement_is_no_reason_to_hold(case):
    case.check()


UNBOUND = {
    "unbound-in-one-any-branch-js": Held(
        "a.js",
        """
            id: r
            language: javascript
            rule:
              any:
              - pattern: wait($MS, $UNIT)
              - pattern: wait($MS)
            fix: sleep($MS * $UNIT)
        """,
        before="wait(5);\n",
        reason="unbound-variable",
        why="$UNIT is bound in only one branch and would become empty text.",
    ),
}


@each(UNBOUND)
def test_a_variable_that_took_no_part_in_the_match_holds_it(case):
    case.check()


def test_a_many_variable_of_another_branch_is_unbound():
    rules = rule("python", any=[{"pattern": "f($$$A)"}, {"pattern": "g($$$B)"}], fix="h($$$A)")
    result, outcome = rewrite(rules, "a.py", "f()\ng(1)\n")
    assert (result, reasons(outcome)) == ("h()\ng(1)\n", ["unbound-variable"])
