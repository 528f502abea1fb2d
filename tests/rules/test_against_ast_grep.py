"""The same project through the ast-grep CLI and through us: equal matches, messages and results."""

import json

import pytest

PY = """\
import os
def get_user_name(a, b=1):
    old(a)
    old(1, key='é')  # ast-grep-ignore: other
    cfg = dict(x=1, y=dict(z=2))
    return [old(b), old('s')]
class Job(Base):
    def run(self):
        # ast-grep-ignore
        old(3)
        old(self)
"""
JS = "import {a,gone,b} from 'm';\nconst s = css`p { color: grey }`;\nfunction f(x) { log(x, 1); return x === x; }\n"
FILES = {
    "src/a.py": PY,
    "src/deep/B.py": "old(7)\n",
    "lib/c.py": "old(8)\n",
    "BUILD.star": "old(9)\n",
    "web/a.js": JS,
    "web/a.html": '<style>p { color: grey; }</style>\n<script>log(1, 2)</script><script lang="ts">log(3, 4)</script>\n',
    "sgconfig.yml": """\
ruleDirs: [rules]
utilDirs: [utils]
languageGlobs: {python: ['*.star']}
languageInjections:
  - {hostLanguage: js, rule: {pattern: 'css`$CONTENT`'}, injected: css}
""",
    "utils/all.yml": "{id: literal, language: python, rule: {any: [{kind: integer}, {kind: string}]}}",
    "utils/gated.yml": "{id: numeric, language: python, rule: {pattern: old($N)}, constraints: {N: {kind: integer}}}",
    "utils/call.yml": "{id: call-with, language: python, arguments: [ARG], rule: {kind: call, has: {field: arguments, has: {matches: ARG}}}}",
}
OLD = "language: python\nrule: {pattern: old($A)}\nfix: new($A)\n"
RULES = {
    "message": OLD + "message: replace $A\nseverity: warning\nnote: n\nurl: https://example.invalid\nmetadata: {k: v}\n"
    "labels: {A: {style: primary, message: here}}",
    "constraints": OLD + "constraints: {A: {kind: identifier, regex: '^[ab]$'}}",
    "local util": OLD + "constraints: {A: {matches: name}}\nutils: {name: {kind: identifier}}",
    "global util": OLD + "constraints: {A: {matches: literal}}",
    "util with constraints": "language: python\nrule: {pattern: old($A), not: {matches: numeric}}\nfix: new($A)",
    "util with arguments": "language: python\nrule: {pattern: old($A), matches: {call-with: {ARG: {kind: integer}}}}\nfix: new($A)",
    "files": OLD + "files: ['src/**/*.py']\nignores: ['**/deep/**']",
    "star crosses folders": OLD + "files: ['src/*.py', '{lib,x}/?.py']",
    "case": OLD + "files: [{glob: '**/b.py', caseInsensitive: true}]",
    "relations": "language: python\nfix: new($A)\nrule: {pattern: old($A), inside: {kind: function_definition, stopBy: end,"
    " has: {field: name, regex: ^run$}}}",
    "nth": "language: python\nrule: {kind: identifier, nthChild: {position: 1, reverse: true}, inside: {kind: parameters}}\nfix: z",
    "transforms": """\
language: python
rule: {pattern: $N, kind: identifier, regex: ^get_}
transform:
  A: {substring: {source: $N, startChar: 4}}
  B: convert($A, toCase=pascalCase, separatedBy=[underscore])
  C: replace($B, replace='(?P<x>Name)$', by='${x}d')
fix: fetch$C
message: $B
""",
    "rewriters": """\
language: python
rule: {pattern: cfg = dict($$$ARGS)}
rewriters:
  - id: pair
    rule: {kind: keyword_argument, all: [{has: {field: name, pattern: $K}}, {has: {field: value, pattern: $V}}]}
    transform: {W: {rewrite: {source: $V, rewriters: [call]}}}
    fix: "'$K': $W"
  - id: call
    rule: {pattern: dict($$$INNER)}
    transform: {X: "rewrite($$$INNER, rewriters=[pair], joinBy=', ')"}
    fix: '{$X}'
transform:
  PAIRS: {rewrite: {source: $$$ARGS, rewriters: [pair], joinBy: ', '}}
fix: cfg = {$PAIRS}
""",
    "expand": "language: js\nrule: {kind: import_specifier, regex: ^gone$}\nfix: {template: '', expandStart: {regex: ','}}",
    "fix list": "language: js\nrule: {pattern: 'log($A, $B)'}\nfix: [{title: a, template: 'log($B, $A)'}, {title: b, template: x}]",
    "selector": "language: js\nrule: {pattern: {context: 'x = $A === $A', selector: binary_expression}}\nfix: 'true'",
    "embedded ts": "language: ts\nrule: {pattern: 'log($A, $B)'}\nfix: say($A)",
    "embedded css": "language: css\nrule: {kind: plain_value, regex: ^grey$}\nfix: gray",
    "null fix": "language: python\nrule: {pattern: old($A)}\nfix: null\nnote: ~\nurl: 1",
    "null ofRule": "language: python\nrule: {pattern: old($A), nthChild: {position: 1, ofRule: null}}\nfix: new($A)",
    "null joinBy": """\
language: python
rule: {pattern: cfg = dict($$$ARGS)}
rewriters: [{id: w, language: python, rule: {kind: integer}, fix: '0'}]
transform: {B: {rewrite: {source: $$$ARGS, rewriters: [w], joinBy: null}}}
fix: cfg = make($B)
""",
    "off": OLD + "severity: off",
}


@pytest.mark.parametrize("name", RULES)
def test_same_as_ast_grep(repo, tmp_path, name):
    repo.commit(FILES | {"rules/r.yml": f"id: r\n{RULES[name]}"})
    twin = repo.copy(tmp_path / "twin")
    scan = ("ast-grep", "scan", "--off=unused-suppression")
    done = twin.run(*scan, "--json=compact")
    assert done.returncode == 0, done.stderr
    theirs = [(m["file"], m["range"]["start"]["line"] + 1, m["text"], m["message"]) for m in json.loads(done.stdout)]

    ours = repo.json("search", status=0 if theirs else 1)["matches"]
    repo.ok("fix", "--rules", "rules")
    twin.run(*scan, "--update-all")

    assert sorted((m["path"], m["line"], m["text"], m["message"]) for m in ours) == sorted(theirs)
    assert bool(theirs) == (name != "off")
    assert repo.files() == twin.files()


def test_rules_of_a_custom_language_are_passed_over_with_a_note(repo):
    config = "ruleDirs: [rules]\ncustomLanguages: {mojo: {libraryPath: mojo.so, extensions: [mojo]}}\nutilDir: x"
    mojo = "{id: m, language: mojo, rule: {pattern: a}}"
    repo.commit({"sgconfig.yml": config, "rules/m.yml": mojo, "rules/p.yml": OLD, "a.py": "old(1)\n"})

    done = repo.astedit("fix", status=0)

    assert "passed over rule 'm'" in done.stderr
    assert "did you mean 'utilDirs'?" in done.stderr
    assert repo.read("a.py") == "new(1)\n"


def test_its_tests_and_snapshots_run_unchanged(repo):
    rule = "{id: ms, language: python, rule: {pattern: ms($S)}, fix: $S * 1000}"
    cases = "{id: ms, valid: ['s(1)'], invalid: ['ms(a + b)', 'ms(1) + ms(2)']}"
    repo.write(
        {"sgconfig.yml": "ruleDirs: [rules]\ntestConfigs: [{testDir: t}]", "rules/ms.yml": rule, "t/ms.yml": cases}
    )
    assert repo.run("ast-grep", "test", "--update-all").returncode == 0

    assert repo.ok("test") == "1 rule and 3 cases passed.\n"
    repo.write({"rules/ms.yml": rule.replace("1000", "60")})
    assert "+(a + b) * 60" in repo.astedit("test", status=1).stdout


def test_a_project_config_may_have_any_name(repo, tmp_path):
    config = "ruleDirs: [rules]\nlanguageGlobs: {python: ['*.star']}"
    repo.commit({"ci/lint.yml": config, "ci/rules/r.yml": OLD, "a.star": "old(1)\n"})
    twin = repo.copy(tmp_path / "twin")
    twin.run("ast-grep", "scan", "-c", "ci/lint.yml", "--update-all")

    repo.ok("fix", "--rules", "ci/lint.yml")

    assert repo.read("a.star") == twin.read("a.star") == "new(1)\n"


def snapshot_project(repo, rule, cases):
    """A project whose snapshots ast-grep has written."""
    config = "ruleDirs: [rules]\ntestConfigs: [{testDir: t}]"
    repo.write({"sgconfig.yml": config, "rules/r.yml": f"id: r\n{rule}", "t/r.yml": f"id: r\n{cases}"})
    assert repo.run("ast-grep", "test", "--update-all").returncode == 0


UNWRAP = "language: python\nrule: {pattern: old($A)}\nfix: $A"
HELD = {
    "drops a comment": (UNWRAP, "old(1 # why\n).a"),
    "breaks the syntax": ("language: python\nrule: {pattern: old($A)}\nfix: new($A", "old(1)"),
    "drops code": ("language: js\nrule: {pattern: 'function $F() {}'}\nfix: new($F)", "async function f() {}"),
    "unbound": ("language: js\nrule: {any: [{pattern: old($A)}, {pattern: old()}]}\nfix: new($A)", "old()"),
    "runs twice": ("language: js\nrule: {pattern: old($A)}\nfix: $A + $A", "old(f())"),
    "one of two": (UNWRAP, "old(1 # why\n).a\nold(2)"),
    "around another": (UNWRAP, "old(old(1) # why\n).a"),
}


@pytest.mark.parametrize("name", HELD)
def test_a_held_match_passes_its_snapshot_with_a_note(repo, name):
    rule, code = HELD[name]
    snapshot_project(repo, rule, f"invalid: [{json.dumps(code)}]")

    assert "t/r.yml:2: rule 'r': the match would be held" in repo.astedit("test", status=0).stderr


def test_a_held_match_fails_an_outdated_snapshot(repo):
    snapshot_project(repo, UNWRAP, 'invalid: ["old(1 # why\\n).a"]')
    repo.write({"rules/r.yml": f"id: r\n{UNWRAP} + 2"})

    assert "1 + 2" in repo.astedit("test", status=1).stdout


def test_a_suppression_comment_means_nothing_in_a_test(repo):
    snapshot_project(repo, OLD, "invalid: ['old(1)  # ast-grep-ignore']")

    repo.ok("test")


def test_a_stray_key_in_a_test_gets_a_note(repo):
    snapshot_project(repo, OLD, "invalid: [old(1)]\nvalids: [a]")

    assert "t/r.yml:3: the key 'valids' has no effect in a test; did you mean 'valid'?" in repo.astedit("test", status=0).stderr  # fmt: skip
