"""An error shows the line at fault, with the characters that cannot be seen spelt out."""

import pytest

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.errors import RuleError

HEAD = "id: r\nlanguage: python\n"
NBSP = "<U+00A0 NO-BREAK SPACE>"
CASES = {
    "plain YAML error": (HEAD + "rule: a: b\n", "3 | rule: a: b"),
    "indent": (HEAD + "rule:\n\u00a0 pattern: a\n  kind: call\n", f"4 | {NBSP} pattern: a"),
    "the line before the error": (HEAD + "rule:\n  pattern:\u00a0a\n  kind: call\n", f"4 |   pattern:{NBSP}a"),
    "after a colon": (HEAD + "rule:\n  pattern:\u00a0a\n", f"4 |   pattern:{NBSP}a"),
    "tab": (HEAD + "rule:\n\tpattern: a\n", "4 | <TAB>pattern: a"),
    "control": (HEAD + "rule: {pattern: a}\nfix: \x1bb\n", "4 | fix: <U+001B>b"),
    "not UTF-8": (HEAD.encode() + b"message: caf\xe9\n", "3 | message: caf<byte 0xE9>"),
    "UTF-16": ((HEAD + "\u00a0rule: {pattern: a}").encode("utf-16"), f"3 | {NBSP}rule: {{pattern: a}}"),
    "key": (HEAD + "rule: {pattern: a}\nfix\u200b: b\n", "4 | fix<U+200B ZERO WIDTH SPACE>: b"),
    "language": ("id: r\nlanguage: python\u00a0\nrule: {pattern: a}", f"2 | language: python{NBSP}"),
    "kind": (HEAD + "rule:\n  kind: \u2018call'\n", "4 |   kind: <U+2018 LEFT SINGLE QUOTATION MARK>call'"),
    "long pattern": (HEAD + "rule:\n  pattern: |\n    f(\n      \u201ca\n", "6 |       <U+201C LEFT DOUBLE QUOTATION MARK>a"),
    "op": ("ops:\n  - out: b\n    pat: f(\u201ca\nlanguage: js", "3 |     pat: f(<U+201C LEFT DOUBLE QUOTATION MARK>a"),
}  # fmt: skip


def error_from(tmp_path, wanted):
    with pytest.raises(RuleError) as caught:
        load_rules(wanted, str(tmp_path), str(tmp_path))
    return caught.value


@pytest.mark.parametrize("name", CASES)
def test_the_line_is_shown(tmp_path, name):
    data, shown = CASES[name]
    (tmp_path / "r.yml").write_bytes(data if isinstance(data, bytes) else data.encode())

    assert shown in error_from(tmp_path, Rules(files=["r.yml"])).details


def test_a_pattern_from_the_command_line_is_shown(tmp_path):
    error = error_from(tmp_path, Rules(ops=[("f(\u00a0a", None)], language="python"))

    assert f"f({NBSP}a" in error.details[0]


def test_an_odd_character_elsewhere_is_not_blamed(tmp_path):
    error = error_from(tmp_path, Rules(yaml=HEAD + "rule:\n  kind: nope\nmessage: a\u00a0b\n"))

    assert error.details == ()


def test_a_long_line_is_cut_around_the_odd_character(tmp_path):
    error = error_from(tmp_path, Rules(yaml=f"a: {'x' * 5000}\u00a0{'y' * 5000}: b"))

    assert f"x{NBSP}y" in error.details[0]
    assert len(error.details[0]) < 200


def test_the_note_on_an_ignored_key_spells_it_out(tmp_path):
    loaded = load_rules(
        Rules(yaml=HEAD + "rule: {kind: call, has: {kind: call,\u00a0stopBy: end}}"), str(tmp_path), "."
    )

    assert f"'{NBSP}stopBy'" in loaded.notes[0]
