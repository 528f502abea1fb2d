"""Annotations for GitHub Actions."""

from collections import Counter
from collections.abc import Sequence

from ..api import Skipped
from .diagnostics import Diagnostic
from .style import safe, without_workflow_commands

_COMMANDS = {"error": "error", "warning": "warning"}
_SHOWN_OF_A_LEVEL = 10


def _data(text: str) -> str:
    return safe(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(value: object) -> str:
    return _data(str(value)).replace(":", "%3A").replace(",", "%2C")


def _annotation(found: Diagnostic) -> str:
    region = found.match.region
    properties: dict[str, object] = {"file": found.path, "line": region.line, "endLine": region.end_line}
    if region.line == region.end_line:
        properties |= {"col": region.column, "endColumn": region.end_column}
    properties["title"] = found.match.rule
    listed = ",".join(f"{key}={_property(value)}" for key, value in properties.items())
    return f"::{_level(found)} {listed}::{_data(found.message)}\n"


def _level(found: Diagnostic) -> str:
    return "error" if found.fails else _COMMANDS.get(found.match.severity, "notice")


def unchecked(files: Sequence[Skipped]) -> bytes:
    """An error for each of the first few files that fail a check because they were skipped."""
    lines = []
    for path, reason in files[:_SHOWN_OF_A_LEVEL]:
        lines.append(f"::error file={_property(path)},title={reason}::{_data(f'Not checked: {reason.explanation}')}\n")
    return "".join(lines).encode()


def _log_line(found: Diagnostic) -> str:
    line = f"- {found.path}:{found.match.region.line} [{found.match.rule}] {found.message}"
    return without_workflow_commands(safe(line)) + "\n"


def render(found: Sequence[Diagnostic]) -> bytes:
    lines = list(map(_annotation, found))
    levels = Counter(map(_level, found))
    if max(levels.values(), default=0) > _SHOWN_OF_A_LEVEL:
        # The log shows an annotation's message without its place.
        lines.append(f"GitHub shows only {_SHOWN_OF_A_LEVEL} annotations of each level. These are all {len(found)}:\n")
        lines += map(_log_line, found)
    return "".join(lines).encode()
