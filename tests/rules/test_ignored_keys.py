"""A stray key is passed over with a note where the ast-grep CLI passes over it, and is an error elsewhere."""

import copy
import json

import pytest

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.errors import RuleError
from astedit_git.rules.ruleset import RuleSet

HEAD = "id: r\nlanguage: python\n"
PROJECT = json.loads("""{
"sgconfig.yml": {
  "ruleDirs": ["rules"], "utilDirs": ["utils"], "testConfigs": [{"testDir": "t"}],
  "languageInjections": [{"hostLanguage": "js", "injected": "css", "rule": {"pattern": "css`$CONTENT`", "inside": {"kind": "program"}}}]},
"utils/u.yml": {"id": "u", "language": "python", "arguments": ["X"], "rule": {"kind": "call", "has": {"matches": "X"}}},
"rules/r.yml": {
  "id": "r", "language": "python", "labels": {"A": {"style": "primary"}}, "files": [{"glob": "*.py"}], "ignores": [{"glob": "x"}],
  "rule": {
    "pattern": {"context": "old($A)"},
    "nthChild": {"position": 1, "ofRule": {"has": {"kind": "identifier"}}},
    "range": {"start": {"line": 0, "column": 0}, "end": {"line": 0, "column": 7}},
    "inside": {"kind": "module", "stopBy": {"has": {"kind": "call"}}},
    "not": {"follows": {"kind": "call"}},
    "any": [{"matches": {"u": {"X": {"precedes": {"kind": "call"}}}}}]},
  "constraints": {"A": {"inside": {"kind": "argument_list"}}},
  "utils": {"local": {"all": [{"has": {"kind": "call"}}]}},
  "transform": {
    "B": {"replace": {"source": "$A", "replace": "a", "by": "b"}}, "C": {"substring": {"source": "$A"}},
    "D": {"convert": {"source": "$A", "toCase": "upperCase"}}, "E": {"rewrite": {"source": "$A", "rewriters": ["w"]}}},
  "rewriters": [{"id": "w", "rule": {"kind": "identifier"}, "fix": [{"template": "w", "title": "t", "expandStart": {"regex": ","}}]}],
  "fix": {"template": "new($B, $C, $D, $E)", "expandEnd": {"regex": ","}}}
}""")


def paths_to_mappings(value, path=()):
    if isinstance(value, dict):
        yield path
        for key, inner in value.items():
            yield from paths_to_mappings(inner, (*path, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from paths_to_mappings(inner, (*path, index))


def with_stray_key(value, path):
    changed = inner = copy.deepcopy(value)
    for step in path:
        inner = inner[step]
    inner["stray"] = 1
    return changed


def write(repo, project):
    repo.write({name: json.dumps(document) for name, document in project.items()})


def load(repo):
    return load_rules(Rules(), str(repo.path), str(repo.path))


@pytest.mark.parametrize("path", list(paths_to_mappings(PROJECT))[1:], ids=lambda path: ".".join(map(str, path)))
def test_a_stray_key_is_refused_only_where_ast_grep_refuses_it(repo, path):
    write(repo, PROJECT)
    clean_record = load(repo).rules.to_stored()
    write(repo, with_stray_key(PROJECT, path))

    if repo.run("ast-grep", "scan").returncode != 0:
        with pytest.raises(RuleError):
            load(repo)
    else:
        loaded = load(repo)
        assert loaded.rules.to_stored() == clean_record
        assert len(loaded.notes) == 1
        assert loaded.notes[0].startswith(f"{path[0]}:1: the key 'stray' has no effect")


def test_the_note_gives_the_line_and_the_likely_key(tmp_path):
    loaded = load_rules(
        Rules(yaml=HEAD + "rule:\n  kind: call\n  has:\n    kind: call\n    stopby: end\n"), str(tmp_path), "."
    )

    assert loaded.notes == ("rules:7: the key 'stopby' has no effect in 'has'; did you mean 'stopBy'?",)


def test_a_key_that_an_alias_shares_is_dropped_only_where_it_has_no_effect(tmp_path):
    text = "- &w {id: w, language: python, rule: {pattern: a}, fix: b}\n"
    text += "- {id: r, language: python, rule: {pattern: c}, rewriters: [*w]}"

    rules = load_rules(Rules(yaml=text), str(tmp_path), ".").rules.rules

    assert [rule.languages for rule in rules] == [("python",), ("python",)]


@pytest.mark.parametrize(
    "text",
    ["ops: [{pat: a, stray: 1}]", "{ops: [{pat: a}], stray: 1}", HEAD + "rule: {pattern: a}\nmetadata: {astedit: {stray: 1}}"],
)  # fmt: skip
def test_our_own_keys_are_strict(tmp_path, text):
    with pytest.raises(RuleError, match="unknown key 'stray'"):
        load_rules(Rules(yaml=text), str(tmp_path), ".")


def test_a_record_with_a_stray_key_is_refused(repo):
    write(repo, PROJECT)
    record = load(repo).rules.to_stored()
    paths = [path for path in paths_to_mappings(record) if "range" not in path]

    for path in paths:
        with pytest.raises(RuleError):
            RuleSet.from_stored(with_stray_key(record, path), "record")


@pytest.mark.parametrize(
    "keys",
    [
        {"message": None},
        {"ignores": ["gen/[a"]},
        {"transform": {"B": "replace($A, replace=a, by=null)"}},
        {"rule": {"kind": "call", "range": {"start": {"line": 0, "stray": 1}, "end": {"line": 1}}}},
    ],
    ids=str,
)
def test_what_commits_have_recorded_still_loads(keys):
    record = {"rules": [{"id": "r", "language": "python", "rule": {"pattern": "f($A)"}, **keys}]}

    assert RuleSet.from_stored(record, "record").to_stored() == record
