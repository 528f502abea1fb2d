"""The wheel, the man page and the completions."""

import os
import runpy
import sys

import pytest

from tests.support import PROJECT, tool

COMPLETIONS = PROJECT / "hooks/completions"


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="argparse words its help differently in each release")
def test_generated_files_are_current(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    for name, text in runpy.run_path(PROJECT / "hooks/generate.py")["generated"]().items():
        assert (PROJECT / name).read_text("utf-8") == text, "run 'make generate'"


def test_installed_from_a_wheel_it_works_outside_the_checkout(repo, tmp_path):
    pip = ("-m", "pip", "--quiet")
    for command in (
        (sys.executable, *pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, PROJECT),
        (sys.executable, "-m", "venv", tmp_path / "venv"),
    ):
        assert repo.run(*command).returncode == 0
    assert repo.run(tmp_path / "venv/bin/python", *pip, "install", *tmp_path.glob("*.whl")).returncode == 0
    env = {"PATH": f"{tmp_path / 'venv/bin'}:/usr/bin:/bin"}
    repo.commit({"a.py": "x = dict()\n"})

    repo.ok("fix", "--pack", "python", env=env)

    assert repo.sides("a.py") == ("x = {}\n",) * 2
    assert "[mcp]" in repo.astedit("mcp", env=env, status=2).stderr
    tool("man")
    assert "--commit-per-rule" in repo.ok("--help", env=env).replace("\u2010", "-")


def test_help_and_version(repo):
    assert "examples:\n  git astedit apply" in repo.ok("apply", "-h")
    assert "verify" in repo.ok("-h")
    assert repo.ok("--version").startswith("git-astedit ")


@pytest.mark.parametrize(
    ("typed", "offered"), [("git astedit pre", "preview"), ("git -C . astedit fix --commit-", "--commit-per-rule")]
)
def test_bash_completes_after_git(repo, typed, offered):
    theirs = os.path.join(os.path.dirname(tool("git-lfs")), "../share/bash-completion/completions/git")
    if not os.path.exists(theirs):
        pytest.skip("git's own completion is not installed; .ci/run provides it")
    script = f"""
        source '{theirs}'; source '{COMPLETIONS}/git-astedit.bash'
        COMP_LINE='{typed}' COMP_POINT={len(typed)} COMP_WORDS=({typed}) COMP_CWORD={typed.count(" ")}
        __git_wrap__git_main; echo "${{COMPREPLY[@]}}"
    """
    assert repo.run("bash", "-c", script).stdout.split() == [offered]


@pytest.mark.parametrize(("typed", "offered"), [("pre", "preview"), ("fix --commit-", "--commit-per-rule")])
def test_fish_completes_after_git(repo, typed, offered):
    script = f"set -p fish_complete_path '{COMPLETIONS}'; complete -C 'git astedit {typed}'"
    assert offered in repo.run(tool("fish"), "-c", script).stdout.split()


@pytest.mark.parametrize(("typed", "offered"), [("pre", "view"), ("fix --commit-", "per-rule")])
def test_zsh_completes_after_git(repo, typed, offered):
    pexpect = pytest.importorskip("pexpect")
    shell = pexpect.spawn(tool("zsh"), ["-f"], cwd=repo.path, encoding="utf-8", timeout=30)
    shell.sendline(f"fpath=('{COMPLETIONS}' $fpath); autoload -U compinit; compinit -u -D; echo ready$?")
    shell.expect("ready0")
    shell.send(f"git astedit {typed}\t")
    assert shell.expect([offered, pexpect.TIMEOUT]) == 0
    shell.close(force=True)
