"""preview, show, apply, discard and list."""

import os

import pytest

from tests.support import OLD_TO_NEW, RULE


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(1)\n", "b.py": "x = old(2)\n", "c.py": "other()\n"})
    return repo


def test_preview_writes_nothing_and_its_patch_is_what_apply_stages(repo, tmp_path):
    repo.commit({"é b.py": b"old('\xe9')\r\nold(4)"})
    before, index = repo.snapshot(), (repo.path / ".git/index").read_bytes()
    plan = repo.json("preview", *OLD_TO_NEW)
    assert (repo.snapshot(), (repo.path / ".git/index").read_bytes()) == (before, index)
    assert (plan["replacements"], plan["files"][0]) == (4, {"path": "a.py", "replacements": 1, "rules": {"op-1": 1}})

    twin = repo.copy(tmp_path / "twin")
    twin.run("sh", "-c", "git astedit show --format patch | git apply --cached")
    repo.ok("apply", plan["id"][:5], "--reason", "deprecated")

    assert repo.git("write-tree") == twin.git("write-tree") != repo.git("rev-parse", "HEAD^{tree}")
    assert repo.git("diff") == ""
    assert all(word in repo.ok("list") for word in (plan["id"], "applied", "deprecated"))


@pytest.mark.parametrize("sides", [["worktree"], ["index"], ["index", "worktree"]])
def test_one_stale_file_blocks_the_whole_plan(repo, sides):
    repo.ok("preview", *OLD_TO_NEW)
    stamp = (repo.path / "a.py").stat()
    (repo.stage if "index" in sides else repo.write)({"a.py": "old(9)\n"})
    if "worktree" not in sides:
        repo.write({"a.py": "old(1)\n"})
    os.utime(repo.path / "a.py", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    before = repo.snapshot()

    error = repo.json("apply", status=3)["error"]

    assert error["stale"] == [{"path": "a.py", "side": side} for side in sides]
    assert (repo.snapshot(), repo.litter()) == (before, [])
    assert repo.json("list")["plans"][0]["state"] == "stale"


@pytest.mark.parametrize(("change", "name"), [("write", "c.py"), ("commit", "new.py")])
def test_a_file_that_gained_a_rewrite_makes_the_plan_stale(repo, change, name):
    repo.ok("preview", *OLD_TO_NEW)
    getattr(repo, change)({name: "old(3)\n"})
    assert f"{name}  gained a rewrite" in repo.astedit("apply", status=3).stderr


def test_other_changes_and_new_timestamps_are_kept(repo):
    repo.ok("preview", *OLD_TO_NEW)
    repo.stage({"c.py": "changed()\n"})
    repo.write({"a.py": "old(1)\n", "untracked.py": "old(5)\n"})
    (repo.path / "b.py").chmod(0o755)

    repo.ok("apply")

    assert repo.git("status", "--short") == "M  a.py\nMM b.py\nM  c.py\n?? untracked.py\n"
    assert os.access(repo.path / "b.py", os.X_OK)


def test_each_side_of_a_partly_staged_file_is_rewritten_on_its_own(repo):
    repo.stage({"a.py": "y = old(1)\n"})
    repo.write({"a.py": "y = old(1) + mine\nold(7)\n"})
    (repo.path / "b.py").unlink()

    result = repo.json("fix", *OLD_TO_NEW)

    assert repo.sides("a.py") == ("y = new(1)\n", "y = new(1) + mine\nnew(7)\n")
    assert (repo.blob(":b.py"), (repo.path / "b.py").exists()) == ("x = new(2)\n", False)
    assert (result["replacements"], result["worktree_only"][0]["replacements"]) == (2, 1)


def test_an_edit_that_git_has_not_noticed_is_not_staged(repo):
    repo.git("config", "core.trustctime", "false")
    os.utime(repo.path / "a.py", (1e9, 1e9))
    repo.git("update-index", "--refresh")
    repo.write({"a.py": "old(9)\n"})
    os.utime(repo.path / "a.py", (1e9, 1e9))

    repo.ok("fix", *OLD_TO_NEW)

    assert repo.sides("a.py") == ("new(1)\n", "new(9)\n")


@pytest.mark.parametrize(
    "later", [("-p", "absent()", "-r", "x"), ("-p", "broken(", "-r", "x"), ("-p", "x"), ("--nonsense",)]
)
def test_without_an_id_only_the_last_preview_counts(repo, later):
    repo.ok("preview", *OLD_TO_NEW)
    repo.astedit("preview", *later)
    repo.astedit("apply", status=2)
    assert repo.git("status", "--short") == ""


def test_a_discarded_plan_is_pending_again_after_the_same_preview(repo):
    name = repo.json("preview", *OLD_TO_NEW)["id"]
    repo.ok("discard", "--reason", "no")
    repo.astedit("apply", name, status=2)
    assert repo.json("preview", *OLD_TO_NEW)["id"] == name
    repo.ok("apply")
    repo.astedit("apply", status=2)


def test_part_of_a_plan(repo):
    repo.ok("preview", *OLD_TO_NEW)
    assert repo.json("apply", "--", "b.*")["remaining"] == 1
    assert repo.git("status", "--short") == "M  b.py\n"
    assert repo.json("show")["state"] == "pending"
    repo.ok("apply")
    assert repo.git("status", "--short") == "M  a.py\nM  b.py\n"
    repo.ok("undo")
    assert repo.git("status", "--short") == ""


def test_search_and_check(repo):
    match = repo.json("search", "-p", "old($X)", "b.py")["matches"][0]
    assert [match[key] for key in ("path", "line", "text", "captures")] == ["b.py", 1, "old(2)", {"X": "2"}]
    assert "call[identifier:nope" in repo.astedit("search", "-p", "nope($X)", status=1).stderr

    repo.write(
        {".astedit.yaml": RULE + "---\n{id: no-other, language: py, rule: {pattern: other()}, severity: warning}"}
    )
    assert repo.json("check", status=1)["id"] is None
    assert repo.json("list")["plans"] == []
    repo.ok("fix")
    assert repo.json("check")["findings"][0]["rule"] == "no-other"
    repo.write({".astedit.yaml": repo.read(".astedit.yaml").replace("warning", "error")})
    repo.astedit("check", status=1)


def test_the_command_that_check_prints_gives_the_same_bytes(repo):
    printed = repo.astedit("check", "-p", "old($X)", "-r", "if $X:\n    f('a')", "a.py", status=1).stdout
    assert repo.run("sh", "-c", printed.rpartition("Fix it with: ")[2]).returncode == 0
    assert repo.git("status", "--short") == "M  a.py\n"
    assert repo.read("a.py") == "if 1:\n    f('a')\n"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["preview"], "no rules"),
        (["preview", "--rules", "absent.yml"], "cannot read rules"),
        (["preview", "-p", "old(", "-r", "x"], "does not parse"),
        (["preview", "-p", "const $A = $B", "-r", "x"], "does not parse as python"),
        (["preview", *OLD_TO_NEW, "-l", "pyton"], "unknown language"),
        (["preview", *OLD_TO_NEW, "../elsewhere"], "outside the repository"),
        (["preview", *OLD_TO_NEW, "a.py", "absent"], "no file matches the pathspec 'absent'"),
        (["preview", *OLD_TO_NEW, ":(nonsense)a"], "magic"),
        (["preview", *OLD_TO_NEW, "--since", "absent"], "not a commit"),
        (["preview", *OLD_TO_NEW, "--allow", "everything"], "not a risk"),
        (["preview", *OLD_TO_NEW, "-j", "0"], "not a number"),
        (["preview", "-r", "x"], "no pattern"),
        (["apply", "../x"], "no plan has the id"),
        (["undo"], "nothing to undo"),
        (["previw"], "not a command"),
    ],
)
def test_bad_input_gets_one_message_and_a_hint(repo, arguments, problem):
    done = repo.astedit(*arguments, status=2)
    assert (done.stdout, [line.partition(":")[0] for line in done.stderr.splitlines()]) == ("", ["error", "hint"])
    assert problem in done.stderr
    assert problem in repo.json(*arguments, status=2)["error"]["message"]


def test_outside_a_worktree(repo, tmp_path):
    repo.git("clone", "-q", "--bare", ".", tmp_path / "bare")
    assert "bare" in repo.astedit("list", cwd=tmp_path / "bare", status=2).stderr
    assert "not a git repository" in repo.astedit("list", cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize("words", [["-r", "--"], ["--rewrite=--"], ["-r--"]])
def test_a_value_may_be_two_dashes(repo, words):
    repo.commit({"a.lua": "old()\n"})
    repo.ok("fix", "-p", "old()", *words, "--allow", "code-in-comment", "--reason", "--", "a.lua")
    assert (repo.read("a.lua"), repo.json("list")["plans"][0]["reason"]) == ("--\n", "--")


def test_after_a_fix_held_matches_are_shown_where_they_now_stand(repo):
    repo.commit({"a.py": "old(1)\nx = 1\ny = old(2)\n"})
    rule = ("-p", "old($X)", "-r", "before()\nnew($X)", "a.py")
    assert repo.json("preview", *rule)["held"][0]["line"] == 3
    assert repo.json("apply")["held"][0]["line"] == 4


def test_a_diff_says_when_it_shows_the_staged_version(repo):
    repo.write({"a.py": "old(1) + mine\n"})
    shown = repo.astedit("check", *OLD_TO_NEW, status=1).stdout
    assert [line for line in shown.splitlines() if "staged version" in line] == [
        "a.py has unstaged edits; this is its staged version:"
    ]
