"""Reads YAML 1.2 documents with line numbers, within fixed limits.

Values are built from the parser's events, because PyYAML's own loader reads YAML 1.1 (in which `severity: off` is
false), lets a duplicate key win, and has no limits.
"""

import re
from typing import Any, NamedTuple

import yaml

from ..errors import RuleError
from .excerpts import NumberedLines

MAX_BYTES = 4_000_000
MAX_DEPTH = 64
MAX_VALUES = 250_000
#: A text counts as one more value for each so many characters.
_CHARACTERS_IN_A_VALUE = 64

_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_TOO_DEEP_HINT = "move inner rules to 'utils'"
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


class LineRange(NamedTuple):
    """The first and the last line of something, counted from 1."""

    first: int
    last: int


class YamlMap(dict[str, Any]):
    """A mapping that knows which file it is from, and on which lines it and each of its entries stand."""

    def __init__(self, data: bytes | str = "", line: int = 0) -> None:
        super().__init__()
        self.data = data
        self.lines = LineRange(line, line)
        self.entry_lines: dict[str, LineRange] = {}

    def copy(self) -> "YamlMap":
        twin = YamlMap(self.data)
        twin.update(self)
        twin.lines = self.lines
        twin.entry_lines = self.entry_lines
        return twin


class _Node:
    """A value that is being read, and what it would cost to write it out with its aliases expanded."""

    def __init__(self, value: Any, anchor: str | None = None, size: int = 1) -> None:
        self.value = value
        self.anchor = anchor
        #: How many values it holds, itself included.
        self.size = size
        #: How many levels it has.
        self.height = 1
        #: In a mapping, the key whose value comes next.
        self.key: str | None = None
        self.key_line = 0
        #: In a mapping, what stands under `<<`.
        self.merges: list[Any] = []

    @property
    def expects_key(self) -> bool:
        return isinstance(self.value, dict) and self.key is None


def read_documents(data: bytes | str, origin: str) -> list[Any]:
    """The value of each document that is not empty. Every mapping in it is a `YamlMap`."""
    if len(data) > MAX_BYTES:
        raise RuleError(f"{origin}: larger than {MAX_BYTES // 1_000_000} MB", "split it into several files")
    try:
        return [document for document in _Builder(data, origin).build() if document is not None]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, data, origin) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise _character_error(error, data, origin) from None


def _syntax_error(error: yaml.MarkedYAMLError, data: bytes | str, origin: str) -> RuleError:
    line = 1
    if error.problem_mark:
        line = error.problem_mark.line + 1
    if "nesting depth" in str(error.problem):  # Some builds of PyYAML get there before we do.
        return RuleError(f"{origin}:{line}: {_TOO_DEEP}", _TOO_DEEP_HINT)
    lines = NumberedLines(data)
    suspects = [line, *lines.odd_between(line - _LINES_ABOVE, line)]
    if error.context_mark and "block" not in str(error.context):
        # Where the quote or the bracket was opened, or where the key without a colon stands.
        suspects.append(error.context_mark.line + 1)
    hint = "indent with spaces, and quote a value that holds ': ' or ' #', or starts with punctuation"
    return RuleError(f"{origin}:{line}: invalid YAML: {error.problem}", hint, lines.show(suspects))


def _character_error(error: Exception, data: bytes | str, origin: str) -> RuleError:
    problem = f"invalid YAML: {str(error).splitlines()[0]}"
    hint = "save the file as UTF-8, without control characters"
    lines = NumberedLines(data)
    line = lines.first_with(_FORBIDDEN)
    if line is None:
        return RuleError(f"{origin}: {problem}", hint)
    return RuleError(f"{origin}:{line}: {problem}", hint, lines.show([line]))


def _last_line(event: yaml.ScalarEvent) -> int:
    end = event.end_mark
    assert end is not None
    if end.column == 0:  # A block of text ends at the very start of the line below it.
        return end.line
    return end.line + 1


class _Builder:
    """Builds values from the parser's events, with a stack of the collections that are still open.

    At the `b` of `rule: {any: [a, b]}`, the stack holds the list of documents, the mapping at its key `rule`, the
    mapping at its key `any`, and `[a]`. A finished value is added to whatever is on top.
    """

    def __init__(self, data: bytes | str, origin: str) -> None:
        self.data = data
        self.origin = origin
        #: Where the latest event began.
        self.line = 1
        #: Where the latest scalar ended.
        self.last_line = 1
        #: How many values there are so far, with aliases expanded.
        self.total = 0
        self.stack = [_Node([])]
        self.anchors: dict[str, _Node] = {}

    def build(self) -> list[Any]:
        for event in yaml.parse(self.data, Loader=_Loader):
            if event.start_mark:
                self.line = event.start_mark.line + 1
            if isinstance(event, yaml.ScalarEvent):
                self._add_scalar(event)
            elif isinstance(event, yaml.MappingStartEvent):
                self._open(YamlMap(self.data, self.line), event.anchor)
            elif isinstance(event, yaml.SequenceStartEvent):
                self._open([], event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._close()
            elif isinstance(event, yaml.AliasEvent):
                self._add_alias(event)
        return list(self.stack[0].value)

    def _add_scalar(self, event: yaml.ScalarEvent) -> None:
        self.last_line = _last_line(event)
        size = 1 + len(event.value) // _CHARACTERS_IN_A_VALUE
        self._add(_Node(self._scalar(event), event.anchor, size))

    def _add_alias(self, event: yaml.AliasEvent) -> None:
        if event.anchor not in self.anchors:
            raise self._error(f"unknown alias '*{event.anchor}'", "quote a value that starts with *")
        self._add(self.anchors[event.anchor])

    def _scalar(self, event: yaml.ScalarEvent) -> object:
        text = event.value
        if event.tag is not None and not event.tag.startswith("tag:yaml.org"):
            raise self._error(f"'{event.tag}' is read as a YAML tag", "quote a value that starts with '!'")
        if self.stack[-1].expects_key:
            return text
        if event.tag == "tag:yaml.org,2002:null":
            return None
        if event.style or event.tag:
            return text
        return self._plain_value(text)

    def _plain_value(self, text: str) -> object:
        """What a value without quotes or a tag means."""
        if not text:
            return None
        if self._wants_text(text) and not self._is_in_metadata():
            return text
        if text in _CONSTANTS:
            return _CONSTANTS[text]
        if re.fullmatch(r"[-+]?[0-9]{1,18}", text):
            return int(text)
        return text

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

    def _is_in_metadata(self) -> bool:
        """Whether the value is under `metadata`, where the keys are the user's own."""
        return any(outer.key == "metadata" for outer in self.stack)

    def _open(self, collection: YamlMap | list[Any], anchor: str | None) -> None:
        self.stack.append(_Node(collection, anchor))
        self._check_limits(height=0)

    def _close(self) -> None:
        node = self.stack.pop()
        if isinstance(node.value, YamlMap):
            self._merge(node.value, node.merges)
            node.value.lines = self._lines_from(node.value.lines.first)
        # What it holds has been counted, and is about to be counted again as a part of it.
        self.total -= node.size - 1
        self._add(node)

    def _merge(self, mapping: YamlMap, merges: list[Any]) -> None:
        """Take in what stood under `<<`. The mapping's own keys win, and then the earlier ones."""
        for merged in merges:
            if not isinstance(merged, dict):
                raise self._error("'<<' needs a mapping", "give it an alias of a mapping")
            for key, value in merged.items():
                mapping.setdefault(key, value)

    def _add(self, node: _Node) -> None:
        """Put a finished value into the collection that is open."""
        if node.anchor:
            self.anchors[node.anchor] = node
        parent = self.stack[-1]
        parent.size += node.size
        parent.height = max(parent.height, node.height + 1)
        self.total += node.size
        self._check_limits(node.height)
        if isinstance(parent.value, list):
            parent.value.append(node.value)
        elif parent.expects_key:
            self._begin_entry(parent, node.value)
        else:
            self._finish_entry(parent, node.value)

    def _begin_entry(self, parent: _Node, key: object) -> None:
        if not isinstance(key, str):
            raise self._error("a key must be text", "quote a value that starts with '{' or '['")
        if key in parent.value:
            raise self._error(f"duplicate key '{key}'", "remove one, or list both under 'all'")
        parent.key = key
        parent.key_line = self.line

    def _finish_entry(self, parent: _Node, value: object) -> None:
        if parent.key != "<<":
            parent.value[parent.key] = value
            parent.value.entry_lines[parent.key] = self._lines_from(parent.key_line)
        elif isinstance(value, list):
            parent.merges += value
        else:
            parent.merges.append(value)
        parent.key = None

    def _lines_from(self, first: int) -> LineRange:
        return LineRange(first, max(first, self.last_line))

    def _check_limits(self, height: int) -> None:
        if len(self.stack) + height > MAX_DEPTH:
            raise self._error(_TOO_DEEP, _TOO_DEEP_HINT)
        if self.total > MAX_VALUES:
            problem = f"more than {MAX_VALUES:,} values once aliases are expanded"
            raise self._error(problem, "use 'utils', or split the file")

    def _error(self, problem: str, hint: str) -> RuleError:
        return RuleError(f"{self.origin}:{self.line}: {problem}", hint, NumberedLines(self.data).show([self.line]))
