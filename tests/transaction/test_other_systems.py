"""What Windows and macOS need, simulated. Neither system was run."""

import os
import sys

import pytest

from astedit_git import programs
from astedit_git.plans import disk
from tests.support import OLD_TO_NEW

fcntl = pytest.importorskip("fcntl")


def test_on_windows_a_rename_over_an_open_file_is_tried_again(tmp_path, monkeypatch):
    refusals = [PermissionError(13, "in use")] * 2

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        os.rename(source, target)

    (tmp_path / "new").write_text("new")
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(PermissionError):
        disk.replace(tmp_path / "new", tmp_path / "file")

    monkeypatch.setattr(sys, "platform", "win32")
    disk.replace(tmp_path / "new", tmp_path / "file")

    assert (tmp_path / "file").read_text() == "new"


def test_the_next_index_is_not_made_in_a_folder_that_windows_would_make_private(repo):
    repo.commit({"a.py": "old(1)\n"})
    done = repo.faulty("print('mode', oct(arguments[1]))@os.mkdir:index.astedit", "fix", *OLD_TO_NEW)
    assert "mode 0o777" in done.stdout


def test_on_macos_the_drives_cache_is_flushed_once_after_the_last_file(tmp_path, monkeypatch):
    calls = []
    for name in "abc":
        (tmp_path / name).touch()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: calls.append(command))
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))

    disk.sync_all([str(path) for path in tmp_path.iterdir() if path.is_file()])

    assert calls == ["plain", "plain", "plain", "full"]


def test_on_windows_a_git_in_the_current_folder_is_not_found(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    for name in ("git.exe", "bin/git.exe"):
        (tmp_path / name).touch(mode=0o755)
    monkeypatch.chdir(tmp_path)

    with monkeypatch.context() as windows:
        windows.setattr(os, "name", "nt")
        found = programs.find_program("git", os.pathsep.join(["", ".", f"{tmp_path}/bin"]))

    assert found == f"{tmp_path}/bin/git.exe"
