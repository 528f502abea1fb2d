"""The three commits of a merge, and the rewrites that each has from its own history."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..errors import AsteditError, ScopeError
from ..git import commits
from ..git.sequencer import tip_being_rebased
from ..planning.context import Context
from ..plans.record import Record
from .account import Account
from .call import Call, Role
from .files import Changes, changed_files, changes_of, names_changed_in
from .lineage import Claim, Lineage
from .owning import identities_of
from .rewrites import Rewrite

_UNSHALLOW = "run 'git fetch --unshallow'"


class Situation(NamedTuple):
    """A merge in which some history has a rewrite that another lacks."""

    lineage: Lineage
    #: For `git cherry-pick --no-commit`, ours is only a tree.
    commits: Mapping[Role, str]
    #: Where the two histories forked. That is the base of a merge, but may lie far before that of a pick.
    fork: str
    #: For a side whose later code the other may have got ahead of its rewrites, the end of its history. In a merge that
    #: is either, by a backport. In a rebase it is theirs, by a new order; ours ends in the picks so far.
    tips: Mapping[Role, str]
    changes: Changes
    is_pick: bool
    #: A side's are those that neither the base nor the other side has by descent. The base has some only in a pick:
    #: those that the picked commit comes after, and our history lacks.
    rewrites: Mapping[Role, Sequence[Rewrite]]


def situation_of(context: Context, call: Call, base: str, account: Account) -> Situation | None:
    """None if no side has a record to itself, or if their histories have nothing in common."""
    repository = context.repository
    head = repository.commit_named(call.head) or repository.commit_named("HEAD")
    if head is None:
        return None
    forks = commits.merge_bases(repository, head, call.other)
    if not forks:
        _note_if_shallow(context, [head, call.other], account)
        return None
    lineage = Lineage(context, account.ignored, formatter=call.formatter)
    claims = {
        Role.OURS: lineage.claims(head, without=[call.other]),
        Role.THEIRS: lineage.claims(call.other, without=[head, *call.bases]),
    }
    if not any(claims.values()):
        return None
    if any(option.startswith("subtree") for option in call.options):
        raise AsteditError("a rewrite's scope cannot follow -X subtree")

    named = {Role.BASE: base, Role.OURS: call.head, Role.THEIRS: call.other}
    fork = forks[0] if call.is_pick else base
    changes = changes_of(repository, named)
    files = changed_files(changes, with_agreed=call.is_pick)
    theirs_changed = names_changed_in(files, Role.THEIRS)
    our_claims = _that_matter(claims[Role.OURS], theirs_changed, claims[Role.THEIRS])
    rewrites = {Role.OURS: lineage.rewrites(our_claims, head, fork), Role.BASE: []}
    tips = {Role.OURS: head, Role.THEIRS: call.other}
    if call.is_pick:
        # The picked commit may be made anew, whatever our side has changed.
        rewrites[Role.THEIRS] = lineage.rewrites(claims[Role.THEIRS], call.other, base)
        tips = {Role.THEIRS: tip_being_rebased(repository.git_dir) or call.other}
    else:
        their_claims = _that_matter(claims[Role.THEIRS], names_changed_in(files, Role.OURS), claims[Role.OURS])
        rewrites[Role.THEIRS] = lineage.rewrites(their_claims, call.other, fork)
    if call.is_pick and rewrites[Role.OURS]:
        # These would not be replayed in any case, so none is reported as ignored.
        quiet = Lineage(context, ignored=[], formatter=call.formatter)
        twins = _that_matter(quiet.claims(base, without=[head]), (), our_claims)
        rewrites[Role.BASE] = quiet.rewrites(twins, base, fork)
    return Situation(lineage, named, fork, tips, changes, call.is_pick, rewrites)


def may_cover(recorded: Record, paths: Collection[str]) -> bool:
    """False if a record is for a list of files, as a bot's are, that has none of these."""
    chosen = recorded.selection.paths
    if chosen is None:
        return bool(paths)
    return any(path in paths for path in chosen)


def _that_matter(claims: Sequence[Claim], paths: Collection[str], opposite: Sequence[Claim]) -> list[Claim]:
    """The claims that may cover what the other side has changed, or that share a rule with one of that side."""
    shared = identities_of(recorded for claim in opposite for recorded in claim.records)
    return [
        claim
        for claim in claims
        if any(may_cover(recorded, paths) for recorded in claim.records)
        or not shared.isdisjoint(identities_of(claim.records))
    ]


def _note_if_shallow(context: Context, tips: Sequence[str], account: Account) -> None:
    """Say so if two histories only seem to have nothing in common. With a record in sight, that is an error."""
    if not commits.is_shallow(context.repository):
        return
    problem = "this clone is too shallow to tell which rewrites a side lacks"
    if any(Lineage(context, ignored=[]).claims(tip, without=[]) for tip in tips):
        raise ScopeError(problem, _UNSHALLOW)
    account.notes.append(f"{problem}; {_UNSHALLOW}")
