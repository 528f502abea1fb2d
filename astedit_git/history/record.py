"""The commit message, and the record in it from which `verify` rebuilds the commit.

A reviewer reads the message, and `verify` reads the record. So that both see the same, a message may hold only one
record, spelt exactly as `spell` writes it: there is then no room for a second key of one name, or for text that is
pushed out of sight.
"""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import __version__
from ..errors import DamagedError, PlanError, plural
from ..plans.plan import Declined
from ..rewrite.python import versions
from ..rules.reasons import RISKS

FORMAT = 2
_MARK = "Rewritten by git astedit with:"
# `git merge --squash` indents the whole message.
_MARK_LINE = re.compile(rf"(?m)^([ \t]*){_MARK}[ \t]*$")
_COUNTS_LINE = re.compile(r"(?m)^[ \t]*(\d{1,15}) replacements? in (\d{1,15}) files?:$")


class Record(NamedTuple):
    rules: dict[str, Any]
    repeat: bool = False
    allow: tuple[str, ...] = ()
    pathspecs: tuple[str, ...] = ()
    protected: tuple[str, ...] = ()
    #: The chosen subset: these paths alone, or all but these, and within them these lines and matches.
    only: tuple[str, ...] | None = None
    omitted: tuple[str, ...] = ()
    lines: Mapping[str, tuple[tuple[int, int], ...]] = {}
    declined: Declined = {}
    #: The oldest Python of each folder that declares one. Format 1 does not say.
    python: Mapping[str, str] = {}
    version: str = __version__
    format: int = FORMAT


def rule_name(rule: str) -> str:
    """Quoted unless it is plain, so that an id cannot add a line or a trailer."""
    return rule if re.fullmatch(r"[\w.+/-]+", rule) else json.dumps(rule)


def _layout(value: object, indent: str) -> str:
    """JSON that a reviewer can read: whatever is short stays on one line."""
    flat = json.dumps(value)
    if len(indent + flat) <= 88 or not isinstance(value, dict | list | tuple):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        rows, brackets = [f"{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items()], "{}"
    else:
        rows, brackets = [_layout(item, inner) for item in value], "[]"
    return brackets[0] + ",".join(f"\n{inner}{row}" for row in rows) + f"\n{indent}{brackets[1]}"


def _subject(rules: Mapping[str, int], record: Record) -> str:
    if len(rules) != 1:
        return f"Apply {plural(len(rules), 'rewrite rule')}"
    (name,) = rules
    # An op that was given no id is better told by what it does.
    for op in (op for document in record.rules["rules"] for op in document.get("ops", ())):
        told = f"Rewrite {op['pat']} as {op['out']}" if op.get("out") else f"Delete {op['pat']}"
        if op["id"] == name and re.fullmatch(r"op-\d+", name) and told.isprintable() and len(told) <= 72:
            return told
    return f"Apply {rule_name(name)}"


def spell(record: Record) -> str:
    """The record's one spelling."""
    fields = {key: value for key, value in record._asdict().items() if value}
    return "    " + _layout({"format": record.format} | fields, "    ")


def message(text: str | None, counts: Mapping[str, int], files: int, record: Record) -> str:
    """`counts` are the replacements by rule."""
    own_words = (text or "").replace("\0", "").replace("\r\n", "\n").strip()
    quoted = _MARK_LINE.sub(r"> \g<0>", own_words)
    return "\n".join([
        quoted or _subject(counts, record),
        "",
        f"{plural(sum(counts.values()), 'replacement')} in {plural(files, 'file')}:",
        *(f"  {rule_name(rule)}: {count}" for rule, count in sorted(counts.items())),
        "",
        _MARK,
        "",
        spell(record),
        "",
        f"Astedit-Version: {record.version}",
        "",
    ])  # fmt: skip


def claimed_counts(text: str) -> tuple[int, int] | None:
    """The replacements and files that a message says it has."""
    claims = _COUNTS_LINE.findall(text.replace("\r\n", "\n"))
    return (int(claims[-1][0]), int(claims[-1][1])) if claims else None


def parse(text: str) -> Record | None:
    """The record in a commit message, if it has one."""
    text = text.replace("\r\n", "\n") + "\n"
    marks = list(_MARK_LINE.finditer(text))
    if not marks:
        return None
    if len(marks) > 1:
        raise DamagedError("its message has more than one record")
    indent = marks[0][1]
    block = re.compile(rf"\n[ \t]*\n((?:{indent}    .*\n)+)").match(text, marks[0].end())
    lines = block[1].split("\n")[:-1] if block else []
    return read("\n".join(line.removeprefix(indent) for line in lines).rstrip())


def read(spelt: str) -> Record:
    try:
        body = json.loads(spelt)
        if body["format"] > FORMAT:
            problem = f"the commit's record has format {body['format']}, newer than this release"
            raise PlanError(problem, "upgrade git-astedit")
        record = _typed(Record(**body))
        is_canonical = spell(record) == spelt
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        raise DamagedError("its record is damaged") from None
    if not is_canonical:
        raise DamagedError("its record was edited: it is not spelt as git-astedit writes it")
    return record


def _typed(record: Record) -> Record:
    """The record with each value in its proper type. A value that this changes makes the spelling differ."""
    has_newer_keys = bool(record.python) or "projectScope" in record.rules
    if record.format < 1 or (record.format == 1 and has_newer_keys):
        raise ValueError
    if not (set(record.allow) <= set(RISKS) and set(record.python.values()) <= set(versions.KNOWN)):
        raise ValueError
    return Record(
        dict(record.rules),
        bool(record.repeat),
        tuple(record.allow),
        _paths(record.pathspecs),
        _paths(record.protected),
        None if record.only is None else _paths(record.only),
        _paths(record.omitted),
        {path: tuple((int(a), int(b)) for a, b in ranges) for path, ranges in record.lines.items()},
        {path: [(str(rule), int(a), int(b)) for rule, a, b in keys] for path, keys in record.declined.items()},
        record.python,
        str(record.version),
        int(record.format),
    )


def _paths(values: tuple[str, ...]) -> tuple[str, ...]:
    if any(not path or b"\0" in os.fsencode(path) for path in values):
        raise ValueError
    return tuple(values)
