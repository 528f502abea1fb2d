"""Works out when the hook began: the moment from which a runner or a script could have hidden edits."""

import math
import os
import re
import time
from typing import NamedTuple

import psutil

from . import callers
from .callers import Caller
from .file_clock import TICK


class Beginning(NamedTuple):
    """When programs began to run that could hide edits, in seconds since the epoch.

    Clocks are too coarse to give one moment. A script can edit, stage and commit within one of their ticks.
    """

    #: A file that was last written before this is safe.
    earliest: float
    #: One that was written after this is not.
    latest: float
    #: A shell script is quick enough to hide a file and stage it again between the two. A runner's start takes longer.
    is_a_script: bool = False


#: Nothing that could hide an edit has run, so every file is safe.
_NOT_YET = Beginning(earliest=math.inf, latest=math.inf)
#: Something may have run, so a file's date alone decides nothing.
_UNKNOWN = Beginning(earliest=-math.inf, latest=math.inf)
#: Something has run, and we cannot tell since when, so no file is safe.
_AT_ANY_TIME = Beginning(earliest=-math.inf, latest=-math.inf)


def find_beginning(is_installed: bool) -> Beginning:
    """The beginning, from the best evidence there is: the git above us, a runner above us, or the environment."""
    try:
        chain = callers.callers()
        if chain and chain[-1].runs_hooks:
            *between, git = chain
            return _under_git(git, between, is_installed)
        runner = callers.outermost_runner()
        if runner is not None:
            return _under_runner(runner)
        return _from_the_environment(is_installed)
    except psutil.Error:
        return _AT_ANY_TIME


def _under_git(git: Caller, between: list[Caller], is_installed: bool) -> Beginning:
    """The beginning of a hook that this git runs. `between` are the processes from us up to it."""
    if is_installed and all(caller.is_ours for caller in between):
        return _NOT_YET
    # A script that ends in `exec` has become this process, which keeps the script's start.
    hook = between[-1].process if between else psutil.Process()
    # A merge writes files before it runs a hook, but a commit does not.
    first = git.process if git.git_command == "commit" else hook
    return Beginning(
        earliest=_start_of(hook) - 2 * TICK,
        latest=_start_of(first) + TICK,
        is_a_script=callers.outermost_runner() is None,
    )


def _under_runner(runner: Caller) -> Beginning:
    start = _start_of(runner.process)
    return Beginning(earliest=start - 2 * TICK, latest=start + TICK)


def _from_the_environment(is_installed: bool) -> Beginning:
    """The beginning when neither git nor a runner is in sight, as from inside a container."""
    # git gives its hooks the second in which the commit began.
    date = re.match(r"@(\d+) ", os.environ.get("GIT_AUTHOR_DATE", ""))
    if date and "GIT_INDEX_FILE" in os.environ:
        second = int(date[1])
        return Beginning(earliest=min(second, time.time()) - TICK, latest=second + 1)
    if os.environ.get("PRE_COMMIT") == "1":
        return _AT_ANY_TIME
    if is_installed or callers.was_typed():
        return _NOT_YET
    return _UNKNOWN


def _start_of(process: psutil.Process) -> float:
    age = callers.age(process)
    return time.time() - age
