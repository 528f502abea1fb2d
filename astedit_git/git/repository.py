"""Finds the repository and runs git in it.

git always runs at the root of the worktree, so every path that goes in or comes out is spelt from there.
"""

import copy
import hashlib
import os
import re
import subprocess
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from ..errors import GitError, RepositoryError, UsageError
from ..programs import find_program

Finished = subprocess.CompletedProcess[bytes]
#: The arguments of a git command.
Command = tuple[str, ...]

LIST_SETTINGS = ("config", "-z", "--list")

#: Pathspecs are rewritten before git sees them, so these must not change how it reads them.
_PATHSPEC_SETTINGS = (
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
)
_COLOR_SETTINGS = ("color.ui", "color.diff", "diff.color")
_ABSOLUTE_PATHS = "--path-format=absolute"
_OLDEST_GIT = (2, 36)


class Repository:
    """A repository as seen from one folder, and the way to run git in it."""

    def __init__(self, cwd: str, allow_bare: bool = False, env: Mapping[str, str] | None = None) -> None:
        self.cwd = os.path.realpath(cwd)
        self.literal_pathspecs = os.environ.get("GIT_LITERAL_PATHSPECS", "0") not in ("", "0", "false")
        self._git = [find_git()]
        env = _inherited_env(os.environ if env is None else env)
        # It answers while the repository is being found, and so costs no time.
        asked = subprocess.Popen([*self._git, "version"], stdout=subprocess.PIPE, stdin=subprocess.DEVNULL)
        try:
            location = _locate(self._git[0], self.cwd, env, allow_bare)
        finally:
            self._version = os.fsdecode(asked.communicate()[0]).strip()
            self.require_git(_OLDEST_GIT, "git astedit")
        self.object_format = location.object_format
        self.git_dir = location.git_dir
        self.index_path = location.index_path
        self.root = location.root
        #: The current folder from the root, with a final slash unless it is the root.
        self.prefix = location.prefix
        self._env = _with_absolute_paths(env, location)
        #: By arguments and input; only a view made by `remembering` has any.
        self._answers: dict[tuple[Sequence[str], bytes], Finished] | None = None
        #: By arguments, the commands that `asking_ahead` has started, and whose answers nobody has taken yet.
        self._under_way: dict[Sequence[str], subprocess.Popen[bytes]] = {}

    @property
    def git_version(self) -> tuple[int, ...]:
        """The first two numbers of git's version."""
        return tuple(int(number) for number in re.findall(r"\d+", self._version)[:2])

    def require_git(self, oldest: tuple[int, int], needed_by: str) -> None:
        if self.git_version < oldest:
            problem = f"{needed_by} needs git {oldest[0]}.{oldest[1]} or later, but {self._git[0]} is {self._version}"
            raise RepositoryError(problem, "install a newer git, and put it first on the PATH")

    def with_env(self, **variables: str) -> "Repository":
        """A view in which git runs with these variables set."""
        other = copy.copy(self)
        other._env = self._env | variables
        other._answers = None
        other._under_way = {}
        return other

    def with_config(self, *settings: str) -> "Repository":
        """A view in which git runs with these settings, each written `name=value`."""
        other = self.with_env()
        other._git = [*self._git, *with_settings(*settings)]
        return other

    def with_worktree(self, folder: str) -> "Repository":
        """A view in which a folder takes the place of the worktree."""
        other = self.with_env(GIT_DIR=self.git_dir, GIT_WORK_TREE=folder)
        other.root = folder
        return other

    def remembering(self) -> "Repository":
        """A view that runs each command once and repeats its answer. It is for commands that only read."""
        other = copy.copy(self)
        other._answers = {}
        other._under_way = {}
        return other

    @contextmanager
    def asking_ahead(self, *commands: Command) -> Iterator[None]:
        """Start some commands that only read, so that they have run by the time that the block asks for them."""
        mine = [command for command in commands if command not in self._under_way and not self._remembers(command)]
        try:
            for command in mine:
                self._under_way[command] = _start([*self._git, *command], self.root, self._env)
            yield
        finally:
            for unasked in filter(None, (self._under_way.pop(command, None) for command in mine)):
                _finish(unasked)

    def _remembers(self, command: Command) -> bool:
        return (command, b"") in (self._answers or ()) or (command == LIST_SETTINGS and "config" in vars(self))

    def attempt(self, *arguments: str, stdin: bytes = b"") -> Finished:
        """Run a git command that may fail."""
        if self._answers is None:
            return self._ask(arguments, stdin)
        question = (arguments, stdin)
        if question not in self._answers:
            self._answers[question] = self._ask(arguments, stdin)
        return self._answers[question]

    def _ask(self, command: Command, stdin: bytes) -> Finished:
        started = self._under_way.pop(command, None)
        return _finish(started or _start([*self._git, *command], self.root, self._env), stdin)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """The output of a git command that must succeed."""
        done = self.attempt(*arguments, stdin=stdin)
        if done.returncode:
            # Settings, as in `-c name=value`, may stand before the command.
            command = next(word for word in arguments if word[0] != "-" and "=" not in word)
            raise GitError(f"git {command} failed", "correct what git reports, then try again", complaint_in(done))
        return done.stdout

    def line(self, *arguments: str, stdin: bytes = b"") -> str:
        """The output of a git command that prints one line."""
        return os.fsdecode(self.run(*arguments, stdin=stdin)).removesuffix("\n")

    @cached_property
    def config(self) -> dict[str, str]:
        """Every setting. git gives the first and the last part of each key in lower case."""
        settings = {}
        for item in split(self.run(*LIST_SETTINGS)):
            key, has_value, value = item.partition("\n")
            settings[key] = value if has_value else "true"
        return settings

    def is_enabled(self, key: str) -> bool:
        """A boolean setting, which is false unless it is set."""
        return key.lower() in self.config and self.line("config", "--type=bool", key) == "true"

    def seconds(self, key: str, default: int) -> int:
        """A setting that is a time limit."""
        setting = self.config.get(key.lower(), str(default))
        is_number = setting.isascii() and setting.isdigit() and len(setting) < 10
        if not is_number or int(setting) == 0:
            raise UsageError(f"{key} is '{setting}'", "set it to a whole number of seconds, such as 120")
        return int(setting)

    def git_path(self, name: str) -> str:
        """Where git keeps `hooks` or `objects`, say, which need not be in `git_dir`."""
        return os.path.normpath(self.line(*git_path_command(name)))

    def commit_named(self, revision: str) -> str | None:
        done = self.attempt("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if done.returncode:
            return None
        return done.stdout.decode().strip()

    def blob_id(self, data: bytes) -> str:
        return blob_id(data, self.object_format)

    @property
    def empty_tree(self) -> str:
        """The id of the tree without entries, which git knows even if it is not stored."""
        return hashlib.new(self.object_format, b"tree 0\0", usedforsecurity=False).hexdigest()

    def read_objects(self, ids: Iterable[str]) -> dict[str, bytes]:
        """The contents of these objects by id, from one git process."""
        wanted = list(dict.fromkeys(ids))
        if not wanted:
            return {}
        listing = "".join(f"{oid}\n" for oid in wanted)
        return _split_batch(self.run("cat-file", "--batch", "--buffer", stdin=listing.encode()), wanted)

    def object_sizes(self, ids: Collection[str]) -> dict[str, int]:
        """The size of each of these objects that the repository has."""
        if not ids:
            return {}
        listing = "".join(f"{oid}\n" for oid in ids).encode()
        rows = (line.split() for line in self.run("cat-file", "--batch-check", stdin=listing).decode().splitlines())
        return {row[0]: int(row[-1]) for row in rows if row[-1].isdigit()}

    def wants_color(self, is_terminal: bool) -> bool:
        """Whether `git diff` would use colour. A bad setting means no, and must not fail a finished write."""
        if not is_terminal and self.config.keys().isdisjoint(_COLOR_SETTINGS):
            return False
        return self.attempt("config", "--get-colorbool", "color.diff", str(is_terminal).lower()).stdout == b"true\n"

    def pager(self) -> str:
        """The pager's shell command; empty if output is not to be paged."""
        setting = self.config.get("pager.astedit", "true")
        if setting.lower() in ("false", "no", "off", "0"):
            return ""
        command = self.line("var", "GIT_PAGER")
        # This is git's way to say that there is none.
        if command == "cat":
            return ""
        return command


def git_path_command(name: str) -> Command:
    return "rev-parse", _ABSOLUTE_PATHS, "--git-path", name


def split(output: bytes) -> list[str]:
    """The items of what git prints with `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def join(items: Iterable[str]) -> bytes:
    """The input for a command that is run with `-z`."""
    return os.fsencode("".join(f"{item}\0" for item in items))


def with_settings(*settings: str) -> list[str]:
    """The arguments that give one git command these settings, each written `name=value`."""
    arguments = []
    for setting in settings:
        arguments += ["-c", setting]
    return arguments


def blob_id(data: bytes, algorithm: str = "sha1") -> str:
    digest = hashlib.new(algorithm, b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def _split_batch(output: bytes, ids: Sequence[str]) -> dict[str, bytes]:
    """Read the answers of `cat-file --batch`: a line `ID TYPE SIZE`, the contents and a newline, or `ID missing`."""
    found = {}
    header_start = 0
    for oid in ids:
        start = output.index(b"\n", header_start) + 1
        size = output[header_start:start].split()[-1]
        if not size.isdigit():
            raise GitError(f"the object {oid} is missing", "fetch it, or run 'git fsck'")
        end = start + int(size)
        found[oid] = output[start:end]
        header_start = end + 1
    return found


def find_git() -> str:
    git = find_program("git")
    if git is None:
        raise GitError("git was not found", "install git and put it on the PATH")
    return git


def _start(command: Sequence[str], cwd: str, env: Mapping[str, str]) -> subprocess.Popen[bytes]:
    if not os.path.isdir(cwd):
        raise RepositoryError(f"{cwd}: no such folder", "check the path")
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe)


def _finish(process: subprocess.Popen[bytes], stdin: bytes = b"") -> Finished:
    with process:
        try:
            stdout, stderr = process.communicate(stdin)
        except BaseException:
            process.kill()
            raise
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def complaint_in(done: Finished) -> list[str]:
    """The lines in which git says what went wrong."""
    lines = os.fsdecode(done.stderr).splitlines()
    return [line.removeprefix("fatal: ").removeprefix("error: ") for line in lines if line.strip()]


class _Location(NamedTuple):
    """Where the parts of a repository are. Without a worktree, `root` is `git_dir`."""

    object_format: str
    git_dir: str
    index_path: str
    root: str
    prefix: str
    has_worktree: bool


def _locate(git: str, cwd: str, env: Mapping[str, str], allow_bare: bool) -> _Location:
    """Find the repository with one `rev-parse`, which prints a line for each question until it meets one that fails."""
    of_any_repository = ["--show-object-format", "--git-dir", "--git-path", "index"]
    of_a_worktree = ["--show-prefix", "--show-toplevel"]
    done = _finish(_start([git, "rev-parse", _ABSOLUTE_PATHS, *of_any_repository, *of_a_worktree], cwd, env))
    answers = os.fsdecode(done.stdout).split("\n")[:-1]
    has_worktree = done.returncode == 0

    if not has_worktree and len(answers) < 3:
        raise _no_repository(complaint_in(done))
    if not has_worktree and not allow_bare:
        raise RepositoryError(
            "there is no worktree here: this is a bare repository, or the inside of .git",
            "run this in a checkout; 'git worktree add' makes one",
        )
    if len(answers) > 5:
        raise RepositoryError("the repository's path has a line break in it", "rename that folder")

    object_format, git_dir, index_path, *worktree_answers = answers
    git_dir = os.path.realpath(git_dir)
    index_path = os.path.normpath(index_path)
    if not has_worktree:
        return _Location(object_format, git_dir, index_path, root=git_dir, prefix="", has_worktree=False)
    prefix, root = worktree_answers
    return _Location(object_format, git_dir, index_path, root=os.path.realpath(root), prefix=prefix, has_worktree=True)


def _no_repository(complaint: list[str]) -> RepositoryError:
    problem, *details = complaint or ["not a git repository"]
    # When git says this much, as about a repository that someone else owns, it gives the way out itself.
    if len(details) > 1:
        return RepositoryError(problem, "correct what git reports", details)
    return RepositoryError(problem, "run this inside a git repository; 'git init' makes one", details)


def _inherited_env(outer: Mapping[str, str]) -> dict[str, str]:
    env = {name: value for name, value in outer.items() if name not in _PATHSPEC_SETTINGS}
    # A command that only reads would otherwise refresh the index.
    env["GIT_OPTIONAL_LOCKS"] = "0"
    return env


def _with_absolute_paths(env: Mapping[str, str], location: _Location) -> dict[str, str]:
    """The environment for a git that runs at the root, where a relative path would mean something else."""
    result = dict(env)
    if "GIT_DIR" in env:
        result["GIT_DIR"] = location.git_dir
    if location.has_worktree and ("GIT_DIR" in env or "GIT_WORK_TREE" in env):
        result["GIT_DIR"] = location.git_dir
        result["GIT_WORK_TREE"] = location.root
    if "GIT_INDEX_FILE" in env:
        result["GIT_INDEX_FILE"] = location.index_path
    return result
