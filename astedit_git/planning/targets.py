"""Decides what a file's path means for a recipe: its language, and which rules cover it."""

from ..config.protection import is_protected
from ..config.versions import version_for
from ..git import index, pathspec
from ..git.repository import Repository
from ..rewrite.rewriter import Target
from ..rules.model import Rule
from .rewriting import BuiltRecipe


class Targets:
    """The target of each path in one index. Rules are known by their positions in the rule set."""

    def __init__(self, repository: Repository, built: BuiltRecipe) -> None:
        self._built = built
        self._rules = built.rules.rules
        self._named = set(built.recipe.pathspecs)
        self._everywhere = tuple(number for number, rule in enumerate(self._rules) if rule.covers_everything)
        self._choosy = tuple(number for number, rule in enumerate(self._rules) if not rule.covers_everything)
        own_pathspecs = {rule.paths for rule in self._rules if rule.paths}
        self._files_matching = {specs: _files_matching(repository, specs) for specs in own_pathspecs}
        self._needs_paths = any(rule.speaks_of_names for rule in self._rules)
        self._by_language: dict[str, Target | None] = {}

    def of(self, path: str) -> Target | None:
        """None if no rule applies to the path."""
        language = self._built.rules.language_of(path)
        if language is None:
            return None
        target = self._in_language(path, language)
        if target is None:
            return None
        if self._needs_paths:
            target = target._replace(path=path)
        recipe = self._built.recipe
        if recipe.protected and is_protected(path, recipe.protected):
            return self._without_fixes(target)
        if version := version_for(path, language, recipe.versions):
            return target._replace(version=version)
        return target

    def _in_language(self, path: str, language: str) -> Target | None:
        if self._choosy or path in self._named:
            return self._for_path(path, language)
        # Most runs come here for every file, and only the language tells their targets apart.
        if language not in self._by_language:
            self._by_language[language] = self._if_reached(Target(language, self._everywhere))
        return self._by_language[language]

    def _for_path(self, path: str, language: str) -> Target | None:
        covering = [number for number in self._choosy if self._covers(self._rules[number], path)]
        is_named_by_a_rule = any(path in self._rules[number].paths for number in covering)
        numbers = tuple(sorted((*self._everywhere, *covering)))
        return self._if_reached(Target(language, numbers, named=path in self._named or is_named_by_a_rule))

    def _covers(self, rule: Rule, path: str) -> bool:
        if rule.paths and path not in self._files_matching[rule.paths]:
            return False
        return rule.covers(path)

    def _without_fixes(self, target: Target) -> Target | None:
        """The target of a rule file, which is never rewritten, though what is found in it is reported."""
        reporting = tuple(number for number in target.rules if not self._rules[number].fix)
        return self._if_reached(target._replace(rules=reporting))

    def _if_reached(self, target: Target) -> Target | None:
        if self._built.rewriter.reaches(target):
            return target
        return None


def _files_matching(repository: Repository, rule_paths: tuple[str, ...]) -> set[str]:
    """The files that a rule's own `paths` match."""
    specs = [pathspec.from_root(repository, spec, prefix="") for spec in rule_paths]
    kinds = ["--cached"]
    has_worktree = repository.root != repository.git_dir
    if has_worktree:
        kinds += ["--others", "--exclude-standard"]
    return set(index.paths(repository, specs, *kinds))
