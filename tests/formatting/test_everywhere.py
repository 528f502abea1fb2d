"""Every way to rewrite a file gives the same formatted bytes."""

import json

import pytest

from astedit_git.api import Rules, Workspace

RULE = "id: swap\nlanguage: python\nrule: {pattern: 'old($A, $B)'}\nfix: new($B,$A)\n"


@pytest.fixture
def repo(repo):
    repo.commit({".astedit.yaml": RULE, "a.py": "old(1, 2)\n"})
    repo.use_formatter("ruff")
    return repo


def test_the_preview_shows_the_bytes_that_apply_writes_without_the_formatter(repo):
    assert "+new(2, 1)\n" in repo.ok("preview")
    repo.git("config", "astedit.formatter.python", "false")
    repo.ok("apply")
    assert repo.sides("a.py") == ("new(2, 1)\n",) * 2


def test_the_hook_formats_both_sides_and_leaves_unstaged_work_as_it_is(repo):
    repo.ok("install", "--proceed")
    repo.stage({"a.py": "old(1, 2)\nx = 1\n"})
    repo.write({"a.py": "old(1, 2)\nx = 1\nmine=( 1 )\n"})

    repo.git("commit", "-qm", "x")

    assert repo.versions("a.py") == ("new(2, 1)\nx = 1\n",) * 2 + ("new(2, 1)\nx = 1\nmine=( 1 )\n",)


def test_unstaged_work_elsewhere_does_not_take_the_formatting_back(repo):
    long = "a_name_that_is_so_long_that_the_call_does_not_fit_on_one_line_with_its_arguments"
    repo.commit({"b.py": f"{long}(\n    first, second\n)\n"})
    repo.write({"b.py": f"{long}(\n    first, second\n)\nwip=1\n"})
    repo.ok("fix", "-p", long, "-r", "short")
    assert repo.sides("b.py") == ("short(first, second)\n", "short(first, second)\nwip=1\n")


@pytest.mark.parametrize("command", [["fix"], ["hook", "a.py"]])
def test_no_formatter_turns_it_off(repo, command):
    repo.astedit(*command, "--no-formatter")
    assert repo.read("a.py") == "new(2,1)\n"


def test_the_installed_hook_remembers_no_formatter(repo):
    repo.ok("install", "--proceed", "--no-formatter")
    repo.stage({"b.py": "old(3, 4)\n"})
    repo.git("commit", "-qm", "x")
    assert repo.blob("HEAD:b.py") == "new(4,3)\n"


def test_rule_tests_do_not_depend_on_it(repo):
    repo.write({".astedit.yaml": RULE + "---\nid: swap\ncases: [{before: 'old(1, 2)', after: 'new(2,1)'}]\n"})
    assert "passed" in repo.ok("test")


def test_each_commit_of_a_commit_for_each_rule_verifies(repo):
    repo.commit(
        {
            ".astedit.yaml": RULE + "---\nid: two\nlanguage: python\nrule: {pattern: one()}\nfix: two( )\n",
            "b.py": "one()\n",
        }
    )
    repo.ok("fix", "--commit-per-rule")
    assert repo.ok("verify", "HEAD~2..HEAD").count("formatted: python") == 2


def test_so_does_one_whose_rule_the_formatter_takes_back_in_one_language(repo):
    repo.commit({"a.py": 'old(1)\nf("a")\n', "b.js": 'f("a");\n'})
    repo.ok("fix", "-p", 'f("a")', "-r", "f('a')", "-p", "old($A)", "-r", "fresh($A)", "--commit-per-rule")
    repo.ok("verify", "HEAD~2..HEAD")


def test_an_annotation_shows_only_the_rewrite_of_its_own_lines(repo):
    repo.commit({"a.py": "a = old(1, 2)\nb = old(3, 4)\n"})
    annotations = repo.astedit("check", "--format=github", status=1).stdout.splitlines()
    assert [line for line in annotations if "new(2, 1)" in line and "new(4, 3)" in line] == []


def test_chosen_matches_are_formatted(repo):
    repo.commit({"a.py": "old(1, 2)\nold(3, 4)\n"})
    Workspace(repo.path).fix(Rules(), choose=lambda question: question.located.match.start > 0, commit=True)
    assert repo.read("a.py") == "old(1, 2)\nnew(4, 3)\n"
    repo.ok("verify", "HEAD")


def test_suggestions_are_formatted(repo):
    repo.commit({"a.py": "x = old(1, 2), old(3, 4)\n\nold(5, 6)\n"})

    report = json.loads(repo.astedit("check", "--format=rdjson", status=1).stdout)

    suggestions = [found for row in report["diagnostics"] for found in row.get("suggestions", ())]
    assert [found["text"] for found in suggestions] == ["x = new(2, 1), new(4, 3)", "new(6, 5)"]
    assert suggestions[1]["range"] == {"start": {"line": 3, "column": 1}, "end": {"line": 3, "column": 10}}


def test_a_held_match_is_placed_in_the_formatted_text(repo):
    repo.commit({"a.py": 'old(1, 2)\nx = f"{old(3, 4)=}"\n'})

    (held,) = repo.json("fix", "-p", "old($A, $B)", "-r", "new($B,$A,)")["held"]

    assert repo.read("a.py").splitlines()[held["line"] - 1] == 'x = f"{old(3, 4)=}"'
