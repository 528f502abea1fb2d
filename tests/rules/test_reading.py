import codecs

import pytest

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.errors import RuleError
from astedit_git.languages.catalog import LANGUAGES
from astedit_git.rules.ruleset import RuleSet
from tests.support import RULE, rewrite

HEAD = "id: r\nlanguage: python\n"


def load(tmp_path, data):
    (tmp_path / "rules.yml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_rules(Rules(files=["rules.yml"]), str(tmp_path), str(tmp_path)).rules


@pytest.mark.parametrize(
    ("text", "line", "problem", "hint"),
    [
        (HEAD + "rule: {pattern: a}\nfixx: b", 4, "rule 'r': unknown key 'fixx'", "'fix'"),
        (HEAD + "rule:\n  all:\n    - patern: a", 5, "unknown key 'patern'", "'pattern'"),
        ("id: r\nlanguage: pyton\nrule: {pattern: a}", 2, "unknown language", "'python'"),
        (HEAD + "rule:\n  kind: function_defintion", 4, "unknown kind", "'function_definition'"),
        (HEAD + "rule:\n  kind: call_expression", 4, "unknown kind", "'call'"),
        (HEAD + "rule:\n  pattern: a\n  pattern: b", 5, "duplicate key 'pattern'", "all"),
        (HEAD + "rule: {pattern: a}\n---\n" + HEAD + "rule: {pattern: b}", 5, "duplicate id", "rules.yml:1"),
        (HEAD + "rule: {pattern: f($VALUE)}\nfix: g($VALEU)", 4, "never binds", "$VALUE"),
        (HEAD + "rule: {pattern: 'f($A'}", 3, "does not parse", "complete"),
        (HEAD + "rule: {regex: '('}", 3, "bad regex", "Rust"),
        (HEAD + "rule: {matches: nope}", 3, "unknown util", "utils"),
        (HEAD + "rule: {pattern: f($A)}\nconstraints:\n  B: {kind: call}", 5, "no pattern binds", "A"),
        (HEAD + "rule: {pattern: f($A)}\ntransform:\n  X: convert($A, toCase=nope)", 5, "bad 'convert'", "toCase"),
        (HEAD + "rule: {pattern: f($A)}\ntransform:\n  X: rewrite($A, rewriters=[w])", 5, "unknown rewriter", ""),
        (HEAD + "rule: {pattern: a}\nseverity: eror", 4, "unknown severity", "'error'"),
        (HEAD + "rule: {pattern: a}\nmetadata:\n  astedit: {allow: [drop-code]}", 5, "unknown risk", "drops-code"),
        (HEAD + "rule: {pattern: a}\nmetadata:\n  astedit: {imports: [x = 1]}", 5, "not one import", "whole"),
        ("id: r\nlanguage: bash\nrule: {pattern: cd $HOME}", 3, "$HOME in a pattern is a wildcard", "constraints"),
        ("ops:\n  - {pat: a, out: b}\n  - {pat: a, ot: b}", 3, "unknown key 'ot'", "'out'"),
        ("ops:\n  - {pat: a, out: }", 2, "'out' must be text", "''"),
        (HEAD + "rule:\n\tpattern: a", 4, "invalid YAML", "spaces"),
        (HEAD + "rule: !!python/object/apply:os.getcwd []", 3, "must be a mapping", "pattern"),
        ("a: " + "[" * 100_000, 1, "nested more than", "utils"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), 16, "aliases", "utils"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)  # fmt: skip
def test_an_error_gives_its_place_and_a_way_out(tmp_path, text, line, problem, hint):
    with pytest.raises(RuleError) as caught:
        load(tmp_path, text)

    assert caught.value.message.startswith(f"rules.yml:{line}: ")
    assert problem in caught.value.message
    assert hint in caught.value.hint


def test_an_oversized_file_is_refused(tmp_path):
    with pytest.raises(RuleError, match="larger than 4 MB"):
        load(tmp_path, RULE + "#" * 4_000_000)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + RULE.encode(),
        RULE.replace("\n", "\r\n"),
        RULE.encode("utf-16"),
        f"---\n# nothing\n---\n{RULE}---\n",
    ],
    ids=["bom", "crlf", "utf-16", "empty documents"],
)
def test_however_an_editor_saved_it(tmp_path, data):
    assert load(tmp_path, data).to_stored() == load(tmp_path, RULE).to_stored()


def test_scalars_are_yaml_1_2(tmp_path):
    assert load(tmp_path, HEAD + "rule: {pattern: a}\nseverity: off").rules == ()
    assert rewrite(HEAD + "rule: {pattern: yes}\nfix: no", "a.py", "yes")[0] == "no"
    assert rewrite(HEAD + "rule: {pattern: 1}\nfix: True", "a.py", "x = 1")[0] == "x = True"


def test_a_record_builds_the_same_rules(tmp_path):
    record = load(tmp_path, RULE + "---\npaths: [src]\nops: [{pat: a, out: b}, {pat: c}]").to_stored()
    assert RuleSet.from_stored(record, "record").to_stored() == record


SAMPLES = {
    "bash": ("a.sh", "old $A", "old 1\n"),
    "css": ("a.css", "color: $A;", "p { color: old; }"),
    "haskell": ("a.hs", "old $A", "x = old 1\n"),
    "html": ("a.html", "<old>$A</old>", "<old>x</old>"),
    "json": ("a.json", '{"old": $A}', '{"old": 1}'),
    "markdown": ("a.md", "# old\n", "# old\n\ntext\n"),
    "nix": ("a.nix", "old $A", "{ x = old 1; }"),
    "yaml": ("a.yml", "old: $A", "old: 1\n"),
    "php": ("a.php", "old($A)", "<?php old(1);"),
    "go": ("a.go", "fmt.old($A)", "package p\nfunc f() { fmt.old(1) }\n"),
    "rust": ("a.rs", "old($A)", "fn f() { old(1); }"),
    "zig": ("a.zig", "old($A)", "fn f() void { old(1); }"),
    "solidity": ("a.sol", "old($A)", "contract A { function f() public { old(1); } }"),
    **{
        name: (f"a.{LANGUAGES[name].extensions.split()[0]}", "old($A)", "void f() { old(1); }")
        for name in ("c", "cpp", "dart")
    },
    **{
        name: (f"a.{LANGUAGES[name].extensions}", "old($A)", "class A { void f() { old(1); } }")
        for name in ("csharp", "java")
    },
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bare_pattern_works_in_every_language(language):
    default = (f"a.{LANGUAGES[language].extensions.split()[0]}", "old($A)", "x = old(1)\n")
    path, pattern, text = SAMPLES.get(language, default)
    fix = pattern.replace("old", "fresh").replace("color", "fill")

    expected = text.replace("color", "fill") if language == "css" else text.replace("old", "fresh")
    assert rewrite([(pattern, fix)], path, text)[0] == expected


@pytest.mark.parametrize("null", ["null", "~", "Null", "NULL", "", "!!null ''"])
def test_a_null_fix_is_no_fix(tmp_path, null):
    assert load(tmp_path, HEAD + f"rule: {{pattern: a}}\nfix: {null}").rules[0].fix is None


@pytest.mark.parametrize("text", ["'null'", "!!str null"])
def test_a_quoted_null_is_text(text):
    assert rewrite(HEAD + f"rule: {{pattern: a}}\nfix: {text}", "a.py", "a")[0] == "null"


def test_a_null_message_note_or_url_is_none(tmp_path):
    rule = load(tmp_path, HEAD + "rule: {pattern: a}\nmessage: null\nnote: ~\nurl: NULL").rules[0]
    assert (rule.message, rule.note, rule.url) == ("", "", "")


@pytest.mark.parametrize(
    "text",
    [
        "id: null\nlanguage: python\nrule: {pattern: a}",
        HEAD + "rule: {pattern: null}",
        HEAD + "rule: {pattern: {context: null}}",
        HEAD + "rule: {kind: call, regex: ~}",
        HEAD + "rule: {pattern: a}\nfix: {template: null}",
        HEAD + "rule: {pattern: a}\nrewriters: [{id: w, rule: {pattern: a}, fix: null}]",
        HEAD + "rule: {pattern: f($A)}\ntransform: {B: {replace: {source: $A, replace: a, by: null}}}",
        HEAD + "rule: {pattern: f($A)}\ntransform: {B: {replace: {source: $A, replace: null, by: a}}}",
        HEAD + "rule: {pattern: f($A)}\ntransform: {B: 'replace($A, replace=a, by=null)'}",
        HEAD + "rule: {pattern: f($A)}\ntransform: {B: 'rewrite($A, rewriters=[], joinBy=~)'}",
        "ops: [{pat: a, out: null}]",
        "ops: [{pat: null, out: a}]",
    ],
)
def test_null_in_place_of_needed_text_is_refused(tmp_path, text):
    with pytest.raises(RuleError, match=r"^rules.yml:\d") as caught:
        load(tmp_path, text)

    assert "quotes" in caught.value.hint


def test_metadata_keeps_its_types(tmp_path):
    rule = load(tmp_path, HEAD + "rule: {pattern: a}\nmetadata: {fixed: true, source: null, id: [1]}").rules[0]
    assert rule.metadata == {"fixed": True, "source": None, "id": [1]}
