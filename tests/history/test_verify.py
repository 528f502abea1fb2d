"""`verify` shows what it proved, and a record has one reading."""

import json

import pytest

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
        (lambda text: text.replace('"format": 4,', '"format": 4,' + " " * 300 + '"rules": {},'), "was edited"),
        (lambda text: text.replace('"out":', '"out": "honest($X)", "out":'), "was edited"),
        (lambda text: text.replace('"format": 4,', '"format": 4,' + " " * 300 + '"repeat": true,'), "was edited"),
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
