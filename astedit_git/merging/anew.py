"""Makes a picked rewrite again from its rules, on the commit that it is picked onto, so that it still verifies.

A record may name files, lines and matches of its parent. Where those stand elsewhere here, the record is brought up to
date in the message that git has prepared for the new commit.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..git import commits, index
from ..git.index import Difference
from ..git.repository import Repository
from ..history.replay import replay_on
from ..history.verify import Standing, verify_commit
from ..planning.context import Context
from ..plans import record
from ..plans.record import TreeSelection
from ..rewrite.results import MatchKey
from ..text.alignment import Alignment
from .account import Replayed
from .call import Role
from .evidence import Sign, Witness
from .rewrites import Rewrite
from .scopes import identities
from .situation import Situation


@dataclass(frozen=True, slots=True)
class Anew:
    """The result of a pick that was made from its rules."""

    tree: str
    replayed: Replayed
    #: The message for the new commit, if its record had to change.
    message: bytes | None


def made_anew(context: Context, situation: Situation, *, formatter: bool) -> Anew | None:
    """None unless the picked commit is a rewrite that verifies, and that can be made here."""
    repository = context.repository
    picked = [
        rewrite for rewrite in situation.rewrites[Role.THEIRS] if rewrite.commit.id == situation.trees[Role.THEIRS]
    ]
    if len(picked) != 1:
        return None
    (rewrite,) = picked
    selection = _selection_here(repository, rewrite.record.selection, situation.changes[Role.OURS])
    if selection is None or _would_run_twice(repository, situation, rewrite):
        return None
    if verify_commit(context, repository, rewrite.commit, formatter=formatter).standing is not Standing.VERIFIED:
        return None

    recorded = replace(rewrite.record, selection=selection)
    ours = situation.trees[Role.OURS]
    result = replay_on(context, repository, ours, recorded)
    new_names = index.new_names(situation.changes[Role.OURS])
    moved = [new_names[path] for path in situation.changes[Role.THEIRS] if path in new_names]
    reached = {file.path for file in result.files}
    if not result.changes or not reached.issuperset(moved):
        return None

    message = None
    if recorded != rewrite.record:
        message = record.replaced_in(commits.prepared_message(repository), rewrite.record, recorded)
    replayed = Replayed(rewrite.commit, tuple(sorted(result.counts)), skipped=list(result.skipped), is_anew=True)
    for file in result.files:
        replayed.add(file)
    with commits.view_of(repository, ours) as view:
        entries = index.entries(view)
    contents = {path: (entries[path].mode, file.after) for path, file in result.changes.items()}
    return Anew(commits.tree_with_contents(repository, ours, contents), replayed, message)


def _selection_here(
    repository: Repository, selection: TreeSelection, changes: Mapping[str, Difference]
) -> TreeSelection | None:
    """The same files, lines and matches after some changes. None if a declined match cannot be found again."""
    new_names = index.new_names(changes)

    def renamed(path: str) -> str:
        return new_names.get(path, path)

    lines = {renamed(path): ranges for path, ranges in selection.lines.items()}
    declined = {renamed(path): keys for path, keys in selection.declined.items()}
    for path in changes.keys() & {*lines, *declined}:
        old, new, _ = changes[path]
        if not (old and new and new.is_regular_file):
            continue
        contents = repository.read_objects([old.blob, new.blob])
        alignment = Alignment(contents[old.blob], contents[new.blob])
        if path in lines:
            lines[path] = tuple(filter(None, (alignment.lines(first, last) for first, last in lines[path])))
        if path in declined:
            keys = _keys_here(alignment, declined[path])
            if keys is None:
                return None
            declined[path] = keys
    paths = None if selection.paths is None else tuple(map(renamed, selection.paths))
    return TreeSelection(paths, tuple(map(renamed, selection.omitted)), lines, declined)


def _keys_here(alignment: Alignment, keys: Sequence[MatchKey]) -> list[MatchKey] | None:
    found = []
    for key in keys:
        start, end = alignment.span(key.start, key.end)
        if start is None or end is None:
            return None
        found.append(MatchKey(key.rule, start, end))
    return found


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
