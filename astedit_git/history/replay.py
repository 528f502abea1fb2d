"""Runs a commit's record again, on its parent or on another commit."""

from ..config import versions
from ..errors import DamagedError, ScopeError
from ..git import commits
from ..git.commits import Commit
from ..git.repository import Repository
from ..languages.catalog import LANGUAGES
from ..planning.context import Context
from ..planning.rewriting import BuiltRecipe
from ..plans.record import Record
from .tree import RewrittenTree, rewrite_tree


def require_parent(repository: Repository, commit: Commit) -> str:
    """The only parent of a commit."""
    (parent,) = commit.parents
    if not repository.commit_named(parent):
        raise ScopeError(f"the parent of {commit.id[:12]} is not in this clone", "run 'git fetch --deepen=1'")
    return parent


def replay_on(context: Context, repository: Repository, commit: str, recorded: Record) -> RewrittenTree:
    """What a record makes of a commit's tree."""
    with commits.view_of(repository, commit) as view:
        return rewrite_tree(context, view, built_for(view, recorded), recorded.selection)


def built_for(view: Repository, recorded: Record) -> BuiltRecipe:
    """A record's recipe, ready for the tree of a view."""
    built = BuiltRecipe.of(recorded.recipe, origin="its record")
    _refuse_protected_source(built)
    if recorded.format == 1:
        # That format does not say which release of a language the result was judged for.
        return BuiltRecipe(built.recipe._replace(versions=versions.in_index(view)), built.rules)
    return built


def _refuse_protected_source(built: BuiltRecipe) -> None:
    """Refuse a record that keeps source code from its rewrite by calling it a rule file."""
    for path in built.recipe.protected:
        language = built.rules.language_of(path)
        if language and LANGUAGES[language].programming:
            raise DamagedError(f"its record calls {path} a rule file, but that is source code")
