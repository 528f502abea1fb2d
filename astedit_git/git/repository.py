"""Finds the repository and runs git in it."""

import copy
import hashlib
import os
import subprocess
from collections.abc import Iterable, Mapping
from functools import cached_property

from ..errors import GitError, RepositoryError
from ..programs import find_program

#: Pathspecs are rewritten before git sees them, so these must not change how it reads them.
_PATHSPEC_SETTINGS = (
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
)


def split(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def join(records: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{record}\0" for record in records))


def blob_id(data: bytes, algorithm: str = "sha1") -> str:
    digest = hashlib.new(algorithm, b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def _spawn(
    arguments: Iterable[str], cwd: str, env: Mapping[str, str], stdin: bytes
) -> subprocess.CompletedProcess[bytes]:
    if (git := find_program("git", env.get("PATH"))) is None:
        raise GitError("git was not found", "install git and put it on the PATH")
    if not os.path.isdir(cwd):
        raise RepositoryError(f"{cwd}: no such folder", "check the path")
    return subprocess.run([git, *arguments], cwd=cwd, env=env, input=stdin, capture_output=True, check=False)


def _complaint(stderr: bytes) -> list[str]:
    lines = os.fsdecode(stderr).splitlines()
    return [line.removeprefix("fatal: ").removeprefix("error: ") for line in lines if line.strip()]


class Repository:
    def __init__(self, cwd: str, allow_bare: bool = False) -> None:
        self.cwd = os.path.realpath(cwd)
        self._env = {name: value for name, value in os.environ.items() if name not in _PATHSPEC_SETTINGS}
        self._env["GIT_OPTIONAL_LOCKS"] = "0"
        self._answers: dict[object, subprocess.CompletedProcess[bytes]] | None = None
        self.literal_pathspecs = os.environ.get("GIT_LITERAL_PATHSPECS", "0") not in ("", "0", "false")
        asked = (
            "--show-object-format",
            "--git-dir",
            "--git-path",
            "index",
            "--show-prefix",
            "--show-toplevel",
        )
        done = _spawn(["rev-parse", "--path-format=absolute", *asked], self.cwd, self._env, b"")
        answers = os.fsdecode(done.stdout).split("\n")[:-1]
        if answers[:1] == ["--path-format=absolute"]:
            raise RepositoryError("this git is too old", "install git 2.36 or later")
        if done.returncode and len(answers) < 3:
            first, *rest = _complaint(done.stderr) or ["not a git repository"]
            hint = "correct what git reports" if rest[1:] else "run this inside a git repository; 'git init' makes one"
            raise RepositoryError(first, hint, rest)
        if done.returncode and not allow_bare:
            raise RepositoryError(
                "there is no worktree here: this is a bare repository, or the inside of .git",
                "run this in a checkout; 'git worktree add' makes one",
            )
        if len(answers) > 5:
            raise RepositoryError("the repository's path has a line break in it", "rename that folder")
        self.object_format = answers[0]
        self.git_dir = os.path.realpath(answers[1])
        self.index_path = os.path.normpath(answers[2])
        #: The current folder from the root, with a final slash unless it is the root.
        self.prefix = "" if done.returncode else answers[3]
        self.root = self.git_dir if done.returncode else os.path.realpath(answers[4])
        # git runs at the root, where a relative setting would mean something else.
        if not done.returncode and self._env.keys() & {"GIT_DIR", "GIT_WORK_TREE"}:
            self._env |= {"GIT_DIR": self.git_dir, "GIT_WORK_TREE": self.root}
        elif "GIT_DIR" in self._env:
            self._env["GIT_DIR"] = self.git_dir
        if "GIT_INDEX_FILE" in self._env:
            self._env["GIT_INDEX_FILE"] = self.index_path

    def with_env(self, **variables: str) -> "Repository":
        other = copy.copy(self)
        other._env = self._env | variables
        other._answers = None
        return other

    def remembering(self) -> "Repository":
        """A view that runs each command once and repeats its answer. It is for commands that only read."""
        other = copy.copy(self)
        other._answers = {}
        return other

    def attempt(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        if self._answers is None:
            return _spawn(arguments, self.root, self._env, stdin)
        if (arguments, stdin) not in self._answers:
            self._answers[arguments, stdin] = _spawn(arguments, self.root, self._env, stdin)
        return self._answers[arguments, stdin]

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = self.attempt(*arguments, stdin=stdin)
        if done.returncode:
            command = next(word for word in arguments if word[0] != "-" and "=" not in word)
            raise GitError(f"git {command} failed", "correct what git reports, then try again", _complaint(done.stderr))
        return done.stdout

    def line(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.run(*arguments, stdin=stdin)).removesuffix("\n")

    @cached_property
    def config(self) -> dict[str, str]:
        pairs = (record.partition("\n") for record in split(self.run("config", "-z", "--list")))
        return {key: value if has_value else "true" for key, has_value, value in pairs}

    def flag(self, key: str) -> bool:
        return key.lower() in self.config and self.line("config", "--type=bool", key) == "true"

    def git_path(self, name: str) -> str:
        return os.path.normpath(self.line("rev-parse", "--path-format=absolute", "--git-path", name))

    def commit_named(self, revision: str) -> str | None:
        done = self.attempt("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return None if done.returncode else done.stdout.decode().strip()

    def blob_id(self, data: bytes) -> str:
        return blob_id(data, self.object_format)

    def read_objects(self, ids: Iterable[str]) -> dict[str, bytes]:
        if not (wanted := list(dict.fromkeys(ids))):
            return {}
        output = self.run("cat-file", "--batch", "--buffer", stdin="".join(f"{oid}\n" for oid in wanted).encode())
        found = {}
        at = 0
        for oid in wanted:
            start = output.index(b"\n", at) + 1
            size = output[at:start].split()[-1]
            if not size.isdigit():
                raise GitError(f"the object {oid} is missing", "fetch it, or run 'git fsck'")
            at = start + int(size) + 1
            found[oid] = output[start : at - 1]
        return found

    def wants_color(self, is_terminal: bool) -> bool:
        return self.line("config", "--get-colorbool", "color.diff", str(is_terminal).lower()) == "true"

    def pager(self) -> str:
        """The shell command, or nothing."""
        setting = self.config.get("pager.astedit", "true")
        if setting.lower() in ("false", "no", "off", "0"):
            return ""
        command = self.line("var", "GIT_PAGER")
        return "" if command == "cat" else command
