"""Real repositories and real processes for the tests."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.rewrite.rewriter import Rewriter, Target
from astedit_git.text.source import Source

PROJECT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
TOOL_FOLDERS = (
    PROJECT / ".tools/conda/bin",
    PROJECT / ".tools/npm/node_modules/.bin",
    PROJECT / ".tools/go/bin",
    PROJECT / ".tools/typescript/node_modules/.bin",
    PROJECT / ".tools/prettier/node_modules/.bin",
)
OLD_TO_NEW = ("-p", "old($X)", "-r", "new($X)")
RULE = "id: old-to-new\nlanguage: python\nrule: {pattern: old($X)}\nfix: new($X)\n"
#: By program, its arguments and the languages that it formats.
FORMATTERS = {
    "ruff": ("format --stdin-filename %f -", ["python"]),
    "black": ("--quiet --stdin-filename %f -", ["python"]),
    "prettier": ("--stdin-filepath %f", ["javascript", "typescript"]),
    "gofmt": ("", ["go"]),
}
LARGE_ENOUGH_FOR_A_WORKER = "# padding\n" * 1500
#: On this small file the rule would run for hours.
SLOW_SOURCE = "x = " + "[" * 150 + "a" + "]" * 150 + "\nz = 0\n"
SLOW_RULE = (
    "id: slow\nlanguage: python\nfix: b\nrule: {kind: list, "
    + "has: {stopBy: end, " * 5
    + "kind: call"
    + "}" * 6
    + "\n"
)
GIT_CONFIG = """\
[user]
name = Test
email = test@example.invalid
[init]
defaultBranch = main
[protocol "file"]
allow = always
[gc]
auto = 0
[maintenance]
auto = false
"""


def isolated_env(home):
    """An environment in which nothing of the machine's git or hook runners shows."""
    home.mkdir(exist_ok=True)
    (home / ".gitconfig").write_text(GIT_CONFIG)
    foreign = (
        "GIT_",
        "PRE_COMMIT",
        "PREK_",
        "XDG_",
        "SKIP",
        "NO_COLOR",
        "GITHUB_",
        "PAGER",
        "LESS",
        "PYTHONDONTWRITEBYTECODE",
    )
    env = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return env | {"HOME": str(home), "GIT_CONFIG_NOSYSTEM": "1", "PATH": f"{BIN}{os.pathsep}{env['PATH']}"}


def tool(name):
    """The path of a program that .ci/run provides. The test is skipped without it."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, TOOL_FOLDERS), os.environ["PATH"]]))
    return found or pytest.skip(f"{name} is not installed; .ci/run provides it")


def formatter_command(name):
    arguments, _ = FORMATTERS[name]
    return f"{shlex.quote(tool(name))} {arguments}"


def wait_until(condition):
    """The first true result of the condition."""
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def rewrite(rules, path, text, python=None, **settings):
    """Run rules, given as YAML or as pairs of pattern and rewrite, over a text."""
    loaded = load_rules(
        Rules(yaml=rules) if isinstance(rules, str) else Rules(rules), str(PROJECT / "tests"), "."
    ).rules
    data = text if isinstance(text, bytes) else text.encode()
    target = Target(loaded.language_of(path), tuple(range(len(loaded.rules))), named=True, path=path)
    target = target._replace(version=python) if python else target
    outcome = Rewriter(loaded, **settings).rewrite(data, target)
    result = Source(data).edited(outcome.edits)
    return result if isinstance(text, bytes) else result.decode(), outcome


def reasons(outcome):
    return [match.reason for match in outcome.matches if match.status == "held"]


class Repo:
    def __init__(self, path, init=True):
        self.path = Path(path)
        if init:
            self.path.mkdir(parents=True)
            self.git("init", "-q")

    def run(self, *command, cwd="", env=None, stdin=""):
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.path / cwd,
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=300,
        )

    def git(self, *arguments, **settings):
        done = self.run("git", *arguments, **settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def astedit(self, *arguments, status=None, **settings):
        done = self.run("git", "astedit", *arguments, **settings)
        assert "Traceback" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    def ok(self, *arguments, **settings):
        return self.astedit(*arguments, status=0, **settings).stdout

    def json(self, command, *arguments, status=0, **settings):
        return json.loads(self.astedit(command, "--format", "json", *arguments, status=status, **settings).stdout)

    def write(self, files):
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def stage(self, files):
        self.write(files)
        self.git("--literal-pathspecs", "add", "--", *files)

    def commit(self, files):
        self.stage(files)
        self.git("commit", "-q", "--no-verify", "-m", "test")

    def use_formatter(self, name):
        _, languages = FORMATTERS[name]
        for language in languages:
            self.git("config", f"astedit.formatter.{language}", formatter_command(name))

    def read(self, name):
        return (self.path / name).read_bytes().decode("utf-8", "surrogateescape")

    def blob(self, name):
        data = subprocess.run(["git", "cat-file", "blob", name], cwd=self.path, capture_output=True, check=True).stdout
        return data.decode("utf-8", "surrogateescape")

    def sides(self, name):
        return self.blob(f":0:{name}"), self.read(name)

    def versions(self, name):
        return self.blob(f"HEAD:{name}"), *self.sides(name)

    def head(self):
        return self.git("rev-parse", "HEAD").strip()

    def files(self):
        found = {}
        for folder, folders, names in os.walk(self.path):
            folders[:] = [name for name in folders if name != ".git"]
            for path in (Path(folder, name) for name in names if name != ".git"):
                content = os.readlink(path) if path.is_symlink() else path.read_bytes()
                found[str(path.relative_to(self.path))] = (content, path.lstat().st_mode)
        return found

    def snapshot(self):
        return self.git("ls-files", "--stage", "-v", "-z"), self.files()

    def litter(self):
        """Locks, journals and temporary files."""
        patterns = ("*.lock", "*.astedit-*", "journal*", "tmp_*")
        found = (path for pattern in patterns for path in self.path.rglob(pattern))
        return [path for path in found if ".git/objects" not in path.as_posix()]

    def copy(self, path):
        shutil.copytree(self.path, path, symlinks=True)
        return Repo(path, init=False)

    def patched(self, statements, *arguments):
        """Run the real command line after some Python statements, which may break a part of it or of the system."""
        script = f"{statements}\nimport sys\nfrom astedit_git.cli.main import main\nsys.exit(main())"
        return self.run(sys.executable, "-P", "-c", script, *arguments)

    def faulty(self, fault, *arguments, **settings):
        """Run the real command line with a fault injected; see faults.py."""
        return self.run(sys.executable, PROJECT / "tests/faults.py", fault, *arguments, **settings)
