"""Whatever fails, no work and no commit is lost."""

import os
import sys
from pathlib import Path

import pytest

from tests.merging.branches import SWAP

pytestmark = pytest.mark.usefixtures("either_git")
FOLLOWED = {"a.py": "f(3, 1)\n", "b.py": "kept\n", "new.py": "f(5, 4)\n", "last.py": "x\n"}


@pytest.fixture
def repo(repo):
    repo.git("config", "astedit.formatter.python", "cat")
    repo.fork({"a.py": "f(1, 2)\n", "b.py": "kept\n"})
    repo.rewrite(*SWAP)
    repo.on("topic").commit({"a.py": "f(1, 3)\n", "new.py": "f(4, 5)\n"})
    repo.commit({"last.py": "x\n"})
    return repo


def with_strategy(repo, statements):
    """An environment in which the strategy starts with some Python statements, which may break it."""
    script = repo.path.parent / "bin/git-merge-astedit"
    script.parent.mkdir(exist_ok=True)
    script.write_text(f"#!{sys.executable}\n{statements}\nfrom astedit_git.cli.strategy import console\nconsole()\n")
    script.chmod(0o755)
    return {"PATH": f"{script.parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.mark.parametrize("options", [[], ["--autostash"]])
def test_unstaged_work_beside_a_merge_stays_unstaged(repo, options):
    repo.write({"b.py": "f(mine, unstaged)\n", "untracked.py": "f(1, 2)\n"})
    assert repo.attempt("merge", "-s", "astedit", *options, "main").returncode == 0
    assert repo.tree() == FOLLOWED
    assert (repo.read("b.py"), repo.read("untracked.py")) == ("f(mine, unstaged)\n", "f(1, 2)\n")


@pytest.mark.parametrize(
    ("branch", "path", "how"),
    [("topic", "a.py", "write"), ("topic", "new.py", "write"), ("topic", "b.py", "stage"), ("main", "new.py", "write")],
    ids=["an edit", "an edit in a file that only the replay changes", "a staged edit", "an untracked file"],
)
def test_work_in_the_way_of_a_merge_refuses_it(repo, branch, path, how):
    getattr(repo.on(branch), how)({path: "mine\n"})
    before = repo.snapshot(), repo.head()

    done = repo.attempt("merge", "-s", "astedit", "main" if branch == "topic" else "topic")

    assert (done.returncode, path in done.said) == (2, True)
    assert (repo.snapshot(), repo.head()) == before
    assert not (repo.path / ".git/MERGE_HEAD").exists()
    assert repo.litter() == []


@pytest.mark.parametrize("step", ["pick", "fixup"])
def test_an_untracked_file_in_the_way_of_a_pick_costs_neither_it_nor_the_commit(repo, step):
    editor = {"GIT_SEQUENCE_EDITOR": f"sed -i.old -e '2s/^pick/{step}/' -e '1a\\\nexec echo mine >last.py'"}
    assert repo.attempt("rebase", "-i", "-s", "astedit", "main", env=editor).returncode != 0
    assert repo.attempt("rebase", "--continue").returncode != 0
    assert repo.read("last.py") == "mine\n"

    (repo.path / "last.py").unlink()

    assert repo.attempt("rebase", "--continue").returncode == 0
    assert repo.tree() == FOLLOWED
    assert len(repo.subjects()) == (2 if step == "pick" else 1)


def test_nor_in_a_merge_that_a_rebase_makes_again(repo):
    repo.git("switch", "-qc", "inner", "topic~")
    repo.commit({"inner.py": "x\n"})
    repo.on("topic").git("merge", "-q", "--no-edit", "inner")
    editor = {"GIT_SEQUENCE_EDITOR": "sed -i.old '/^merge /i\\\nexec echo mine >inner.py'"}
    assert repo.attempt("rebase", "-ir", "-s", "astedit", "main", env=editor).returncode != 0
    (repo.path / "inner.py").unlink()
    assert repo.attempt("rebase", "--continue").returncode == 0
    assert repo.tree() == FOLLOWED | {"inner.py": "x\n"}


def test_the_current_folder_is_not_removed(repo):
    repo.on("main").commit({"sub/a.py": ""})
    repo.git("switch", "-qc", "removal")
    repo.git("rm", "-qr", "sub")
    repo.git("commit", "-qm", "remove")
    repo.on("main").commit({"more.py": ""})
    assert repo.attempt("merge", "-s", "astedit", "removal", cwd="sub").returncode == 0
    assert list((repo.path / "sub").iterdir()) == []


def test_nor_in_a_series_of_cherry_picks(repo):
    repo.on("main").write({"new.py": "mine\n"})
    assert "tries it again" in repo.attempt("cherry-pick", "--strategy=astedit", "main..topic").said
    (repo.path / "new.py").unlink()
    assert repo.attempt("cherry-pick", "--continue").returncode == 0
    assert repo.tree() == FOLLOWED


@pytest.mark.parametrize("command", ["rebase", "merge"])
@pytest.mark.parametrize(
    ("formatter", "reason"), [("", "git config astedit.formatter.python"), ("no-such-formatter", "could not start")]
)
def test_what_cannot_be_replayed_is_merged_as_git_would_and_stops(repo, command, formatter, reason):
    repo.git("reset", "-q", "--hard", "main~")
    repo.commit({"new.py": "f(4, 5)\n"})
    repo.git("config", "astedit.formatter.python", formatter)

    done = repo.attempt(command, "-s", "astedit", "main")

    assert (done.returncode, reason in done.said) == (1, True)
    assert repo.git("diff", "--cached", "--name-only") != ""
    assert repo.attempt(command, "--continue").returncode == 0
    assert repo.tree() == {"a.py": "f(2, 1)\n", "b.py": "kept\n", "new.py": "f(4, 5)\n"}


def test_formatters_can_be_turned_off(repo):
    repo.git("config", "astedit.formatter.python", "no-such-formatter")
    repo.join("rebase", "-X", "no-formatter")
    assert repo.tree() == FOLLOWED


BROKEN = "import sys; sys.modules['yaml'] = None"


def test_a_broken_installation_costs_no_commit(repo):
    assert repo.attempt("rebase", "-s", "astedit", "main", env=with_strategy(repo, BROKEN)).returncode != 0
    assert repo.attempt("rebase", "--continue").returncode == 0
    assert repo.tree() == FOLLOWED


def test_a_broken_installation_is_not_taken_for_a_conflict(repo):
    assert repo.attempt("merge", "-s", "astedit", "main", env=with_strategy(repo, BROKEN)).returncode == 2
    assert not (repo.path / ".git/MERGE_HEAD").exists()


#: Sends the strategy a signal just before its nth program, rename or removal. The first rename puts the pick back.
SIGNAL_AT = """
import os, signal, sys
steps = -1
def count(event, _):
    global steps
    if event in ("subprocess.Popen", "os.rename", "os.remove"):
        steps += 1
        if steps == {step}:
            open({mark!r}, "w").close()
            os.kill(os.getpid(), signal.{name})
sys.addaudithook(count)
"""


@pytest.mark.parametrize(("name", "stride"), [("SIGKILL", 3), ("SIGTERM", 7)])
def test_a_kill_at_any_step_of_a_pick_costs_no_commit(repo, tmp_path, name, stride):
    repo.git("reset", "-q", "--hard", "HEAD~")
    mark = tmp_path / "killed"
    for step in range(1, 1000, stride):
        copy = type(repo)(repo.copy(tmp_path / f"copy-{step}").path, init=False)
        env = with_strategy(repo, SIGNAL_AT.format(step=step, name=name, mark=str(mark)))
        stopped = copy.attempt("rebase", "-s", "astedit", "main", env=env).returncode != 0
        if not mark.exists():
            break
        mark.unlink()
        if stopped:
            # As after a kill of git itself, the lock has to go, and so do files that were half checked out.
            Path(copy.path, ".git/index.lock").unlink(missing_ok=True)
            copy.git("reset", "-q", "--hard")
            copy.git("clean", "-qf")
            assert copy.attempt("rebase", "--continue").returncode == 0, step
        assert copy.tree() | {"last.py": "x\n"} == FOLLOWED, step
    assert step > 30


def test_a_conflict_outside_a_sparse_checkout_is_shown(repo):
    repo.commit({"out/c.py": "topic\n"})
    repo.on("main").commit({"out/c.py": "main\n"})
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    repo.join("merge main", status=1)
    assert repo.read("out/c.py") == "<<<<<<< HEAD\ntopic\n=======\nmain\n>>>>>>> main\n"


def test_a_pick_into_a_repository_without_an_index(repo):
    repo.git("switch", "-q", "--orphan", "empty")
    (repo.path / ".git/index").unlink()
    assert repo.attempt("cherry-pick", "--strategy=astedit", "main~").returncode == 0
    assert repo.tree() == {"a.py": "f(1, 2)\n", "b.py": "kept\n"}


def test_an_octopus_is_refused(repo):
    repo.git("switch", "-qc", "third", "main~")
    repo.commit({"third.py": ""})
    done = repo.attempt("merge", "-s", "astedit", "main", "topic")
    assert (done.returncode, "only two branches" in done.said) == (2, True)


def test_run_by_hand_it_says_what_it_is(repo):
    done = repo.run("git-merge-astedit")
    assert (done.returncode, "git rebase -s astedit" in done.stderr) == (2, True)
