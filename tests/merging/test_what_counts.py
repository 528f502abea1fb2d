"""Which rewrites are replayed, where, and that none is applied twice or undone."""

import sys

import pytest

from astedit_git.api import Rules, Workspace
from tests.merging.branches import APART, SWAP, each_way
from tests.support import OLD_TO_NEW


def amend_message(repo, old, new):
    message = repo.git("log", "-1", "--format=%B")
    assert old in message
    repo.git("commit", "-q", "--amend", "--cleanup=verbatim", "-F", "-", stdin=message.replace(old, new))


def by_hand(repo, *arguments):
    """The rewrite in a commit without a record."""
    repo.ok("fix", *(arguments or SWAP))
    repo.git("commit", "-qm", "by hand")


def decline_the_first(repo):
    Workspace(repo.path).fix(Rules([SWAP[1::2]]), choose=lambda asked: asked.located.match.start > 0, commit=True)


# A message alone is not trusted


@each_way
def test_a_record_that_was_copied_onto_another_change(repo, way):
    repo.fork({"a.py": "f(1, 2)\n"})
    rewrite = repo.rewrite()
    repo.git("reset", "-q", "--hard", "HEAD~")
    repo.stage({"a.py": "f(1, 2)\nother()\n"})
    repo.git("commit", "-q", "-C", rewrite)
    repo.on("topic").commit({"new.py": "f(3, 4)\n"})

    said = repo.join(way)

    assert repo.read("new.py") == "f(3, 4)\n"
    assert "ignored op-1 of " in said


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"out": "new($X)"', '"out": "bad($X)"', "holds no such rewrite"),
        ('"out": "new($X)"', '"out": "($X)"', "holds no such rewrite"),
        ('"out": "new($X)"', '"out": ""', "holds no such rewrite"),
        ('"out":', '"out": "x", "out":', "was edited"),
        ('"pat": "old($X)"', '"pat": "old(($X"', "op-1"),
    ],
)
def test_a_record_that_was_changed(repo, old, new, why):
    repo.fork({"a.py": "old(1)\n"})
    repo.rewrite(*OLD_TO_NEW)
    amend_message(repo, old, new)
    repo.on("topic").commit({"new.py": "old(2)\n"})

    said = repo.join("rebase")

    assert repo.read("new.py") == "old(2)\n"
    assert "astedit: ignored" in said
    assert why in said


def test_a_rule_that_rides_along_with_a_real_one(repo):
    repo.fork({"a.py": "old(1)\n"})
    repo.rewrite(*OLD_TO_NEW, "-p", "check($X)", "-r", "True")
    repo.on("topic").commit({"new.py": "old(check(2))\n"})

    said = repo.join("rebase")

    assert repo.read("new.py") == "new(check(2))\n"
    assert "ignored op-2, which would change new.py" in said


def test_a_rule_that_matches_nowhere_goes_unmentioned(repo):
    repo.fork({"a.py": "old(1)\n"})
    repo.rewrite(*OLD_TO_NEW, "-p", "check($X)", "-r", "True")
    repo.on("topic").commit({"new.py": "old(2)\n"})
    assert "ignored" not in repo.join("rebase")


def test_a_shallow_history_is_named(repo, tmp_path):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.commit({"b.py": ""})
    repo.on("topic").commit({"c.py": ""})
    repo.commit({"new.py": "f(3, 4)\n"})
    repo.git("clone", "-q", "--depth=2", "--no-single-branch", "-b", "main", repo.path.as_uri(), tmp_path / "shallow")

    done = repo.attempt("-C", tmp_path / "shallow", "cherry-pick", "--strategy=astedit", "origin/topic")

    assert (done.returncode, "--unshallow" in done.said) == (1, True)


@each_way
@pytest.mark.parametrize(
    ("history", "result"),
    [
        ("revert", "f(3, 4)\n"),
        ("undo", "f(3, 4)\n"),
        ("revert edit", "f(3, 4)\n"),
        ("undo edit", "f(3, 4)\n"),
        ("rename revert", "f(3, 4)\n"),
        ("revert revert", "f(4, 3)\n"),
        ("revert again", "f(4, 3)\n"),
        ("again revert", "f(4, 3)\n"),
        ("edit", "f(4, 3)\n"),
    ],
)
def test_a_reverted_rewrite(repo, way, history, result):
    steps = {
        "revert": lambda: repo.git("revert", "--no-edit", "HEAD~" if "rename" in history else "HEAD"),
        "undo": lambda: (repo.ok("undo"), repo.git("commit", "-qm", "back")),
        "edit": lambda: repo.commit({"a.py": "something(other)\n"}),
        "again": repo.rewrite,
        "rename": lambda: (repo.git("mv", "a.py", "b.py"), repo.git("commit", "-qm", "rename")),
    }
    repo.fork({"a.py": f"f(1, 2)\n{APART}"})
    repo.rewrite()
    for step in history.split():
        steps[step]()
    repo.on("topic").commit({"new.py": "f(3, 4)\n"})

    said = repo.join(way)

    assert repo.read("new.py") == result
    assert ("it was reverted" in said) == (history not in ("edit", "revert revert"))


def test_an_unrelated_history_rewrites_nothing(repo):
    repo.commit({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.git("switch", "-q", "--orphan", "topic")
    repo.commit({"new.py": "f(3, 4)\n"})
    repo.join("merge main", "--allow-unrelated-histories")
    assert repo.read("new.py") == "f(3, 4)\n"


# Scope


@each_way
def test_the_recorded_scope(repo, way):
    repo.fork({"src/a.py": "f(1, 2)\n"})
    repo.rewrite(*SWAP, "src", ":!src/vendor")
    repo.on("topic").commit(dict.fromkeys(["src/new.py", "src/vendor/new.py", "new.py"], "f(3, 4)\n"))
    repo.join(way)
    assert [path for path, text in repo.tree().items() if text == "f(4, 3)\n"] == ["src/new.py"]


@each_way
@pytest.mark.parametrize("how", ["declined", "taken back before the commit", "not on a changed line"])
def test_a_match_that_the_commit_left_is_left_on_the_branch(repo, way, how):
    repo.fork({"a.py": "f(1, 2)\nf(3, 4)\nf(5, 6)\n"})
    if how == "declined":
        decline_the_first(repo)
    elif how == "taken back before the commit":
        repo.rewrite()
        repo.stage({"a.py": "f(1, 2)\nf(4, 3)\nf(6, 5)\n"})
        repo.git("commit", "-q", "--amend", "--no-edit")
    else:
        repo.commit({"a.py": "f(1, 2)\nf(3, 40)\nf(5, 60)\n"})
        repo.git("branch", "-f", "topic")
        repo.rewrite(*SWAP, "--since=HEAD~", "--changed-lines")
    on_main = repo.read("a.py")
    repo.on("topic").commit({"a.py": "first = 0\n" + repo.read("a.py").replace("2)", "20)").replace("3,", "30,")})

    repo.join(way)

    assert repo.read("a.py") == "first = 0\n" + on_main.replace("2)", "20)").replace("3)", "30)")


@pytest.mark.parametrize("way", ["rebase", "merge main"])
def test_a_new_file_follows_its_folder_into_the_scope(repo, way):
    repo.git("config", "merge.directoryRenames", "true")
    repo.fork({"src/a.py": f"f(1, 2)\n{APART}"})
    repo.git("mv", "src", "lib")
    repo.git("commit", "-qm", "move")
    repo.rewrite(*SWAP, "lib")
    repo.on("topic").commit({"src/new.py": "f(3, 4)\n"})
    repo.join(way)
    assert repo.read("lib/new.py") == "f(4, 3)\n"


# Base and side as a pair


@each_way
def test_code_that_is_moved_out_of_scope_conflicts(repo, way):
    repo.fork({"src/a.py": f"f(first, second)\n{APART}", "lib/b.py": "x = 1\n"})
    repo.rewrite(*SWAP, "src")
    repo.on("topic").commit({"src/a.py": APART, "lib/b.py": "x = 1\nif x:\n    f(first, second)\n"})
    assert "moved out of scope" in repo.join(way, status=1)
    assert repo.conflicts() == ["src/a.py"]


PATHLIB = (
    "-p",
    "os.path.exists($P)",
    "-r",
    "Path($P).exists()",
    "--given",
    "import os",
    "--import",
    "from pathlib import Path",
)


@each_way
def test_an_import_that_the_other_side_needs_is_not_removed(repo, way):
    repo.fork({"a.py": f"import os\nimport sys\n\nos.path.exists('.')\n{APART}os.getcwd()\n{APART}"})
    repo.rewrite(*PATHLIB)
    repo.commit({"a.py": repo.read("a.py") + "print(os.sep)\n"})
    repo.on("topic").commit({"a.py": repo.read("a.py").replace("os.getcwd()", "sys.argv")})

    assert "os without its import" in repo.join(way)

    assert repo.run(sys.executable, "a.py").returncode == 0


@each_way
def test_an_import_is_not_added_twice(repo, way):
    head = "import { a } from 'a';\nimport { old } from 'old';\nimport { x } from 'x';\nimport { y } from 'y';\n"
    repo.fork({"a.ts": "import { old } from 'old';\nold(1);\n", "b.ts": f"{head}\n{APART}"})
    names = ("--given", "import { old } from 'old'", "--import", "import { fresh } from 'fresh'")
    repo.rewrite("-p", "old($X)", "-r", "fresh($X)", "-l", "ts", *names)
    repo.commit({"b.ts": f"{head}import {{ fresh }} from 'fresh';\n\n{APART}"})
    repo.on("topic").commit({"b.ts": f"{head}\n{APART}old(2);\n"})

    assert "import fresh twice" in repo.join(way)

    assert repo.read("b.ts").count("import { fresh }") == 1


@each_way
@pytest.mark.parametrize(
    ("side", "why"),
    [
        pytest.param({"src/a.py": f"import lib\nfrom m import *\n{APART}x = lib.f(1, 2)\n"}, "is held", id="held"),
        pytest.param({"src/a.py": f"import lib  # \ua100\udcff\n{APART}x = lib.f(1, 2)\n"}, "is skipped", id="unreadable"),
        pytest.param({"src/a.py": None, "out/a.py": f"import lib\n{APART}x = lib.f(1, 2)\n"}, "out of scope", id="moved out of scope"),
    ],
)  # fmt: skip
def test_code_that_only_the_base_would_have_rewritten_stays_migrated(repo, way, side, why):
    repo.fork({"src/a.py": f"import lib\n{APART}x = lib.f(1, 2)\n"})
    repo.rewrite("-p", "lib.f($A, $B)", "-r", "lib.f($B, $A)", "--given", "import lib", "src")
    repo.on("topic")
    for path, text in side.items():
        if text is None:
            repo.git("rm", "-q", path)
        else:
            repo.commit({path: text.encode("utf-8", "surrogateescape")})

    said = repo.join(way)

    (text,) = repo.tree().values()
    assert text.endswith("x = lib.f(2, 1)\n")
    assert "from its originals" in said
    assert why in said


@each_way
@pytest.mark.parametrize("damage", ["def broken(:\n", "x = (\n", "class\n", "x = '''\n", "if {[(\n", "x = f'{\n"])
def test_a_side_that_does_not_parse_stays_migrated(repo, way, damage):
    repo.fork({"a.py": f"first = 0\n{APART}f(1, 2)\n"})
    repo.rewrite()
    repo.on("topic").commit({"a.py": f"{damage}first = 0\n{APART}f(1, 2)\n"})
    repo.join(way)
    assert repo.read("a.py") == f"{damage}first = 0\n{APART}f(2, 1)\n"


def test_new_code_that_is_held_is_printed(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.on("topic").commit({"new.py": "f(1, 2)\nf'{f(3, 4)=}'\n"})
    assert "new.py:2:4: held (changes-structure) [op-1]" in repo.join("rebase")


@pytest.mark.parametrize(
    ("text", "status"), [("f(1, 2, 3)\n", 1), ("f'{f(3, 4)=}'\n", 1), ("f(1, 3)\nf'{f(0, 1)=}'\n", 0)]
)
def test_strict_stops_for_whatever_is_newly_left_to_a_person(repo, text, status):
    held = "f'{f(0, 1)=}'\n" * (status == 0)
    repo.fork({"a.py": f"f(1, 2)\n{held}"})
    repo.rewrite()
    repo.on("topic").commit({"a.py": text})
    repo.join("merge main", "-X", "strict", status=status)


def test_a_call_that_the_branch_has_migrated_itself_is_not_printed(repo):
    repo.fork({"a.py": "f(1)\n"})
    repo.rewrite("-p", "f($A)", "-r", "f($A, 0)")
    repo.on("topic").commit({"a.py": "f(1, 0)\nx = 1\n"})
    assert "not migrated" not in repo.join("rebase")


def test_a_call_that_was_edited_out_of_the_rules_reach_is_printed(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.on("topic").commit({"a.py": "x = 1\nf(1, 2, 3)\n"})
    assert "a.py:2: not migrated [op-1]" in repo.join("rebase")


@pytest.mark.parametrize("way", ["merge main", "merge topic"])
def test_two_rewrites_of_the_same_code_conflict(repo, way):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.on("topic").rewrite("-p", "f($$$A)", "-r", "g($$$A)")
    repo.join(way, status=1)
    assert repo.conflicts() == ["a.py"]


# Never twice


@each_way
@pytest.mark.parametrize("how", ["run", "cherry-picked", "without a record", "in a rule file"])
def test_a_rewrite_that_both_sides_have(repo, way, how):
    repo.fork({"a.py": "f(1, 2)\nf(3, 4)\n", "b.py": "f(5, 6)\n"})
    rewrite = repo.rewrite()
    repo.commit({"main.py": "f(0, 9)\n"})
    repo.on("topic").commit({"early.py": "x = 1\n" if how == "cherry-picked" else "f(7, 8)\n"})
    if how == "run":
        repo.rewrite()
    elif how == "cherry-picked":
        repo.git("cherry-pick", rewrite)
    elif how == "without a record":
        by_hand(repo)
    else:
        repo.write({".git/r.yml": "{id: mine, language: py, rule: {pattern: 'f($X, $Y)'}, fix: 'f($Y, $X)'}"})
        repo.rewrite("--rules", ".git/r.yml")
    repo.commit({"a.py": "f(20, 1)\nf(4, 3)\n", "late.py": "f(8, 7)\n"})
    expected = repo.tree() | {"main.py": "f(0, 9)\n"}

    repo.join(way)

    assert repo.tree() == expected


@each_way
def test_one_call_that_the_branch_has_swapped_itself(repo, way):
    repo.fork({"a.py": "f(1, 2)\nf(3, 4)\nf(5, 6)\n"})
    repo.rewrite()
    repo.on("topic").commit({"a.py": "f(2, 1)\nf(3, 4)\nf(5, 60)\n"})
    repo.join(way)
    assert repo.read("a.py") == "f(2, 1)\nf(4, 3)\nf(60, 5)\n"


@each_way
def test_each_side_has_it_for_other_folders(repo, way):
    repo.fork({"one/a.py": "f(1, 2)\n", "two/a.py": "f(1, 2)\n"})
    repo.rewrite(*SWAP, "one")
    repo.commit({"two/a.py": "f(1, 3)\n"})
    repo.on("topic").rewrite(*SWAP, "two")
    repo.commit({"one/a.py": "f(1, 4)\n"})
    repo.join(way)
    assert repo.tree() == {"one/a.py": "f(4, 1)\n", "two/a.py": "f(3, 1)\n"}


@each_way
def test_one_rewrite_that_reached_main_by_two_roads(repo, way):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.git("switch", "-qc", "second", "topic")
    repo.rewrite(*SWAP, "-m", "The same")
    repo.on("main").git("merge", "-q", "--no-edit", "second")
    repo.on("topic").commit({"a.py": "f(1, 3)\n", "new.py": "f(1, 3)\n"})
    repo.join(way)
    assert repo.tree() == {"a.py": "f(3, 1)\n", "new.py": "f(3, 1)\n"}


@each_way
@pytest.mark.parametrize("how", ["landed again", "backported and merged up"])
def test_a_rewrite_from_before_the_fork_that_reaches_main_again(repo, way, how):
    repo.commit({"a.py": "f(1, 2)\n"})
    repo.git("branch", "release")
    rewrite = repo.rewrite()
    repo.git("branch", "topic")
    if how == "landed again":
        repo.git("revert", "--no-edit", rewrite)
        repo.git("cherry-pick", rewrite)
    else:
        repo.on("release").git("cherry-pick", "-x", rewrite)
        repo.on("main").git("merge", "-q", "--no-edit", "release")
    repo.on("topic").commit({"new.py": "f(4, 3)\n"})
    repo.join(way)
    assert repo.read("new.py") == "f(4, 3)\n"


@each_way
def test_a_branch_that_has_migrated_its_own_files(repo, way):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.on("topic").commit({"new.py": "f(3, 4)\n"})
    repo.rewrite("--rules-from", "main", "--since", "main")
    repo.commit({"new.py": "f(4, 3)\nf(6, 5)\n"})
    repo.join(way)
    assert repo.tree() == {"a.py": "f(2, 1)\n", "new.py": "f(4, 3)\nf(6, 5)\n"}


@each_way
def test_a_run_without_a_record_in_a_file_that_was_then_renamed(repo, way):
    repo.fork({"a.py": f"f(1, 2)\n{APART}"})
    repo.rewrite()
    by_hand(repo.on("topic"))
    repo.git("mv", "a.py", "b.py")
    repo.commit({"new.py": "f(4, 3)\n"})
    repo.join(way)
    assert repo.tree() == {"b.py": f"f(2, 1)\n{APART}", "new.py": "f(4, 3)\n"}


@pytest.mark.parametrize("way", ["merge main", "merge topic"])
def test_a_backport_from_after_the_rewrite_is_not_rewritten(repo, way):
    repo.fork({"a.py": "f(1, 2)\n", "b.py": APART})
    repo.rewrite()
    repo.commit({"b.py": f"{APART}f(4, 3)\n"})
    repo.on("topic").git("cherry-pick", "-x", "main")
    repo.on("main").commit({"b.py": f"later = 1\n{APART}f(4, 3)\n"})
    repo.join(way)
    assert repo.read("b.py") == f"later = 1\n{APART}f(4, 3)\n"


@each_way
def test_new_code_that_is_the_mirror_image_of_other_code(repo, way):
    repo.fork({"a.py": "f(1, 2)\n", "b.py": "f(5, 6)\n"})
    repo.rewrite()
    repo.on("topic").commit({"new.py": "f(a, b)\n", "a.py": "f(1, 2)\nf(2, 1)\n"})
    repo.commit({"new.py": "f(a, b)\nf(b, a)\n"})
    repo.join(way)
    assert repo.tree() == {"a.py": "f(2, 1)\nf(1, 2)\n", "b.py": "f(6, 5)\n", "new.py": "f(b, a)\nf(a, b)\n"}


@each_way
def test_a_new_call_on_several_lines_beside_one_from_after_the_rewrite(repo, way):
    def call(first, second):
        return f"f(\n    {first},\n    {second},\n)\n"

    repo.fork({"a.py": "f(1, 2)\n", "b.py": "start()\n"})
    repo.rewrite()
    repo.commit({"b.py": "start()\n" + call("to", "origin")})
    repo.on("topic").commit({"b.py": call("a", "b") + "start()\n", "new.py": call("a", "b")})
    repo.commit({"new.py": call("a", "b") + call("c", "d")})

    repo.join(way)

    assert repo.read("b.py") == "f(b, a)\nstart()\n" + call("to", "origin")
    assert repo.read("new.py") == "f(b, a)\nf(d, c)\n"


@pytest.mark.parametrize("path", ["a.py", "new.py"])
def test_a_change_that_equals_the_rewrites_own_is_named(repo, path):
    repo.fork({"a.py": "f(1, 2)\nf(3, 4)\nf(5, 6)\n"})
    repo.rewrite()
    repo.on("topic").commit({"new.py": "f(1, 2)\n"})
    repo.commit({path: repo.read(path).replace("1, 2", "2, 1")})
    assert f"{path}:1: left alone" in repo.join("rebase", "-X", "strict", status=1)
    assert repo.read(path).startswith("f(2, 1)\n")


@each_way
def test_one_place_that_looks_rewritten_at_the_fork_is_not_the_rewrite(repo, way):
    repo.fork({"a.py": "f(b, a)\n"})
    repo.commit({"a.py": "f(a, b)\n", "b.py": "f(3, 4)\n"})
    repo.rewrite()
    repo.on("topic").commit({"new.py": "f(1, 2)\n"})
    repo.join(way)
    assert repo.read("new.py") == "f(2, 1)\n"


@each_way
def test_a_rewrite_whose_words_the_formatter_has_changed(repo, way):
    repo.use_formatter("ruff")
    repo.fork({"a.py": "old(1)\n"})
    repo.rewrite("-p", "old($A)", "-r", "new($A, timeout=.5, mask=0xff)")
    repo.on("topic").commit({"new.py": "old(2)\n"})
    repo.join(way)
    assert repo.read("new.py") == "new(2, timeout=0.5, mask=0xFF)\n"


def test_the_work_grows_no_faster_than_the_number_of_rewrites(repo, tmp_path):
    repo.fork({"a.py": "".join(f"old_{number}()\n" for number in range(12))})
    repo.on("topic").commit({"new.py": "old_0()\n"})
    processes = []
    for numbers in (range(4), range(4, 12)):
        for number in numbers:
            repo.on("main").rewrite("-p", f"old_{number}()", "-r", f"new_{number}()")
        trace = tmp_path / f"trace-{len(processes)}"
        repo.git("checkout", "-q", "--detach", "topic")
        repo.git("merge", "-s", "astedit", "--no-edit", "main", env={"GIT_TRACE": str(trace)})
        processes.append(trace.read_text().count("built-in"))
    assert processes[1] < 3 * processes[0]


# Picks


def test_a_pick_from_after_a_rewrite_does_not_migrate_the_branch(repo):
    repo.fork({"a.py": f"f(1, 2)\n{APART}"})
    repo.rewrite()
    repo.commit({"a.py": f"f(2, 1)\n{APART}fix = 1\n"})
    repo.on("topic").commit({"new.py": "f(3, 4)\n"})

    assert repo.attempt("cherry-pick", "--strategy=astedit", "main").returncode == 0

    assert repo.tree() == {"a.py": f"f(1, 2)\n{APART}fix = 1\n", "new.py": "f(3, 4)\n"}


def test_a_rebased_rewrite_is_made_anew_and_still_verifies(repo):
    repo.use_formatter("ruff")
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.commit({"a.py": "f(1, 3)\n", "main.py": "f(4, 5)\ngone()\n"})
    repo.on("topic").rewrite("-p", "f($A, $B)", "-r", "f($B,$A)", "-p", "gone()", "-r", "here()")
    repo.commit({"late.py": "f(7, 6)\n"})

    said = repo.join("rebase")

    assert repo.tree() == {"a.py": "f(3, 1)\n", "main.py": "f(5, 4)\nhere()\n", "late.py": "f(7, 6)\n"}
    assert "verified: 3 replacements" in repo.ok("verify", "HEAD~")
    assert " anew: 3 replacements in 2 files" in said
    assert "ignored" not in said


def test_a_rebased_rewrite_with_changes_by_hand_keeps_them(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.commit({"a.py": "f(1, 3)\n"})
    repo.on("topic").rewrite()
    repo.stage({"hand.py": "f(4, 5)\n"})
    repo.git("commit", "-q", "--amend", "--no-edit")
    repo.join("rebase")
    assert repo.tree() == {"a.py": "f(3, 1)\n", "hand.py": "f(4, 5)\n"}


def test_a_rebased_rewrite_still_leaves_the_match_that_was_declined(repo):
    repo.fork({"a.py": "f(1, 2)\nf(3, 4)\n"})
    repo.commit({"a.py": "moved = 1\nf(1, 2)\nf(3, 40)\n"})
    decline_the_first(repo.on("topic"))
    repo.join("rebase")
    assert repo.read("a.py") == "moved = 1\nf(1, 2)\nf(40, 3)\n"
    repo.ok("verify", "HEAD")


@pytest.mark.parametrize("step", ["pick", "reword", "edit"])
def test_a_rebased_rewrite_of_changed_lines_follows_them_and_still_verifies(repo, step):
    repo.fork({"a.py": f"f(1, 2)\n{APART}"})
    repo.git("mv", "a.py", "b.py")
    repo.commit({"b.py": f"f(5, 6)\nf(1, 2)\n{APART}"})
    repo.on("topic").commit({"a.py": f"f(1, 2)\n{APART}f(3, 4)\n"})
    repo.rewrite(*SWAP, "--since=HEAD~", "--changed-lines", "-m", "My words")

    editor = {"GIT_SEQUENCE_EDITOR": f"sed -i.old '2s/^pick/{step}/'"}
    assert repo.attempt("rebase", "-i", "-s", "astedit", "main", env=editor).returncode == 0

    assert repo.tree() == {"b.py": f"f(5, 6)\nf(1, 2)\n{APART}f(4, 3)\n"}
    assert " My words\n  verified" in repo.ok("verify", "HEAD")


def test_a_rewrite_that_was_not_formatted_is_made_anew_without_formatters(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.commit({"main.py": "gone()\n"})
    repo.on("topic").rewrite(*SWAP, "-p", "gone()", "-r", "here()")
    repo.join("rebase", "-X", "no-formatter")
    repo.ok("verify", "HEAD")


def test_a_rebased_rewrite_follows_a_file_out_of_its_scope(repo):
    repo.fork({"src/a.py": f"f(1, 2)\n{APART}", "src/b.py": "f(3, 4)\n"})
    repo.git("mv", "src/a.py", "a.py")
    repo.git("commit", "-qm", "move")
    repo.on("topic").rewrite(*SWAP, "src")
    repo.join("rebase")
    assert repo.tree() == {"a.py": f"f(2, 1)\n{APART}", "src/b.py": "f(4, 3)\n"}


def test_a_rewrite_made_anew_names_the_places_that_it_no_longer_reaches(repo):
    repo.fork({"a.py": f"f(a, b)\n{APART}f(c, d)\n", "b.py": "f(1, 2)\n"})
    repo.commit({"a.py": f"g(a, b)\n{APART}f(c, d, timeout=1)\n"})
    repo.on("topic").rewrite()
    said = repo.join("rebase")
    assert "a.py:1: not migrated" in said
    assert "a.py:8: not migrated" in said


def test_a_fixup_that_moves_before_a_rewrite_is_not_rewritten_again(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.on("topic").commit({"work.py": f"f(3, 4)\n{APART}"})
    repo.rewrite()
    repo.stage({"work.py": f"f(4, 3)\n{APART}f(6, 5)\n"})
    repo.git("commit", "-q", "--fixup=HEAD~")
    before = repo.tree()

    repo.join("rebase", "-i", "--autosquash")

    assert repo.tree() == before
    repo.ok("verify", "HEAD")
