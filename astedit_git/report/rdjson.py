"""reviewdog's diagnostic format, with suggestions."""

from collections.abc import Sequence

from ..api import Region
from .diagnostics import Diagnostic
from .json import Json, dumps
from .style import valid_unicode

_SEVERITIES = {"error": "ERROR", "warning": "WARNING"}


def _range(region: Region) -> Json:
    """A region as a range. Its columns count bytes."""
    return {
        "start": {"line": region.line, "column": region.byte_column},
        "end": {"line": region.end_line, "column": region.end_byte_column},
    }


def _diagnostic(found: Diagnostic) -> Json:
    place = _range(found.match.region)
    suggestions = []
    if found.suggestion:
        # GitHub takes a suggestion only on the very lines of its comment.
        place = _range(found.suggestion.region)
        suggestions.append({"range": place, "text": found.suggestion.text})
    code = {"value": found.match.rule}
    if found.url:
        code["url"] = found.url
    return {
        "message": found.message,
        "location": {"path": valid_unicode(found.path), "range": place},
        "severity": _SEVERITIES.get(found.match.severity, "INFO"),
        "code": code,
        "suggestions": suggestions,
    }


def render(found: Sequence[Diagnostic]) -> bytes:
    return dumps({"source": {"name": "git-astedit"}, "diagnostics": list(map(_diagnostic, found))})
