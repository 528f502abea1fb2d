"""Merges after the replay. It writes objects, and leaves the index and the worktree alone."""

from collections.abc import Mapping

from ..git import commits, merges, trees
from ..git.merges import Merged
from ..planning.context import Context
from .account import Account
from .anew import made_anew
from .call import Call, Role
from .replaying import replay
from .situation import Situation, situation_of
from .trees import merge_trees


def merge_with_rewrites(context: Context, call: Call, account: Account) -> Merged | None:
    """The merge, with what was replayed added to the account. None if no rewrite has any bearing on it."""
    repository = context.repository
    if not call.bases or repository.empty_tree in call.bases:
        return None
    base, is_base_replayed = _one_base(context, call)
    named: Mapping[Role, str] = {Role.BASE: base, Role.OURS: call.head, Role.THEIRS: call.other}
    rewritten = named
    if situation := situation_of(context, call, base, account):
        if call.is_pick and (anew := made_anew(context, situation, formatter=call.formatter)):
            if anew.message:
                commits.prepare_message(repository, anew.message)
            account.replayed = [anew.replayed]
            account.ignored = []
            return Merged(anew.tree)
        rewritten = _replayed_trees(context, call, situation, account)
    if rewritten == named and not is_base_replayed:
        return None
    return merge_trees(repository, call, rewritten)


def _one_base(context: Context, call: Call) -> tuple[str, bool]:
    """The only merge base, or else a merge of them all, as git makes one; and whether that took a replay.

    Two branches that have each merged a rewrite have two bases: the rewrite, and their own common code without it.
    """
    repository = context.repository
    base, *others = reversed(call.bases)
    is_replayed = False
    for other in others:
        bases = tuple(commits.merge_bases(repository, base, other))
        merged = merge_with_rewrites(context, call._replace(bases=bases, head=base, other=other, options=()), Account())
        is_replayed = is_replayed or merged is not None
        tree = (merged or merges.merge(repository, base, other)).tree
        base = commits.stand_in(repository, tree, [base, other], "merged common ancestors")
    return base, is_replayed


def _replayed_trees(context: Context, call: Call, situation: Situation, account: Account) -> dict[Role, str]:
    done = replay(context, situation, formatter=call.formatter)
    account.originals = {file.path: file.obstacle for file in done.files if file.obstacle and not file.is_agreed}
    as_they_were = {file for file in done.files if file.obstacle or file.is_agreed}
    their_paths = {version.path for file in as_they_were for version in file.versions.values()}
    account.replayed = [replayed.without(their_paths) for replayed in done.replayed]

    by_role = {}
    for role in Role:
        versions = [file.versions[role] for file in done.files if role in file.versions and file not in as_they_were]
        contents = {one.path: (one.entry.mode, one.contents) for one in versions if one.is_rewritten}
        by_role[role] = trees.with_contents(context.repository, situation.commits[role], contents)
    return by_role
