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
import os
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from ..git import index
from ..git.repository import Repository, git_path_command, split
from ..git.worktree import Worktree
from ..planning.context import Context
from .file_clock import TICK, FileClock

if TYPE_CHECKING:
    from .beginning import Beginning

_OWN_WRITES = "hook-writes"


def possibly_hidden(context: Context, paths: Collection[str], is_installed: bool) -> list[str]:
    """Those of the paths that cannot be shown to have all of their edits in the worktree.

    `is_installed` says that we were started by the script that `install` writes, which hides nothing.
    """
    repository = context.repository
    named = index.narrowing(paths)
    list_edited = index.paths_command(named, "--modified")
    # Only a file with an unclear date needs these answers. For a few files they cost nothing while psutil loads.
    questions = [index.staged_command(), list_edited, git_path_command("objects")] if named else []
    with repository.asking_ahead(*questions):
        from .beginning import find_beginning

        beginning = find_beginning(is_installed)
        clock = FileClock(context.store.folder)
        hidden, unclear = _by_date(context, paths, beginning, clock)
        if not unclear:
            return hidden
        with_visible_edits = set(split(repository.run(*list_edited)))
        as_staged = {path: written for path, written in unclear.items() if path not in with_visible_edits}
        return hidden + _restored_from_the_index(repository, as_staged, beginning, clock)


def _by_date(
    context: Context, paths: Iterable[str], beginning: "Beginning", clock: FileClock
) -> tuple[list[str], dict[str, float]]:
    """The files that were written after the beginning; and with their dates, those written too near it to tell."""
    repository = context.repository
    worktree = Worktree(repository.root)
    own_writes = _own_writes(context)
    hidden = []
    unclear = {}
    for path in paths:
        written = clock.last_written(os.path.join(repository.root, path))
        if written is None or written < beginning.earliest:
            continue
        if own_writes.get(path) == worktree.stamp(path):
            continue
        if written > beginning.latest:
            hidden.append(path)
        else:
            unclear[path] = written
    return hidden, unclear


def remember_own_writes(context: Context, paths: Iterable[str]) -> None:
    """Remember that the hook wrote these files. Nothing is hidden in them for as long as they stay untouched."""
    worktree = Worktree(context.repository.root)
    stamps = {path: stamp for path, stamp in _own_writes(context).items() if stamp == worktree.stamp(path)}
    for path in paths:
        stamps[path] = worktree.stamp(path)
    with contextlib.suppress(OSError):
        context.store.folder.write(_OWN_WRITES, data=json.dumps(stamps).encode(), durable=False)


def _own_writes(context: Context) -> dict[str, str]:
    """By path, the stamp that each file had when the hook had written it."""
    try:
        return dict(json.loads(context.store.folder.read(_OWN_WRITES) or b"{}"))
    except (ValueError, TypeError):
        return {}


def _restored_from_the_index(
    repository: Repository, unclear: Mapping[str, float], beginning: "Beginning", clock: FileClock
) -> list[str]:
    """Of files without visible edits, given with dates too near the beginning to tell, those that may be hiding.

    Hiding leaves a file equal to its staged version, yet written after that version was staged.
    """
    staged = index.staged(repository)
    objects = repository.git_path("objects")
    # What was staged later than this may have been staged by whoever hid it. But `commit -a` stages files itself,
    # just after it has begun.
    deadline = max(beginning.latest, beginning.earliest + 4 * TICK)
    restored = []
    for path, written in unclear.items():
        entry = staged[path].new if path in staged else None
        if entry is None:
            continue
        added = _when_staged(objects, entry.blob, beginning, clock)
        if added is None or added < written or added > deadline:
            restored.append(path)
    return restored


def _when_staged(objects: str, blob: str, beginning: "Beginning", clock: FileClock) -> float | None:
    """When a blob was staged, by the date of its loose object; None if it is packed."""
    folder = os.path.join(objects, blob[:2])
    last_staged = clock.last_written(os.path.join(folder, blob[2:]))
    if last_staged is None or not beginning.is_a_script:
        return last_staged
    # git renews a blob's date each time that it is staged, and the date of its folder only the first time.
    return min(last_staged, clock.last_written(folder) or 0)
