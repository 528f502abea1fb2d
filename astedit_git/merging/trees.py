"""Merges the three trees of a call with git's default strategy, under the names that git would give them."""

import os
from collections.abc import Mapping

from ..git import commits, merges
from ..git.labels import relabelled
from ..git.merges import Merged
from ..git.repository import Repository
from .call import Call, Role


def merge_as_called(repository: Repository, call: Call) -> Merged:
    """The merge of the trees as they are."""
    if len(call.bases) == 1:
        return merge_trees(repository, call, {Role.BASE: call.bases[0], Role.OURS: call.head, Role.THEIRS: call.other})
    head = commits.require_commit(repository, call.head)
    merged = merges.merge(repository, head, call.other, call.options)
    return relabelled(repository, merged, {head: "HEAD", call.other: _branch_name(call)})


def merge_trees(repository: Repository, call: Call, trees: Mapping[Role, str]) -> Merged:
    """The merge of three trees that stand for those of the call."""
    base = commits.stand_in(repository, trees[Role.BASE], [], "base")
    ours = commits.stand_in(repository, trees[Role.OURS], [base], "ours")
    theirs = commits.stand_in(repository, trees[Role.THEIRS], [base], "theirs")
    merged = merges.merge(repository, ours, theirs, call.options)
    if merged.is_clean and call.is_pick:
        return merged
    base_label, their_label = _labels(repository, call)
    return relabelled(repository, merged, {base: base_label, ours: "HEAD", theirs: their_label})


def _labels(repository: Repository, call: Call) -> tuple[str, str]:
    """What git calls the base, and their side."""
    if not call.is_pick:
        if len(call.bases) > 1:
            return "merged common ancestors", _branch_name(call)
        return _short(repository, call.bases[0]), _branch_name(call)
    picked = f"{_short(repository, call.other)} ({commits.read(repository, call.other).subject})"
    if repository.empty_tree in call.bases:
        return "(empty tree)", picked
    return f"parent of {picked}", picked


def _branch_name(call: Call) -> str:
    """The name by which the user asked for the other commit, which `git merge` passes on in this way."""
    return os.environ.get(f"GITHEAD_{call.other}", call.other)


def _short(repository: Repository, commit: str) -> str:
    return repository.line("rev-parse", "--short", commit)
