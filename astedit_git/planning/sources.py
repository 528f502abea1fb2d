"""Loads the rules that a user asks for: from files, packs and patterns, or from the record of a commit."""

from ..config.files import Files
from ..config.loading import LoadedRules, load_rules
from ..config.wanted import Rules
from ..errors import DamagedError, NoRulesError, UsageError
from ..git import commits
from ..git.repository import Repository
from ..plans.recipe import Recipe


def load(repository: Repository, wanted: Rules, files: Files | None = None) -> LoadedRules:
    if wanted.commit is None:
        return load_rules(wanted, repository.root, repository.cwd, files)
    if not wanted._replace(commit=None).standing:
        raise UsageError("--rules-from cannot be combined with other rules", "run one after the other")
    recipe = _recorded_recipe(repository, wanted.commit)
    loaded = load_rules(wanted, repository.root, repository.cwd, files, stored=recipe.rules)
    notes = list(loaded.notes)
    if recipe.pathspecs:
        notes.append(f"{wanted.commit} kept its rules to {' '.join(recipe.pathspecs)}; only your pathspecs count here")
    return loaded._replace(
        notes=tuple(notes),
        protected=tuple(sorted({*loaded.protected, *recipe.protected})),
        repeat=loaded.repeat or recipe.repeat,
        allow=tuple(sorted({*loaded.allow, *recipe.allow})),
    )


def _recorded_recipe(repository: Repository, revision: str) -> Recipe:
    from ..plans import record  # Most hooks read none.

    commit = commits.read(repository, commits.require_commit(repository, revision))
    try:
        recorded = record.find(commit.message)
    except DamagedError as error:
        raise DamagedError(f"cannot take rules from {revision}: {error.message}", "name the original commit") from None
    if recorded is None:
        raise NoRulesError(f"{revision} has no record of rules", "name a commit that was made with --commit")
    return recorded.recipe
