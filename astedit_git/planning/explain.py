"""Tells the user why rules found less than expected: how a pattern was parsed, or which files they do not cover."""

import json
from collections.abc import Collection
from itertools import islice

from ..git import index
from ..git.repository import Repository
from ..git.worktree import Worktree
from ..languages.catalog import DIALECTS, LANGUAGES, load_language
from ..rewrite.rewriter import Target
from ..rules.fields import Place
from ..rules.model import Rule
from ..rules.pattern_checks import fragment_as_pattern, unparsed_pattern
from ..syntax import patterns
from ..text.source import MAX_BYTES
from .context import Context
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


def sibling_notes(context: Context, request: Request, listing: Listing) -> list[str]:
    """A note if rules leave out a file in a dialect that has their words, as those for `typescript` do `.tsx`."""
    rules = request.built.rules
    worktree = Worktree(context.repository.root)
    for dialect, language in DIALECTS.items():
        narrow = [rule for rule in rules.rules if language in rule.languages and dialect not in rule.languages]
        # A rule may have a twin for the dialect, which ast-grep needs.
        twins = {json.dumps(rule.config["rule"]) for rule in rules.rules if narrow and dialect in rule.languages}
        narrow = [rule for rule in narrow if json.dumps(rule.config["rule"]) not in twins]
        for path in (path for path in listing.paths if narrow and rules.language_of(path) == dialect):
            positions = tuple(rules.rules.index(rule) for rule in narrow if rule.covers(path))
            data = worktree.head(path, MAX_BYTES)
            if positions and request.built.rewriter.may_match(data, Target(language, positions)):
                remedy = f"write 'language: [{language}, {dialect}]', or give a pattern no language"
                return [f"rules for {language} leave out {dialect} files, such as {path}; {remedy}"]
    return []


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
