"""The three trees of a merge, and the rewrites that each has from its own history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..errors import AsteditError
from ..git import commits, merges
from ..git.commits import Commit
from ..git.repository import Repository
from .call import SIDES, Call, Role
from .files import Changes, changed_files, changes_of, names_changed_in
from .lineage import Lineage, marked_commits
from .rewrites import Rewrite


@dataclass(frozen=True, slots=True)
class Situation:
    """A merge in which some history has a rewrite that another lacks."""

    #: A commit for each role. For `git cherry-pick --no-commit`, ours is a tree.
    trees: Mapping[Role, str]
    #: Where the two histories forked. That is the base of a merge, but may lie far before that of a pick.
    fork: str
    changes: Changes
    #: A side's are those that neither the base nor the other side has by descent. The base has some only in a pick:
    #: those that the picked commit comes after, and our history lacks.
    rewrites: Mapping[Role, Sequence[Rewrite]]


def situation_of(repository: Repository, lineage: Lineage, call: Call) -> Situation | None:
    """None if no side has a record to itself, or if their histories have nothing in common."""
    head = repository.commit_named("HEAD")
    fork = head and commits.fork_point(repository, head, call.other)
    has_base = bool(call.bases) and repository.empty_tree not in call.bases
    if not (head and fork and has_base):
        return None
    marked: dict[Role, Sequence[Commit]] = {
        Role.OURS: marked_commits(repository, head, without=[call.other]),
        Role.THEIRS: marked_commits(repository, call.other, without=[head, *call.bases]),
    }
    if not any(marked.values()):
        return None
    if any(option.startswith("subtree") for option in call.options):
        raise AsteditError("a rewrite's scope cannot follow -X subtree")

    base = _one_base(repository, call.bases)
    trees = {Role.BASE: base, Role.OURS: call.head, Role.THEIRS: call.other}
    tips = {**trees, Role.OURS: head}
    changes = changes_of(repository, trees)
    files = changed_files(changes)
    # A rewrite matters only for what the other side has changed. The picked commit's own may be made anew.
    paths = {side: names_changed_in(files, side.opposite) for side in SIDES}
    if call.is_pick:
        paths[Role.THEIRS] |= changes[Role.THEIRS].keys()
    rewrites = {side: lineage.rewrites_in(marked[side], tips[side], paths[side]) for side in SIDES}
    rewrites[Role.BASE] = []
    if call.is_pick and rewrites[Role.OURS]:
        before_the_pick = marked_commits(repository, base, without=[head])
        rewrites[Role.BASE] = lineage.quietly().rewrites_in(before_the_pick, base, paths[Role.OURS])
    return Situation(trees, fork if call.is_pick else base, changes, rewrites)


def _one_base(repository: Repository, bases: Sequence[str]) -> str:
    """The only merge base, or else a merge of them all, as git makes one."""
    merged, *others = reversed(bases)
    for other in others:
        tree = merges.merge(repository, merged, other).tree
        merged = commits.stand_in(repository, tree, [merged, other], "merged common ancestors")
    return merged
