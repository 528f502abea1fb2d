"""Typed access to the parts of a YAML document, with errors that say where they are.

`place.text(rule, "fix")` gives the text under that key, or raises "rules.yml:4: rule 'r': 'fix' must be text".
"""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from ..errors import RuleError, suggest
from ..languages.catalog import language_named
from .excerpts import NumberedLines, odd_lines
from .yaml_reader import YamlMap

#: What Python makes of the bytes in an argument that are not UTF-8.
_SURROGATE = "[\ud800-\udfff]"


class Place(NamedTuple):
    """Where a part of a document stands, and which rule it belongs to."""

    origin: str
    line: int = 0
    rule: str = ""
    last_line: int = 0
    #: The whole file; empty for stored rules or a pattern from the command line.
    data: bytes | str = ""

    def at(self, value: object, key: str = "") -> "Place":
        """The place of a mapping, or of one of its entries. Other values do not know theirs."""
        if not isinstance(value, YamlMap):
            return self
        lines = value.entry_lines.get(key, value.lines)
        return Place(self.origin, line=lines.first, rule=self.rule, last_line=lines.last, data=value.data)

    def in_rule(self, rule_id: str) -> "Place":
        return self._replace(rule=rule_id)

    def __str__(self) -> str:
        if self.line:
            return f"{self.origin}:{self.line}"
        return self.origin

    def error(self, problem: str, hint: str) -> RuleError:
        """An error that also shows the lines here that have odd characters, since one may be the cause."""
        if self.data:
            lines = NumberedLines(self.data)
            details = lines.show(lines.odd_between(self.line, self.last_line))
        else:
            details = odd_lines(problem)
        if self.rule:
            return RuleError(f"{self}: rule '{self.rule}': {problem}", hint, details)
        return RuleError(f"{self}: {problem}", hint, details)

    def mapping(self, value: object, what: str, keys: Collection[str] | None = None) -> dict[str, Any]:
        """The value, which must be a mapping. If `keys` are given, it may have no others."""
        if not isinstance(value, dict):
            hint = "write it as 'key: value' lines"
            if keys:
                hint = f"its keys are: {', '.join(keys)}"
            raise self.error(f"{what} must be a mapping", hint)
        if keys is None:
            return value
        for key in value:
            if key not in keys:
                raise self.at(value, key).error(f"unknown key '{key}' in {what}", suggest(key, keys))
        return value

    def section(self, parent: dict[str, Any], key: str, keys: Collection[str] | None = None) -> dict[str, Any]:
        """The mapping under a key; empty if there is none."""
        value = parent.get(key)
        if value is None:
            return {}
        return self.at(parent, key).mapping(value, f"'{key}'", keys)

    def text(self, parent: dict[str, Any], key: str, default: str | None = None) -> str:
        """The text under a key. Without a default, it must be there."""
        value = parent.get(key)
        if value is None and default is not None:
            return default
        if key not in parent:
            raise self.at(parent).error(f"'{key}' is missing", f"add '{key}: ...'")
        if not isinstance(value, str):
            raise self.at(parent, key).error(f"'{key}' must be text", "put it in quotes; '' is empty text")
        return self.at(parent, key)._checked_text(value, key)

    def items(self, parent: dict[str, Any], key: str) -> list[Any]:
        """The list under a key. One value on its own counts as a list of one."""
        value = parent.get(key)
        if value is None:
            return []
        if isinstance(value, list):
            return value
        return [value]

    def texts(self, parent: dict[str, Any], key: str) -> tuple[str, ...]:
        """The list of text under a key."""
        here = self.at(parent, key)
        values = self.items(parent, key)
        if not all(isinstance(value, str) for value in values):
            raise here.error(f"'{key}' must be a list of text", "put each item in quotes")
        return tuple(here._checked_text(value, key) for value in values)

    def _checked_text(self, value: str, key: str) -> str:
        if not value.isascii() and re.search(_SURROGATE, value):
            raise self.error(f"'{key}' is not valid UTF-8", "check the encoding of your terminal")
        if "\0" in value:
            raise self.error(f"'{key}' has a NUL character", "write a backslash inside single quotes")
        return value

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


class Document(NamedTuple):
    """One YAML document that is still to be validated, and where it stands."""

    body: Any
    place: Place
