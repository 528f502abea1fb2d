"""Writes a first rule file for the languages that a repository has, and finds the packs that would change it."""

import os
from collections import Counter
from dataclasses import dataclass

from ..config import packs
from ..config.discovery import RULE_FILES
from ..config.wanted import Rules
from ..errors import UsageError
from ..git import index
from ..git.repository import Repository
from ..languages.catalog import COMMON, LANGUAGES, language_by_extension, load_language
from ..planning.context import Context
from ..planning.request import Scope, resolve
from .preview import make_plan

_HEADER = """\
# Rules for git astedit. Commands use them when no other rules are named.
#   git astedit test      runs the cases below
#   git astedit preview   shows what the rules would change
"""
_RULE = """\
id: {language}-{example.id}
language: {language}
message: {example.message}
rule:
  pattern: '{example.pattern}'
fix: '{example.fix}'
---
id: {language}-{example.id}
cases:
  - before: '{example.before}'
    after: '{example.after}'
"""
_OP = """\
# An example to replace with your own.
language: {language}
ops:
  - id: {language}-rename
    pat: '{pattern}'
    out: '{fix}'
"""
_MAX_LANGUAGES = 4


@dataclass(frozen=True, slots=True)
class UsefulPack:
    """A built-in pack, and how much it would change in the repository."""

    name: str
    replacements: int
    files: int


def useful_packs(context: Context) -> list[UsefulPack]:
    """The packs that would change something, those with the most to change first. Nothing is saved."""
    found = []
    for name in packs.names():
        request = resolve(context.repository, Rules(packs=[name], formatter=False), Scope())
        plan = make_plan(context, request).plan
        if plan.replacements:
            found.append(UsefulPack(name, plan.replacements, len(plan.counts())))
    return sorted(found, key=lambda pack: -pack.replacements)


def init(repository: Repository) -> str:
    """Write the file, and return its path."""
    for name in RULE_FILES:
        if os.path.lexists(os.path.join(repository.root, name)):
            raise UsageError(f"{name} exists already; it was left alone", "edit it, or remove it first")
    languages = _main_languages(repository) or [COMMON[0]]
    documents = [_documents_for(language) for language in languages]
    path = os.path.join(repository.root, RULE_FILES[0])
    with open(path, "x", encoding="utf-8", newline="\n") as file:
        file.write(_HEADER + "---\n".join(documents))
    return path


def _main_languages(repository: Repository) -> list[str]:
    """The programming languages with the most files."""
    files: Counter[str] = Counter()
    for path in index.paths(repository, (), "--cached", "--others", "--exclude-standard"):
        language = language_by_extension(path)
        if language and LANGUAGES[language].programming:
            files[language] += 1
    return [language for language, _ in files.most_common(_MAX_LANGUAGES)]


def _documents_for(name: str) -> str:
    language = load_language(name)
    if language.example:
        return _RULE.format(language=name, example=language.example)
    arguments = language.call_arguments
    return _OP.format(language=name, pattern=f"old_name{arguments}", fix=f"new_name{arguments}")
