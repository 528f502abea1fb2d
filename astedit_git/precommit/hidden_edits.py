"""Finds the files from which a hook runner may have taken unstaged edits.

A runner puts such edits back from a patch. If the file was changed meanwhile, that can fail, lose the edits, or put
a line in the wrong place. Where a runner keeps its patch is its own business and changes between releases, so none
is looked for. But no runner can hide an edit without writing the file. So a file is safe to fix if it has not been
written since the hook began, and any other file is not.

    edit, git add    git commit    hook begins    runner restores a.py    we run
    ------|--------------|--------------|------------------|-----------------|--->
      b.py written: safe                           a.py written: not safe
"""

import contextlib
import json
import math
import os
import re
import time
from collections.abc import Iterable
from typing import NamedTuple

import psutil

from ..git import index
from ..git.worktree import Worktree
from ..planning.context import Context
from . import callers

#: A process may have started this much later than the system says, and a file been written this much later.
_TICK = 0.01
#: FAT rounds a file's time down to an even second.
_COARSEST_FILE_TIME = 2.0
_OWN_WRITES = "hook-writes"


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


_NOT_YET = Beginning(math.inf, math.inf)
_UNKNOWN = Beginning(-math.inf, math.inf)
_AT_ANY_TIME = Beginning(-math.inf, -math.inf)


def possibly_hidden(context: Context, paths: Iterable[str], is_installed: bool) -> list[str]:
    """Those of the paths that cannot be shown to have all of their edits in the worktree.

    `is_installed` says that we were started by the script that `install` writes, which hides nothing.
    """
    try:
        beginning = _beginning(is_installed)
    except psutil.Error:
        beginning = _AT_ANY_TIME
    clock = _FileClock(context)
    worktree = Worktree(context.repository.root)
    own_writes = _own_writes(context)
    hidden, unclear = [], {}
    for path in paths:
        written = clock.last_written(os.path.join(context.repository.root, path))
        if written is None or written < beginning.earliest or own_writes.get(path) == worktree.stamp(path):
            continue
        if written > beginning.latest:
            hidden.append(path)
        else:
            unclear[path] = written
    return hidden + _restored_from_the_index(context, unclear, beginning, clock)


def remember_own_writes(context: Context, paths: Iterable[str]) -> None:
    """Nothing was hidden in these files when the hook wrote them. That holds for as long as they stay untouched."""
    worktree = Worktree(context.repository.root)
    stamps = {path: stamp for path, stamp in _own_writes(context).items() if stamp == worktree.stamp(path)}
    stamps |= {path: worktree.stamp(path) for path in paths}
    with contextlib.suppress(OSError):
        context.store.folder.write(_OWN_WRITES, data=json.dumps(stamps).encode(), durable=False)


def _own_writes(context: Context) -> dict[str, str]:
    try:
        return dict(json.loads(context.store.folder.read(_OWN_WRITES) or b"{}"))
    except (ValueError, TypeError):
        return {}


def _beginning(is_installed: bool) -> Beginning:
    chain = callers.callers()
    runner = callers.outermost_runner()
    if chain and chain[-1].runs_hooks:
        *between, git = chain
        if is_installed and all(caller.is_ours for caller in between):
            return _NOT_YET
        # A script that ends in `exec` has become this process, which keeps the script's start.
        hook = between[-1].process if between else psutil.Process()
        # A merge writes files before it runs a hook, but a commit does not.
        first = git.process if git.git_command == "commit" else hook
        return Beginning(_start_of(hook) - 2 * _TICK, _start_of(first) + _TICK, is_a_script=runner is None)
    if runner:
        return Beginning(_start_of(runner.process) - 2 * _TICK, _start_of(runner.process) + _TICK)
    # git is out of sight, as from inside a container, but it gives its hooks the second in which the commit began.
    if "GIT_INDEX_FILE" in os.environ and (date := re.match(r"@(\d+) ", os.environ.get("GIT_AUTHOR_DATE", ""))):
        return Beginning(min(int(date[1]), time.time()) - _TICK, int(date[1]) + 1)
    if os.environ.get("PRE_COMMIT") == "1":
        return _AT_ANY_TIME
    return _NOT_YET if is_installed or callers.was_typed() else _UNKNOWN


def _start_of(process: psutil.Process) -> float:
    age = callers.age(process)
    return time.time() - age


class _FileClock:
    """Reads the dates of files by this machine's clock. On a network drive they come from another."""

    def __init__(self, context: Context) -> None:
        before = time.time()
        theirs = context.store.folder.now()
        is_our_clock = before - 2 * _TICK <= theirs <= time.time() or theirs.is_integer()
        self._ahead = 0.0 if is_our_clock else theirs - time.time()

    def last_written(self, location: str) -> float | None:
        """None if there is no such file."""
        try:
            status = os.lstat(location)
        except OSError:
            return None
        # No program can put a ctime back. On Windows it is when the file was made.
        written = max(status.st_mtime, status.st_ctime) if os.name == "nt" else status.st_ctime
        if written.is_integer():
            written += _COARSEST_FILE_TIME
        return written - self._ahead


def _restored_from_the_index(
    context: Context, written: dict[str, float], beginning: Beginning, clock: _FileClock
) -> list[str]:
    """Decides for files that were written too near the beginning to tell.

    Hiding leaves a file equal to its staged version, yet written after that version was staged. git renews a blob's
    date each time that it is staged, and the date of the blob's folder only the first time.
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
        folder = os.path.join(objects, entry.blob[:2])
        last_staged = clock.last_written(os.path.join(folder, entry.blob[2:]))
        if last_staged is not None and beginning.is_a_script:
            last_staged = min(last_staged, clock.last_written(folder) or 0)
        # `commit -a` stages files itself, just after it has begun.
        if last_staged is None or not when <= last_staged <= max(beginning.latest, beginning.earliest + 4 * _TICK):
            restored.append(path)
    return restored
