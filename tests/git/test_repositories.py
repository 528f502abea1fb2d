"""`fix` does what an editor and `git add` do in a twin repository, and `undo` takes it back."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import OLD_TO_NEW, Repo, tool

SCRIPT = Path(__file__).with_name("make-repo.sh")
KINDS = subprocess.run(["bash", SCRIPT], capture_output=True, text=True, check=True).stdout.split()
NEED_RECENT_TOOLS = ("reftable", "relative_wt", "midx_incr", "lfs")
SKIPPED = {
    "conflict_target": "conflicted",
    "skip_target": "skip-worktree",
    "assume_target": "assume-unchanged",
    "utf16": "binary",
}


def make(kind, folder):
    subprocess.run(["bash", SCRIPT, kind, folder], check=True, capture_output=True)
    return Repo((folder / "r").resolve(), init=False)


def state(repo):
    return *repo.snapshot(), repo.git("status", "--porcelain", "-z")


@pytest.mark.parametrize("kind", KINDS)
def test_kind(kind, tmp_path, monkeypatch):
    if kind in NEED_RECENT_TOOLS:
        monkeypatch.setenv("PATH", os.pathsep.join([os.path.dirname(tool("git-lfs")), os.environ["PATH"]]))
        version = subprocess.check_output(["git", "version"], text=True).split()[2].split(".")
        if kind != "lfs" and (int(version[0]), int(version[1])) < (2, 48):
            pytest.skip("git is too old; .ci/run provides a recent one")
    repo, twin = make(kind, tmp_path / "ours"), make(kind, tmp_path / "twin")
    before = state(repo)
    for record in twin.git("ls-files", "-v", "-z", "*.py").split("\0")[:-1]:
        path = twin.path / record[2:]
        if record[0] == "H" and not path.is_symlink() and b"old(1)" in path.read_bytes():
            path.write_bytes(path.read_bytes().replace(b"old(1)", b"new(1)"))
            if (kind, path.name) != ("ita_target", "a.py"):
                twin.git("--literal-pathspecs", "add", "--", path)

    result = repo.json("fix", *OLD_TO_NEW)

    assert (
        ({"path": "a.py", "reason": SKIPPED[kind]} in result["skipped"])
        if kind in SKIPPED
        else "new(1)" in repo.read("a.py")
    )
    assert repo.files() == twin.files()
    assert [line for line in repo.git("ls-files", "-sv").splitlines() if "160000" not in line] == [
        line for line in twin.git("ls-files", "-sv").splitlines() if "160000" not in line
    ]
    assert state(repo)[2] == state(twin)[2]
    assert repo.run("git", "fsck", "--no-dangling").returncode == 0
    repo.ok("undo")
    assert (state(repo), repo.litter()) == (before, [])


def test_the_environment_names_the_repository(repo, tmp_path):
    repo.commit({"sub/a.py": "old(1)\n"})
    (repo.path / ".git").rename(tmp_path / "elsewhere")
    env = {"GIT_DIR": "../../elsewhere", "GIT_WORK_TREE": "..", "GIT_INDEX_FILE": str(tmp_path / "other-index")}
    index = (tmp_path / "elsewhere/index").read_bytes()
    repo.git("read-tree", "HEAD", cwd="sub", env=env)

    repo.ok("fix", *OLD_TO_NEW, "a.py", cwd="sub", env=env)

    assert repo.git("status", "--short", cwd="sub", env=env) == "M  a.py\n"
    assert (tmp_path / "elsewhere/index").read_bytes() == index


def test_settings_given_to_git_reach_the_filters(repo):
    setting = ("-c", "filter.up.clean=tr a-z A-Z")
    repo.write({".gitattributes": "a.py filter=up\n", "a.py": "old(1)\n"})
    repo.git(*setting, "add", ".")
    repo.git(*setting, "astedit", "fix", *OLD_TO_NEW)
    assert repo.sides("a.py") == ("NEW(1)\n", "new(1)\n")


def test_a_partly_staged_file_with_a_filter_is_skipped(tmp_path):
    repo = make("custom_filter", tmp_path / "ours")
    repo.write({"a.py": "old(1)\nmine()\n"})
    assert repo.json("fix", *OLD_TO_NEW)["skipped"] == [{"path": "a.py", "reason": "filtered"}]


def test_during_a_rebase(repo):
    repo.commit({"a.py": "old(1)\n"})
    repo.commit({"b.py": "1\n"})
    repo.git("rebase", "-q", "--root", "--exec", "git astedit fix -p 'old($X)' -r 'new($X)' --commit")
    assert repo.versions("a.py") == ("new(1)\n",) * 3


def test_without_ca_certificates(repo):
    repo.commit({"a.py": "old(1)\n"})
    repo.ok("fix", *OLD_TO_NEW, env={"SSL_CERT_FILE": "/absent", "SSL_CERT_DIR": "/absent"})
    assert repo.read("a.py") == "new(1)\n"
