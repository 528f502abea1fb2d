"""`--new` keeps only the matches that the base lacks, and `--fail-on` says which of them fail."""

import json

import pytest

from tests.support import RULE

FINDING = "---\n{id: no-bad, language: py, rule: {pattern: bad($X)}, severity: error}\n"
BACKLOG = "old(1)\nbad(1)\nx = 1\nold(2)\n"


@pytest.fixture
def repo(repo):
    repo.commit({".astedit.yaml": RULE + FINDING, "a.py": BACKLOG, "untouched.py": "old(9)\n"})
    return repo


def reported(repo, *scope):
    done = repo.astedit("search", "--new", "--format=json", *scope)
    return [(row["path"], row["line"]) for row in json.loads(done.stdout)["matches"]]


@pytest.mark.parametrize("scope", [["--staged"], ["--since", "HEAD"]], ids=lambda scope: scope[0])
@pytest.mark.parametrize(
    ("files", "new"),
    [
        pytest.param({"a.py": f"# a comment\n{BACKLOG}"}, [], id="a comment"),
        pytest.param({"a.py": BACKLOG + "old(3)\n"}, [("a.py", 5)], id="a new match"),
        pytest.param({"a.py": BACKLOG.replace("old(1)", "old(7)")}, [("a.py", 1)], id="an edited one"),
        pytest.param(
            {"a.py": "if x:\n    old(\n        2\n    )\n    bad(1)\nold( 1 )\n"}, [], id="moved and indented"
        ),
        pytest.param({"a.py": BACKLOG.replace("old(1)", "old(\n    1,\n)")}, [], id="wrapped, with a last comma"),
        pytest.param({"a.py": BACKLOG.replace("old(1)", "old(\n    1,  # why\n)")}, [], id="a comment inside"),
        pytest.param({"a.py": "old(2)\ny = 2\n" + BACKLOG}, [("a.py", 1)], id="a copy above its original"),
        pytest.param({"a.py": "old(1)\nbad(1)\n", "b.py": "old(2)\n"}, [], id="moved to another file"),
        pytest.param({"a.py": None, "z.py": BACKLOG}, [], id="a renamed file"),
        pytest.param({"a.py": BACKLOG + "y = 2\n", "0.py": "old(2)\n"}, [("0.py", 1)], id="copied to another file"),
        pytest.param({"b.py": "old(9)\n"}, [("b.py", 1)], id="copied from a file that did not change"),
        pytest.param({"a.py": "\ufeff" + BACKLOG.replace("\n", "\r\n")}, [], id="saved in another way"),
    ],
)
def test_what_is_new(repo, scope, files, new):
    for path, text in files.items():
        repo.git("rm", "-q", path) if text is None else repo.stage({path: text})
    assert reported(repo, *scope) == new
    assert repo.astedit("check", "--new", *scope).returncode == bool(new)


def test_code_that_moves_in_from_outside_the_pathspec_is_not_new(repo):
    repo.stage({"a.py": "", "src/b.py": BACKLOG})
    assert reported(repo, "--staged", "src") == []


def test_unstaged_and_untracked_code_counts_with_since(repo):
    repo.write({"a.py": "old(0)\nold(1)\n", "b.py": "old(2)\nold(3)\n"})
    repo.ok("fix", "--new", "--since=HEAD", "--untracked")
    assert (repo.read("a.py"), repo.read("b.py")) == ("new(0)\nold(1)\n", "old(2)\nnew(3)\n")
    assert repo.blob(":a.py") == BACKLOG


def test_a_commit_of_what_is_new_verifies(repo):
    repo.commit({"a.py": "old(0)\n" + BACKLOG})
    repo.ok("fix", "--new", "--since=HEAD~", "--commit")
    assert repo.read("a.py") == "new(0)\n" + BACKLOG
    repo.ok("verify", "HEAD")


def test_it_needs_a_base(repo):
    assert "--staged or --since" in repo.astedit("check", "--new", status=2).stderr


def test_the_hook_leaves_a_backlog_alone_on_both_sides(repo):
    repo.ok("install", "--new", "--proceed")
    repo.stage({"a.py": f"# a comment\n{BACKLOG}old(3)\n"})
    repo.write({"a.py": f"mine = 1\n# a comment\n{BACKLOG}old(3)\n"})

    repo.git("commit", "-qm", "x")

    assert repo.blob("HEAD:a.py") == f"# a comment\n{BACKLOG}new(3)\n"
    assert repo.read("a.py") == f"mine = 1\n# a comment\n{BACKLOG}new(3)\n"


def test_in_a_merge_what_either_parent_has_is_old(repo):
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": BACKLOG + "bad(2)\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"a.py": "bad(3)\n" + BACKLOG})
    repo.ok("install", "--new")
    repo.git("merge", "-q", "--no-commit", "topic")
    repo.git("commit", "-q", "--no-edit")
    assert repo.read("a.py") == f"bad(3)\n{BACKLOG}bad(2)\n"


@pytest.mark.parametrize(
    ("how", "result"),
    [
        (["--from-ref", "HEAD~", "--to-ref", "HEAD"], BACKLOG + "new(3)\n"),
        (["--all-files"], BACKLOG.replace("old", "new") + "new(3)\n"),
    ],
    ids=["--from-ref", "--all-files"],
)
def test_under_a_runner(repo, how, result):
    hook = "{id: astedit, name: a, entry: git-astedit hook --new, language: system}"
    repo.commit({".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{hook}]}}]\n"})
    repo.commit({"a.py": BACKLOG + "old(3)\n"})
    repo.run("pre-commit", "run", *how)
    assert repo.read("a.py") == result


def test_the_advice_keeps_to_what_is_new(repo):
    repo.stage({"a.py": BACKLOG + "old(3)\n"})
    assert "--new" in repo.astedit("check", "--new", "--staged", status=1).stdout
    assert "--new" in repo.astedit("hook", "--new", "--check", status=1).stdout


@pytest.mark.parametrize("command", [["check"], ["hook", "--check", "b.py"]], ids=["check", "hook"])
@pytest.mark.parametrize(
    ("severity", "fix", "failing"),
    [
        ("hint", "", ["any"]),
        ("warning", "", ["warning", "any"]),
        ("error", "", [None, "error", "warning", "any"]),
        ("hint", ", fix: y()", [None, "any"]),
        ("error", ", fix: y()", [None, "error", "warning", "any"]),
    ],
)
def test_fail_on(repo, command, severity, fix, failing):
    repo.commit(
        {
            ".astedit.yaml": f"{{id: r, language: py, rule: {{pattern: x()}}, severity: {severity}{fix}}}",
            "b.py": "x()\n",
        }
    )
    levels = [None, "error", "warning", "any"]
    statuses = [repo.astedit(*command, *([f"--fail-on={level}"] if level else [])).returncode for level in levels]
    assert statuses == [int(level in failing) for level in levels]


def test_a_file_that_could_not_be_checked_always_fails(repo):
    repo.commit({".astedit.yaml": RULE, "a.py": "old(1)\0"})
    repo.astedit("check", "--fail-on=error", status=1)


def test_the_installed_hook_stops_for_a_warning_if_asked(repo):
    repo.commit({".astedit.yaml": FINDING.replace("error", "warning")})
    repo.ok("install", "--fail-on", "warning")
    repo.stage({"b.py": "bad(5)\n"})
    assert repo.run("git", "commit", "-m", "x").returncode == 1


def test_skip(repo):
    assert repo.json("check", "--skip", "old-to-new", status=1)["replacements"] == 0
    repo.ok("check", "--skip", "old-to-new", "--skip", "no-bad")
    assert "did you mean 'no-bad'" in repo.astedit("check", "--skip", "no-bat", status=2).stderr


def test_a_file_that_moves_within_a_rules_paths_is_not_new(repo):
    repo.commit({".astedit.yaml": "{paths: [src], ops: [{pat: old($X), out: new($X)}]}", "src/a.py": BACKLOG})
    repo.git("mv", "src/a.py", "src/b.py")
    assert repo.json("check", "--staged", "--new")["files"] == []


def test_one_commit_for_each_rule_leaves_the_backlog(repo):
    second = "---\n{id: longer, language: py, rule: {pattern: k($X)}, fix: a_longer_name($X)}\n"
    repo.commit({".astedit.yaml": RULE.replace("fix: new", "fix: newer") + second, "b.py": "old(1)\nk(1)\n"})
    repo.commit({"b.py": "old(2); k(2)\nold(1)\nk(1)\n"})
    repo.ok("fix", "--since", "HEAD~", "--new", "--commit-per-rule")
    assert repo.blob("HEAD:b.py") == "newer(2); a_longer_name(2)\nold(1)\nk(1)\n"
    repo.ok("verify", "HEAD~2..HEAD")


def test_a_rule_about_comments_tells_them_apart(repo):
    repo.commit({".astedit.yaml": "{id: todo, language: py, rule: {kind: comment, regex: TODO}}", "c.py": "# TODO a\n"})
    repo.stage({"c.py": "# TODO b\n"})
    assert reported(repo, "--staged") == [("c.py", 1)]


def test_a_folder_that_moves_with_its_rules_keeps_its_backlog(repo):
    repo.commit({"web/.astedit.yaml": RULE.replace("old", "dated"), "web/a.py": "dated(1)\n"})
    repo.git("mv", "web", "site")
    assert repo.json("check", "--staged", "--new")["files"] == []
