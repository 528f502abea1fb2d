"""What the formats for code review have in common."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..api import Located, Match, Region
from .style import valid_unicode


class Diagnostic(NamedTuple):
    path: str
    match: Match
    message: str
    #: It leaves out line numbers, so it survives edits elsewhere in the file.
    fingerprint: str
    suggestion: tuple[Region, str] | None

    @property
    def url(self) -> str:
        return str((self.match.extra or {}).get("url", ""))


def diagnostics(found: Iterable[Located]) -> list[Diagnostic]:
    seen: Counter[str] = Counter()
    result = []
    for path, match, _ in found:
        if match.status in ("rewritten", "held", "finding", "found", "unsearched"):
            key = "\0".join((path, match.rule, "".join(match.text.split())))
            seen[key] += 1
            fingerprint = hashlib.sha256(f"{key}\0{seen[key]}".encode("utf-8", "surrogatepass")).hexdigest()[:32]
            # JSON cannot carry bytes outside UTF-8, and a suggestion without them would damage the file.
            suggestion = (
                match.suggestion
                if match.suggestion and valid_unicode(match.suggestion[1]) == match.suggestion[1]
                else None
            )
            result.append(Diagnostic(path, match, valid_unicode(_message(match)), fingerprint, suggestion))
    return result


def _message(match: Match) -> str:
    if match.status == "held":
        return f"Not rewritten ({match.reason}): {match.message}"
    if match.status == "unsearched":
        return f"Not searched: {match.message}"
    if match.status == "rewritten" and not (match.message or match.suggestion):
        return f"The rule {match.rule} rewrites this, together with other lines; run 'git astedit fix'"
    if match.message or not match.suggestion:
        return match.message or f"Matches the rule {match.rule}"
    text = " ".join(match.suggestion[1].split())
    return f"Rewrite as: {text[:200]}" if text else "Delete this"
