"""Reads and makes commits."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import ScopeError
from . import index
from .index import Entry
from .repository import Repository, split


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    message: str


def require_commit(repository: Repository, revision: str) -> str:
    if commit := repository.commit_named(revision):
        return commit
    raise ScopeError(f"'{revision}' is not a commit", "check the name; a branch may have to be fetched first")


def merge_base(repository: Repository, revision: str) -> str:
    done = repository.attempt("merge-base", require_commit(repository, revision), "HEAD")
    if done.returncode == 0:
        return done.stdout.decode().strip()
    if repository.line("rev-parse", "--is-shallow-repository") == "true":
        hint = "this clone is shallow: run 'git fetch --unshallow', or check out with fetch-depth: 0"
    else:
        hint = "name a revision that shares history with HEAD"
    raise ScopeError(f"HEAD and '{revision}' have no merge base", hint)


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
    # rev-list says nothing about a blob or a tree, and nothing must not pass for proof.
    if done.returncode or not (done.stdout or ".." in revision):
        raise ScopeError(f"'{revision}' is neither a commit nor a range", "write it like HEAD or main..topic")
    return done.stdout.decode().split()


def read(repository: Repository, commit: str) -> Commit:
    header, _, message = repository.read_objects([commit])[commit].decode("utf-8", "replace").partition("\n\n")
    parents = tuple(line.split()[1] for line in header.split("\n") if line.startswith("parent "))
    return Commit(commit, parents, message)


@contextmanager
def index_of(repository: Repository, commit: str) -> Iterator[Repository]:
    """The repository with a temporary index that holds a commit's tree."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        aside = repository.with_env(GIT_INDEX_FILE=os.path.join(folder, "index"))
        aside.run("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "read-tree", commit)
        yield aside


def commit_entries(repository: Repository, parent: str, changed: Mapping[str, Entry], message: str) -> str:
    """Commit `parent` plus these entries, if HEAD is still `parent`. No hook runs."""
    with index_of(repository, parent) as aside:
        index.set_entries(aside, changed)
        tree = aside.line("write-tree", "--missing-ok")
    sign = ["-S"] if repository.flag("commit.gpgSign") else []
    text = message.encode("utf-8", "replace")
    commit = repository.line("-c", "i18n.commitEncoding=UTF-8", "commit-tree", *sign, "-p", parent, tree, stdin=text)
    subject = text.decode().partition("\n")[0][:200]
    repository.run("update-ref", "-m", f"astedit: {subject}", "HEAD", commit, parent)
    return commit


def paths_in_patch(repository: Repository, patch: str) -> set[str] | None:
    """None if git cannot read the patch."""
    done = repository.attempt("apply", "--numstat", "-z", "--allow-empty", patch)
    return None if done.returncode else {record.split("\t", 2)[-1] for record in split(done.stdout)}
