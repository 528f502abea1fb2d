"""Kills, signals, full disks and races, injected into the real process at every write step."""

import itertools
import os
import subprocess
import sys
import threading

import pytest

from tests.support import OLD_TO_NEW, PROJECT, Repo

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")


@pytest.fixture
def repo(repo):
    repo.commit({"a.py": "old(1)\n", "d/b.py": "old(2)\n", "other.txt": "1\n"})
    repo.write({"d/b.py": "old(2)\nmine()\n"})
    repo.ok("preview", *OLD_TO_NEW)
    return repo


@pytest.fixture(params=["swap", "link"])
def either_system(request, monkeypatch):
    """Windows and some file systems cannot swap two names."""
    if request.param == "link":
        monkeypatch.setenv("NO_SWAP", "1")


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
def test_after_a_kill_recovery_reaches_the_state_before_or_after(repo, copies, command, either_system):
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


def test_recovery_can_itself_be_killed(repo, copies, either_system):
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
def test_a_save_at_any_step_survives_and_the_message_is_true(repo, copies, name, either_system):
    before = repo.snapshot()
    named = 0
    for copy, done, _ in each_step(repo, copies, f"open('{name}', 'a').write('saved\\n')", "apply"):
        assert copy.read(name).endswith("saved\n")
        assert (done.returncode in (0, 3), copy.litter()) == (True, [])
        if done.returncode == 3:
            index, files = copy.snapshot()
            assert (index, files | {name: None}) == (before[0], before[1] | {name: None})
            keeps_the_rewrite = "new(" in copy.read(name)
            assert ("nothing was written" in done.stderr) != keeps_the_rewrite
            assert (f"saved meanwhile: {name}" in done.stderr) == keeps_the_rewrite
            named += keeps_the_rewrite
    assert named > 0


def save_by_rename(name):
    return f"open('saved', 'w').write('saved\\n'); os.replace('saved', '{name}')"


@pytest.mark.skipif(sys.platform not in ("linux", "darwin"), reason="the system cannot swap two names")
@pytest.mark.parametrize("rolls_back", [False, True])
def test_a_save_by_rename_at_any_step_survives(repo, copies, rolls_back):
    if rolls_back:
        repo.write({".git/info/attributes": "a.py filter=f\n"})
        repo.git("config", "filter.f.clean", "false")
    for copy, _, _ in each_step(repo, copies, save_by_rename("d/b.py"), "apply"):
        assert (copy.read("d/b.py"), copy.litter()) == ("saved\n", [])


def test_a_plan_that_takes_a_file_past_the_size_limit_is_never_half_applied(repo):
    repo.commit({"large.py": "#" * 19_999_990 + "\nold(1)\n"})

    result = repo.json("fix", "-p", "old($X)", "-r", "much_longer($X)")

    assert result["skipped"] == [{"path": "large.py", "reason": "too-large"}]
    assert repo.git("status", "--short") == "M  a.py\nMM d/b.py\n"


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
    done = repo.faulty("os.system('git add other.txt')@os.rename:.new", "apply")
    assert (done.returncode, "index.lock': File exists" in done.stderr) == (0, True)
    assert repo.git("status", "--short") == "M  a.py\nMM d/b.py\n M other.txt\n"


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


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_someone_elses_file_in_a_sticky_folder(repo, either_system):
    for name, mode in (("d", 0o1777), ("d/b.py", 0o666)):
        os.chown(repo.path / name, 1234, 1234)
        (repo.path / name).chmod(mode)
    before = repo.sides("a.py"), repo.sides("d/b.py")

    as_user = ("setpriv", "--bounding-set=-fowner,-chown")
    done = repo.run(*as_user, sys.executable, PROJECT / "tests/faults.py", "count@never:", "apply")

    assert "cannot write d/b.py: Operation not permitted; nothing was written" in done.stderr
    assert (repo.sides("a.py"), repo.sides("d/b.py")) == before
    repo.git("add", "other.txt")
    assert repo.ok("recover") == "Nothing to recover.\n"


def test_the_lock_is_released_even_if_the_rollback_fails(repo):
    before = repo.snapshot()
    broken = (
        "from astedit_git.transaction import journal\n"
        "def fail(*arguments): raise OSError(5, 'Input/output error')\n"
        "journal.Journal.commit = journal.Journal._roll_back = fail"
    )
    assert "files may hold the rewrite" in repo.patched(broken, "apply").stderr
    assert not (repo.path / ".git/index.lock").exists()
    repo.ok("recover")
    assert (repo.snapshot(), repo.litter()) == (before, [])


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_a_group_that_the_container_does_not_map(repo):
    in_container = ("unshare", "--map-root-user")
    if repo.run(*in_container, "true").returncode:
        pytest.skip("this system has no user namespaces")
    repo.run("rm", "-r", ".git/astedit")
    repo.run("chgrp", "-R", "4321", ".")

    done = repo.run(*in_container, "git", "astedit", "fix", *OLD_TO_NEW)

    assert (done.returncode, repo.sides("a.py")) == (0, ("new(1)\n",) * 2), done.stderr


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
