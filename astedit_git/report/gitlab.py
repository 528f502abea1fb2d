"""GitLab's Code Quality report."""

from collections.abc import Sequence

from .diagnostics import Diagnostic
from .json import Json, dumps
from .style import valid_unicode

_SEVERITIES = {"error": "critical", "warning": "major", "info": "minor", "hint": "info"}


def _issue(found: Diagnostic) -> Json:
    region = found.match.region
    return {
        "description": found.message,
        "check_name": found.match.rule,
        "fingerprint": found.fingerprint,
        "severity": _SEVERITIES[found.match.severity],
        "location": {"path": valid_unicode(found.path), "lines": {"begin": region.line, "end": region.end_line}},
    }


def render(found: Sequence[Diagnostic]) -> bytes:
    return dumps([_issue(diagnostic) for diagnostic in found])
