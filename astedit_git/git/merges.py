"""Merges commits with git's default strategy, ort. It touches neither the index nor the worktree."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import GitError
from . import commits
from .index import Stage
from .repository import Finished, Repository, complaint_in, split

FIRST_WITH_MERGE_TREE = (2, 38)
_FIRST_WITH_ITS_OPTIONS = (2, 43)
#: From here on, git's own merges follow the setting `diff.algorithm`. `merge-tree` has to be told.
_FIRST_WITH_DIFF_ALGORITHM = (2, 47)
_TREE_ID = re.compile(rb"([0-9a-f]{64}|[0-9a-f]{40})\0")


class Merged(NamedTuple):
    """The result of a merge."""

    #: What the worktree is to hold, conflict markers included.
    tree: str
    is_clean: bool = True
    stages: tuple[Stage, ...] = ()
    #: What git says of the merge, line by line.
    messages: tuple[str, ...] = ()


def merge(repository: Repository, ours: str, theirs: str, options: Sequence[str] = ()) -> Merged:
    """Merge two commits from their merge bases. `options` are the values of `-X`."""
    if options and repository.git_version < _FIRST_WITH_ITS_OPTIONS:
        return _merge_in_scratch_worktree(repository, ours, theirs, options)
    algorithm = repository.config.get("diff.algorithm")
    if algorithm and repository.git_version >= _FIRST_WITH_DIFF_ALGORITHM:
        options = [f"diff-algorithm={algorithm}", *options]
    flags = ["--write-tree", "-z", "--messages", "--allow-unrelated-histories", *(f"-X{option}" for option in options)]
    done = repository.attempt("merge-tree", *flags, ours, theirs)
    # A merge driver may have printed something first.
    found = _TREE_ID.search(done.stdout)
    if found is None or done.returncode not in (0, 1):
        raise _failure(done)
    items = iter(split(done.stdout[found.end() :]))
    stages = tuple(map(Stage.parse, iter(items.__next__, "")))
    said = os.fsdecode(done.stdout[: found.start()] + done.stderr) + "".join(_messages(items))
    return Merged(found[1].decode(), done.returncode == 0, stages, tuple(said.splitlines()))


def _messages(items: Iterator[str]) -> Iterator[str]:
    """Each message comes as a number, that many paths, its type and its text."""
    for count in items:
        if not count.isdigit():
            return
        for _ in range(int(count) + 1):
            next(items)
        yield next(items)


def _merge_in_scratch_worktree(repository: Repository, ours: str, theirs: str, options: Sequence[str]) -> Merged:
    """Merge for a git whose `merge-tree` takes no options, with `git merge` in a worktree that is thrown away."""
    common_dir = repository.line("rev-parse", "--path-format=absolute", "--git-common-dir")
    with tempfile.TemporaryDirectory() as git_dir, commits.view_of(repository, ours) as view:
        for name, line in (("HEAD", ours), ("commondir", common_dir)):
            with open(os.path.join(git_dir, name), "wb") as file:
                file.write(os.fsencode(f"{line}\n"))
        scratch = commits.as_nobody(view).with_env(GIT_DIR=git_dir)
        scratch = scratch.with_config(f"core.hooksPath={git_dir}", "rerere.enabled=false")
        flags = ["--no-commit", "--no-ff", "--no-autostash", "--no-verify-signatures", "--allow-unrelated-histories"]
        done = scratch.attempt("merge", *flags, "--strategy=ort", *(f"-X{option}" for option in options), theirs)
        tree = scratch.attempt("rev-parse", "--quiet", "--verify", "AUTO_MERGE").stdout.decode().strip()
        if not tree or done.returncode not in (0, 1):
            raise _failure(done)
        stages = tuple(map(Stage.parse, split(scratch.run("ls-files", "-z", "--unmerged"))))
    messages = os.fsdecode(done.stdout).splitlines()
    if done.returncode:
        messages.pop()  # It says that the merge failed, which the git that called us will say too.
    return Merged(tree, done.returncode == 0, stages, tuple(messages))


def _failure(done: Finished) -> GitError:
    return GitError("git could not merge", "correct what git reports, then try again", complaint_in(done))
