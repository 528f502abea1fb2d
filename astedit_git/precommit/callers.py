"""The processes that led to this one: git, a hook runner, and whatever stands between them and us."""

import os
import re
import sys
import time
from functools import cache
from typing import NamedTuple

import psutil

#: The runners' commands. Unlike their files, these are public.
_RUNNER = re.compile(r"(-m)?(pre[-_]commit|prek|lefthook|lint-staged)(\.(exe|js|cmd))?", re.IGNORECASE)
_SHELLS = frozenset({"sh", "bash", "dash", "zsh"})
_RUNS_HOOKS = frozenset({"commit", "merge", "hook"})
_OPTIONS_WITH_A_VALUE = frozenset({"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"})


class Caller(NamedTuple):
    """A process above this one, with its program's name in lower case and the words of its command line."""

    process: psutil.Process
    name: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, process: psutil.Process) -> "Caller":
        name = process.name().lower().removesuffix(".exe")
        return cls(process, name, tuple(process.cmdline()))

    @property
    def git_command(self) -> str:
        """The command that git is running, such as `commit`; empty if this is not git."""
        if self.name != "git":
            return ""
        words = iter(self.words[1:])
        for word in words:
            if word in _OPTIONS_WITH_A_VALUE:
                next(words, None)
            elif not word.startswith("-"):
                return word
        return ""

    @property
    def is_ours(self) -> bool:
        """Whether it is the `git astedit` that started us, or the launcher of our command on Windows."""
        return self.name == "git-astedit" or self.git_command == "astedit"

    @property
    def runs_hooks(self) -> bool:
        return self.git_command in _RUNS_HOOKS

    @property
    def is_runner(self) -> bool:
        # A hook script is named pre-commit too.
        if self.words and os.path.basename(self.words[0]).removesuffix(".exe") in _SHELLS:
            return False
        # The runner's name may follow an interpreter and its options, as in `python -I -m pre_commit`.
        return any(_RUNNER.fullmatch(os.path.basename(word)) for word in (self.name, *self.words[:4]))


def age(process: psutil.Process) -> float:
    """Seconds since a process started. Linux rounds its start down to a hundredth of a second."""
    if sys.platform == "linux":
        # Linux counts from the boot, and gives the time of the boot only in whole seconds.
        return time.clock_gettime(time.CLOCK_BOOTTIME) - (process.create_time() - psutil.boot_time())
    return time.time() - process.create_time()


@cache
def callers() -> list[Caller]:
    """The processes above this one, nearest first, up to the git that runs the hook or as far as can be seen."""
    found = []
    try:
        process = psutil.Process().parent()
        while process is not None:
            caller = Caller.of(process)
            found.append(caller)
            if caller.runs_hooks:
                break
            process = process.parent()
    except psutil.Error:
        pass  # The processes from here up have ended, or belong to another user.
    return found


def outermost_runner() -> Caller | None:
    for caller in reversed(callers()):
        if caller.is_runner:
            return caller
    return None


def was_typed() -> bool:
    """Whether a shell started us as a job of its own in a terminal, so that no script stands between."""
    if sys.platform == "win32" or not os.isatty(2):
        return False
    outermost_of_ours = os.getpid()
    for caller in callers():
        if not caller.is_ours:
            break
        outermost_of_ours = caller.process.pid
    # An interactive shell makes each command the leader of a process group. The leader of a session is one as well,
    # though no shell started it.
    leads_a_group = outermost_of_ours == os.getpgrp()
    return leads_a_group and outermost_of_ours != os.getsid(0)


def path_of_user() -> str:
    """The PATH as it was before a runner put a hook's own environment in front."""
    try:
        runner = outermost_runner()
        if runner is None:
            return ""
        return runner.process.environ().get("PATH", "")
    except psutil.Error:
        return ""
