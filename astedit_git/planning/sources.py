"""Loads the rules that a user asks for: from files, packs and patterns, or from the record of a commit."""

from collections.abc import Collection
from functools import partial

from ..config import discovery
from ..config.files import Files
from ..config.loading import LoadedRules, Surroundings, load_rules
from ..config.wanted import Rules
from ..errors import DamagedError, NoRulesError, RuleError, UsageError
from ..formatting import settings
from ..git import attributes, commits, index, pathspec
from ..git.attributes import Mark
from ..git.repository import Repository, split
from ..plans.recipe import Recipe
from ..plans.sealing import Json

LIST_NESTED_RULES = index.paths_command(discovery.NESTED_PATHSPECS, "--cached")


def load(
    repository: Repository, wanted: Rules, files: Files | None = None, near: Collection[str] | None = None
) -> LoadedRules:
    """If `near` is given, nested rules need to be loaded only for those paths."""
    around = Surroundings(nested=_folders_with_rules(repository), fetch=partial(_fetch, repository))
    if wanted.commit is not None:
        return _load_recorded(repository, wanted, files, around)
    if near is not None and not (wanted.only or wanted.skip or wanted.language):
        needed = {folder for folder in around.nested if any(path.startswith(folder) for path in near)}
        around = around._replace(needed=needed)
    untracked = []
    if wanted.standing and near is None:
        untracked = _notes_on_untracked(repository, around.nested)
    try:
        loaded = load_rules(wanted, repository.root, repository.cwd, files, around)
    except NoRulesError as error:
        raise NoRulesError(error.message, error.hint, untracked) from None
    return loaded._replace(notes=(*loaded.notes, *untracked))


def load_whole(repository: Repository, wanted: Rules) -> LoadedRules:
    """The rules for a command that is about all of them, so that any which do not load are an error."""
    loaded = load(repository, wanted)
    for error in loaded.broken.values():
        raise error
    return loaded


def _folders_with_rules(repository: Repository) -> list[str]:
    """The sub-folders with tracked rule files, but for those that `-astedit` leaves out whole, as vendored code."""
    found = split(repository.run(*LIST_NESTED_RULES))
    rule_files = [path for path in found if discovery.governed_folder(path)]
    folders = set(map(discovery.governed_folder, rule_files))
    for folder in set(map(discovery.governed_folder, _left_out(repository, rule_files))):
        files = set(index.paths(repository, [pathspec.literal(folder)], "--cached"))
        if files == _left_out(repository, files):
            folders.remove(folder)
    return sorted(folders)


def _left_out(repository: Repository, paths: Collection[str]) -> set[str]:
    return {path for path, mark in attributes.marks(repository, paths).items() if mark is Mark.LEFT_OUT}


def _notes_on_untracked(repository: Repository, tracked: Collection[str]) -> list[str]:
    paths = index.paths(repository, discovery.NESTED_PATHSPECS, "--others", "--exclude-standard")
    ignored = (path for path in paths if discovery.governed_folder(path) not in ("", *tracked))
    return [f"{path} is untracked, so its rules do not count until you 'git add' it" for path in ignored]


def _fetch(repository: Repository, url: str, commit: str) -> dict[str, bytes]:
    from ..config.shared import rule_files  # Few projects share rules.

    return rule_files(repository, url, commit)


def _load_recorded(repository: Repository, wanted: Rules, files: Files | None, around: Surroundings) -> LoadedRules:
    assert wanted.commit is not None
    if not wanted._replace(commit=None).standing:
        raise UsageError("--rules-from cannot be combined with other rules", "run one after the other")
    recipe = _recorded_recipe(repository, wanted.commit)
    stored, folder = _without_their_folder(recipe.rules)
    loaded = load_rules(wanted, repository.root, repository.cwd, files, around._replace(stored=stored))
    notes = list(loaded.notes)
    if scope := " ".join(recipe.pathspecs) or folder:
        notes.append(f"{wanted.commit} kept its rules to {scope}; only your pathspecs count here")
    for language in recipe.formatted:
        if wanted.formatter and not settings.covering(language, settings.commands(repository)):
            notes.append(f"{wanted.commit} was formatted; to format this too, set {settings.key_for(language)}")
    return loaded._replace(
        notes=tuple(notes),
        protected=tuple(sorted({*loaded.protected, *recipe.protected})),
        repeat=loaded.repeat or recipe.repeat,
        allow=tuple(sorted({*loaded.allow, *recipe.allow})),
    )


def _without_their_folder(stored: Json) -> tuple[Json, str]:
    """Stored rules that are no longer kept to the folder in which their ast-grep project was run; and that folder."""
    scope = stored.get("projectScope")
    if not isinstance(scope, dict) or "within" not in scope:
        return stored, ""
    rest = {key: value for key, value in scope.items() if key != "within"}
    return {**stored, "projectScope": rest}, str(scope["within"])


def _recorded_recipe(repository: Repository, revision: str) -> Recipe:
    from ..plans import record  # Most hooks read none.

    commit = commits.read(repository, commits.require_commit(repository, revision))
    try:
        recorded = record.find(commit.message)
    except DamagedError as error:
        raise DamagedError(f"cannot take rules from {revision}: {error.message}", "name the original commit") from None
    if recorded is None:
        raise RuleError(f"{revision} has no record of rules", "name a commit that was made with --commit")
    return recorded.recipe
