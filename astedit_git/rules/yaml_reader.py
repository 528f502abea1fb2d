"""YAML 1.2 documents with line numbers, read within fixed limits."""

import re
from typing import Any

import yaml

from ..errors import RuleError

MAX_BYTES = 4_000_000
MAX_DEPTH = 64
MAX_VALUES = 250_000

_TOO_DEEP = (f"nested more than {MAX_DEPTH} levels deep", "move inner rules to 'utils'")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONSTANTS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
#: Keys whose plain values are code or prose: `fix: true` and `regex: 1` mean the text.
_TEXT_KEYS = frozenset({
    "pattern", "context", "regex", "fix", "template", "pat", "out", "replace", "by", "joinBy",
    "id", "message", "note", "before", "after",
})  # fmt: skip


class Mapping(dict[str, Any]):
    """A mapping that knows on which line it and each of its keys stand."""

    def __init__(self, line: int = 0) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[str, int] = {}


def line_of(value: object, key: str = "") -> int:
    return value.lines.get(key, value.line) if isinstance(value, Mapping) else 0


class _Open:
    """A collection that is being read, with the cost of writing it out in full."""

    def __init__(self, value: Any, anchor: str | None = None, size: int = 1) -> None:
        self.value = value
        self.anchor = anchor
        self.size = size
        self.height = 1
        self.key: str | None = None
        self.merges: list[Any] = []


def read_documents(data: bytes | str, origin: str) -> list[Any]:
    """The documents that are not empty.

    Values are built from the parser's events because PyYAML's own loader reads YAML 1.1, lets a
    duplicate key win, and has no limits.
    """
    if len(data) > MAX_BYTES:
        raise RuleError(f"{origin}: larger than {MAX_BYTES // 1_000_000} MB", "split it into several files")
    try:
        return [document for document in _Builder(origin).build(data) if document is not None]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if "nesting depth" in str(error.problem):  # Some builds of PyYAML get there before we do.
            raise RuleError(f"{origin}:{line}: {_TOO_DEEP[0]}", _TOO_DEEP[1]) from None
        hint = "indent with spaces, and quote a value that holds ': ' or ' #', or starts with punctuation"
        raise RuleError(f"{origin}:{line}: invalid YAML: {error.problem}", hint) from None
    except (yaml.YAMLError, UnicodeError) as error:
        problem = str(error).splitlines()[0]
        raise RuleError(f"{origin}: invalid YAML: {problem}", "save the file as UTF-8") from None


class _Builder:
    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.line = 1
        self.total = 0
        self.stack = [_Open([])]
        self.anchors: dict[str, _Open] = {}

    def build(self, data: bytes | str) -> list[Any]:
        for event in yaml.parse(data, Loader=_Loader):
            self.line = event.start_mark.line + 1 if event.start_mark else self.line
            if isinstance(event, yaml.ScalarEvent):
                self._add(_Open(self._scalar(event), event.anchor, size=1 + len(event.value) // 64))
            elif isinstance(event, yaml.CollectionStartEvent):
                value = Mapping(self.line) if isinstance(event, yaml.MappingStartEvent) else []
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
        if event.style or event.tag or is_key or (top.key in _TEXT_KEYS and text):
            return text
        if text in _CONSTANTS:
            return _CONSTANTS[text]
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else text

    def _close(self, done: _Open) -> None:
        for merged in done.merges:
            if not isinstance(merged, dict):
                raise self._error("'<<' needs a mapping", "give it an alias of a mapping")
            done.value.update({key: value for key, value in merged.items() if key not in done.value})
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
            top.value.lines[top.key] = self.line
        else:
            if top.key == "<<":
                top.merges += item.value if isinstance(item.value, list) else [item.value]
            else:
                top.value[top.key] = item.value
            top.key = None

    def _check_limits(self, height: int) -> None:
        if len(self.stack) + height > MAX_DEPTH:
            raise self._error(*_TOO_DEEP)
        if self.total > MAX_VALUES:
            raise self._error(
                f"more than {MAX_VALUES:,} values once aliases are expanded", "use 'utils', or split the file"
            )

    def _error(self, problem: str, hint: str) -> RuleError:
        return RuleError(f"{self.origin}:{self.line}: {problem}", hint)
