"""`ast-grep-ignore` comments. What the ast-grep CLI suppresses is left alone."""

import json

import pytest

from tests.rewrite.rule_text import python_rules, rule
from tests.rewrite.tables import Rewritten, each
from tests.support import rewrite

COMMENTS = {
    "ignore-comment-python": Rewritten(
        "a.py",
        rule("python", pattern="old($A)", fix="new($A)"),
        before="""
            old(1)  # ast-grep-ignore
            old(2)
        """,
        after="""
            old(1)  # ast-grep-ignore
            new(2)
        """,
        why="A suppressed match is not rewritten.",
    ),
    "ignore-html-comment": Rewritten(
        "a.html",
        rule("html", id="no-old", kind="attribute_value", regex="^btn-old$", fix="btn-new"),
        before="""
            <!-- ast-grep-ignore: no-old -->
            <a class="btn-old">x</a>
            <b class="btn-old">y</b>
        """,
        after="""
            <!-- ast-grep-ignore: no-old -->
            <a class="btn-old">x</a>
            <b class="btn-new">y</b>
        """,
        why="The HTML comment terminator is not part of the rule id.",
    ),
    "ignore-mentioned-in-prose": Rewritten(
        "a.js",
        rule("javascript", pattern="old($A)", fix="fresh($A)"),
        before="""
            // never add ast-grep-ignore here
            old(1);
        """,
        after="""
            // never add ast-grep-ignore here
            fresh(1);
        """,
        why="A comment that only mentions the directive suppresses nothing.",
    ),
}


@each(COMMENTS)
def test_only_a_directive_suppresses_a_match(case):
    case.check()


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("# ast-grep-ignore\n\nold(1)\nold(2)\n", 2),
        ("# ast-grep-ignore\nold(1)\nold(2)\n", 1),
        ("old(1)  # noqa  # ast-grep-ignore: x, r0\nold(2)  # ast-grep-ignore: x\n", 1),
        ("old(\n  1\n)  # ast-grep-ignore\n", 1),
        ("s = 'ast-grep-ignore'; old(1)\n", 0),
    ],
    ids=["whole file", "next line", "by id", "after a long call", "a string is no comment"],
)
def test_a_comment_covers_its_line_the_next_or_the_whole_file(text, left):
    assert rewrite(python_rules(("old($X)", "new($X)")), "a.py", text)[0].count("old(") == left


SUPPRESSED = {
    "a suffix": ("js", "a;\n// ast-grep-ignore-next-line\nold(1);\nold(2);\n"),
    "a suffix and an id": ("js", "old(1); // ast-grep-ignore-line: r\nold(2);\n"),
    "a longer word": ("py", "a\n# ast-grep-ignored\nold(1)\nold(2)\n"),
    "words before the ids": ("py", "a\n# ast-grep-ignore this one: r\nold(1)\nold(2)\n"),
    "no letter before it": ("py", "a\n# 1. _ast-grep-ignore_\nold(1)\nold(2)\n"),
    "ids on two lines": ("js", "old(1); /* ast-grep-ignore: x,\n  r */\n\nold(2);\n"),
    "the line after the comment's first": ("js", "a;\n/* ast-grep-ignore\n*/ old(1);\n\nold(2);\n"),
    "a comment within a comment in Lua": ("lua", "a()\n--[[ ast-grep-ignore ]] old(1)\n\nold(2)\n"),
    "a comment within a comment in Rust": ("rs", "fn f() {\n/** ast-grep-ignore */ old(1);\n\nold(2);\n}\n"),
    "after a long statement": ("js", "old(1,\n  0); // ast-grep-ignore-line\nold(2);\n"),
}
NOT_SUPPRESSED = {
    "a suffix and another id": ("js", "old(1); // ast-grep-ignore-line: other\nold(2);\n"),
    "prose": ("js", "a;\n// never add ast-grep-ignore here\nold(1);\nold(2);\n"),
    "a string": ("js", "'// ast-grep-ignore';\nold(1);\nold(2);\n"),
}
CASES = SUPPRESSED | NOT_SUPPRESSED


@pytest.mark.parametrize("name", CASES)
def test_the_same_matches_are_suppressed(repo, name):
    language, text = CASES[name]
    rules = f"{{id: r, language: {language}, rule: {{kind: identifier, regex: ^old$}}, fix: fresh}}"
    path = f"a.{language}"
    repo.write({path: text})
    theirs = json.loads(repo.run("ast-grep", "scan", "--inline-rules", rules, "--json=compact").stdout)
    repo.run("ast-grep", "scan", "--inline-rules", rules, "--off=unused-suppression", "--update-all")
    assert len(theirs) == 1 + (name in NOT_SUPPRESSED)

    assert rewrite(rules, path, text)[0] == repo.read(path)
