"""Loads the rules that a user asks for: from files, packs and patterns, or from the record of a commit."""

from ..config.files import Files
from ..config.loading import LoadedRules, load_rules
from ..config.wanted import Rules
from ..errors import DamagedError, RuleError, UsageError
from ..formatting import settings
from ..git import commits
from ..git.repository import Repository
from ..plans.codec import Json
from ..plans.recipe import Recipe


def load(repository: Repository, wanted: Rules, files: Files | None = None) -> LoadedRules:
    if wanted.commit is None:
        return load_rules(wanted, repository.root, repository.cwd, files)
    if not wanted._replace(commit=None).standing:
        raise UsageError("--rules-from cannot be combined with other rules", "run one after the other")
    recipe = _recorded_recipe(repository, wanted.commit)
    stored, folder = _without_their_folder(recipe.rules)
    loaded = load_rules(wanted, repository.root, repository.cwd, files, stored=stored)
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
