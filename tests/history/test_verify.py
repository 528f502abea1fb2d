"""`verify` shows what it proved, and a record has one reading."""

import json
import re

import pytest

from astedit_git import __version__
from tests.support import OLD_TO_NEW, RULE

MARK = "Rewritten by git astedit with:"


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "old(2)\n", "held.py": "f'{old(3)=}'\n", "r.yml": RULE})
    return repo


def message(repo):
    return repo.git("log", "-1", "--format=%B")


def amend(repo, text):
    repo.git("commit", "-q", "--amend", "--allow-empty", "--cleanup=verbatim", "-F", "-", stdin=text)


def problem(repo):
    return repo.json("verify", "HEAD", status=1)["commits"][0]["problem"]


def with_key(text, key, value):
    """The message with one more key, spelt and placed as the tool itself would."""
    return text.replace('      "version"', f'      "{key}": {json.dumps(value)},\n      "version"')


def test_it_shows_the_rules_the_flags_the_limits_its_counts_and_what_was_held(repo):
    repo.ok("fix", "--rules", "r.yml", "--allow", "drops-code", "--repeat", "--commit", ":!b.py")

    shown = repo.ok("verify", "HEAD")

    for fact in (
        "verified: 1 replacement in 1 file\n    old-to-new: 1\n",
        "pattern: old($X)",
        "fix: new($X)",
        "flags: --repeat --allow drops-code",
        "scope: :(exclude)b.py",
        "left alone as rule files: r.yml",
        "held.py:1:4: held (changes-structure)",
    ):
        assert fact in shown
    assert repo.json("verify", "HEAD")["commits"][0]["held"][0]["path"] == "held.py"


def test_it_says_when_the_messages_counts_are_not_its_own(repo):
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    assert "out of date" not in repo.ok("verify", "HEAD")
    amend(repo, message(repo).replace("2 replacements", "9 replacements"))
    assert "counts are out of date" in repo.ok("verify", "HEAD")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text.replace("new($X)", "honest($X)") + "\n" * 200 + text, "more than one record"),
        (lambda text: text.replace('"format": 5,', '"format": 5,' + " " * 300 + '"rules": {},'), "was edited"),
        (lambda text: text.replace('"out":', '"out": "honest($X)", "out":'), "was edited"),
        (lambda text: text.replace('"format": 5,', '"format": 5,' + " " * 300 + '"repeat": true,'), "was edited"),
        (lambda text: text.replace('new($X)",', '\\u006eew($X)",'), "was edited"),
        (lambda text: with_key(text, "protected", ["c.py"]), "that is source code"),
        (lambda text: with_key(text, "allow", ["everything"]), "damaged"),
        (lambda text: with_key(text, "pathspecs", ["\ud800"]), "damaged"),
        (lambda text: with_key(text, "unknown", 1), "damaged"),
        (lambda text: text.replace('"id": "op-1"', '"id": "\\ud800"'), "not valid UTF-8"),
    ],
    ids=["second record", "second key", "inner key", "far right", "escape", "protected", "risk", "path", "key", "id"],
)
def test_a_record_that_could_mislead_does_not_verify(repo, change, said):
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    amend(repo, change(message(repo)))
    assert said in problem(repo)
    repo.astedit("verify", "HEAD", status=1)


def test_nothing_does_not_pass_for_proof(repo):
    assert "has no commits" in repo.astedit("verify", "HEAD..HEAD", status=2).stderr
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.git("commit", "-q", "--allow-empty", "-C", "HEAD")
    assert problem(repo) == "its rules change nothing"


def test_a_squashed_rewrite_verifies(repo):
    repo.git("switch", "-qc", "topic")
    repo.ok("fix", "--rules", "r.yml", "--commit")
    repo.git("switch", "-q", "main")
    repo.git("merge", "--squash", "topic")
    repo.git("commit", "-q", "--no-edit")

    assert f"    {MARK}" in message(repo)
    assert "out of date" not in repo.ok("verify", "HEAD")


def test_a_mismatch_with_another_release_names_that_release(repo):
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    version = repo.ok("--version").split()[1]
    repo.stage({"a.py": "new( 1 )\n"})
    amend(repo, message(repo).replace(version, "0.0.9"))
    assert "try git-astedit 0.0.9" in problem(repo)


def test_a_record_without_a_python_version_shows_an_empty_table(repo):
    repo.ok("fix", *OLD_TO_NEW, "--commit", "a.py")

    (commit,) = repo.json("verify", "HEAD")["commits"]

    assert commit["record"]["python"] == {}


def standings(repo, *arguments, status):
    return [row["standing"] for row in repo.json("verify", *arguments, status=status)["commits"]]


def test_a_range_is_sorted_into_what_is_proved_and_what_needs_review(repo):
    repo.ok("fix", *OLD_TO_NEW, "--commit", "-m", "The rewrite")
    repo.commit({"c.py": "by_hand()\n"})

    shown = repo.astedit("verify", "HEAD~2..", status=1).stdout

    assert re.search(r"Proven rewrites \(1 of 2\):\n  \w+ The rewrite\n\nFor a person to review \(1 of 2\):\n", shown)
    assert standings(repo, "--recorded", "HEAD~2..", status=0) == ["verified", "needs-review"]


@pytest.mark.parametrize(
    ("change", "standing", "status"),
    [
        pytest.param(lambda text: text, "mismatch", 1, id="this release"),
        pytest.param(lambda text: text.replace('"out"', '"out" '), "mismatch", 1, id="edited"),
        pytest.param(lambda text: text.replace(__version__, "0.0.9"), "needs-review", 0, id="another release"),
        pytest.param(lambda text: text.replace('"format": 5', '"format": 99'), "needs-review", 0, id="a newer format"),
    ],
)
def test_recorded_fails_only_for_a_commit_that_is_not_what_its_record_says(repo, change, standing, status):
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.stage({"a.py": "smuggled()\n"})
    amend(repo, change(message(repo)))
    assert standings(repo, "--recorded", "HEAD", status=status) == [standing]


def test_a_formatted_commit_needs_the_reviewers_own_formatter(repo):
    repo.use_formatter("ruff")
    repo.git("config", "astedit.formatter.go", "gofmt")
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    assert repo.json("verify", "HEAD")["commits"][0]["record"]["formatted"] == ["python"]
    assert "ruff" not in message(repo)
    assert standings(repo, "--no-formatter", "HEAD", status=1) == ["needs-review"]

    repo.git("config", "--unset", "astedit.formatter.python")

    assert "git config astedit.formatter.python" in problem(repo)
    assert standings(repo, "--recorded", "HEAD", status=0) == ["needs-review"]


def test_a_change_that_looks_like_layout_is_a_mismatch(repo):
    repo.use_formatter("ruff")
    repo.ok("fix", "-p", "old($X)", "-r", "(a + $X) * 2", "--commit")
    repo.stage({"a.py": "a + 1 * 2\n"})
    amend(repo, message(repo))
    assert standings(repo, "--recorded", "HEAD", status=1) == ["mismatch"]


def test_a_reviewers_formatter_that_refuses_the_files_proves_nothing(repo):
    repo.use_formatter("ruff")
    repo.ok("fix", "-p", "old($X)", "-r", "new($X,'a')", "--commit")
    repo.git("config", "astedit.formatter.python", "ruff format --no-such-option -")
    assert "--no-such-option" in problem(repo)


def test_a_formatter_that_cannot_start_names_the_commit(repo):
    repo.use_formatter("ruff")
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.git("config", "astedit.formatter.python", "no-such-formatter")
    assert repo.head()[:12] in repo.astedit("verify", "HEAD", status=2).stderr


def test_a_commit_that_was_not_formatted_is_verified_without_the_reviewers_formatter(repo):
    repo.ok("fix", "-p", "old($X)", "-r", "new( $X )", "--commit")
    repo.use_formatter("ruff")
    assert standings(repo, "HEAD", status=0) == ["verified"]


def test_attributes_come_from_the_tree_that_is_rewritten(repo):
    repo.commit({".gitattributes": "b.py vendored\n"})
    repo.ok("fix", *OLD_TO_NEW, "--commit", ":(attr:!vendored)*.py")
    repo.write({".gitattributes": "a.py vendored\n"})
    assert repo.json("verify", "HEAD")["commits"][0]["files"] == 1
