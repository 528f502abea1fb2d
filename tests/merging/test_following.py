"""A branch follows a rewrite without a conflict, and its new code is migrated."""

import pytest

from tests.merging.branches import APART, SWAP, Branches, each_way

RENAME = ("-p", "f($$$A)", "-r", "g($$$A)")


@pytest.fixture
def forked(repo):
    repo.fork({"a.py": "f(1, 2)\nf(3, 4)\n", "other.py": "f(5, 6)\n"})
    repo.rewrite()
    repo.on("topic").commit({"a.py": "f(1, 20)\nf(3, 4)\n"})
    repo.commit({"a.py": "f(1, 20)\nf(7, 8)\nf(3, 4)\n", "new.py": "f(9, 0)\n"})
    return repo


FOLLOWED = {"a.py": "f(20, 1)\nf(8, 7)\nf(4, 3)\n", "new.py": "f(0, 9)\n", "other.py": "f(6, 5)\n"}


@each_way
@pytest.mark.usefixtures("either_git")
def test_edits_and_new_code_are_migrated(forked, way):
    assert forked.copy(forked.path.with_name("plain")).run("git", "merge", "main").returncode == 1

    said = forked.join(way)

    assert forked.tree() == FOLLOWED
    assert "astedit: replayed op-1 of " in said
    assert "  new.py | 1\n" in said


@pytest.mark.parametrize("how", ["--rebase", "--no-rebase"])
def test_pull(forked, how):
    assert forked.attempt("pull", how, "-s", "astedit", ".", "main").returncode == 0
    assert forked.tree() == FOLLOWED


@pytest.mark.parametrize("options", [[], ["--no-commit"]])
def test_cherry_pick(forked, options):
    done = forked.on("main").attempt("cherry-pick", "--strategy=astedit", *options, "topic~", "topic")
    assert done.returncode == 0
    assert {path: forked.sides(path) for path in FOLLOWED} == {path: (text, text) for path, text in FOLLOWED.items()}


@pytest.mark.parametrize("step", ["fixup", "squash", "reword", "edit"])
def test_an_interactive_rebase(forked, step):
    editor = {"GIT_SEQUENCE_EDITOR": f"sed -i.old '2s/^pick/{step}/'"}
    assert forked.attempt("rebase", "-i", "-s", "astedit", "main", env=editor).returncode == 0
    if step == "edit":
        assert forked.attempt("rebase", "--continue").returncode == 0
    assert forked.tree() == FOLLOWED
    assert len(forked.subjects()) == (1 if step in ("fixup", "squash") else 2)


def test_a_rebase_that_keeps_merges(forked):
    forked.git("switch", "-qc", "inner", "topic~")
    forked.commit({"inner.py": "f(1, 2)\n"})
    forked.on("topic").git("merge", "-q", "--no-edit", "inner")
    forked.join("rebase", "--rebase-merges")
    assert forked.tree() == FOLLOWED | {"inner.py": "f(2, 1)\n"}


def test_from_a_sub_folder_of_a_linked_worktree(forked, tmp_path):
    forked.on("main").git("worktree", "add", "-q", tmp_path / "linked", "topic")
    linked = Branches(tmp_path / "linked", init=False)
    (linked.path / "sub").mkdir()
    assert linked.attempt("rebase", "-s", "astedit", "main", cwd="sub").returncode == 0
    assert linked.tree() == FOLLOWED


def test_a_second_merge_replays_nothing(forked):
    forked.join("merge main")
    forked.commit({"new.py": "f(0, 9)\nf(1, 2)\n"})
    forked.on("main").commit({"late.py": "f(1, 2)\n"})
    assert "astedit: " not in forked.join("merge main")
    assert forked.read("new.py") == "f(0, 9)\nf(1, 2)\n"


@each_way
def test_a_real_conflict_is_gits_own_and_shows_migrated_code(forked, way):
    forked.on("main").commit({"a.py": "f(2, 100)\nf(4, 3)\n"})

    forked.join(way, status=1)

    assert forked.conflicts() == ["a.py"]
    assert forked.blob(":1:a.py") == "f(2, 1)\nf(4, 3)\n"
    assert {"<<<<<<< HEAD", "f(2, 100)", "f(20, 1)"} <= set(forked.read("a.py").splitlines())


@pytest.mark.parametrize("way", ["rebase", "merge main"])
def test_a_conflict_can_be_aborted_or_resolved(forked, way):
    command = way.split()[0]
    forked.on("main").commit({"a.py": "f(2, 100)\nf(4, 3)\n"})
    before = forked.on("topic").snapshot()
    forked.join(way, status=1)
    forked.git(command, "--abort")
    assert forked.snapshot() == before

    forked.join(way, status=1)
    forked.stage({"a.py": "f(20, 1)\nf(4, 3)\n" if way == "rebase" else FOLLOWED["a.py"]})

    assert forked.attempt(command, "--continue").returncode == 0
    assert forked.tree() == FOLLOWED


@pytest.mark.usefixtures("either_git")
def test_an_option_reaches_gits_strategy(forked):
    forked.on("main").commit({"a.py": "f(2, 100)\nf(4, 3)\n"})
    forked.join("rebase", "-X", "theirs")
    assert forked.tree() == FOLLOWED


@each_way
@pytest.mark.parametrize("renamer", ["topic", "main before", "main after"])
def test_a_renamed_file(repo, way, renamer):
    def rename():
        repo.git("mv", "src/a.py", "src/b.py")
        repo.git("commit", "-qm", "rename")

    repo.fork({"src/a.py": f"f(1, 2)\n{APART}"})
    if renamer == "main before":
        rename()
    repo.rewrite(*SWAP, "src/b.py" if renamer == "main before" else "src")
    if renamer == "main after":
        rename()
    repo.on("topic").commit({"src/a.py": f"f(1, 3)\n{APART}"})
    if renamer == "topic":
        rename()

    repo.join(way)

    assert repo.tree() == {"src/b.py": f"f(3, 1)\n{APART}"}


@each_way
def test_a_deleted_file_is_no_conflict(repo, way):
    repo.fork({"a.py": "f(1, 2)\n", "b.py": ""})
    repo.rewrite()
    repo.on("topic").git("rm", "-q", "a.py")
    repo.git("commit", "-qm", "delete")
    repo.join(way)
    assert repo.tree() == {"b.py": ""}


@each_way
@pytest.mark.parametrize(
    ("rewrites", "result"),
    [
        pytest.param([SWAP, RENAME], "g(3, 1)\n", id="one feeds the next"),
        pytest.param([SWAP, SWAP], "f(1, 3)\n", id="the same swap twice"),
        pytest.param([SWAP, SWAP, SWAP], "f(3, 1)\n", id="and three times"),
        pytest.param([RENAME, ("-p", "g($$$A)", "-r", "f($$$A)")], "f(1, 3)\n", id="there and back"),
    ],
)
def test_several_rewrites_in_a_row(repo, way, rewrites, result):
    repo.fork({"a.py": "f(1, 2)\n"})
    for rewrite in rewrites:
        repo.rewrite(*rewrite)
    repo.on("topic").commit({"a.py": "f(1, 3)\n", "new.py": "f(1, 3)\n"})
    repo.join(way)
    assert repo.tree() == {"a.py": result, "new.py": result}


@each_way
@pytest.mark.parametrize("squash", ["merge", "rebase"])
def test_rewrites_that_were_squashed_with_other_work(repo, way, squash):
    repo.fork({"a.py": f"f(1, 2)\n{APART}f(5, 6)\n"})
    repo.git("switch", "-qc", "migration")
    repo.rewrite()
    repo.rewrite(*RENAME)
    repo.commit({"a.py": f"g(2, 1)\n{APART}g(6, 5)\nby_hand()\n"})
    if squash == "merge":
        repo.on("main").git("merge", "--squash", "migration")
        repo.git("commit", "-q", "--no-edit")
    else:
        repo.attempt("rebase", "-i", "main", env={"GIT_SEQUENCE_EDITOR": "sed -i.old '2,3s/^pick/squash/'"})
        repo.on("main").git("merge", "-q", "migration")
    repo.on("topic").commit({"a.py": f"f(1, 3)\n{APART}f(5, 6)\n"})

    repo.join(way)

    assert repo.tree() == {"a.py": f"g(3, 1)\n{APART}g(6, 5)\nby_hand()\n"}


@each_way
def test_each_side_gets_the_others_rewrite(repo, way):
    repo.fork({"a.py": "f(1, old(2))\n"})
    repo.rewrite()
    repo.commit({"main.py": "old(3)\n"})
    repo.on("topic").rewrite("-p", "old($X)", "-r", "new($X)")
    repo.commit({"topic.py": "f(4, 5)\n"})

    repo.join(way)

    assert repo.tree() == {"a.py": "f(new(2), 1)\n", "main.py": "new(3)\n", "topic.py": "f(5, 4)\n"}


def test_two_merge_bases(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.commit({"main.py": "f(3, 4)\n"})
    repo.on("topic").commit({"topic.py": "f(5, 6)\n"})
    repo.git("merge", "-q", "--no-edit", "main")
    repo.on("main").git("merge", "-q", "--no-edit", "topic~")
    repo.rewrite()
    repo.on("topic").commit({"main.py": "f(3, 40)\n", "topic.py": "f(5, 60)\n"})
    assert len(repo.git("merge-base", "--all", "main", "topic").split()) == 2

    repo.join("merge main")

    assert repo.tree() == {"a.py": "f(2, 1)\n", "main.py": "f(40, 3)\n", "topic.py": "f(60, 5)\n"}


def test_stacked_branches_that_have_each_merged_the_rewrite(repo):
    repo.fork({"a.py": "f(1, 2)\n"})
    repo.rewrite()
    repo.on("topic").commit({"new.py": "f(3, 4)\n"})
    repo.git("branch", "lower")
    repo.commit({"new.py": "f(3, 40)\n"})
    repo.join("merge main")
    repo.on("lower").git("merge", "-q", "--no-edit", "-s", "astedit", "main")
    repo.on("main").git("merge", "-q", "--no-edit", "--no-ff", "lower")

    repo.join("merge topic")

    assert repo.tree() == {"a.py": "f(2, 1)\n", "new.py": "f(40, 3)\n"}


@each_way
def test_imports_and_formatting_come_along(repo, way):
    repo.use_formatter("ruff")
    repo.fork({"a.py": "import os\n\nos.path.exists(a)\n"})
    names = ("--given", "import os", "--import", "from pathlib import Path")
    repo.rewrite("-p", "os.path.exists($P)", "-r", "Path( $P ).exists( )", *names)
    repo.on("topic").commit({"a.py": "import os\n\nos.path.exists(b)\n", "new.py": "import os\n\nos.path.exists(c)\n"})

    repo.join(way)

    assert repo.tree() == {
        "a.py": "from pathlib import Path\n\nPath(b).exists()\n",
        "new.py": "from pathlib import Path\n\nPath(c).exists()\n",
    }


@each_way
def test_files_as_people_save_them(repo, way):
    names = ["a b.py", "é\t'\".py", "-:*.py", "bom.py"]
    repo.fork(dict.fromkeys(names, "\ufefff(1, 2)\r\n"))
    repo.rewrite()
    repo.on("topic").commit(dict.fromkeys(names, "\ufefff(1, 3)\r\n"))
    (repo.path / "bom.py").chmod(0o755)
    repo.git("commit", "-qam", "mode")

    repo.join(way)

    assert repo.tree() == dict.fromkeys(names, "\ufefff(3, 1)\r\n")
    assert repo.git("ls-files", "--stage", "bom.py").startswith("100755")


def test_the_commit_says_how_branches_follow(repo):
    repo.commit({"a.py": "f(1, 2)\n"})
    assert "git rebase -s astedit" in repo.ok("fix", *SWAP, "--commit")
    assert "git rebase -s astedit" in repo.git("log", "-1")
