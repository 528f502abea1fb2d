"""The commit message, and the record in it from which `verify` rebuilds the commit."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import __version__
from ..errors import DamagedError, PlanError, plural
from .plan import Declined

FORMAT = 1
_MARK = "Rewritten by git astedit with:"
_BLOCK = re.compile(rf"(?m)^{_MARK}\n\n((?: {{4}}.*\n)+)")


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
    version: str = __version__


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


def _subject(rules: Counter[str], record: Record) -> str:
    if len(rules) != 1:
        return f"Apply {plural(len(rules), 'rewrite rule')}"
    (name,) = rules
    # An op that was given no id is better told by what it does.
    for op in (op for document in record.rules["rules"] for op in document.get("ops", ())):
        told = f"Rewrite {op['pat']} as {op['out']}" if op.get("out") else f"Delete {op['pat']}"
        if op["id"] == name and re.fullmatch(r"op-\d+", name) and told.isprintable() and len(told) <= 72:
            return told
    return f"Apply {rule_name(name)}"


def message(text: str | None, counts: Mapping[str, Counter[str]], record: Record) -> str:
    total = sum(counts.values(), Counter())
    fields = {key: value for key, value in record._asdict().items() if value}
    body = _layout({"format": FORMAT, **fields}, "    ")
    return "\n".join([
        (text or "").replace("\0", "").strip() or _subject(total, record),
        "",
        f"{plural(total.total(), 'replacement')} in {plural(len(counts), 'file')}:",
        *(f"  {rule_name(rule)}: {count}" for rule, count in sorted(total.items())),
        "",
        _MARK,
        "",
        f"    {body}",
        "",
        f"Astedit-Version: {__version__}",
        "",
    ])  # fmt: skip


def parse(text: str) -> Record | None:
    """The last record in a message, so that none in the author's own text can take its place."""
    if not (blocks := _BLOCK.findall(text.replace("\r\n", "\n") + "\n")):
        return None
    try:
        body = json.loads(blocks[-1])
        if (version := body.pop("format")) > FORMAT:
            raise PlanError(f"the commit's record has format {version}, newer than this release", "upgrade git-astedit")
        record = Record(**body)
        lists = (record.allow, record.pathspecs, record.protected, record.only or (), record.omitted)
        if not isinstance(record.rules, dict) or not all(
            isinstance(v, str) and "\0" not in v for vs in lists for v in vs
        ):
            raise TypeError
        return record._replace(
            lines={path: tuple((int(a), int(b)) for a, b in ranges) for path, ranges in record.lines.items()},
            declined={path: [(str(r), int(a), int(b)) for r, a, b in keys] for path, keys in record.declined.items()},
            version=str(record.version),
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        raise DamagedError("its record is damaged") from None
