"""Brings the index and the worktree to the result of a merge, as git's default strategy does.

git refuses the whole result if a local change or an untracked file is in its way. The new index, with its conflicts,
is made in the lock file and takes the place of the old one in a single step.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..errors import LockedError, WriteError
from . import index
from .merges import Merged
from .repository import Repository, complaint_in, join


def require_nothing_staged(repository: Repository, head: str) -> None:
    """Refuse staged changes, which the merge would take for its own."""
    staged = index.differences(repository, "diff-index", "--cached", "--ignore-submodules=none", head, "--")
    if staged:
        raise WriteError("the merge would overwrite staged changes", "commit or stash them", staged)


def check_out(repository: Repository, head: str, merged: Merged) -> None:
    """Go from the tree of `head`, which the index holds, to the result."""
    with _next_index(repository) as aside:
        require_nothing_staged(aside, head)
        aside.attempt("update-index", "-q", "--refresh")
        done = _where_the_user_is(aside).attempt("read-tree", "-m", "-u", "--no-recurse-submodules", head, merged.tree)
        if done.returncode:
            hint = "commit, stash or move what is in the way"
            raise WriteError("the merge could not be checked out", hint, complaint_in(done))
        if merged.stages:
            _show_outside_sparse_checkout(aside, {stage.path for stage in merged.stages})
            index.set_conflicts(aside, merged.stages)
    if not merged.is_clean:
        # With it, `git diff AUTO_MERGE` shows how far the conflicts have been resolved.
        repository.attempt("update-ref", "--no-deref", "AUTO_MERGE", merged.tree)


def _where_the_user_is(repository: Repository) -> Repository:
    """A view from the folder in which git was started, since git never removes its own current folder."""
    view = repository.with_worktree(repository.root)
    folder = os.path.join(repository.root, os.environ.get("GIT_PREFIX", ""))
    if os.path.isdir(folder):
        view.root = folder
    return view


def _show_outside_sparse_checkout(repository: Repository, conflicted: set[str]) -> None:
    entries = index.entries(repository, index.narrowing(conflicted))
    hidden = [path for path, entry in entries.items() if path in conflicted and entry.flag is index.Flag.SKIP_WORKTREE]
    if hidden:
        repository.attempt("checkout-index", "--ignore-skip-worktree-bits", "-z", "--stdin", stdin=join(hidden))


@contextmanager
def _next_index(repository: Repository) -> Iterator[Repository]:
    """A view on a copy of the index that is also its lock, as `git commit` makes one. It is kept if all goes well."""
    if not os.path.exists(repository.index_path):
        repository.run("read-tree", "--empty")
    lock = f"{repository.index_path}.lock"
    try:
        with open(lock, "xb"):
            pass
    except FileExistsError:
        hint = "wait for the other git process; if there is none, remove that file"
        raise LockedError(f"the index is locked: {lock} exists", hint) from None
    try:
        # Keep the mtime: git uses it to decide which entries it must compare by content.
        shutil.copy2(repository.index_path, lock)
        yield repository.with_env(GIT_INDEX_FILE=lock)
    except BaseException:
        for leftover in (f"{lock}.lock", lock):
            with suppress(FileNotFoundError):
                os.remove(leftover)
        raise
    os.replace(lock, repository.index_path)
