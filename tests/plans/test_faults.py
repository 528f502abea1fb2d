"""Kills, signals, full disks and races, injected into the real process at every write step."""

import itertools
import os
import subprocess
import threading

import pytest

from tests.support import OLD_TO_NEW, Repo

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(1)\n", "d/b.py": "old(2)\n", "other.txt": "1\n"})
    repo.write({"d/b.py": "old(2)\nmine()\n"})
    repo.ok("preview", *OLD_TO_NEW)
    return repo


@pytest.fixture
def copies(tmp_path):
    numbers = itertools.count()
    return lambda repo: repo.copy(tmp_path / f"copy-{next(numbers)}")


def each_step(repo, copies, action, *command):
    """A fresh copy for each step with the fault injected there, and the state after a run without one."""
    clean = copies(repo)
    steps = int(clean.faulty("count@never:", *command).stderr.split()[-1])
    for step in range(1, steps + 1):
        copy = copies(repo)
        yield copy, copy.faulty(f"{action}@{step}", *command), clean.snapshot()


@pytest.mark.parametrize("command", ["apply", "undo"])
def test_after_a_kill_recovery_reaches_the_state_before_or_after(repo, copies, command):
    if command == "undo":
        repo.ok("apply")
    before = repo.snapshot()
    ends = set()
    for copy, done, after in each_step(repo, copies, "SIGKILL", command):
        assert done.returncode == -9
        copy.ok("recover")
        assert (copy.snapshot() in (before, after), copy.litter()) == (True, [])
        ends.add((copy.snapshot() == after, copy.json("list")["plans"][0]["state"]))
    assert ends == (
        {(False, "pending"), (True, "applied")} if command == "apply" else {(False, "applied"), (True, "undone")}
    )


def test_recovery_can_itself_be_killed(repo, copies):
    before = repo.snapshot()
    repo.faulty("SIGKILL@os.rename:/index'", "apply")
    assert repo.read("a.py") == "new(1)\n"
    for copy, _, _ in each_step(repo, copies, "SIGKILL", "recover"):
        copy.ok("recover")
        assert (copy.snapshot(), copy.litter()) == (before, [])


@pytest.mark.parametrize(("action", "status"), [("SIGTERM", 130), ("ENOSPC", 2)])
def test_a_signal_or_a_full_disk_rolls_back_at_once(repo, copies, action, status):
    before = repo.snapshot()
    rolled_back = 0
    for copy, done, after in each_step(repo, copies, action, "apply"):
        assert "Traceback" not in done.stderr
        if copy.snapshot() == before:
            assert (done.returncode, copy.litter()) == (status, [])
            rolled_back += 1
        else:
            copy.ok("recover")
            assert (copy.snapshot(), copy.litter()) == (after, [])
    assert rolled_back > 15


def test_ctrl_c_rolls_back(repo):
    before = repo.snapshot()
    assert repo.faulty("SIGINT@subprocess.Popen:update-index", "apply").returncode == 130
    assert (repo.snapshot(), repo.litter()) == (before, [])


@pytest.mark.parametrize("name", ["a.py", "d/b.py"])
def test_a_save_at_any_step_survives(repo, copies, name):
    before = repo.snapshot()
    for copy, done, _ in each_step(repo, copies, f"open('{name}', 'a').write('saved\\n')", "apply"):
        assert copy.read(name).endswith("saved\n")
        assert (done.returncode in (0, 3), copy.litter()) == (True, [])
        if done.returncode == 3:
            index, files = copy.snapshot()
            assert (index, files | {name: None}) == (before[0], before[1] | {name: None})


def test_readers_warn_and_writers_recover_even_after_git_clean(repo):
    repo.faulty("SIGKILL@subprocess.Popen:update-index", "apply")
    repo.git("clean", "-fdxq")
    assert "git astedit recover" in repo.astedit("list", status=0).stderr
    assert "rolled back" in repo.astedit("apply", status=0).stderr
    assert (repo.sides("a.py"), repo.litter()) == (("new(1)\n",) * 2, [])


def test_recovery_keeps_later_edits_and_other_locks(repo):
    repo.faulty("SIGKILL@subprocess.Popen:update-index", "apply")
    repo.write({"a.py": "new(1)\nlater()\n", ".git/index.lock": "someone else's"})

    assert "a.py was edited since" in repo.astedit("recover", status=1).stderr

    assert (repo.read("a.py"), repo.read("d/b.py")) == ("new(1)\nlater()\n", "old(2)\nmine()\n")
    assert repo.litter() == [repo.path / ".git/index.lock"]


def test_a_busy_lock_is_waited_for_and_a_held_one_is_an_error(repo):
    lock = repo.path / ".git/index.lock"
    lock.touch()
    assert repo.json("apply", status=2)["error"]["code"] == "locked"
    assert (repo.read("a.py"), repo.litter()) == ("old(1)\n", [lock])
    threading.Timer(1, lock.unlink).start()
    repo.ok("apply")


def test_git_add_during_an_apply_is_refused_not_lost(repo):
    repo.write({"other.txt": "2\n"})
    add = "assert os.system('git add other.txt 2>/dev/null')"
    assert repo.faulty(f"{add}@os.rename:.new", "apply").returncode == 0


def test_two_applies_at_once(repo):
    runs = [subprocess.Popen(["git", "astedit", "apply"], cwd=repo.path, stdout=-3, stderr=-3) for _ in range(3)]
    assert sorted(run.wait() for run in runs) == [0, 2, 2]
    assert repo.sides("d/b.py") == ("new(2)\n", "new(2)\nmine()\n")


def test_a_read_only_file(repo):
    (repo.path / "d/b.py").chmod(0o444)
    before = repo.snapshot()
    assert "d/b.py: the file is read-only" in repo.astedit("apply", status=2).stderr
    assert (repo.snapshot(), repo.litter()) == (before, [])


def test_a_read_only_folder(repo):
    (repo.path / "d").chmod(0o555)
    before = repo.snapshot()
    # Root writes anywhere unless it gives up that right.
    as_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = repo.run(*as_user, "git", "astedit", "apply")
    assert (done.returncode, "Permission denied" in done.stderr) == (2, True)
    assert (repo.snapshot(), repo.litter()) == (before, [])


def test_a_failing_clean_filter(repo):
    repo.write({".git/info/attributes": "a.py filter=f\n"})
    repo.git("config", "filter.f.clean", "false")
    before = repo.snapshot()
    assert "filter" in repo.astedit("apply", status=2).stderr
    assert (repo.snapshot(), repo.litter()) == (before, [])


@pytest.mark.parametrize("name", ["d", "d/b.py"])
def test_nothing_is_written_through_a_symlink(repo, tmp_path, name):
    outside = Repo(tmp_path / "outside")
    (repo.path / name).rename(outside.path / "moved")
    (repo.path / name).symlink_to(outside.path / "moved")
    before = outside.files()
    repo.astedit("apply", status=3)
    assert outside.files() == before


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_mode_and_owner_are_kept(repo):
    os.chown(repo.path / "a.py", 1234, 5678)
    (repo.path / "a.py").chmod(0o640)
    repo.ok("apply")
    status = (repo.path / "a.py").stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o640)
