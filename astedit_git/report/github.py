"""Annotations for GitHub Actions."""

from collections.abc import Sequence

from .diagnostics import Diagnostic
from .style import safe

_COMMANDS = {"error": "error", "warning": "warning"}


def _data(text: str) -> str:
    return safe(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(value: object) -> str:
    return _data(str(value)).replace(":", "%3A").replace(",", "%2C")


def _annotation(found: Diagnostic) -> str:
    region = found.match.region
    properties: dict[str, object] = {"file": found.path, "line": region.line, "endLine": region.end_line}
    if region.line == region.end_line:
        properties |= {"col": region.column, "endColumn": region.end_column}
    listed = ",".join(f"{key}={_property(value)}" for key, value in (properties | {"title": found.match.rule}).items())
    return f"::{_COMMANDS.get(found.match.severity, 'notice')} {listed}::{_data(found.message)}\n"


def render(found: Sequence[Diagnostic]) -> bytes:
    return "".join(map(_annotation, found)).encode()
