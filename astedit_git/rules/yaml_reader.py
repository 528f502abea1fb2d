"""YAML 1.2 documents with line numbers, read within fixed limits."""

import re
from typing import Any, NamedTuple

import yaml

from ..errors import RuleError
from .excerpts import Listing

MAX_BYTES = 4_000_000
MAX_DEPTH = 64
MAX_VALUES = 250_000

_TOO_DEEP = (f"nested more than {MAX_DEPTH} levels deep", "move inner rules to 'utils'")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
NULLS = ("~", "null", "Null", "NULL")
_CONSTANTS = {
    **dict.fromkeys(NULLS),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
#: Keys whose plain values are code, prose or paths: `fix: true` and `regex: 1` mean the text. Null is still null.
_TEXT_KEYS = frozenset({
    "pattern", "context", "regex", "fix", "template", "pat", "out", "replace", "by", "joinBy",
    "id", "message", "note", "url", "before", "after", "valid", "invalid",
    "ruleDirs", "utilDirs", "testDir", "snapshotDir",
})  # fmt: skip
#: Keys of a snapshot. Their values are code, even when that is `null`.
_CODE_KEYS = ("fixed", "source")
#: Likewise the items of these lists.
_CODE_LISTS = ("valid", "invalid")
#: What YAML does not allow in a file, and bytes that could not be decoded.
_FORBIDDEN = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"
#: How far above a syntax error to look for an odd character that may have caused it.
_LINES_ABOVE = 3


class Lines(NamedTuple):
    """The first and the last line of something, counted from 1."""

    first: int
    last: int


class Mapping(dict[str, Any]):
    """A mapping that knows which file it is from, and on which lines it and each of its entries stand."""

    def __init__(self, data: bytes | str = "", line: int = 0) -> None:
        super().__init__()
        self.data = data
        self.lines = Lines(line, line)
        self.entry_lines: dict[str, Lines] = {}

    def copy(self) -> "Mapping":
        twin = Mapping(self.data)
        twin.update(self)
        twin.lines = self.lines
        twin.entry_lines = self.entry_lines
        return twin


class _Open:
    """A collection that is being read, with the cost of writing it out in full."""

    def __init__(self, value: Any, anchor: str | None = None, size: int = 1) -> None:
        self.value = value
        self.anchor = anchor
        self.size = size
        self.height = 1
        self.key: str | None = None
        self.key_line = 0
        self.merges: list[Any] = []


def read_documents(data: bytes | str, origin: str) -> list[Any]:
    """The documents that are not empty.

    Values are built from the parser's events because PyYAML's own loader reads YAML 1.1, lets a
    duplicate key win, and has no limits.
    """
    if len(data) > MAX_BYTES:
        raise RuleError(f"{origin}: larger than {MAX_BYTES // 1_000_000} MB", "split it into several files")
    try:
        return [document for document in _Builder(data, origin).build() if document is not None]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, data, origin) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise _character_error(error, data, origin) from None


def _syntax_error(error: yaml.MarkedYAMLError, data: bytes | str, origin: str) -> RuleError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if "nesting depth" in str(error.problem):  # Some builds of PyYAML get there before we do.
        return RuleError(f"{origin}:{line}: {_TOO_DEEP[0]}", _TOO_DEEP[1])
    listing = Listing(data)
    suspects = [line, *listing.odd_between(line - _LINES_ABOVE, line)]
    if error.context_mark and "block" not in str(error.context):
        # Where the quote or the bracket was opened, or where the key without a colon stands.
        suspects.append(error.context_mark.line + 1)
    hint = "indent with spaces, and quote a value that holds ': ' or ' #', or starts with punctuation"
    return RuleError(f"{origin}:{line}: invalid YAML: {error.problem}", hint, listing.show(suspects))


def _character_error(error: Exception, data: bytes | str, origin: str) -> RuleError:
    problem = f"invalid YAML: {str(error).splitlines()[0]}"
    hint = "save the file as UTF-8, without control characters"
    listing = Listing(data)
    if line := listing.first_with(_FORBIDDEN):
        return RuleError(f"{origin}:{line}: {problem}", hint, listing.show([line]))
    return RuleError(f"{origin}: {problem}", hint)


def _last_line(event: yaml.ScalarEvent) -> int:
    end = event.end_mark
    assert end is not None
    if end.column == 0:  # A block of text ends at the very start of the line below it.
        return end.line
    return end.line + 1


class _Builder:
    def __init__(self, data: bytes | str, origin: str) -> None:
        self.data = data
        self.origin = origin
        self.line = 1
        #: Where the latest scalar ended.
        self.last_line = 1
        self.total = 0
        self.stack = [_Open([])]
        self.anchors: dict[str, _Open] = {}

    def build(self) -> list[Any]:
        for event in yaml.parse(self.data, Loader=_Loader):
            self.line = event.start_mark.line + 1 if event.start_mark else self.line
            if isinstance(event, yaml.ScalarEvent):
                self.last_line = _last_line(event)
                self._add(_Open(self._scalar(event), event.anchor, size=1 + len(event.value) // 64))
            elif isinstance(event, yaml.CollectionStartEvent):
                value = Mapping(self.data, self.line) if isinstance(event, yaml.MappingStartEvent) else []
                self.stack.append(_Open(value, event.anchor))
                self._check_limits(0)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._close(self.stack.pop())
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in self.anchors:
                    raise self._error(f"unknown alias '*{event.anchor}'", "quote a value that starts with *")
                self._add(self.anchors[event.anchor])
        return list(self.stack[0].value)

    def _scalar(self, event: yaml.ScalarEvent) -> object:
        top = self.stack[-1]
        text = event.value
        if event.tag is not None and not event.tag.startswith("tag:yaml.org"):
            raise self._error(f"'{event.tag}' is read as a YAML tag", "quote a value that starts with '!'")
        is_key = isinstance(top.value, dict) and top.key is None
        if event.tag == "tag:yaml.org,2002:null" and not is_key:
            return None
        if event.style or event.tag or is_key:
            return text
        if not text:
            return None
        if self._wants_text(text) and not any(outer.key == "metadata" for outer in self.stack):
            return text
        if text in _CONSTANTS:
            return _CONSTANTS[text]
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else text

    def _wants_text(self, text: str) -> bool:
        """Whether a plain value means what is written, going by the key that it or its list stands under."""
        top = self.stack[-1]
        if isinstance(top.value, list) and len(self.stack) > 1:
            key = self.stack[-2].key
            is_code = key in _CODE_LISTS
        else:
            key = top.key
            is_code = key in _CODE_KEYS
        return is_code or (key in _TEXT_KEYS and text not in NULLS)

    def _close(self, done: _Open) -> None:
        for merged in done.merges:
            if not isinstance(merged, dict):
                raise self._error("'<<' needs a mapping", "give it an alias of a mapping")
            done.value.update({key: value for key, value in merged.items() if key not in done.value})
        if isinstance(done.value, Mapping):
            done.value.lines = self._lines_from(done.value.lines.first)
        self.total -= done.size - 1
        self._add(done)

    def _add(self, item: _Open) -> None:
        top = self.stack[-1]
        if item.anchor:
            self.anchors[item.anchor] = item
        top.size += item.size
        top.height = max(top.height, item.height + 1)
        self.total += item.size
        self._check_limits(item.height)
        if isinstance(top.value, list):
            top.value.append(item.value)
        elif top.key is None:
            if not isinstance(item.value, str):
                raise self._error("a key must be text", "quote a value that starts with '{' or '['")
            if item.value in top.value:
                raise self._error(f"duplicate key '{item.value}'", "remove one, or list both under 'all'")
            top.key = item.value
            top.key_line = self.line
        else:
            if top.key == "<<":
                top.merges += item.value if isinstance(item.value, list) else [item.value]
            else:
                top.value[top.key] = item.value
                top.value.entry_lines[top.key] = self._lines_from(top.key_line)
            top.key = None

    def _lines_from(self, first: int) -> Lines:
        return Lines(first, max(first, self.last_line))

    def _check_limits(self, height: int) -> None:
        if len(self.stack) + height > MAX_DEPTH:
            raise self._error(*_TOO_DEEP)
        if self.total > MAX_VALUES:
            raise self._error(
                f"more than {MAX_VALUES:,} values once aliases are expanded", "use 'utils', or split the file"
            )

    def _error(self, problem: str, hint: str) -> RuleError:
        return RuleError(f"{self.origin}:{self.line}: {problem}", hint, Listing(self.data).show([self.line]))
