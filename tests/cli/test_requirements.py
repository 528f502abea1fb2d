"""An error names an unsuitable Python or git."""

import os
import shutil
import sys

import pytest
import yaml

from tests.support import PROJECT, RULE


def test_an_old_git(repo, tmp_path):
    wrapper = tmp_path / "bin/git"
    wrapper.parent.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\n[ "$1" = version ] && echo git version 2.34.1 && exit\nexec {shutil.which("git")} "$@"\n'
    )
    wrapper.chmod(0o755)
    done = repo.run("git-astedit", "list", env={"PATH": f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}"})
    assert done.returncode == 2
    assert [word for word in ("2.34.1", "2.36", str(wrapper)) if word not in done.stderr] == []


def test_an_old_python(repo):
    done = repo.run(sys.executable, "-c", "import sys; sys.version_info = (3, 9, 2); import astedit_git.cli.main")
    assert done.returncode == 2
    assert [word for word in ("3.9", "3.11", sys.executable) if word not in done.stderr] == []
    assert "Traceback" not in done.stderr


def test_a_python_that_cannot_load_a_library(repo):
    done = repo.patched("import sys; sys.modules['ast_grep_py'] = None", "list")
    assert done.returncode == 2
    assert [word for word in ("ast_grep_py", sys.executable) if word not in done.stderr] == []
    assert "a bug" not in done.stderr


@pytest.mark.parametrize(("path", "is_run"), [("web/.astedit.yaml", True), (".astedit/a.yml", True), ("a.py", False)])
def test_the_hook_for_rule_tests(repo, path, is_run):
    hooks = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_bytes())
    (hook,) = (hook | {"language": "system"} for hook in hooks if hook["id"] == "astedit-test")
    repo.commit({".pre-commit-config.yaml": yaml.safe_dump({"repos": [{"repo": "local", "hooks": [hook]}]})})
    repo.stage({path: RULE + "---\nid: old-to-new\nvalid: [old(1)]\n"})
    done = repo.run("pre-commit", "run")
    assert (done.returncode, "valid code was matched" in done.stdout) == (int(is_run), is_run)
