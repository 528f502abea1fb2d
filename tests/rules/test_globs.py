"""Globs choose the same files as they do in the ast-grep CLI."""

import json
import random

import pytest

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.errors import RuleError

NAMES = ["a", "B", "ab", "1", "2", "1..3", "a,b", "é", "-", "]", "!", "{a}", "[a]", "(a)", ".a", "a.min", ":]"]
PATHS = [f"{folder}{name}.js" for folder in ("", "gen/", "gen/a/", "src/gen/") for name in NAMES]
GLOBS = [
    "gen/*.{js}", "gen/a{,.min}.js", "gen/a{}.js", "{1..3}.js", "{a,{b,B}}.js", "a,b.js", "{gen,src}/**", "{**/a,1}.js",
    "{gen/**,a.js}", "[ab].js", "[!a].js", "[^a].js", "[]].js", "[a-].js", "[-a].js", "[0-9].js", "[[:alpha:]].js",
    "gen[/]a.js", "[é].js", "?.js", "??.js", "gen?a.js", r"\{a\}.js", r"\[a].js", r"\a.js", r"[\].js", "(a).js",
    "@(a|B).js", "!a.js", "**", "**/", "**/**", "**/a.js", "gen/**", "gen/**/", "gen/**/a.js", "gen/**/**/a.js", "g**",
    "**a.js", "***/a.js", "/gen/**", "gen", "gen/", "gen//a.js", "",
    "*" * 60 + "x",
]  # fmt: skip
MALFORMED = ["gen/{a", "gen/a}", "gen/[a", "[]", "[z-a]", "gen\\"]


def rule(name, **keys):
    return json.dumps({"id": name, "language": "js", "rule": {"pattern": "old()"}, **keys})


def random_globs():
    chance = random.Random(0)
    parts = ["*", "**", "**/", "/**", "/", "?", "gen", "a", ".js", "{a,}", "{gen/,**/}", "{**,a}", "[a-c]", "[!/]"]
    return ["".join(chance.choices(parts, k=chance.randint(1, 5))) for _ in range(300)]


def test_the_same_files_are_chosen(repo):
    globs = [*GLOBS, *random_globs(), *({"glob": glob, "caseInsensitive": True} for glob in ("[a-b].JS", "É.js"))]
    text = "\n---\n".join(rule(str(number), files=[glob]) for number, glob in enumerate(globs))
    repo.write({"sgconfig.yml": "ruleDirs: [rules]", "rules/r.yml": text, **dict.fromkeys(PATHS, "old()")})
    found = json.loads(repo.run("ast-grep", "scan", "--no-ignore=hidden", "--json=compact").stdout)

    rules = load_rules(Rules(), str(repo.path), str(repo.path)).rules.rules

    for glob, ours in zip(globs, rules, strict=True):
        theirs = {match["file"] for match in found if match["ruleId"] == ours.id}
        assert set(filter(ours.covers, PATHS)) == theirs, glob


@pytest.mark.parametrize("glob", MALFORMED)
@pytest.mark.parametrize("key", ["ignores", "languageGlobs"])
def test_a_malformed_glob_is_refused(repo, key, glob):
    if key == "ignores":
        repo.write({"sgconfig.yml": "ruleDirs: [rules]", "rules/r.yml": rule("r", ignores=[glob])})
    else:
        repo.write({"sgconfig.yml": json.dumps({"ruleDirs": ["rules"], key: {"js": [glob]}}), "rules/r.yml": rule("r")})
    assert repo.run("ast-grep", "scan").returncode != 0

    with pytest.raises(RuleError, match=r"\.yml:1: .*bad glob"):
        load_rules(Rules(), str(repo.path), str(repo.path))


def test_a_glob_may_start_with_the_current_folder(tmp_path):
    rules = load_rules(Rules(yaml=rule("r", ignores=["./gen/**"])), str(tmp_path), str(tmp_path)).rules
    assert not rules.rules[0].covers("gen/a.js")


@pytest.mark.parametrize(
    "keys", [{}, {"files": ["src/*.{js}"]}, {"ignores": ["src/**"]}, {"ignores": ["sub/**"]}], ids=str
)
def test_a_project_in_a_sub_folder_with_language_globs(repo, keys):
    config = "ruleDirs: [rules]\nlanguageGlobs: {js: ['*.{es}', '**/[xy].mod', 'src/*.lib']}"
    names = ("a.js", "src/a.js", "src/a.es", "src/x.mod", "src/z.mod", "src/a.lib")
    sources = {folder + name: "old()" for folder in ("", "sub/", "subway/") for name in names}
    repo.commit({"sub/sgconfig.yml": config, "sub/rules/r.yml": rule("r", **keys), **sources})
    theirs = json.loads(repo.run("ast-grep", "scan", "-c", "sub/sgconfig.yml", "--json=compact").stdout)

    ours = repo.json("search", "--rules", "sub/sgconfig.yml")["matches"]

    assert {match["path"] for match in ours} == {match["file"] for match in theirs}
