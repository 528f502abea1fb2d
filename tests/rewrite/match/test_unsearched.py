"""A rule's words are reported where they stand in code that no pattern can match."""

import pytest

from tests.support import rewrite


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("a.rs", "fn f() {\n    assert!(old(1));\n    old(2);\n}\n", [2]),
        ("a.c", "#define A old(1)\nvoid f() { old(2); }\n", [1]),
        ("a.py", "x = 1\nclass old(1) y\n", [2]),
        ("a.rs", 'fn f() { println!("old(1)" /* old(1) */, old); }\n', []),
        ("a.rs", "fn f() {\n    // ast-grep-ignore\n    assert!(old(1));\n}\n", []),
        ("a.py", "old(1)\ndef f(:\n", []),
        ("a.c", '#define A "use old(x)"\n#define B 1 // old(x)\n', []),
    ],
    ids=["rust macro", "c macro", "syntax error", "no use", "suppressed", "error elsewhere", "prose in a c macro"],
)
def test_places_that_could_not_be_searched_are_reported(path, text, lines):
    matches = rewrite([("old($X)", "fresh($X)")], path, text)[1].matches
    assert [match.region.line for match in matches if match.status == "unsearched"] == lines


def test_a_place_that_the_rule_excludes_or_accepts_is_not_reported_as_unsearched():
    rules = "{language: rust, rule: {pattern: $A.unwrap(), not: {inside: {kind: mod_item, stopBy: end}}}}"
    text = "fn f() { assert!(g().unwrap()); }\nmod tests { fn t() { assert!(g().unwrap()); } }\n"

    assert [match.region.line for match in rewrite(rules, "a.rs", text)[1].matches] == [1]
    assert rewrite(rules, "a.rs", text, allow=["unparsed-code"])[1].matches == ()
