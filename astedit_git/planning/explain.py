"""Tells the user what became of a bare pattern that found nothing."""

from collections.abc import Collection
from itertools import islice

from ..git import index
from ..git.repository import Repository
from ..languages.catalog import LANGUAGES, load_language
from ..rules.fields import Place
from ..rules.model import Rule
from ..rules.pattern_checks import fragment_as_pattern, unparsed_pattern
from ..syntax import patterns
from .listing import Listing
from .request import Request
from .rewriting import BuiltRecipe

_LANGUAGES_SHOWN = 3


def pattern_notes(repository: Repository, request: Request, listing: Listing, matched: Collection[str]) -> list[str]:
    """How each `-p` pattern that is not among the `matched` rules was parsed.

    It is an error if no language in scope could parse it.
    """
    is_about_changes = request.selection.staged or request.selection.base
    if is_about_changes and not listing.candidates:
        return []
    notes = []
    for rule in request.built.rules.rules:
        if rule.is_op and rule.origin == "pattern" and rule.id not in matched:
            notes += _notes_on(repository, request.built, listing, rule)
    return notes


def _notes_on(repository: Repository, built: BuiltRecipe, listing: Listing, rule: Rule) -> list[str]:
    source = rule.config["rule"]["pattern"]
    searched = sorted({candidate.target.language for candidate in listing.candidates})
    parsed = {}
    for language in rule.languages or searched:
        pattern = fragment_as_pattern(source, language)
        if pattern:
            parsed[language] = pattern
    if not parsed:
        _refuse_if_unparsed(repository, built, rule, source)
    if not parsed or not listing.candidates:
        return [f"no file in scope is in a language for '{source}'; use -l, or name the files"]
    notes = []
    for language, pattern in islice(parsed.items(), _LANGUAGES_SHOWN):
        outline = patterns.outline(pattern, load_language(language).grammar)
        notes.append(f"'{source}' matched nothing; as {language} it was parsed as {outline}")
    return notes


def _refuse_if_unparsed(repository: Repository, built: BuiltRecipe, rule: Rule, source: str) -> None:
    """Raise if the scope has programming languages, and the pattern is code in none of them."""
    present = {built.rules.language_of(path) for path in index.paths(repository, built.recipe.pathspecs)}
    languages = sorted(name for name in present if name and LANGUAGES[name].programming)
    if languages and not any(fragment_as_pattern(source, name) for name in languages):
        raise unparsed_pattern(source, tuple(languages), Place(rule.origin, rule=rule.id))
