"""--commit, and verify."""

import pytest

from tests.support import OLD_TO_NEW, RULE, Repo, tool


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(1)\n", "sub/b.py": "old(2)\nfoo()\n", "c.py": "c = 1\n", "r.yml": RULE})
    return repo


def test_only_the_rewrite_is_committed_and_no_hook_runs(repo):
    repo.stage({"c.py": "c = 2\n"})
    repo.write({"a.py": "old(1) + mine\n", ".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)

    repo.ok("fix", "--rules", "r.yml", "--commit", "-m", "Use new()")

    assert repo.git("status", "--short") == " M a.py\nM  c.py\n"
    assert repo.versions("a.py") == ("new(1)\n", "new(1)\n", "new(1) + mine\n")
    assert repo.git("log", "-1", "--format=%B").startswith("Use new()\n\n2 replacements in 2 files:\n  old-to-new: 2\n")
    repo.ok("verify", "HEAD")


@pytest.mark.parametrize("obstacle", ["staged", "merge"])
def test_it_refuses_before_writing(repo, obstacle):
    repo.stage({"a.py": "old(1)\nmine()\n"}) if obstacle == "staged" else repo.write({".git/MERGE_HEAD": repo.head()})
    before = repo.snapshot()
    assert "nothing was written" in repo.astedit("fix", *OLD_TO_NEW, "--commit", status=2).stderr
    assert repo.snapshot() == before


def test_signing_goes_through_git_and_a_failure_leaves_the_rewrite_staged(repo, tmp_path):
    for key, value in {"commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": tmp_path / "key"}.items():
        repo.git("config", key, value)
    repo.astedit("fix", *OLD_TO_NEW, "--commit", status=2)
    assert repo.versions("a.py") == ("old(1)\n", "new(1)\n", "new(1)\n")

    repo.ok("undo")
    repo.run(tool("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key")
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    assert "gpgsig" in repo.git("cat-file", "commit", "HEAD")
    assert repo.git("log", "-1", "--format=%s") == "Rewrite old($X) as new($X)\n"
    repo.ok("verify", "HEAD")


@pytest.mark.parametrize("clone", ["--no-checkout", "--bare"])
def test_every_kind_of_scope_verifies_in_a_fresh_clone(repo, tmp_path, clone):
    start = repo.head()
    repo.ok("fix", "-p", "old($X)", "-r", "v1(old($X))", ".", "--commit", cwd="sub")
    repo.ok("preview", "-p", "old($X)", "-r", "v2(old($X))")
    repo.ok("apply", "--commit", "--", "a.py")
    repo.ok("apply", "--commit")
    repo.git("update-index", "--assume-unchanged", "a.py")
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.git("update-index", "--no-assume-unchanged", "a.py")
    repo.git("rm", "-q", "a.py")
    repo.ok("fix", "-p", "v2($X)", "-r", "v3($X)", "--commit")
    repo.git("reset", "-q", "--hard")
    middle = repo.head()
    repo.commit({"a.py": "old(1)\nold(2)\n", "sub/b.py": repo.read("sub/b.py") + "foo()\n"})
    repo.ok("fix", "-p", "foo()", "-r", "bar()", "--since", middle, "--changed-lines", "--commit")
    repo.git("clone", "-q", clone, ".", tmp_path / "clone")

    verdicts = Repo(tmp_path / "clone", init=False).json("verify", f"{start}..{middle}", "HEAD")["commits"]

    assert [verdict["verified"] for verdict in verdicts] == [True] * 6


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({"a.py": "new(1)\nextra()\n"}, "+extra()"),
        ({"z.txt": "z\n"}, "z.txt was added"),
        ({"a.py": "old(1)\n"}, "not rewritten"),
    ],
)
def test_verify_shows_what_else_is_in_a_commit(repo, files, shown):
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.stage(files)
    repo.git("commit", "-q", "--amend", "--no-edit")
    assert shown in repo.astedit("verify", "HEAD", status=1).stdout


def test_a_mode_change_or_no_record_does_not_verify(repo):
    repo.astedit("verify", "HEAD:a.py", status=2)
    assert "no record" in repo.astedit("verify", "HEAD", status=1).stdout
    repo.ok("fix", *OLD_TO_NEW, "--commit")
    repo.git("update-index", "--chmod=+x", "a.py")
    repo.git("commit", "-q", "--amend", "--no-edit")
    assert "mode" in repo.astedit("verify", "HEAD", status=1).stdout


def test_text_in_rules_and_messages_stays_text(repo):
    repo.write({"r.yml": 'id: "a\\n\\nSigned-off-by: x"\nlanguage: py\nrule: {pattern: old($X)}\nfix: "# é\\n---$X"'})
    repo.ok("fix", "--rules", "r.yml", "--commit", "-m", "T\n\nRewritten by git astedit with:\n\n    {}\n")
    repo.git("commit", "-q", "--amend", "--no-edit", "--cleanup=strip")
    assert repo.git("log", "-1", "--format=%(trailers:keyonly)").split() == ["Astedit-Version"]
    repo.ok("verify", "HEAD")


def test_one_commit_for_each_rule_ends_where_one_for_all_would(repo):
    start = repo.head()
    repo.write(
        {
            "r.yml": "[{id: one, language: py, rule: {pattern: old}, fix: foo}, {id: two, language: py, rule: {pattern: foo}, fix: bar}]"
        }
    )

    repo.ok("fix", "--rules", "r.yml", "--commit-per-rule")

    assert repo.read("sub/b.py") == "foo(2)\nbar()\n"
    assert sorted(repo.git("log", "--format=%s", f"{start}..").splitlines()) == ["Apply one", "Apply two"]
    assert repo.ok("verify", f"{start}..").count("  verified") == 2


CHAIN = (
    "[{id: one, language: py, rule: {pattern: a()}, fix: b()}, {id: two, language: py, rule: {pattern: b()}, fix: c()}]"
)


def test_one_commit_for_each_rule_writes_the_bytes_that_it_shows(repo):
    repo.commit({"r.yml": CHAIN, "a.py": "b()\n"})
    repo.write({"a.py": "b()\na()\n"})

    repo.ok("fix", "--rules", "r.yml", "--commit-per-rule")

    assert repo.versions("a.py") == ("c()\n", "c()\n", "c()\nb()\n")


def interrupted_while_signing(repo, signal, *arguments):
    signer = repo.path / ".git/signer"
    signer.write_text(f"#!/bin/sh\nkill -{signal} $(ps -o ppid= -p $PPID); sleep 1; exit 1\n")
    signer.chmod(0o755)
    done = repo.run("git", "-c", "commit.gpgSign=true", "-c", f"gpg.program={signer}", "astedit", *arguments)
    assert done.returncode != 0
    return done


@pytest.mark.parametrize("signal", ["INT", "KILL"])
@pytest.mark.parametrize("way", ["recover", "apply", "fix"])
def test_an_interrupted_commit_is_finished(repo, signal, way):
    # Run twice, this rule would rewrite twice.
    fix = ("fix", "-p", "old($X)", "-r", "wrap(old($X))", "--commit", "-m", "Wrap it")
    start = repo.head()
    done = interrupted_while_signing(repo, signal, *fix)
    assert (repo.head(), "git astedit recover" in done.stderr) == (start, signal == "INT")

    again = {"recover": ["recover"], "apply": ["apply", "--commit"], "fix": fix}[way]
    assert "Committed as" in repo.ok(*again)

    assert repo.versions("a.py") == ("wrap(old(1))\n",) * 3
    assert repo.git("log", "--format=%s", f"{start}..") == "Wrap it\n"
    repo.ok("verify", "HEAD")
    assert repo.ok("recover") == "Nothing to recover.\n"


def test_interrupted_commits_for_each_rule_are_finished(repo):
    repo.commit({"r.yml": CHAIN, "a.py": "a()\nb()\n"})
    start = repo.head()
    fix = ("fix", "--rules", "r.yml", "--commit-per-rule")
    interrupted_while_signing(repo, "INT", *fix)

    repo.ok(*fix)

    assert repo.versions("a.py") == ("b()\nc()\n",) * 3
    assert repo.ok("verify", f"{start}..").count("  verified") == 2


def test_a_commit_is_finished_after_other_work(repo):
    interrupted_while_signing(repo, "INT", "fix", *OLD_TO_NEW, "--commit")
    repo.write({"c.py": "old(3)\n"})
    repo.git("commit", "-qm", "other work", "c.py")
    repo.stage({"sub/b.py": "new(2)\nfoo()\nmine()\n"})

    repo.ok("recover")

    assert (repo.blob("HEAD:sub/b.py"), repo.git("status", "--short")) == ("new(2)\nfoo()\n", "M  sub/b.py\n")
    repo.ok("verify", "HEAD")


@pytest.mark.parametrize(
    "by_hand",
    [
        ("git", "commit", "-qm", "mine"),
        ("git", "reset", "--hard"),
        ("git", "switch", "-c", "other"),
        ("sh", "-c", "git reset --hard; git astedit fix -p 'old($X)' -r 'new($X)'"),
        ("git", "astedit", "undo"),
    ],
)
def test_a_commit_that_is_no_longer_due_is_not_made(repo, by_hand):
    interrupted_while_signing(repo, "INT", "fix", *OLD_TO_NEW, "--commit")
    repo.run(*by_hand)
    head = repo.head()
    assert (repo.ok("recover"), repo.head()) == ("Nothing to recover.\n", head)


@pytest.mark.parametrize("paths", [["sub"], ["a.py", "sub"], []])
def test_a_commit_that_is_due_is_made_before_the_rest_of_its_plan(repo, paths):
    start = repo.head()
    repo.ok("preview", *OLD_TO_NEW)
    interrupted_while_signing(repo, "INT", "apply", "--commit", "--", "a.py")
    assert "(commit due)" in repo.ok("list")

    repo.ok("apply", "--commit", "--", *paths)

    assert (repo.git("status", "--short"), repo.ok("verify", f"{start}..").count("  verified")) == ("", 2)


def test_one_commit_that_is_due_is_not_passed_off_as_one_for_each_rule(repo):
    interrupted_while_signing(repo, "INT", "fix", *OLD_TO_NEW, "--commit")
    assert "in another way" in repo.astedit("fix", *OLD_TO_NEW, "--commit-per-rule", status=2).stderr
