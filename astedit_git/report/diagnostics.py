"""What the formats for code review have in common."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..api import Located, Match, Status, Suggestion
from .style import valid_unicode

_REPORTED = (Status.REWRITTEN, Status.HELD, Status.FINDING, Status.FOUND, Status.UNSEARCHED)
_FINGERPRINT_LENGTH = 32
_REPLACEMENT_CHARACTERS_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A match as a comment in a code review."""

    path: str
    match: Match
    message: str
    #: It leaves out line numbers, so it survives edits elsewhere in the file.
    fingerprint: str
    suggestion: Suggestion | None
    #: It is a reason why the command fails.
    fails: bool = False

    @property
    def url(self) -> str:
        return str((self.match.extra or {}).get("url", ""))


def diagnostics(found: Iterable[Located], fails: Callable[[Match], bool] | None = None) -> list[Diagnostic]:
    seen: Counter[str] = Counter()
    result = []
    for located in found:
        match = located.match
        if match.status not in _REPORTED:
            continue
        without_spaces = "".join(match.text.split())
        key = "\0".join((located.path, match.rule, without_spaces))
        seen[key] += 1
        diagnostic = Diagnostic(
            path=located.path,
            match=match,
            message=valid_unicode(_message(match)),
            fingerprint=_fingerprint(key, occurrence=seen[key]),
            suggestion=_suggestion(match),
            fails=fails is not None and fails(match),
        )
        result.append(diagnostic)
    return result


def _fingerprint(key: str, occurrence: int) -> str:
    data = f"{key}\0{occurrence}".encode("utf-8", "surrogatepass")
    return hashlib.sha256(data).hexdigest()[:_FINGERPRINT_LENGTH]


def _suggestion(match: Match) -> Suggestion | None:
    suggestion = match.suggestion
    # JSON cannot carry bytes outside UTF-8, and a suggestion without them would damage the file.
    if suggestion and valid_unicode(suggestion.text) != suggestion.text:
        return None
    return suggestion


def _message(match: Match) -> str:
    if match.status is Status.HELD:
        return f"Not rewritten ({match.reason}): {match.message}"
    if match.status is Status.UNSEARCHED:
        return f"Not searched: {match.message}"
    if match.message:
        return match.message
    if match.suggestion and not _takes_in_later_lines(match):
        return _describe_replacement(match.suggestion.text)
    if match.status is Status.REWRITTEN:
        return f"The rule {match.rule} rewrites this, together with other lines; run 'git astedit fix'"
    return f"Matches the rule {match.rule}"


def _takes_in_later_lines(match: Match) -> bool:
    """Whether a suggestion is for a block of formatted lines, which would read badly on one."""
    assert match.suggestion is not None
    region, text = match.suggestion
    return "\n" in text.strip() and region.end_line > match.region.end_line


def _describe_replacement(replacement: str) -> str:
    one_line = " ".join(replacement.split())
    if not one_line:
        return "Delete this"
    return f"Rewrite as: {one_line[:_REPLACEMENT_CHARACTERS_SHOWN]}"
