"""Turns the rules and the scope that a user names into a recipe and a selection."""

import os
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..config import versions
from ..config.files import Files
from ..config.loading import LoadedRules
from ..config.staged_files import staged_files
from ..config.wanted import Rules
from ..errors import AsteditError, UsageError
from ..formatting.settings import commands as formatter_commands
from ..git import commits, index, pathspec
from ..git.repository import LIST_SETTINGS, Command, Repository
from ..languages.catalog import WITH_VERSIONS, has_no_extension, language_named
from ..plans.recipe import Recipe, Selection
from ..rules.ruleset import RuleSet
from .rewriting import BuiltRecipe
from .sources import LIST_NESTED_RULES, load

_IGNORED_PATHS_NAMED = 3


class Scope(NamedTuple):
    """Which files to cover. By default, every tracked file."""

    #: git pathspecs, from the folder that the workspace was opened in.
    paths: Sequence[str] = ()
    staged: bool = False
    since: str | None = None
    changed_lines: bool = False
    untracked: bool = False
    #: With `staged` or `since`, only the matches that HEAD or the merge base lacks.
    new: bool = False


class Request(NamedTuple):
    """Rules and a scope, checked and resolved."""

    built: BuiltRecipe
    selection: Selection
    notes: tuple[str, ...] = ()
    #: The commits whose matches do not count, for `--new`.
    old_in: tuple[str, ...] = ()
    #: By folder, why its nested rules did not load.
    broken: Mapping[str, AsteditError] = {}


def resolve(
    repository: Repository,
    wanted: Rules,
    scope: Scope,
    *,
    staged_rules: bool = False,
    near: Collection[str] | None = None,
) -> Request:
    """Load the rules and pin the scope down.

    With `staged_rules`, and for a staged scope, a tracked rule file counts as it is staged. `near` are the only paths
    that the request will be used for, if those are known.
    """
    _refuse_unclear(wanted, scope)
    with repository.asking_ahead(*first_questions()):
        return _resolve(repository, wanted, scope, staged_rules, near)


def first_questions() -> list[Command]:
    """What `resolve` asks git, whatever the rules and the scope."""
    return [LIST_NESTED_RULES, *map(versions.list_command, WITH_VERSIONS), LIST_SETTINGS]


def _resolve(
    repository: Repository, wanted: Rules, scope: Scope, staged_rules: bool, near: Collection[str] | None
) -> Request:
    files = Files()
    if staged_rules or scope.staged:
        files = staged_files(repository, wanted.files)
    loaded = load(repository, wanted, files, near)
    pathspecs = _pathspecs(repository, scope)
    selection = _selection(repository, scope)
    rules, ignored = _within_project(repository, loaded, pathspecs, scope.untracked)
    if wanted.language is not None and (scripts := _named_scripts(repository, rules, pathspecs)):
        rules = rules.with_scripts(dict.fromkeys(scripts, language_named(wanted.language)))
    recipe = Recipe(
        rules=rules.to_stored(),
        repeat=loaded.repeat,
        allow=loaded.allow,
        pathspecs=pathspecs,
        protected=loaded.protected,
        versions=versions.in_worktree(repository, files, _versioned_languages(rules)),
        formatted=tuple(sorted(formatter_commands(repository))) if wanted.formatter else (),
    )
    notes = list(loaded.notes)
    if ignored:
        notes.append(_note_on_ignored(ignored))
    for path in files.replaced:
        notes.append(f"{os.path.relpath(path, repository.root)} has unstaged edits, which do not count here")
    old_in = commits_before(repository, selection) if scope.new else ()
    return Request(BuiltRecipe(recipe, rules), selection, tuple(notes), old_in, loaded.broken)


def commits_before(repository: Repository, selection: Selection) -> tuple[str, ...]:
    """What a selection's changes are measured from: its base, or else the parents of the next commit."""
    if selection.base:
        return (selection.base,)
    head = repository.commit_named("HEAD")
    return (head, *commits.merging(repository)) if head else ()


def _named_scripts(repository: Repository, rules: RuleSet, pathspecs: Sequence[str]) -> list[str]:
    """The files that are named outright, and have no extension to tell their language."""
    paths = filter(None, map(pathspec.named_path, pathspecs))
    bare = (path for path in paths if has_no_extension(path) and rules.language_of(path) is None)
    return [path for path in bare if os.path.isfile(os.path.join(repository.root, path))]


def require_list(values: Sequence[object], name: str) -> None:
    """Refuse a string in place of a list. It is a sequence too, and `.` among its letters would mean every file."""
    if isinstance(values, str | os.PathLike):
        raise UsageError(f"'{name}' is a list, not one string", f"write {name}=[{values!r}]")


def _refuse_unclear(wanted: Rules, scope: Scope) -> None:
    require_list(scope.paths, "paths")
    require_list(wanted.ops, "ops")
    require_list(wanted.files, "files")
    require_list(wanted.packs, "packs")
    require_list(wanted.only, "only")
    require_list(wanted.skip, "skip")
    require_list(wanted.allow, "allow")
    require_list(wanted.given or (), "given")
    require_list(wanted.imports, "imports")
    if any(isinstance(op, str) or len(op) != 2 for op in wanted.ops):
        raise UsageError("an op is a pair of a pattern and a rewrite", "write ops=[(PATTERN, REWRITE)]")
    if scope.changed_lines and not (scope.staged or scope.since):
        raise UsageError("--changed-lines needs something to compare with", "add --staged or --since REV")
    if scope.new and not (scope.staged or scope.since):
        raise UsageError("--new needs something to compare with", "add --staged or --since REV")
    if scope.staged and (scope.since or scope.untracked):
        raise UsageError("--staged cannot be combined with --since or --untracked", "choose one")


def _pathspecs(repository: Repository, scope: Scope) -> tuple[str, ...]:
    """The scope's pathspecs from the root. Each must match a file; one that names a file may name an untracked one."""
    pathspecs = tuple(pathspec.from_root(repository, os.fspath(spec)) for spec in scope.paths)
    on_disk = [spec for spec in pathspecs if os.path.isfile(os.path.join(repository.root, spec))]
    named_files = set()
    if on_disk:
        named_files = set(index.paths(repository, on_disk, "--cached", "--others"))
    index.require_matches(repository, [spec for spec in pathspecs if spec not in named_files], scope.untracked)
    return pathspecs


def _selection(repository: Repository, scope: Scope) -> Selection:
    base = None
    if scope.since is not None:
        base = commits.merge_base(repository, scope.since)
    return Selection(staged=scope.staged, base=base, changed_lines=scope.changed_lines, untracked=scope.untracked)


def _within_project(
    repository: Repository, loaded: LoadedRules, pathspecs: Sequence[str], untracked: bool
) -> tuple[RuleSet, list[str]]:
    """The rules, with those of an ast-grep project kept to what ast-grep scans; and the paths that it ignores."""
    rules = loaded.rules
    project_ids = [rule.id for rule in rules.rules if rule.id in loaded.project_ids]
    if not project_ids:
        return rules, []
    from ..config.project_scope import ignored_paths  # Most hooks have no such project.

    folder = ""
    if loaded.project_is_named and not pathspecs and repository.prefix:
        # Given no paths, `ast-grep scan -c` keeps to the current folder.
        folder = repository.prefix
        pathspecs = [pathspec.from_root(repository, ".")]
    ignored = ignored_paths(repository, rules, pathspecs, untracked)
    if folder or ignored:
        rules = rules.confined(project_ids, folder, ignored)
    return rules, ignored


def _note_on_ignored(paths: Sequence[str]) -> str:
    named = ", ".join(paths[:_IGNORED_PATHS_NAMED])
    if len(paths) > _IGNORED_PATHS_NAMED:
        named += f" and {len(paths) - _IGNORED_PATHS_NAMED} more"
    return f"as in ast-grep, the project's rules pass over what is hidden or ignored: {named}"


def _versioned_languages(rules: RuleSet) -> list[str]:
    """The languages whose releases matter, because a rule could rewrite their code."""
    fixing = [rule for rule in rules.rules if rule.fix]
    return [name for name in WITH_VERSIONS if any(not rule.languages or name in rule.languages for rule in fixing)]
