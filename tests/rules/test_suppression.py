"""What the ast-grep CLI suppresses is left alone."""

import json

import pytest

from tests.support import rewrite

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
    rule = f"{{id: r, language: {language}, rule: {{kind: identifier, regex: ^old$}}, fix: fresh}}"
    path = f"a.{language}"
    repo.write({path: text})
    theirs = json.loads(repo.run("ast-grep", "scan", "--inline-rules", rule, "--json=compact").stdout)
    repo.run("ast-grep", "scan", "--inline-rules", rule, "--off=unused-suppression", "--update-all")
    assert len(theirs) == 1 + (name in NOT_SUPPRESSED)

    assert rewrite(rule, path, text)[0] == repo.read(path)
