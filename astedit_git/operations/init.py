"""Writes a first rule file for the languages that a repository has."""

import os
from collections import Counter
from dataclasses import dataclass

from ..config.discovery import RULE_FILES
from ..errors import UsageError
from ..git import index
from ..git.repository import Repository
from ..languages.catalog import LANGUAGES, language_by_extension

_HEADER = """\
# Rules for git astedit. Commands use them when no other rules are named.
#   git astedit test      runs the cases below
#   git astedit preview   shows what the rules would change
"""
_RULE = """\
id: {language}-{example.name}
language: {language}
message: {example.message}
rule:
  pattern: '{example.pattern}'
fix: '{example.fix}'
---
id: {language}-{example.name}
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
class _Example:
    """A rule that is of real use, with one test case."""

    name: str
    message: str
    pattern: str
    fix: str
    before: str
    after: str


_NOT_IN = _Example(
    name="not-in",
    message="Use `not in`.",
    pattern="not $A in $B",
    fix="$A not in $B",
    before="x = not a in b",
    after="x = a not in b",
)
_NOT_EQUAL = _Example(
    name="not-equal",
    message="Use !== in place of a negated ===.",
    pattern="!($A === $B)",
    fix="$A !== $B",
    before="x = !(a === b)",
    after="x = a !== b",
)
_EXAMPLES = {"python": _NOT_IN, "javascript": _NOT_EQUAL, "typescript": _NOT_EQUAL, "tsx": _NOT_EQUAL}
#: In these, the arguments of a call follow the function without parentheses.
_CALLS_WITHOUT_PARENTHESES = ("haskell", "nix")
_DEFAULT_LANGUAGE = "python"


def init(repository: Repository) -> str:
    """Write the file, and return its path."""
    for name in RULE_FILES:
        if os.path.lexists(os.path.join(repository.root, name)):
            raise UsageError(f"{name} exists already; it was left alone", "edit it, or remove it first")
    languages = _main_languages(repository) or [_DEFAULT_LANGUAGE]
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


def _documents_for(language: str) -> str:
    if language in _EXAMPLES:
        return _RULE.format(language=language, example=_EXAMPLES[language])
    arguments = "($$$ARGS)"
    if language in _CALLS_WITHOUT_PARENTHESES:
        arguments = " $ARG"
    return _OP.format(language=language, pattern=f"old_name{arguments}", fix=f"new_name{arguments}")
