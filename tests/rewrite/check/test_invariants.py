"""Each invariant, through a trial of one change: which fault it finds, in which piece, and how sure it is.

A piece is a variable of the fix, counted from 0, or the whole result.
"""

from dataclasses import dataclass

import pytest

from astedit_git.languages.catalog import load_language
from astedit_git.rewrite.check.invariants import Fault
from astedit_git.rewrite.check.trial import Trial
from astedit_git.rewrite.render.change import NO_REPAIRS, RESULT, Repairs
from astedit_git.rewrite.render.filling import render
from astedit_git.rules.reasons import Reason
from tests.rewrite.check.drafting import drafts_in, parsed
from tests.rewrite.rule_text import rule
from tests.rewrite.tables import c, go, op

IN_A_COMMENT = Fault(Reason.CODE_IN_COMMENT)
NO_SUCH_SYNTAX = Fault(Reason.SYNTAX_ERROR)
SOUND = None


def regrouped(piece=None):
    return Fault(Reason.CHANGES_STRUCTURE, piece)


def doubtful(piece):
    return Fault(Reason.CHANGES_STRUCTURE, piece, is_doubtful=True)


@dataclass(frozen=True)
class Tried:
    language: str
    rules: str | list
    before: str
    #: The text that the trial sees.
    after: str
    fault: Fault | None
    repairs: Repairs = NO_REPAIRS

    def trial(self):
        tree = parsed(self.language, self.before)
        (change,) = drafts_in(tree, self.rules)
        if self.repairs != NO_REPAIRS:
            change = render(tree, change.site, self.repairs)
        trial = Trial(tree, [change])
        assert trial.new.text == self.after
        return trial


def each(table):
    return pytest.mark.parametrize("case", table.values(), ids=table)


PY, JS = "python", "javascript"
AROUND_THE_CAPTURE = NO_REPAIRS.wrapping(0)
AROUND_THE_RESULT = NO_REPAIRS.wrapping(RESULT)

COMMENTS = {
    "it swallows the next argument": Tried(JS, op("old()", "f() // c"), "g(old(), 2\n)", "g(f() // c, 2\n)", IN_A_COMMENT),
    "it swallows the kept semicolon": Tried(JS, op("old()", "f() // c"), "old();", "f() // c;", IN_A_COMMENT),
    "it ends its line": Tried(JS, op("old()", "f() // c"), "g(old()\n)", "g(f() // c\n)", SOUND),
    "a captured one swallows the fix": Tried(JS, op("f($$$A)", "g($$$A + 1\n)"), "f(a // c\n)", "g(a // c + 1\n)", IN_A_COMMENT),
    "a capture runs out of it": Tried(PY, op("old($X)", "# $X"), "old([\n1])", "# [\n1]", IN_A_COMMENT),
    "the fix puts a whole capture in it": Tried(PY, op("old($X)", "f()  # $X"), "old(a + b)", "f()  # a + b", SOUND),
    "a slash and a star open one": Tried("c", op("at($P)", "*$P"), c("x = a/at(p);"), c("x = a/*p;"), IN_A_COMMENT),
    "a slash and a star are text in a string": Tried(JS, rule(JS, kind="string_fragment", regex="^old", fix="*"), r"'\/old'", r"'\/*'", SOUND),
    "a star by itself opens none": Tried("c", op("at($P)", "*$P"), c("x = a+at(p);"), c("x = a+*p;"), SOUND),
    "a new one may not take in the next": Tried(JS, op("old()", "// c"), "old() /* d */", "// c /* d */", IN_A_COMMENT),
    "a rewritten one may": Tried(JS, rule(JS, kind="comment", regex="old", fix="// new"), "/* old */ /* c */", "// new /* c */", SOUND),
}  # fmt: skip


@each(COMMENTS)
def test_no_code_ends_up_in_a_comment(case):
    assert case.trial().fault() == case.fault


TEXT = "{language: python, rule: {pattern: f($X)}, transform: {Y: {substring: {source: $X}}}, fix: $Y * 2}"
CAPTURES = {
    "still one node": Tried(PY, op("to_ms($S)", "$S * 1000"), "to_ms(a.b)", "a.b * 1000", SOUND),
    "cut in two": Tried(PY, op("to_ms($S)", "$S * 1000"), "to_ms(a + b)", "a + b * 1000", regrouped(0)),
    "pieces count by the fix": Tried(PY, op("f($A, $B)", "$B * $A"), "f(a + b, c)", "c * a + b", regrouped(1)),
    "a list is cut, and cannot have parentheses": Tried(JS, op("f($$$A)", "[2 * $$$A]"), "f(a, b)", "[2 * a, b]", regrouped()),
    "a list stays a list": Tried(JS, op("f($$$A)", "[$$$A]"), "f(a, b)", "[a, b]", SOUND),
    "a transform's text is cut": Tried(PY, TEXT, "f(a + b)", "a + b * 2", doubtful(0)),
    "cut after a dot": Tried(JS, op("call($F)", "this.$F"), "call(g(1))", "this.g(1)", doubtful(0)),
    "one node becomes several": Tried(PY, op("x = $X", "f($X)"), "x = a, b", "f(a, b)", doubtful(0)),
    "it spills into a chain": Tried(PY, op("eq($A, $B)", "$A == $B"), "eq(a < b, c)", "a < b == c", doubtful(0)),
    "only the grammar takes it bare": Tried(JS, op("or($A)", "$A ?? c"), "or(a || b)", "a || b ?? c", doubtful(0)),
    "a keyword argument leaves its call": Tried(PY, op("id($X)", "$X"), "y = id(k=1)", "y = k=1", regrouped(0)),
    "a keyword argument moves to another call": Tried(PY, op("id($X)", "g($X)"), "id(k=1)", "g(k=1)", SOUND),
    "a name may stand anywhere": Tried(JS, op("get($N)", "a.$N"), "get(b)", "a.b", SOUND),
    "an object becomes a target": Tried(JS, op("set($X)", "[$X] = v"), "set({a})", "[{a}] = v", SOUND),
    "a call is assigned to": Tried("c", op("set($A)", "$A = 1"), c("set(f());"), c("f() = 1;"), NO_SUCH_SYNTAX),
    "a line break cuts it off from return": Tried(JS, op("id($$$V)", "return $$$V"), "id(// c\nv)", "return // c\nv", regrouped()),
    "a comment without a line break": Tried(JS, op("id($$$V)", "return $$$V"), "id(/* c */ v)", "return /* c */ v", SOUND),
    "a line break that the fix has too": Tried(JS, op("id($$$V)", "return\n$$$V"), "id(// c\nv)", "return\n// c\nv", SOUND),
    "a line break in a language that ignores it": Tried("c", op("id($$$V)", "return $$$V"), c("id(// c\nv);"), c("return // c\nv;"), SOUND),
    "a line break after another word": Tried(JS, op("id($$$V)", "typeof $$$V"), "id(// c\nv)", "typeof // c\nv", SOUND),
    "a line break after a word that opens a block": Tried("ruby", op("id($$$V)", "begin $$$V end"), "id(# c\nv)", "begin # c\nv end", SOUND),
    "a name gains a sigil": Tried("ruby", op("self.$N", "@$N"), "y = self.name", "y = @name", SOUND),
    "more than a name gains a sigil": Tried("ruby", op("f($N)", "@$N"), "y = f(a + b)", "y = @a + b", regrouped(0)),
    "the fix puts it in prose": Tried(JS, op("<b>$X</b>", "<p>see $X</p>"), "<b>a + b</b>", "<p>see a + b</p>", SOUND),
    "the fix joins it to a word": Tried(PY, op("make($N)", "Base$N()"), "make(Job)", "BaseJob()", SOUND),
    "the fix puts it in a string": Tried(JS, op("f($N)", "g('./$N')"), "f(a + b)", "g('./a + b')", SOUND),
    "its brace doubles that of a field": Tried(PY, op("str($X)", "f'{$X}'"), "str({1})", "f'{{1}}'", regrouped(0)),
}  # fmt: skip


@each(CAPTURES)
def test_each_capture_is_still_made_of_whole_nodes(case):
    assert case.trial().fault() == case.fault


ADDED_PARENTHESES = {
    "they group a capture": Tried(PY, op("f($X)", "$X * 2"), "f(a + b)", "(a + b) * 2", SOUND, AROUND_THE_CAPTURE),
    "they group the result": Tried(PY, op("f($X)", "$X + 1"), "2 * f(a)", "2 * (a + 1)", SOUND, AROUND_THE_RESULT),
    "they make a call of a capture": Tried("ruby", op("f($X)", "g.$X"), "f(a + b)", "g.(a + b)", regrouped(0), AROUND_THE_CAPTURE),
    "they call the line before": Tried(JS, op("f()", "b + c"), "a\nf()", "a\n(b + c)", regrouped(RESULT), AROUND_THE_RESULT),
    "they group the argument of a command": Tried("ruby", op("old", "a + b"), "g old", "g (a + b)", SOUND, AROUND_THE_RESULT),
    "they are prose": Tried(JS, rule(JS, kind="jsx_text", fix="b"), "<p>a</p>", "<p>(b)</p>", regrouped(RESULT), AROUND_THE_RESULT),
    "they make parameters": Tried(JS, op("f($X)", "$X => 1"), "f(a = 2)", "(a = 2) => 1", regrouped(0), AROUND_THE_CAPTURE),
    "they are text": Tried(JS, op("f($X)", "'$X'"), "f(a + b)", "'(a + b)'", regrouped(0), AROUND_THE_CAPTURE),
}  # fmt: skip


@each(ADDED_PARENTHESES)
def test_added_parentheses_must_group(case):
    assert case.trial().fault() == case.fault


ARGUMENT = rule(PY, kind="keyword_argument", fix="a=1, b=2")
CONTENT = "string_content"
RESULTS = {
    "one node": Tried(PY, op("succ($N)", "$N + 1"), "y = succ(n)", "y = n + 1", SOUND),
    "cut at its start": Tried(PY, op("succ($N)", "$N + 1"), "2 * succ(n)", "2 * n + 1", regrouped(RESULT)),
    "cut at its end": Tried(PY, op("succ($N)", "$N + 1"), "succ(n) * 2", "n + 1 * 2", regrouped(RESULT)),
    "cut after a dot": Tried(PY, op("old", "new()"), "x.old", "x.new()", doubtful(RESULT)),
    "cut after a dot by a rule for any name": Tried(PY, op("old", "a.b"), "x.old", "x.a.b", regrouped(RESULT)),
    "several statements": Tried(PY, op("g()", "a()\nb()"), "g()\n", "a()\nb()\n", SOUND),
    "several arguments": Tried(PY, op("pair()", "a, b"), "f(pair())", "f(a, b)", doubtful(RESULT)),
    "several arguments from a rule that names its place": Tried(PY, ARGUMENT, "f(k=1)", "f(a=1, b=2)", SOUND),
    "several statements among others": Tried(PY, op("g()", "a()\nb()"), "x\ng()\ny\n", "x\na()\nb()\ny\n", SOUND),
    "several arguments for one name": Tried(PY, op("both", "a, b"), "f(both)", "f(a, b)", SOUND),
    "a name that spills into a chain": Tried(PY, op("less", "a < b"), "less == c", "a < b == c", doubtful(RESULT)),
    "only the grammar takes it bare": Tried(JS, op("fn()", "() => 1"), "a || fn()", "a || () => 1", doubtful(RESULT)),
    "an object is read as a block": Tried(JS, op("mk()", "{}"), "mk()", "{}", doubtful(RESULT)),
    "a statement becomes a block": Tried(JS, op("debugger;", "{}"), "debugger;", "{}", SOUND),
    "a call is incremented": Tried("go", op("count", "count()"), go("count++"), go("count()++"), NO_SUCH_SYNTAX),
    "a call was incremented already": Tried("go", op("old()", "fresh()"), go("old()++"), go("fresh()++"), SOUND),
    "a declaration may not stand there": Tried(JS, op("var $A", "let $A"), "if (x) var b", "if (x) let b", NO_SUCH_SYNTAX),
    "it runs into the prose around it": Tried(JS, rule(JS, kind="jsx_expression", fix="b b"), "<p>a {x} c</p>", "<p>a b b c</p>", SOUND),
    "a string stays one": Tried(PY, rule(PY, kind=CONTENT, fix='a"b'), "x = 'old'", "x = 'a\"b'", SOUND),
    "a string is split": Tried(PY, rule(PY, kind=CONTENT, fix="a' + 'b"), "x = 'old'", "x = 'a' + 'b'", regrouped()),
    "a string becomes two": Tried(PY, rule(PY, kind=CONTENT, fix="a' 'b"), "x = 'old'", "x = 'a' 'b'", regrouped()),
    "a string gets another end": Tried(PY, rule(PY, kind="string_end", fix="b'"), "x = 'a'", "x = 'ab'", SOUND),
    "a string gets a prefix": Tried(PY, rule(PY, kind="string_start", fix="r'"), "x = 'a'", "x = r'a'", SOUND),
    "markup may close the element around it": Tried("html", rule("html", kind="text", fix="a</p><p>b"), "<p>x</p>", "<p>a</p><p>b</p>", SOUND),
    "markup merges freely": Tried("html", rule("html", kind="element", regex="^<b", fix="b"), "<p>a<b></b>c</p>", "<p>a b c</p>", SOUND),
}  # fmt: skip


@each(RESULTS)
def test_the_result_is_made_of_whole_nodes(case):
    assert case.trial().fault() == case.fault


BRACELESS = Reason.BRACELESS_BODY
SURROUNDINGS = {
    "it joins the line before": Tried(JS, op("f()", "[b]"), "a\nf()", "a\n[b]", regrouped(RESULT)),
    "it takes an else": Tried(JS, op("g();", "if (b) c();"), "if (a) g(); else d();", "if (a) if (b) c(); else d();", Fault(BRACELESS, RESULT)),
    "it leaves a body without braces": Tried(JS, op("g();", "a(); b();"), "while (x) g();", "while (x) a(); b();", Fault(BRACELESS, RESULT)),
    "a block without a semicolon is a body too": Tried(JS, op("if (a) {}", "b(); c();"), "while (x) if (a) {}", "while (x) b(); c();", Fault(BRACELESS, RESULT)),
    "a statement under no control": Tried(JS, op("let a;", "let b; let c;"), "export let a;", "export let b; let c;", regrouped(RESULT)),
    "it stays in a body with braces": Tried(JS, op("g();", "a(); b();"), "while (x) { g(); }", "while (x) { a(); b(); }", SOUND),
    "an argument is deleted": Tried(JS, op("gone()", ""), "f(a, gone())", "f(a)", SOUND),
    "a statement is deleted": Tried(JS, op("gone()", ""), "a;\ngone();\nb;\n", "a;\nb;\n", SOUND),
    "a deleted value was needed": Tried(JS, op("gone()", ""), "return gone();", "return;", regrouped()),
    "a deleted body was needed": Tried(JS, op("gone()", ""), "a: gone();\nb();", "a:\nb();", Fault(BRACELESS)),
    "a deletion joins two tokens": Tried(JS, rule(JS, kind="comment", fix=""), "typeof/* c */a", "typeofa", regrouped()),
    "a deleted body leaves a block": Tried(JS, op("return;", ""), "if (a) b(); else return;", "if (a) b(); else {}", SOUND),
    "a deletion joins two lines": Tried(JS, op("gone();", ""), "a\ngone();\n[b]\n", "a\n[b]\n", regrouped()),
    "a deletion changes the kind of its parent": Tried(JS, op("gone", ""), "x = gone - b", "x = - b", regrouped()),
}  # fmt: skip


@each(SURROUNDINGS)
def test_what_is_around_the_result_stays_as_it_was(case):
    assert case.trial().fault() == case.fault


SUM = (PY, op("f($X)", "$X * 2"), "f(a + b)", "a + b * 2")
AFTER_A_DOT = (JS, op("call($F)", "this.$F"), "call(g(1))", "this.g(1)")
RANKED = {
    "a syntax error names no piece": Tried(PY, op("old($X)", "new($X"), "old(1)", "new(1", NO_SUCH_SYNTAX),
    "unless a piece is regrouped too": Tried(JS, op("str($X)", "$X.f()"), "str(1)", "1.f()", Fault(Reason.SYNTAX_ERROR, 0)),
    "a syntax error outranks a doubt": Tried(JS, op("f($F)", "[a.$F, *]"), "f(g(1))", "[a.g(1), *]", NO_SUCH_SYNTAX),
    "so does a later certain fault": Tried(JS, op("f($F)", "a.$F + 1"), "2 * f(g(1))", "2 * a.g(1) + 1", regrouped(RESULT)),
    "of two doubts the first counts": Tried(JS, op("f($F)", "[a.$F, b.$F]"), "f(g(1))", "[a.g(1), b.g(1)]", doubtful(0)),
    "a doubt can be tolerated": Tried(*AFTER_A_DOT, SOUND, NO_REPAIRS.tolerating(0)),
    "but only for its own piece": Tried(*AFTER_A_DOT, doubtful(0), NO_REPAIRS.tolerating(RESULT)),
    "a certain fault cannot be tolerated": Tried(*SUM, regrouped(0), NO_REPAIRS.tolerating(0)),
    "a proven piece is not questioned": Tried(*SUM, SOUND, NO_REPAIRS.proving(0)),
}  # fmt: skip


@each(RANKED)
def test_a_trial_reports_the_fault_that_matters_most(case):
    assert case.trial().fault() == case.fault


def test_a_judge_finds_what_the_grammar_lets_pass():
    trial = Tried(PY, op("f($X)", "f($X, k=2)"), "f(k=1)", "f(k=1, k=2)", SOUND).trial()

    fault = trial.fault(load_language(PY).judge(None))

    assert trial.fault() is None
    assert fault.reason is Reason.SYNTAX_ERROR
    assert "keyword argument" in fault.detail


def test_an_objection_keeps_the_piece_that_was_in_doubt():
    trial = Tried(PY, op("x = $X", "f(k=1, $X)"), "x = a, b", "f(k=1, a, b)", doubtful(0)).trial()

    fault = trial.fault(load_language(PY).judge(None))

    assert (fault.reason, fault.piece, fault.is_doubtful) == (Reason.SYNTAX_ERROR, 0, False)


def test_a_doubt_stands_if_the_judge_has_no_objection():
    trial = Tried(PY, op("x = $X", "f($X)"), "x = a, b", "f(a, b)", doubtful(0)).trial()

    assert trial.fault(load_language(PY).judge(None)) == doubtful(0)


def test_a_certain_fault_needs_no_verdict():
    trial = Tried(PY, op("f($X)", "g(k=1, k=$X * 2)"), "f(a + b)", "g(k=1, k=a + b * 2)", regrouped(0)).trial()

    assert trial.fault(load_language(PY).judge(None)) == regrouped(0)
