"""Reads and makes commits."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import ScopeError
from . import index
from .index import Entry
from .repository import Repository, with_settings

_LONGEST_REFLOG_SUBJECT = 200


class Commit(NamedTuple):
    """What is needed of a commit to verify it."""

    id: str
    parents: tuple[str, ...]
    message: str


def require_commit(repository: Repository, revision: str) -> str:
    """The id of the commit that a revision names."""
    commit = repository.commit_named(revision)
    if not commit:
        raise ScopeError(f"'{revision}' is not a commit", "check the name; a branch may have to be fetched first")
    return commit


def merge_base(repository: Repository, revision: str, other: str = "HEAD") -> str:
    done = repository.attempt("merge-base", require_commit(repository, revision), require_commit(repository, other))
    if done.returncode == 0:
        return done.stdout.decode().strip()
    if repository.line("rev-parse", "--is-shallow-repository") == "true":
        hint = "this clone is shallow: run 'git fetch --unshallow', or check out with fetch-depth: 0"
    else:
        hint = "name a revision that shares history with HEAD"
    raise ScopeError(f"{other} and '{revision}' have no merge base", hint)


def merging(repository: Repository) -> list[str]:
    """The other parents of the merge that is being concluded."""
    try:
        with open(os.path.join(repository.git_dir, "MERGE_HEAD"), encoding="ascii") as file:
            return file.read().split()
    except FileNotFoundError:
        return []


def select(repository: Repository, revision: str) -> list[str]:
    """The commit that a revision names, or the commits of a range, oldest first."""
    done = repository.attempt("rev-list", "--no-walk", "--reverse", "--end-of-options", revision, "--")
    if done.returncode == 0 and done.stdout:
        return done.stdout.decode().split()
    # rev-list says nothing about a blob, a tree or an empty range, and nothing must not pass for proof.
    if done.returncode == 0 and ".." in revision:
        raise ScopeError(f"the range '{revision}' has no commits", "check the order of its ends: BASE..BRANCH")
    raise ScopeError(f"'{revision}' is neither a commit nor a range", "write it like HEAD or main..topic")


def read(repository: Repository, commit: str) -> Commit:
    data = repository.read_objects([commit])[commit]
    header, _, message = data.decode("utf-8", "replace").partition("\n\n")
    parents = tuple(line.split()[1] for line in header.split("\n") if line.startswith("parent "))
    return Commit(commit, parents, message)


@contextmanager
def index_of(repository: Repository, commit: str) -> Iterator[Repository]:
    """The repository with a temporary index that holds a commit's tree."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        aside = repository.with_env(GIT_INDEX_FILE=os.path.join(folder, "index"))
        aside.run(*with_settings("core.splitIndex=false", "core.sparseCheckout=false"), "read-tree", commit)
        yield aside


def make(repository: Repository, parent: str, changed: Mapping[str, Entry], message: str) -> str:
    """A commit of `parent` plus these entries. No hook runs, and no branch moves."""
    with index_of(repository, parent) as aside:
        index.set_entries(aside, changed)
        tree = aside.line("write-tree", "--missing-ok")
    # Unlike `git commit`, commit-tree ignores this setting.
    sign = ["-S"] if repository.is_enabled("commit.gpgSign") else []
    settings = with_settings("i18n.commitEncoding=UTF-8")
    return repository.line(
        *settings, "commit-tree", *sign, "-p", parent, tree, stdin=message.encode("utf-8", "replace")
    )


def move_head(repository: Repository, old: str, new: str, message: str) -> None:
    """Point HEAD at a commit, if it is still where it was."""
    subject, _, _ = message.encode("utf-8", "replace").decode().partition("\n")
    repository.run("update-ref", "-m", f"astedit: {subject[:_LONGEST_REFLOG_SUBJECT]}", "HEAD", new, old)


def current_branch(repository: Repository) -> str:
    """The name of the branch that is checked out; empty if HEAD is detached."""
    done = repository.attempt("symbolic-ref", "--quiet", "--short", "HEAD")
    return os.fsdecode(done.stdout).strip()
