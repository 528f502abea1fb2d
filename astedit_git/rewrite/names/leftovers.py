"""Finds what still mentions the thing that a rule migrates.

After a rule for `os.path.exists($P)`, that is `filter(os.path.exists, paths)` in the code, and
`mock.patch("os.path.exists")` in a string. Other uses of `os` are not its business.
"""

import re
from collections.abc import Container, Iterator
from enum import StrEnum
from typing import NamedTuple

from ...languages.names import Names, starts_with
from ...text.edits import Span
from .importer import ImportKey, key_of
from .vocabulary import Term


class Where(StrEnum):
    """What a leftover stands in. The value is its name in reports."""

    CODE = "code"
    #: A string, or a comment that tools read as code.
    STRING = "string"


class Mention(NamedTuple):
    span: Span
    #: The thing's full name.
    name: str
    where: Where


def mentions_of(term: Term, names: Names, matched_through: Container[ImportKey]) -> Iterator[Mention]:
    full_name = ".".join(term.meaning)
    for imported in names.imports:
        # An import that the file never uses may hand the thing on to other files.
        is_candidate = imported.meaning == term.meaning and imported.name and key_of(imported) not in matched_through
        if is_candidate and not names.has_use_of(imported) and not names.mentions_in_text(imported.name):
            yield Mention(imported.item.span, full_name, Where.CODE)
    for reference in names.references(term.meaning, term.name):
        yield Mention(Span(reference.start, reference.node.end), full_name, Where.CODE)
    for span in (*_by_full_name(full_name, names), *_by_local_name(term, names)):
        yield Mention(span, full_name, Where.STRING)


def _by_full_name(full_name: str, names: Names) -> Iterator[Span]:
    statements = [imported.statement.span for imported in names.imports]
    for span in names.words(full_name):
        is_in_an_import = any(statement.covers(span) for statement in statements)
        if names.tree.locate(*span).is_quoted and not is_in_an_import:
            yield span


def _by_local_name(term: Term, names: Names) -> Iterator[Span]:
    """The mentions in quoted annotations and the like, which are spelt with the file's imports."""
    for imported in names.imports:
        if not imported.name or not starts_with(term.meaning, imported.meaning):
            continue
        members = "".join(f".{member}" for member in term.meaning[len(imported.meaning) :])
        rest = re.compile(rf"{re.escape(members)}(?!\w)")
        for word in names.mentions_in_text(imported.name):
            if found := rest.match(names.tree.text, word.end):
                yield Span(word.start, found.end())
