"""Makes a picked rewrite again from its rules, on the commit that it is picked onto, so that it still verifies.

A record may name files, lines and matches of its parent. Where those stand elsewhere here, the record is brought up to
date in the message that git has prepared for the new commit.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..git import commits, index, trees
from ..git.index import Difference
from ..git.repository import Repository
from ..history.replay import replay_on
from ..history.tree import RewrittenTree
from ..history.verify import Standing, verify_commit
from ..planning.context import Context
from ..planning.rewriting import Rewritten
from ..plans import record
from ..plans.recipe import Declined
from ..plans.record import TreeSelection
from ..rewrite.results import NOTHING, MatchKey
from ..text.alignment import Alignment
from . import pairs
from .account import Replayed
from .call import Role
from .evidence import Sign, Witness
from .having import Having
from .owning import identities
from .pairs import Half
from .rewrites import Rewrite
from .situation import Situation


class Anew(NamedTuple):
    """The result of a pick that was made from its rules."""

    tree: str
    replayed: Replayed
    #: The message for the new commit, if its record had to change.
    message: bytes | None


def made_anew(context: Context, situation: Situation, *, formatter: bool) -> Anew | None:
    """None unless the picked commit is a rewrite that verifies, and that can be made here."""
    repository = context.repository
    picked = [
        rewrite for rewrite in situation.rewrites[Role.THEIRS] if rewrite.commit.id == situation.commits[Role.THEIRS]
    ]
    if len(picked) != 1:
        return None
    (rewrite,) = picked
    selection = _selection_here(repository, rewrite.record.selection, situation.changes[Role.OURS])
    if selection is None or _would_run_twice(repository, situation, rewrite):
        return None
    verdict = verify_commit(context, repository, rewrite.commit, formatter=formatter)
    if verdict.standing is not Standing.VERIFIED:
        return None

    recorded = replace(rewrite.record, selection=selection)
    ours = situation.commits[Role.OURS]
    result = replay_on(context, repository, ours, recorded)
    new_names = index.new_names(situation.changes[Role.OURS])
    if later_code := _written_after(repository, situation, rewrite, result):
        recorded = recorded.declining(later_code)
        result = replay_on(context, repository, ours, recorded)
    moved = [new_names[path] for path in situation.changes[Role.THEIRS] if path in new_names]
    reached = {file.path for file in result.files}
    if not result.changes or not reached.issuperset(moved):
        return None

    message = None
    if recorded != rewrite.record:
        message = record.replaced_in(commits.prepared_message(repository), rewrite.record, recorded)
    replayed = _account(repository, situation, rewrite, before=verdict.replay, now=result)
    with commits.view_of(repository, ours) as view:
        entries = index.entries(view)
    contents = {path: (entries[path].mode, file.after) for path, file in result.changes.items()}
    return Anew(trees.with_contents(repository, ours, contents), replayed, message)


def _written_after(repository: Repository, situation: Situation, rewrite: Rewrite, result: RewrittenTree) -> Declined:
    """The matches in code that an interactive rebase has moved from after the rewrite to before it."""
    having = Having(repository, situation, rewrite, Role.THEIRS, result.changes.keys())
    found = {
        path: having.written_after(path, file.before, file.outcome, file.before)
        for path, file in result.changes.items()
    }
    return {path: sorted(keys) for path, keys in found.items() if keys}


def _account(
    repository: Repository, situation: Situation, rewrite: Rewrite, before: RewrittenTree, now: RewrittenTree
) -> Replayed:
    """What the rules do here, and which places of the original commit they no longer reach."""
    replayed = Replayed(rewrite.commit, tuple(sorted(now.counts)), skipped=list(now.skipped), is_anew=True)
    changes = situation.changes[Role.OURS]
    new_names = index.new_names(changes)
    originals = {new_names.get(file.path, file.path): file.in_memory() for file in before.files}
    files = {file.path: file.in_memory() for file in now.files}
    for path, file in files.items():
        replayed.add(file, originals.get(path))
    for path, data in commits.files_in(repository, situation.commits[Role.OURS], changes.keys() & originals).items():
        here = files.get(path) or Rewritten(path, data, data, NOTHING)
        replayed.escaped.extend(pairs.escaped(Half(originals[path], rewrite.rules), Half(here, rewrite.rules)))
    return replayed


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
