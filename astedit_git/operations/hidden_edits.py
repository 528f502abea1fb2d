"""Finds the files from which a hook runner may have taken unstaged edits.

A runner puts such edits back from a patch. If the file was changed meanwhile, that can fail, lose the edits, or put
a line in the wrong place. Where a runner keeps its patch is its own business and changes between releases, so none
is looked for. But no runner can hide an edit without writing the file. So a file is safe to fix if it has not been
written since the hook began, and any other file is not.

    edit, git add    git commit    hook begins    runner restores a.py    we run
    ------|--------------|--------------|------------------|-----------------|--->
      b.py written: safe                           a.py written: not safe
"""

import math
import os
import re
import time
from collections.abc import Iterable
from typing import NamedTuple

import psutil

from ..git import index
from ..git.worktree import Worktree
from .callers import Caller, callers, outermost_runner
from .context import Context

#: The clocks of files and of processes each tick up to a hundredth of a second apart.
_CLOCK_TICKS = 0.025
#: FAT rounds a file's time down to an even second.
_COARSEST_FILE_TIME = 2.0


class Beginning(NamedTuple):
    """When the first program began that could hide edits: between these many seconds ago."""

    longest_ago: float
    shortest_ago: float


_NOT_YET = Beginning(-math.inf, -math.inf)
_UNKNOWN = Beginning(math.inf, -math.inf)
_AT_ANY_TIME = Beginning(math.inf, math.inf)


def possibly_hidden(context: Context, paths: Iterable[str]) -> list[str]:
    """Those of the paths that cannot be shown to have all of their edits in the worktree."""
    # Files are dated by their file system's clock, which on a network drive is not this machine's.
    now = context.store.folder.now()
    beginning = _beginning()
    earliest, latest = now - beginning.longest_ago, now - beginning.shortest_ago
    worktree = Worktree(context.repository.root)
    hidden, unclear = [], {}
    for path in paths:
        written = _last_written(os.path.join(context.repository.root, path))
        if written is None or written < earliest or context.own_writes.get(path) == worktree.stamp(path):
            continue
        if written > latest:
            hidden.append(path)
        else:
            unclear[path] = written
    return hidden + _restored_from_the_index(context, unclear, latest)


def _beginning() -> Beginning:
    others = [caller for caller in callers() if not caller.is_ours]
    if others and others[-1].runs_hooks:
        return _start_of(others[-2]) if len(others) > 1 else _NOT_YET
    if runner := outermost_runner():
        return _start_of(runner)
    # git is out of sight, as from inside a container, but it gives its hooks the second in which the commit began.
    if "GIT_INDEX_FILE" in os.environ and (date := re.match(r"@(\d+) ", os.environ.get("GIT_AUTHOR_DATE", ""))):
        age = time.time() - int(date[1])
        return Beginning(max(age, 0) + _CLOCK_TICKS, age - 1)
    return _AT_ANY_TIME if os.environ.get("PRE_COMMIT") == "1" else _UNKNOWN


def _start_of(caller: Caller) -> Beginning:
    try:
        age = caller.age()
    except psutil.Error:
        return _AT_ANY_TIME
    return Beginning(age + _CLOCK_TICKS, age - _CLOCK_TICKS)


def _last_written(location: str) -> float | None:
    """The latest time at which the file can have been written. None if there is none, and so nothing to write."""
    try:
        status = os.lstat(location)
    except OSError:
        return None
    # No program can put a ctime back. On Windows it is when the file was made.
    written = max(status.st_mtime, status.st_ctime) if os.name == "nt" else status.st_ctime
    return written + _COARSEST_FILE_TIME if written.is_integer() else written


def _restored_from_the_index(context: Context, written: dict[str, float], latest: float) -> list[str]:
    """Decides for files that were written too near the beginning to tell, as when a script edits and commits.

    Hiding leaves a file equal to its staged version, yet written after that version was staged. git renews the date
    of a blob each time that it is staged.
    """
    if not written:
        return []
    repository = context.repository
    staged = index.staged(repository)
    with_visible_edits = set(index.paths(repository, index.narrowing(written), "--modified"))
    objects = repository.git_path("objects")
    restored = []
    for path, when in written.items():
        _, entry = staged.get(path, (None, None))
        if entry is None or path in with_visible_edits:
            continue
        last_staged = _last_written(os.path.join(objects, entry.blob[:2], entry.blob[2:]))
        if last_staged is None or not when <= last_staged <= latest:
            restored.append(path)
    return restored
