"""Writes a first rule file for the languages that a repository has."""

import os
from collections import Counter

from ..config.sources import RULE_FILES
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
id: {id}
language: {language}
message: {message}
rule:
  pattern: '{pattern}'
fix: '{fix}'
---
id: {id}
cases:
  - before: '{before}'
    after: '{after}'
"""
_OP = """\
# An example to replace with your own.
language: {language}
ops:
  - id: {language}-rename
    pat: '{pattern}'
    out: '{fix}'
"""
_STRICT = ("Use !== in place of a negated ===.", "!($A === $B)", "$A !== $B", "x = !(a === b)", "x = a !== b")
_EXAMPLES = {
    "python": ("not-in", "Use `not in`.", "not $A in $B", "$A not in $B", "x = not a in b", "x = a not in b"),
    **dict.fromkeys(("javascript", "typescript", "tsx"), ("not-equal", *_STRICT)),
}
_MAX_LANGUAGES = 4


def init(repository: Repository) -> str:
    """The path of the new file."""
    for name in RULE_FILES:
        if os.path.lexists(os.path.join(repository.root, name)):
            raise UsageError(f"{name} exists already; it was left alone", "edit it, or remove it first")
    found = map(language_by_extension, index.paths(repository, (), "--cached", "--others", "--exclude-standard"))
    counts = Counter(language for language in found if language and LANGUAGES[language].programming)
    documents = [_example(language) for language, _ in counts.most_common(_MAX_LANGUAGES) or [("python", 0)]]
    path = os.path.join(repository.root, RULE_FILES[0])
    with open(path, "x", encoding="utf-8", newline="\n") as file:
        file.write(_HEADER + "---\n".join(documents))
    return path


def _example(language: str) -> str:
    if language not in _EXAMPLES:
        call = " $ARG" if language in ("haskell", "nix") else "($$$ARGS)"
        return _OP.format(language=language, pattern=f"old_name{call}", fix=f"new_name{call}")
    name, *texts = _EXAMPLES[language]
    fields = dict(zip(("message", "pattern", "fix", "before", "after"), texts, strict=True))
    return _RULE.format(id=f"{language}-{name}", language=language, **fields)
