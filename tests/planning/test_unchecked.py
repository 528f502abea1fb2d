"""`check` and the hook pass only what they have checked."""

import os

import pytest

from tests.support import LARGE_ENOUGH_FOR_A_WORKER, RULE

#: Statements that break the rewriter, in this process and in forked workers.
BREAK = "import os\nos.environ.pop('ASTEDIT_WORKERS', 0)\nfrom astedit_git.rewrite.rewriter import Rewriter\nRewriter.rewrite_tentatively = Rewriter.search = lambda *arguments: "


@pytest.fixture
def repo(repo):
    repo.commit({".astedit.yaml": RULE})
    return repo


@pytest.mark.parametrize("command", ["check", "hook"])
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("old(1)\n".encode("utf-16"), "encoding"),
        ("old(1)\n".encode("utf-16-le"), "binary"),
        (b"[" * 3000 + b"old(1)" + b"]" * 3000, "too-deep"),
        (b"#" * 20_000_001, "too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_could_not_be_checked_fails(repo, command, data, reason):
    repo.stage({"a.py": data})
    assert f"skipped a.py ({reason})" in repo.astedit(command, status=1).stdout


@pytest.mark.parametrize("command", ["check", "hook"])
def test_what_cannot_hold_a_match_does_not_fail(repo, command):
    os.symlink("elsewhere", repo.path / "link.py")
    repo.git("add", "link.py")
    repo.stage({"data.py": b"\0\1\2"})
    repo.ok(command)


@pytest.mark.skipif(os.name == "nt", reason="the workers are forked")
@pytest.mark.parametrize(
    ("fault", "reason"),
    [("1 / 0", "internal-error"), ("bytearray(1 << 60)", "crashed"), ("os.abort()", "crashed")],
)
def test_a_failure_on_one_file_fails_the_check_and_names_whose_it_is(repo, fault, reason):
    repo.commit({"a.py": LARGE_ENOUGH_FOR_A_WORKER + "old(1)\n"})

    done = repo.patched(BREAK + fault, "check")

    assert (done.returncode, f"skipped a.py ({reason})" in done.stdout) == (1, True)
    assert ("ZeroDivisionError" in done.stderr) == (reason == "internal-error")


def test_a_bug_anywhere_else_is_an_error_without_a_traceback(repo):
    done = repo.patched("from astedit_git.operations import check\ncheck.make_plan = lambda *a: 1 / 0", "check")
    assert (done.returncode, done.stderr.startswith("error: a bug in git-astedit: ZeroDivisionError")) == (2, True)


def test_a_place_that_could_not_be_searched_is_named_and_fails_the_check(repo):
    repo.commit({"a.rs": "fn f() {\n    assert!(g());\n}\n"})
    rule = ("-p", "g()", "-r", "h()")

    assert "a.rs:2:13: not searched [op-1]" in repo.ok("preview", *rule)
    assert [row["line"] for row in repo.json("check", *rule, status=1)["unsearched"]] == [2]
    found = repo.json("search", "-p", "g()", status=1)
    assert (found["matches"], len(found["unsearched"])) == ([], 1)
    # Its match would be a hint, which fails nothing.
    repo.ok("check", "-p", "g()")
