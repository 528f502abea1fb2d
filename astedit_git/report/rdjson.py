"""reviewdog's diagnostic format, with suggestions."""

from collections.abc import Sequence

from ..api import Region
from .diagnostics import Diagnostic
from .json import Json, dumps
from .style import valid_unicode

_SEVERITIES = {"error": "ERROR", "warning": "WARNING"}


def _range(region: Region) -> Json:
    """Its columns count bytes."""
    return {
        "start": {"line": region.line, "column": region.byte_column},
        "end": {"line": region.end_line, "column": region.end_byte_column},
    }


def _diagnostic(found: Diagnostic) -> Json:
    # GitHub takes a suggestion only on the very lines of its comment.
    place = _range(found.suggestion[0] if found.suggestion else found.match.region)
    return {
        "message": found.message,
        "location": {"path": valid_unicode(found.path), "range": place},
        "severity": _SEVERITIES.get(found.match.severity, "INFO"),
        "code": {"value": found.match.rule} | ({"url": found.url} if found.url else {}),
        "suggestions": [{"range": place, "text": found.suggestion[1]}] if found.suggestion else [],
    }


def render(found: Sequence[Diagnostic]) -> bytes:
    return dumps({"source": {"name": "git-astedit"}, "diagnostics": list(map(_diagnostic, found))})
