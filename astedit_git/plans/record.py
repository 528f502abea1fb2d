"""The record: the block in a commit message from which `verify` rebuilds the commit. docs/formats.md describes it.

    Rewritten by git astedit with:

        {"format": 5, "rules": {...}, "pathspecs": ["src"], "version": "0.5.0"}

A reviewer reads the message, and `verify` reads the record. So that both see the same, a message may hold only one
record, spelt exactly as `spell` writes it: there is then no room for a second key of one name, or for text that is
pushed out of sight.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from .. import __version__
from ..errors import DamagedError, NewerFormatError
from ..languages.catalog import LANGUAGES, load_language
from ..rewrite.results import MatchFilter
from ..rules.reasons import RISKS
from .codec import decode_declined, encode_declined
from .recipe import Declined, LineRanges, Recipe
from .sealing import Json

FORMAT = 5
#: The last format without formatters, nested rules, scripts and files to leave alone.
LAST_BY_NAMES_ALONE = 4

MARK = "Rewritten by git astedit with:"
# `git merge --squash` indents the whole message.
_MARK_LINE = re.compile(rf"(?m)^([ \t]*){MARK}[ \t]*$")
_INDENT = "    "
_WIDTH = 88


@dataclass(frozen=True, slots=True)
class TreeSelection:
    """The part of a recipe's scope that counts in one tree. By default, all of it."""

    #: If given, no other path counts.
    paths: tuple[str, ...] | None = None
    omitted: tuple[str, ...] = ()
    #: By path, the lines that a match must touch. In any other file, every line counts.
    lines: Mapping[str, LineRanges] = field(default_factory=dict)
    declined: Declined = field(default_factory=dict)

    def among(self, paths: Iterable[str]) -> set[str]:
        """Those of the paths that count."""
        chosen = set(paths).difference(self.omitted)
        if self.paths is not None:
            chosen.intersection_update(self.paths)
        return chosen

    def matches_in(self, path: str) -> MatchFilter:
        return MatchFilter(lines=self.lines.get(path), declined=frozenset(self.declined.get(path, ())))


@dataclass(frozen=True, slots=True)
class Record:
    """All that it takes to make a commit again from its parent."""

    recipe: Recipe
    selection: TreeSelection
    #: The release that wrote it.
    version: str = __version__
    format: int = FORMAT

    def declining(self, matches: Declined) -> "Record":
        """The same record, in which these matches are declined too."""
        declined = dict(self.selection.declined)
        for path, keys in matches.items():
            declined[path] = [*declined.get(path, ()), *keys]
        return replace(self, selection=replace(self.selection, declined=declined))

    def as_json(self) -> Json:
        """Every key, empty or not."""
        return {
            "rules": self.recipe.rules,
            "repeat": self.recipe.repeat,
            "allow": self.recipe.allow,
            "pathspecs": self.recipe.pathspecs,
            "protected": self.recipe.protected,
            "only": self.selection.paths,
            "omitted": self.selection.omitted,
            "lines": self.selection.lines,
            "declined": encode_declined(self.selection.declined),
            "python": self.recipe.versions.get("python", {}),
            "formatted": self.recipe.formatted,
            "version": self.version,
            "format": self.format,
        }


# Writing


def block(record: Record) -> str:
    """The record as it stands in a message."""
    return f"{MARK}\n\n{spell(record)}"


def without_records(text: str) -> str:
    """Text for a message, in which whatever would start a record is quoted."""
    return _MARK_LINE.sub(r"> \g<0>", text)


def replaced_in(message: bytes, old: Record, new: Record) -> bytes:
    """A message with one record in place of another. A record is ASCII, whatever the encoding of the rest."""
    mark = re.search(_MARK_LINE.pattern.encode(), message)
    indent = mark[1] if mark else b""

    def as_it_stands(record: Record) -> bytes:
        return spell(record).encode().replace(b"\n", b"\n" + indent)

    return message.replace(as_it_stands(old), as_it_stands(new))


def spell(record: Record) -> str:
    """The record's one spelling: the format first, and no empty key."""
    body: Json = {"format": record.format}
    body |= {key: value for key, value in record.as_json().items() if value}
    return _INDENT + _layout(body, _INDENT)


def _layout(value: object, indent: str) -> str:
    """JSON that a reviewer can read: whatever is short stays on one line."""
    flat = json.dumps(value)
    if len(indent + flat) <= _WIDTH:
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        rows = [f"{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{" + _one_a_line(rows, inner) + f"\n{indent}}}"
    if isinstance(value, list | tuple):
        rows = [_layout(item, inner) for item in value]
        return "[" + _one_a_line(rows, inner) + f"\n{indent}]"
    return flat


def _one_a_line(rows: Iterable[str], indent: str) -> str:
    return ",".join(f"\n{indent}{row}" for row in rows)


# Reading


def find(message: str) -> Record | None:
    """The record in a commit message, if it has one."""
    spellings = _spellings(message)
    if not spellings:
        return None
    if len(spellings) > 1:
        raise DamagedError("its message has more than one record")
    return read(spellings[0])


def find_all(message: str) -> list[Record]:
    """The records in the message of a commit that may have been squashed from several."""
    return [read(spelt) for spelt in _spellings(message)]


def _spellings(message: str) -> list[str]:
    marks = _MARK_LINE.finditer(message.replace("\r\n", "\n") + "\n")
    return [_spelling_after(mark) for mark in marks]


def _spelling_after(mark: re.Match[str]) -> str:
    """The indented lines that follow a mark and a blank line, less the indent of the whole message."""
    indent = mark[1]
    found = re.compile(rf"\n[ \t]*\n((?:{indent}{_INDENT}.*\n)+)").match(mark.string, mark.end())
    if found is None:
        return ""
    lines = [line.removeprefix(indent) for line in found[1].split("\n")]
    return "\n".join(lines).rstrip()


def read(spelt: str) -> Record:
    """The record that `spell` spells so."""
    try:
        body = json.loads(spelt)
        if body["format"] > FORMAT:
            problem = f"the commit's record has format {body['format']}, newer than this release"
            raise NewerFormatError(problem, "upgrade git-astedit")
        record = _decode(body)
        is_canonical = spell(record) == spelt
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        raise DamagedError("its record is damaged") from None
    if not is_canonical:
        raise DamagedError("its record was edited: it is not spelt as git-astedit writes it")
    return record


def _decode(body: Json) -> Record:
    """The record with each value in its proper type. A value that this changes makes the spelling differ."""
    record = Record(
        recipe=_decode_recipe(body),
        selection=_decode_selection(body),
        version=str(body.get("version", __version__)),
        format=int(body["format"]),
    )
    if not body.keys() <= record.as_json().keys():
        raise ValueError("an unknown key")
    needs_format_2 = bool(record.recipe.versions) or "projectScope" in record.recipe.rules
    is_formatted_too_early = bool(record.recipe.formatted) and body["format"] <= LAST_BY_NAMES_ALONE
    if body["format"] < 1 or (body["format"] == 1 and needs_format_2) or is_formatted_too_early:
        raise ValueError("a format that cannot hold these keys")
    return record


def _decode_recipe(body: Json) -> Recipe:
    allow = tuple(body.get("allow", ()))
    if not set(allow) <= set(RISKS):
        raise ValueError("an unknown risk")
    python = body.get("python", {})
    if not set(python.values()) <= set(load_language("python").versions):
        raise ValueError("an unknown version")
    formatted = tuple(body.get("formatted", ()))
    if not set(formatted) <= set(LANGUAGES):
        raise ValueError("an unknown language")
    return Recipe(
        rules=dict(body["rules"]),
        repeat=bool(body.get("repeat")),
        allow=allow,
        pathspecs=_decode_paths(body.get("pathspecs", ())),
        protected=_decode_paths(body.get("protected", ())),
        versions={"python": python} if python else {},
        formatted=formatted,
        goes_by_names_alone=body["format"] <= LAST_BY_NAMES_ALONE,
    )


def _decode_selection(body: Json) -> TreeSelection:
    paths = None
    if body.get("only") is not None:
        paths = _decode_paths(body["only"])
    lines = {}
    for path, ranges in body.get("lines", {}).items():
        lines[path] = tuple((int(first), int(last)) for first, last in ranges)
    return TreeSelection(
        paths=paths,
        omitted=_decode_paths(body.get("omitted", ())),
        lines=lines,
        declined=decode_declined(body.get("declined", {})),
    )


def _decode_paths(paths: Iterable[str]) -> tuple[str, ...]:
    for path in paths:
        if not path or b"\0" in os.fsencode(path):
            raise ValueError("a path that git cannot be given")
    return tuple(paths)
