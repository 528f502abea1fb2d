"""Reads and makes commits."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import ScopeError
from . import index, trees
from .index import Entry
from .repository import Repository, split, with_settings

_LONGEST_REFLOG_SUBJECT = 200
#: These settings are about the real index and worktree.
_FOR_A_VIEW = ("core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=false")


class Commit(NamedTuple):
    """What is needed of a commit to verify it."""

    id: str
    parents: tuple[str, ...]
    message: str

    @property
    def subject(self) -> str:
        first_line, _, _ = self.message.partition("\n")
        return first_line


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
    if is_shallow(repository):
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


def prepared_message(repository: Repository) -> bytes:
    """The message that git has prepared for the pick that it is making. It reads it again after the strategy."""
    with open(os.path.join(repository.git_dir, "MERGE_MSG"), "rb") as file:
        return file.read()


def prepare_message(repository: Repository, message: bytes) -> None:
    with open(os.path.join(repository.git_dir, "MERGE_MSG"), "wb") as file:
        file.write(message)


def mentioning(repository: Repository, text: str, tip: str, without: Sequence[str]) -> list[Commit]:
    """The commits of `tip` that none of `without` has, and whose messages hold a text. Parents come first."""
    options = ["--topo-order", "--reverse", "--fixed-strings", f"--grep={text}"]
    ids = repository.run("rev-list", *options, tip, "--not", *without, "--").decode().split()
    return read_all(repository, ids)


def touching(repository: Repository, paths: Collection[str], since: str, tip: str, most: int) -> list[str]:
    """The latest commits that lead from one commit to another and change any of the paths, newest first."""
    options = ("--ancestry-path", "--topo-order", f"--max-count={most}")
    return repository.run("rev-list", *options, f"{since}..{tip}", "--", *index.narrowing(paths)).decode().split()


def files_in(repository: Repository, commit: str, paths: Collection[str]) -> dict[str, bytes]:
    """The contents of those of the paths that are regular files in a commit."""
    if not paths:
        return {}
    blobs = {}
    for item in split(repository.run("ls-tree", "-r", "-z", commit, "--", *index.narrowing(paths))):
        head, _, path = item.partition("\t")
        mode, _, blob = head.split()
        if path in paths and Entry(blob, mode).is_regular_file:
            blobs[path] = blob
    contents = repository.read_objects(blobs.values())
    return {path: contents[blob] for path, blob in blobs.items()}


def has_path(repository: Repository, commit: str, path: str) -> bool:
    return repository.attempt("cat-file", "-e", f"{commit}:{path}").returncode == 0


def is_shallow(repository: Repository) -> bool:
    return repository.line("rev-parse", "--is-shallow-repository") == "true"


def merge_bases(repository: Repository, one: str, other: str) -> list[str]:
    return repository.attempt("merge-base", "--all", one, other).stdout.decode().split()


def is_ancestor(repository: Repository, earlier: str, later: str) -> bool:
    return repository.attempt("merge-base", "--is-ancestor", earlier, later).returncode == 0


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
    return read_all(repository, [commit])[0]


def read_all(repository: Repository, ids: Sequence[str]) -> list[Commit]:
    return [_parsed(commit, data) for commit, data in repository.read_objects(ids).items()]


def _parsed(commit: str, data: bytes) -> Commit:
    header, _, message = data.decode("utf-8", "replace").partition("\n\n")
    parents = tuple(line.split()[1] for line in header.split("\n") if line.startswith("parent "))
    return Commit(commit, parents, message)


@contextmanager
def view_of(repository: Repository, commit: str) -> Iterator[Repository]:
    """The repository with a temporary index that holds a commit's tree.

    Its worktree is empty, and the user's own attributes are off, so git takes them from that tree.
    """
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        worktree = os.path.join(folder, "worktree")
        os.mkdir(worktree)
        aside = repository.with_worktree(worktree).with_env(GIT_INDEX_FILE=os.path.join(folder, "index"))
        aside = aside.with_config(*_FOR_A_VIEW, f"core.attributesFile={os.path.join(folder, 'none')}")
        aside = aside.with_env(GIT_ATTR_NOSYSTEM="1")
        aside.run("read-tree", commit)
        yield aside


def stand_in(repository: Repository, tree: str, parents: Sequence[str], name: str) -> str:
    """A commit on no branch, for a command that takes no trees. It needs no identity, and is the same each time."""
    arguments = [word for parent in parents for word in ("-p", parent)]
    return as_nobody(repository).line("commit-tree", "--no-gpg-sign", *arguments, "-m", name, f"{tree}^{{tree}}")


def as_nobody(repository: Repository) -> Repository:
    """A view for commits that no one will see."""
    identity = {"NAME": "git astedit", "EMAIL": "astedit@merge.invalid", "DATE": "@1000000000 +0000"}
    roles = ("AUTHOR", "COMMITTER")
    return repository.with_env(**{f"GIT_{role}_{key}": value for role in roles for key, value in identity.items()})


def make(repository: Repository, parent: str, changed: Mapping[str, Entry], message: str) -> str:
    """A commit of `parent` plus these entries. No hook runs, and no branch moves."""
    tree = trees.with_entries(repository, parent, changed)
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
