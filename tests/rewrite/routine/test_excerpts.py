"""Of a long Python file only the lines with a rule's words are parsed, and the outcome is the same."""

import pytest

from astedit_git.rewrite.by_excerpt import SHORT_FILE
from tests.rewrite.routine.programs import PADDING
from tests.rewrite.rule_text import python_rules
from tests.support import reasons, rewrite

RATIO = [("old($A, $B)", "S($A) / $B")]


def long(text):
    return f"{PADDING}{text}\n{PADDING}"


def same_as_in_full(rules, text):
    result = rewrite(rules, "a.py", text)
    assert result == rewrite(rules, "a.py", text, shortcuts=False)
    return result


BY_EXCERPT = {
    "a statement": "r = x * old(1, 2)",
    "a method": "class C:\n\tdef f(self):\n\t\treturn -old(1, 2)",
    "a condition": "if a:\n    pass\nelif old(1, 2) ** 2:  # why:\n    pass",
    "a decorator": "@mark(old(1, 2))\ndef f(): pass",
    "a line in brackets": "r = [\n    # ] '\n    ')',\n    old(1, 2),\n]",
    "a continued line": "r = a * \\\n    old(1, 2)",
    "a match of several lines": "def f():\n    return old(\n        1,\n        2,\n    ).x",
    "the end of a long string": 'r = """\nold(3, 4)\n""" % old(1, 2)',
    "an import of the fix's name": "from m import (\n    S,\n)\nr = old(1, 2)",
    "other uses of the fix's name": "def f():\n    'S = 1'\n    return g(S, S.One), old(1, 2)",
    "format strings": """r = f'{a["k"]:{w}} {{', f"\\t", old(1, 2)""",
    "letters of several bytes": "r = '\u00e9\U0001f600', old('\u00e9', 2)",
}


@pytest.mark.parametrize("text", BY_EXCERPT.values(), ids=BY_EXCERPT)
def test_a_routine_change_needs_only_its_line(parsed, text):
    _, outcome = rewrite(RATIO, "a.py", long(text))

    assert len(outcome.edits) == 1
    assert max(parsed) < SHORT_FILE
    assert same_as_in_full(RATIO, long(text))[1] == outcome


@pytest.mark.parametrize("text", ["r = old(1, 2, 3)", "'''\nr = old(1, 2)\n'''", "# r = old(1, 2)"])
def test_the_words_without_a_match_are_ruled_out_by_their_line(parsed, text):
    assert rewrite(RATIO, "a.py", long(text))[1].matches == ()
    assert max(parsed) < SHORT_FILE


BY_THE_WHOLE_FILE = {
    "a local on another line": ("import S\ndef f(\n    S,\n):\n    pass\n    return old(1, 2)", ["changes-binding"]),
    "a local import of a package": ("import S\ndef f():\n    import os, S.x as y, S.z\n    return old(1, 2)", []),
    "a local without a value": ("import S\ndef f():\n    S: int\n    return old(1, 2)", ["changes-binding"]),
    "a local that is only deleted": ("import S\ndef f():\n    r = old(1, 2)\n    del S", ["changes-binding"]),
    "an import after a lone backslash": ("from m import S\ndef f():\n\\\n    from n import S\n    return old(1, 2)", ["changes-binding"]),
    "an import after a form feed": ("from m import S\ndef f():\n\f    from n import S\n    return old(1, 2)", ["changes-binding"]),
    "a statement beside its clause": ("try: a()\nfinally: old(1, 2)", []),
    "a match in a match": ("r = old(old(1, 2), 3)", []),
    "a format string of several lines": ("r = f'''\n# {old(1, 2)}\n'''", []),
    "an error in the statement": ("r = old(1, 2) 3", ["unparsed-code"]),
    "an error around the line": ("def f(:\nr = old(1, 2)", None),
    "a string that never ends": ("r = 'a\nr = old(1, 2)", None),
    "a suppression": ("# ast-grep-ignore\nr = old(1, 2)", []),
    "a use before its declaration": ("def f():\n    r = old(1, 2)\n    global S", ["syntax-error"]),
}  # fmt: skip


@pytest.mark.parametrize(("text", "held"), BY_THE_WHOLE_FILE.values(), ids=BY_THE_WHOLE_FILE)
def test_what_depends_on_more_than_its_line(text, held):
    _, outcome = same_as_in_full(RATIO, long(text))

    assert outcome.matches
    assert held is None or reasons(outcome) == held


def test_a_suppression_for_the_whole_file_counts():
    assert same_as_in_full(RATIO, f"# ast-grep-ignore\n\n{long('r = old(1, 2)')}")[1].edits == ()


def test_a_statement_beside_its_clause_is_not_read_as_an_annotation():
    _, outcome = same_as_in_full(
        "{id: r, language: python, rule: {pattern: 'old[$A]'}}", long("if a: pass\nelse: old[1]")
    )

    assert [match.text for match in outcome.matches] == ["old[1]"]


@pytest.mark.parametrize(
    "rules", [[("0", "ZERO")], [("_", "it")], [("old($A)", "0"), ("0", "ZERO")], [("old($A)", "f(_)"), ("_", None)]]
)
def test_the_text_that_is_put_around_a_line_is_never_matched(rules):
    text = long("def f():\n    if a: total = a_name_that_is_long_enough\n    elif a_b * 10 + old(1): pass")

    assert (
        "def f():\n    if a: total = a_name_that_is_long_enough\n    elif a_b * 10 + "
        in same_as_in_full(rules, text)[0]
    )


@pytest.mark.parametrize(
    "text",
    [
        'x = f"""\n{f"""\nold(1, 2)\n""" if a else ""}\n"""',
        "x = f'{d['#']}' + '''\nold(1, 2)\n'''",
        "x = rt'\\{'}' + '#'}' + '''\nold(1, 2)\n'''",
    ],
)
def test_text_in_a_string_stays_where_a_format_string_reuses_its_quotes(text):
    assert rewrite(RATIO, "a.py", long(text), python="3.14")[1].edits == ()


@pytest.mark.parametrize("line", ["old(1, 2, 3)", "old(\n1, 2, 3)"])
def test_the_words_in_code_that_does_not_parse_are_still_reported(line):
    _, outcome = same_as_in_full(RATIO, long(f"def f()\n    {line}"))

    assert [match.status for match in outcome.matches] == ["unsearched"]


def test_a_word_with_an_owner_is_judged_where_it_stands():
    text = long("class C:\n    def f(self):\n        return old(C)\n    g = lambda: old(C)")

    result, outcome = same_as_in_full([("old($A)", "super()")], text)

    assert "return super()" in result
    assert reasons(outcome) == ["changes-control"]


@pytest.mark.parametrize(
    ("fix", "more"), [("new($A)", False), ("old($A + 1)", True), ("f(old($A))", True)], ids=["new", "same", "inside"]
)
def test_a_second_pass_is_foreseen(fix, more):
    assert same_as_in_full([("old($A)", fix)], long("r = old(a)"))[1].more is more


@pytest.mark.parametrize("padding", ["", PADDING], ids=["short", "long"])
@pytest.mark.parametrize("outer", ["f(new($A))", "while a: new($A)"], ids=["expression", "statement"])
def test_a_match_that_a_change_makes_around_itself_is_foreseen(padding, outer):
    rules = "\n---\n".join(
        f"{{id: r{number}, language: python, rule: {{pattern: '{pattern}'}}, fix: '{fix}'}}"
        for number, (pattern, fix) in enumerate([("old($A)", "new($A)"), (outer, outer.replace("new", "newer"))])
    )

    assert same_as_in_full(rules, f"{padding}def g():\n    f(old(a))\n    while a:\n        old(b)\n")[1].more


@pytest.mark.parametrize(
    "saved",
    [lambda text: text.replace("\n", "\r\n"), lambda text: f"\ufeff{text}", str.rstrip],
    ids=["crlf", "bom", "eof"],
)
def test_however_the_file_is_saved(saved):
    before, after = (
        saved(f"r = {code}\n{PADDING}r = 2 * {other}\n")
        for code, other in [("old(1, 2)",) * 2, ("S(1) / 2", "(S(1) / 2)")]
    )

    assert same_as_in_full(RATIO, before)[0] == after


def test_an_encoding_that_the_first_line_declares_counts():
    text = f"# coding: ascii\n{long('r = old(1)')}"

    assert reasons(same_as_in_full([("old($A)", "new($A, '\u00e9')")], text)[1]) == ["encoding"]


@pytest.mark.parametrize(
    ("fix", "text", "more"),
    [("await new($A)", "async def f():\n    return old(a)", True), ("(yield $A)", "if x:\n    r = old(a)", False)],
)
def test_a_second_pass_is_judged_where_its_match_stands(fix, text, more):
    rules = python_rules(("old($A)", "mid($A)"), ("mid($A)", fix))

    assert same_as_in_full(rules, long(text))[1].more is more


def test_a_new_line_is_indented_as_the_whole_file_is():
    result, _ = same_as_in_full([("old($$$A)", "new($$$A, k=1)")], long("def f():\n\tpass\nr = old(\na,\nb,\n)"))

    assert "\n\tk=1" in result


def test_a_rewriter_sees_what_is_around_its_match():
    rule = """
        language: python
        rule: {pattern: old($A)}
        message: $T
        transform: {T: {rewrite: {source: $A, rewriters: [w]}}}
        rewriters: [{id: w, rule: {kind: identifier, inside: {kind: class_definition, stopBy: end}}, fix: x}]
    """

    assert same_as_in_full(rule, long("class C:\n  r = old(f)"))[1].matches[0].message == "x"
