"""Writes a first rule file for the languages that a repository has."""

import os
from collections import Counter

from ..config.discovery import RULE_FILES
from ..errors import UsageError
from ..git import index
from ..git.repository import Repository
from ..languages.catalog import COMMON, LANGUAGES, language_by_extension, load_language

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
