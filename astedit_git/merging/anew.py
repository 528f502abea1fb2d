"""Makes a picked rewrite again from its rules, on the commit that it is picked onto, so that it still verifies."""

from collections import Counter

from ..git import commits, index
from ..git.repository import Repository
from ..history.replay import replay_on
from ..history.verify import Standing, verify_commit
from ..planning.context import Context
from .account import Replayed
from .call import Role
from .evidence import Sign, Witness
from .rewrites import Rewrite
from .scopes import identities
from .situation import Situation


def made_anew(context: Context, repository: Repository, situation: Situation) -> tuple[str, Replayed] | None:
    """The tree of a pick, and its account. None unless the commit is a rewrite that verifies and can be made here."""
    picked = [
        rewrite for rewrite in situation.rewrites[Role.THEIRS] if rewrite.commit.id == situation.trees[Role.THEIRS]
    ]
    if len(picked) != 1:
        return None
    (rewrite,) = picked
    if _has_lost_its_places(situation, rewrite) or _would_run_twice(repository, situation, rewrite):
        return None
    if verify_commit(context, repository, rewrite.commit).standing is not Standing.VERIFIED:
        return None

    ours = situation.trees[Role.OURS]
    result = replay_on(context, repository, ours, rewrite.record)
    new_names = index.new_names(situation.changes[Role.OURS])
    moved = [new_names[path] for path in situation.changes[Role.THEIRS] if path in new_names]
    reached = {file.path for file in result.files}
    if not result.changes or not reached.issuperset(moved):
        return None

    replayed = Replayed(rewrite.commit, tuple(sorted(result.counts)), skipped=list(result.skipped), is_anew=True)
    for file in result.files:
        replayed.add(file)
    with commits.view_of(repository, ours) as view:
        entries = index.entries(view)
    contents = {path: (entries[path].mode, file.after) for path, file in result.changes.items()}
    return commits.tree_with_contents(repository, ours, contents), replayed


def _has_lost_its_places(situation: Situation, rewrite: Rewrite) -> bool:
    """Whether the record names lines or matches in a file that is another here, where they would mean other code."""
    selection = rewrite.record.selection
    changes = situation.changes[Role.OURS]
    changed = {*changes, *index.new_names(changes)}
    left_out = set(selection.omitted).intersection(index.new_names(changes))
    return bool(left_out) or not changed.isdisjoint({*selection.lines, *selection.declined})


def _would_run_twice(repository: Repository, situation: Situation, rewrite: Rewrite) -> bool:
    """Whether the rules match their own result, and our side has that already, with a record or without."""
    if not rewrite.findings.rewrites_itself:
        return False
    runs: dict[Role, Counter[str]] = {role: Counter() for role in (Role.OURS, Role.BASE)}
    for role, count in runs.items():
        for other in situation.rewrites[role]:
            count.update(identities(other) & identities(rewrite))
    if runs[Role.OURS] - runs[Role.BASE]:
        return True

    changes = situation.changes[Role.OURS]
    new_names = index.new_names(changes)
    for path, sites in rewrite.findings.files.items():
        change = changes.get(new_names.get(path, path))
        if change and change.new and change.new.is_regular_file:
            blobs = (sites.before, sites.after, change.new.blob)
            contents = repository.read_objects(blobs)
            if Witness(*(contents[blob] for blob in blobs)).signs(sites.taken)[Sign.TAKEN]:
                return True
    return False
