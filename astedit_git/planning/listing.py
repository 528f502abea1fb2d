"""Lists the files that a recipe and a selection cover. It asks git, and reads only some first lines."""

import os
from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple

from ..git import filters, index, pathspec
from ..git.index import Difference, Entry
from ..git.repository import Repository
from ..git.worktree import Worktree
from ..languages.catalog import has_no_extension, language_by_shebang
from ..plans.plan import Skipped
from ..plans.recipe import Selection
from ..rewrite.rewriter import Target
from ..skips import Skip
from .rewriting import BuiltRecipe
from .targets import LONGEST_SHEBANG, Targets

#: By path, the index entry; None for an untracked file.
_Entries = dict[str, Entry | None]


class Candidate(NamedTuple):
    """A file in scope to which some rule applies."""

    path: str
    target: Target
    #: None for an untracked file.
    entry: Entry | None
    #: The worktree may differ from the index.
    maybe_modified: bool
    #: An external filter makes its blob.
    filtered: bool
    #: The blob that changed lines are measured from; None for a new file.
    base: str | None


class Listing(NamedTuple):
    """The files to search, and those that are in scope and cannot be."""

    candidates: list[Candidate]
    skipped: list[Skipped]
    #: Every path in scope, whether or not a rule applies to it.
    paths: Collection[str] = ()


def list_files(
    repository: Repository, built: BuiltRecipe, selection: Selection, without: Set[str] = frozenset()
) -> Listing:
    """`without` are paths that the caller has no use for."""
    changed = _changed_in_index(repository, selection)
    chosen = _chosen_paths(selection, changed)
    if chosen is not None and not chosen:
        return Listing([], [])

    specs = list(built.recipe.pathspecs) or index.narrowing(chosen or ())
    with repository.asking_ahead(index.maybe_modified_command(specs)):
        entries: _Entries = dict(index.entries(repository, specs))
        modified = index.maybe_modified(repository, specs)
    if selection.base:
        modified = _really_modified(repository, modified)
    untracked = _named_untracked(repository, built.recipe.pathspecs, entries)
    if selection.untracked:
        untracked += index.paths(repository, specs, "--others", "--exclude-standard")
    if untracked:
        entries |= dict.fromkeys(untracked)
        entries = {path: entries[path] for path in sorted(entries)}

    if chosen is not None:
        entries = {path: entry for path, entry in entries.items() if path in chosen}
    if without:
        entries = {path: entry for path, entry in entries.items() if path not in without}
    if selection.base:
        differing = {*changed, *modified, *untracked}
        entries = {path: entry for path, entry in entries.items() if path in differing}

    targets, skipped = _targets_and_skips(repository, built, entries, () if selection.worktree_only else modified)
    filtered = filters.filtered(repository, [path for path in targets if entries[path]])
    candidates = [
        Candidate(
            path=path,
            target=target,
            entry=entries[path],
            maybe_modified=path in modified,
            filtered=path in filtered,
            base=_base_blob(entries[path], changed.get(path)),
        )
        for path, target in targets.items()
    ]
    return Listing(candidates, skipped, entries.keys())


def _changed_in_index(repository: Repository, selection: Selection) -> dict[str, Difference]:
    """How the index differs from the base or HEAD; empty if the selection has no use for that."""
    # A list of paths with `staged` is the hook's, which has already kept only staged ones where it should.
    needs_staged = selection.staged and (selection.paths is None or selection.changed_lines)
    if not (selection.base or needs_staged):
        return {}
    return index.staged(repository, selection.base or "HEAD", renames=selection.changed_lines)


def _chosen_paths(selection: Selection, changed: Mapping[str, Difference]) -> set[str] | None:
    """None if every path counts."""
    if selection.paths is not None:
        return set(selection.paths)
    if selection.staged:
        return set(changed)
    return None


def _really_modified(repository: Repository, suspects: set[str]) -> set[str]:
    """Those whose contents differ from the index, and not just their timestamps."""
    if not suspects:
        return suspects
    return suspects.intersection(index.paths(repository, index.narrowing(suspects), "--modified"))


def _named_untracked(repository: Repository, pathspecs: Sequence[str], tracked: _Entries) -> list[str]:
    """The untracked files that are named outright, and not excluded again. They count even if git ignores them."""
    named = {spec for spec in pathspecs if spec not in tracked and os.path.isfile(os.path.join(repository.root, spec))}
    if not named:
        return []
    exclusions = [spec for spec in pathspecs if pathspec.is_exclusion(spec)]
    return [path for path in index.paths(repository, [*named, *exclusions], "--others") if path in named]


def _targets_and_skips(
    repository: Repository, built: BuiltRecipe, entries: _Entries, edited: Collection[str]
) -> tuple[dict[str, Target], list[Skipped]]:
    """The files to search, and those to report as skipped. Any other file is of no interest to the rules."""
    targets = Targets(repository, built, in_worktree=True).of(entries, edited)
    named = set(built.recipe.pathspecs)
    reached = {}
    skipped = []
    for path, entry in entries.items():
        is_named_without_language = path in named and _has_no_language(repository, built, path)
        if entry and entry.is_submodule:
            if is_named_without_language:
                skipped.append(Skipped(path, Skip.SUBMODULE))
            continue
        target = targets.get(path)
        if target is None:
            if is_named_without_language:
                skipped.append(Skipped(path, Skip.UNKNOWN_LANGUAGE))
        elif entry and entry.flag:
            skipped.append(Skipped(path, Skip(entry.flag)))
        elif entry and entry.is_symlink:
            skipped.append(Skipped(path, Skip.SYMLINK))
        else:
            reached[path] = target
    return reached, skipped


def _has_no_language(repository: Repository, built: BuiltRecipe, path: str) -> bool:
    is_a_script = has_no_extension(path) and language_by_shebang(Worktree(repository.root).head(path, LONGEST_SHEBANG))
    return built.rules.language_of(path) is None and not is_a_script


def _base_blob(entry: Entry | None, difference: Difference | None) -> str | None:
    in_base = entry
    if difference:
        in_base = difference.old
    if in_base is None:
        return None
    return in_base.blob
