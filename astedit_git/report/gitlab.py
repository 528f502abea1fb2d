"""GitLab's Code Quality report."""

from collections.abc import Sequence

from .diagnostics import Diagnostic
from .json import dumps
from .style import valid_unicode

_SEVERITIES = {"error": "critical", "warning": "major", "info": "minor", "hint": "info"}


def render(found: Sequence[Diagnostic]) -> bytes:
    return dumps([
        {
            "description": diagnostic.message,
            "check_name": diagnostic.match.rule,
            "fingerprint": diagnostic.fingerprint,
            "severity": _SEVERITIES[diagnostic.match.severity],
            "location": {
                "path": valid_unicode(diagnostic.path),
                "lines": {"begin": diagnostic.match.region.line, "end": diagnostic.match.region.end_line},
            },
        }
        for diagnostic in found
    ])  # fmt: skip
