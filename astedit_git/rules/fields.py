"""Typed access to the parts of a YAML document, with errors that say where they are."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from ..errors import RuleError, suggest
from ..languages.catalog import language_named
from .excerpts import Listing, odd_lines
from .yaml_reader import Mapping


class Place(NamedTuple):
    """Where a part of a document stands, and which rule it belongs to."""

    origin: str
    line: int = 0
    rule: str = ""
    last_line: int = 0
    #: The whole file; empty for a record or a pattern from the command line.
    data: bytes | str = ""

    def at(self, value: object, key: str = "") -> "Place":
        """The place of a mapping, or of one of its entries. Other values do not know theirs."""
        if not isinstance(value, Mapping):
            return self
        lines = value.entry_lines.get(key, value.lines)
        return Place(self.origin, lines.first, self.rule, lines.last, value.data)

    def __str__(self) -> str:
        return f"{self.origin}:{self.line}" if self.line else self.origin

    def error(self, problem: str, hint: str) -> RuleError:
        """An error that also shows the lines here that have odd characters, since one may be the cause."""
        if self.data:
            listing = Listing(self.data)
            details = listing.show(listing.odd_between(self.line, self.last_line))
        else:
            details = odd_lines(problem)
        if self.rule:
            return RuleError(f"{self}: rule '{self.rule}': {problem}", hint, details)
        return RuleError(f"{self}: {problem}", hint, details)

    def mapping(self, value: object, what: str, keys: Collection[str] | None = None) -> dict[str, Any]:
        if not isinstance(value, dict):
            hint = f"its keys are: {', '.join(keys)}" if keys else "write it as 'key: value' lines"
            raise self.error(f"{what} must be a mapping", hint)
        for key in value:
            if keys is not None and key not in keys:
                raise self.at(value, key).error(f"unknown key '{key}' in {what}", suggest(key, keys))
        return value

    def section(self, parent: dict[str, Any], key: str, keys: Collection[str] | None = None) -> dict[str, Any]:
        value = parent.get(key)
        return {} if value is None else self.at(parent, key).mapping(value, f"'{key}'", keys)

    def text(self, parent: dict[str, Any], key: str, default: str | None = None) -> str:
        value = parent.get(key)
        if value is None and default is not None:
            return default
        if key not in parent:
            raise self.at(parent).error(f"'{key}' is missing", f"add '{key}: ...'")
        if not isinstance(value, str):
            raise self.at(parent, key).error(f"'{key}' must be text", "put it in quotes; '' is empty text")
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise self.at(parent, key).error(f"'{key}' is not valid UTF-8", "check the encoding of your terminal")
        if "\0" in value:
            raise self.at(parent, key).error(f"'{key}' has a NUL character", "write a backslash inside single quotes")
        return value

    def items(self, parent: dict[str, Any], key: str) -> list[Any]:
        """A list; one value on its own counts as a list of one."""
        value = parent.get(key)
        return [] if value is None else value if isinstance(value, list) else [value]

    def texts(self, parent: dict[str, Any], key: str) -> tuple[str, ...]:
        values = self.items(parent, key)
        if not all(isinstance(value, str) for value in values):
            raise self.at(parent, key).error(f"'{key}' must be a list of text", "put each item in quotes")
        return tuple(self.at(parent, key).text({key: value}, key) for value in values)

    def language(self, name: str) -> str:
        try:
            return language_named(name)
        except RuleError as error:
            raise self.error(error.message, error.hint) from None

    def languages(self, parent: dict[str, Any], key: str) -> tuple[str, ...]:
        return tuple(self.at(parent, key).language(name) for name in self.texts(parent, key))

    def choice(self, value: str, choices: Collection[str], what: str) -> str:
        if value not in choices:
            raise self.error(f"unknown {what} '{value}'", suggest(value, choices))
        return value
