"""Tells the user what became of a bare pattern that found nothing."""

from collections.abc import Collection

from ..git import index
from ..git.repository import Repository
from ..languages.catalog import LANGUAGES
from ..rules import patterns
from ..rules.builder import unparsed_pattern
from ..rules.fields import Place
from .scope import Listing, Request


def pattern_notes(repository: Repository, request: Request, listing: Listing, matched: Collection[str]) -> list[str]:
    """How each idle `-p` pattern was parsed. It is an error if no language in scope could parse it."""
    if not listing.candidates and (request.recipe.staged or request.recipe.base):
        return []
    notes = []
    for rule in request.rules.rules:
        if not rule.is_op or rule.origin != "pattern" or rule.id in matched:
            continue
        source = rule.config["rule"]["pattern"]
        searched = sorted({candidate.target.language for candidate in listing.candidates})
        parsed = {name: found for name in rule.languages or searched if (found := patterns.fit(source, name))}
        if not parsed:
            present = {request.rules.language_of(path) for path in index.paths(repository, request.recipe.pathspecs)}
            languages = tuple(sorted(name for name in present if name and LANGUAGES[name].programming))
            if languages and not any(patterns.fit(source, name) for name in languages):
                raise unparsed_pattern(source, languages, Place(rule.origin, rule=rule.id))
        if not listing.candidates or not parsed:
            notes.append(f"no file in scope is in a language for '{source}'; use -l, or name the files")
        else:
            for name, pattern in list(parsed.items())[:3]:
                notes.append(
                    f"'{source}' matched nothing; as {name} it was parsed as {patterns.outline(pattern, name)}"
                )
    return notes
