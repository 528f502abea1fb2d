"""A match is checked once for each outline, and no match takes the verdict of one that only looks like it."""

import pytest

from astedit_git.text.source import Source
from tests.rewrite.routine.programs import rewriters_for
from tests.rewrite.rule_text import rule
from tests.support import reasons, rewrite

RATIO = [("old($A, $B)", "S($A) / $B")]
SIZE = [("old($A)", "$A.size")]


def test_alike_matches_are_checked_once(checked):
    text = "".join(f"r{n} = x * old(p{n}, {n + 1})\n" for n in range(50))

    result, _ = rewrite(RATIO, "a.py", text)

    assert result == "".join(f"r{n} = x * (S(p{n}) / {n + 1})\n" for n in range(50))
    assert checked == ["old(p0, 1)"]


@pytest.mark.parametrize(("path", "end"), [("a.py", "\n"), ("a.js", ";\n"), ("a.ts", ";\n"), ("a.tsx", ";\n")])
@pytest.mark.parametrize(
    ("pattern", "fix", "code"),
    [
        ("t.equals($$$A)", "t.equal($$$A)", "t.equals(a{n}, b)"),
        ("old($A)", "$A * 2", "old(a{n} + b)"),
        ("Old", "New", "r{n} = Old"),
    ],
)
def test_the_usual_migrations_are_routine(checked, path, end, pattern, fix, code):
    text = "".join(code.format(n=n) + end for n in range(20))

    _, outcome = rewrite([(pattern, fix)], path, text)

    assert len(outcome.edits) == 20
    assert 1 <= len(checked) <= 2


def test_a_precedent_serves_later_files(checked):
    quick, _, target = rewriters_for(RATIO, "a.py")

    quick.rewrite(b"r = old(1, 2)\n", target)
    quick.rewrite(b"def f():\n    total = old(3, 4)\n", target)

    assert checked == ["old(1, 2)"]


def test_without_shortcuts_nothing_is_checked_alone(checked):
    assert rewrite(RATIO, "a.py", "r = old(1, 2)\n", shortcuts=False)[0] == "r = S(1) / 2\n"
    assert checked == []


def test_a_python_file_of_routine_changes_is_parsed_once(parsed):
    text = "".join(f"r{n} = old({n}, 2)\n" for n in range(200))

    rewrite(RATIO, "a.py", text)

    assert [size for size in parsed if size > len(text) / 2] == [len(text)]


def test_a_rule_with_given_has_precedents_too(checked):
    rule = "{id: r, language: python, rule: {pattern: m.old($A)}, fix: m.new($A), metadata: {astedit: {given: [import m]}}}"

    result, _ = rewrite(rule, "a.py", "import m as k\n\na = k.old(1)\nb = k.old(2)\nc = m.old(3)\n")

    assert result == "import m as k\n\na = k.new(1)\nb = k.new(2)\nc = m.old(3)\n"
    assert checked == ["k.old(1)"]


#: A file, its rules, and two texts that differ in one thing which the checks go by.
LOOKALIKES = {
    "the operator before": ("a.py", RATIO, "r = x + old(1, 2)", "r = x * old(1, 2)"),
    "the operator after": ("a.py", RATIO, "r = old(1, 2) * x", "r = old(1, 2) ** x"),
    "an operator further out": ("a.py", [("old($A)", "-$A")], "r = (x * old(a)) ** 2", "r = x * old(a) ** 2"),
    "the capture's operator": ("a.py", [("old($A)", "$A")], "r = z or old(x and y)", "r = z or old(x or y)"),
    "the capture's kind": ("a.py", SIZE, "r = old(a.b)", "r = old(a if b else c)"),
    "a decimal point": ("a.js", SIZE, "r = old(1.5);", "r = old(15);"),
    "a call in the capture": ("a.js", [("old($A)", "new $A()")], "r = old(a.b.c);", "r = old(a().b.c);"),
    "a word just before": ("a.js", [("-$A", "neg($A)")], "r = typeof -a;", "r = typeof-a;"),
    "a sign just before": ("a.js", [("old($A)", "-$A")], "r = x - old(a);", "r = x -old(a);"),
    "a named argument": ("a.py", [("old($A, $B)", "new($B, $A)")], "r = old(a, b)", "r = old(a, k=b)"),
    "a named argument in a list": ("a.py", [("old($$$A)", "new($$$A, z)")], "r = old(a, b)", "r = old(a, k=b)"),
    "a final comma": ("a.py", [("old($$$A)", "new($$$A, z)")], "r = old(a, b)", "r = old(a, b,)"),
    "an effect that runs twice": ("a.py", [("old($A)", "new($A, $A)")], "r = old(a)", "r = old(a())"),
    "the start of a statement": ("a.js", [("old($A)", "{k: $A}")], "f(old(a).x);", "old(a).x;"),
    "an open line before": ("a.js", [("old($A)", "[$A]")], "b;\nold(a).x;", "b\nold(a).x;"),
    "a docstring": ("a.py", [("old($A)", "$A")], 'if b:\n    old("a")', 'def f():\n    old("a")'),
    "an assignment around parentheses": ("a.js", [("a.old", "a.get()")], "(a.old) + 1;", "(a.old) = 1;"),
    "a local that hides the fix's name": ("a.py", RATIO, "import S\ndef f(T): return old(1, 2)", "import S\ndef f(S): return old(1, 2)"),
    "a declaration of the old name": ("a.js", [("old", "fresh")], "r = old;", "let old; // ast-grep-ignore\nr = old;"),
    "the first part of a loop": ("a.js", [("old($A)", "$A in b")], "var i = old(a);", "for (var i = old(a);;) {}"),
    "type arguments from afar": ("a.ts", [("old($A)", "$A + 1")], "f(a, c > old(d) * 2);", "f(a < b, c > old(d) * 2);"),
    "a key that the fix has too": ("a.ts", [("old({$$$P})", "fresh({a: 1, $$$P})")], "old({b: 2});", "old({a: 2});"),
    "a tag in place of a call": ("a.js", [("old($A)", "new $A()")], "r = old(a`x`.b);", "r = old(a().b);"),
    "what a target holds": ("a.js", [("set($A, $B)", "$A = $B")], "set([f()], 1);", "set([a.b], 1);"),
    "a docstring in parentheses": ("a.py", [("old($A)", "$A")], "b\n(old('a'))", "(old('a'))\nb"),
    "a docstring after a comment": ("a.py", [("old($A)", "$A")], "b\n( # c\n old('a'))", "( # c\n old('a'))\nb"),
    "a comment that ends like a statement": ("a.js", [("old($A)", "[$A]")], "b;\nold(a).x;", "b() // c;\nold(a).x;"),
    "a comment before the semicolon": ("a.js", [("old($A)", "fresh($A)")], "old(a) /* c */;", "old(a) ;"),
    "a member that is spelt as a keyword": ("a.js", [("_.$M($A)", "$M($A)")], "r = _.get(a).b;", "r = _.delete(a).b;"),
    "a line that the grammar joins": ("a.js", [("() => {}", "noop")], "g = (() => {})\n[1].x", "g = () => {}\n[1].x"),
    "a format string": ("a.py", [("old($A)", "new($A, 'k')")], "r = [old(a)]", "r = f'{[old(a)]}'"),
}  # fmt: skip


@pytest.mark.parametrize(("path", "rules", "first", "second"), LOOKALIKES.values(), ids=LOOKALIKES)
@pytest.mark.parametrize("order", [1, -1], ids=["in order", "reversed"])
def test_no_match_takes_the_verdict_of_a_lookalike(path, rules, first, second, order):
    quick, full, target = rewriters_for(rules, path)
    texts = [f"{text}\n".encode() for text in (first, second)][::order]

    assert [quick.rewrite(text, target) for text in texts] == [full.rewrite(text, target) for text in texts]


def test_a_routine_change_is_held_if_another_moves_a_declaration_over_it():
    rules = "\n---\n".join(
        f"{{id: r{number}, language: javascript, rule: {{pattern: '{pattern}'}}, fix: '{fix}'}}"
        for number, (pattern, fix) in enumerate([("old($A)", "Number($A)"), ("if (true) { $$$BODY }", "$$$BODY")])
    )
    text = "function f() {\n  if (true) { const Number = 1; }\n  return old(a);\n}\n"

    result = rewrite(rules, "a.js", text)

    assert reasons(result[1]) == ["changes-binding"]
    assert result == rewrite(rules, "a.js", text, shortcuts=False)


def test_a_change_beside_a_deletion_is_checked_with_it():
    rules = "\n---\n".join(
        f"{{id: r{number}, language: javascript, rule: {{pattern: '{pattern}'}}, fix: '{fix}'}}"
        for number, (pattern, fix) in enumerate([("old($A)", "[$A]"), ("dead();", "")])
    )

    text = "b\ndead();\nold(a).x;\n"

    assert rewrite(rules, "a.js", text) == rewrite(rules, "a.js", text, shortcuts=False)
    assert "b\n[a]" not in rewrite(rules, "a.js", text)[0]


def test_a_directive_that_another_change_makes_holds_only_that_one():
    text = 'old(a);\n"use strict";\nr = old(b);\n'
    quick, full, target = rewriters_for([("old($A)", '"s"')], "a.js")

    outcome = full.rewrite(text.encode(), target)

    assert Source(text.encode()).edited(outcome.edits) == b'old(a);\n"use strict";\nr = "s";\n'
    assert quick.rewrite(text.encode(), target) == outcome


#: A rule and a file, in which something beside a match's nearest tokens counts.
FURTHER_OFF = {
    "a type parameter": (RATIO, "a.py", "from m import S\ndef f[S](x: S):\n    return old(1, 2)\n"),
    "a class's type parameter": (RATIO, "a.py", "from m import S\nclass C[S]:\n    def f(x): return old(1, 2)\n"),
    "another block of a namespace": (
        RATIO,
        "a.ts",
        "import { S } from 'm';\nnamespace N { export const S = 1; }\nnamespace N { r = old(1, 2); }\n",
    ),
    "a list that is captured outside": (
        rule("python", pattern="log()", inside={"pattern": "def $F($$$P): $$$", "stopBy": "end"}, fix="log_of($$$P)"),
        "a.py",
        "def f():\n    log()\ndef g(x, y):\n    log()\n",
    ),
    "another alternative that matches": (
        rule("python", any=[{"pattern": "old($A)"}, {"pattern": "old(g($$$B))"}], fix="new($A, $$$B)"),
        "a.py",
        "r = old(g())\nr = old(h())\n",
    ),
    "a name that a variable stands on": (
        "{language: js, rule: {pattern: $A}, constraints: {A: {kind: identifier, regex: ^old}}, fix: fresh}",
        "a.js",
        "f(oldA);\nfunction g({oldB}) { f(oldB); }\n",
    ),
    "a fix that changes nothing": ([("-$A", "-$A")], "a.js", "r = -() => {};\n"),
}


@pytest.mark.parametrize(("rules", "path", "text"), FURTHER_OFF.values(), ids=FURTHER_OFF)
def test_what_counts_from_further_off(rules, path, text):
    assert rewrite(rules, path, text, python="3.12") == rewrite(rules, path, text, python="3.12", shortcuts=False)


@pytest.mark.parametrize("text", ["f'{x!r }'", "f'{x:{y:{z}}}'"])
def test_a_fix_that_only_the_compiler_refuses_is_held(text):
    assert reasons(rewrite([("old($A)", f"new($A, {text})")], "a.py", "r = old(a)\n")[1]) == ["syntax-error"]


@pytest.mark.parametrize("shortcuts", [True, False])
def test_a_line_is_guarded_after_a_comment_that_ends_in_a_semicolon(shortcuts):
    result, _ = rewrite([("old($A)", "[$A]")], "a.js", "r = b() // c;\nold(a).x;\n", shortcuts=shortcuts)

    assert result == "r = b() // c;\n;[a].x;\n"


JOINED = {
    "an arrow": ("() => {}", "noop", "g = () => {}\n[1].map(g)\n"),
    "an arrow and a comment": ("() => {}", "noop", "g = () => {} // c\n(a || b).run()\n"),
    "an arrow before a sign": ("() => {}", "noop", "g = () => {}\n-a\n"),
    "an increment": ("$A++", "step($A)", "a++\n[1].map(g)\n"),
    "the operand after a sign": ("old($A)", "$A ** 2", "g = () => {}\n-old(a)\n"),
    "both lines": ("$A.map($F)", "map($F, $A)", "a++\n[1].map(g)\n"),
}


@pytest.mark.parametrize("path", ["a.js", "a.ts"])
@pytest.mark.parametrize(("pattern", "fix", "text"), JOINED.values(), ids=JOINED)
def test_a_match_is_held_where_the_grammar_joins_two_statements(pattern, fix, text, path):
    assert reasons(rewrite([(pattern, fix)], path, text)[1]) == ["unparsed-code"]


@pytest.mark.parametrize(
    ("pattern", "fix", "text"),
    [
        ("$V as any", "$V", "const el = e as any\n(b).c()\n"),
        ("$V satisfies T", "$V", "const el = e satisfies T\n(b).c()\n"),
        ("$A.forEach($B)", "each($A, $B)", "const f = a as T\n[1].forEach(g)\n"),
    ],
)
def test_a_type_ends_its_statement_at_a_line_break_too(pattern, fix, text):
    assert reasons(rewrite([(pattern, fix)], "a.ts", text)[1]) == ["unparsed-code"]


@pytest.mark.parametrize("text", ["g = () => { old(a) }\n[1].map(g)\n", "r = old(a++\n  - 1)\n", "r = old({}\n.b)\n"])
def test_a_match_near_such_a_line_break_is_rewritten(text):
    assert rewrite([("old($A)", "fresh($A)")], "a.js", text)[0] == text.replace("old", "fresh")
