"""The processes that led to this one: git, a hook runner, and whatever stands between them and us."""

import os
import re
import sys
import time
from dataclasses import dataclass
from functools import cache

import psutil

#: The runners' commands. Unlike their files, these are public.
_RUNNER = re.compile(r"(-m)?(pre[-_]commit|prek|lefthook|lint-staged)(\.(exe|js|cmd))?", re.IGNORECASE)
_RUNS_HOOKS = frozenset({"commit", "merge", "hook"})


@dataclass(frozen=True, slots=True)
class Caller:
    process: psutil.Process
    name: str
    words: tuple[str, ...]

    @property
    def is_ours(self) -> bool:
        """The `git astedit` that started us, or the launcher of our command on Windows."""
        return self.name == "git-astedit" or (self.name == "git" and "astedit" in self.words)

    @property
    def runs_hooks(self) -> bool:
        return self.name == "git" and not self.is_ours and not _RUNS_HOOKS.isdisjoint(self.words)

    @property
    def is_runner(self) -> bool:
        # A hook script is named pre-commit too, and may be run by hand.
        if self.name in ("sh", "bash", "dash", "zsh"):
            return False
        return any(_RUNNER.fullmatch(os.path.basename(word)) for word in (self.name, *self.words[:4]))

    def age(self) -> float:
        """Seconds since it started."""
        if sys.platform == "linux":
            # Linux counts from the boot, and gives the time of the boot only in whole seconds.
            return time.clock_gettime(time.CLOCK_BOOTTIME) - (self.process.create_time() - psutil.boot_time())
        return time.time() - self.process.create_time()


@cache
def callers() -> list[Caller]:
    """Nearest first, up to the git that runs the hook, or as far as can be seen."""
    found = []
    try:
        process = psutil.Process().parent()
        while process is not None:
            found.append(Caller(process, process.name().lower().removesuffix(".exe"), tuple(process.cmdline())))
            process = None if found[-1].runs_hooks else process.parent()
    except psutil.Error:
        pass  # The processes from here up have ended, or belong to another user.
    return found


def outermost_runner() -> Caller | None:
    return next((caller for caller in reversed(callers()) if caller.is_runner), None)


def path_of_user() -> str:
    """The PATH as it was before a runner put a hook's own environment in front."""
    try:
        runner = outermost_runner()
        return runner.process.environ().get("PATH", "") if runner else ""
    except psutil.Error:
        return ""
