"""A check's result as Markdown, for the summary of a job in GitHub Actions. That shows only ten annotations."""

import html
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..api import Match, Plan
from .diagnostics import Diagnostic, diagnostics
from .style import safe

#: GitHub drops a summary of more than a megabyte.
_MOST_BYTES = 900_000
_MOST_CHARACTERS_A_CELL = 300


def job_summary(plan: Plan, fails: Callable[[Match], bool], headline: str, fix_command: str) -> bytes:
    found = sorted(diagnostics(plan.matches, fails), key=lambda one: not one.fails)
    lines = ["## git astedit", "", _text(headline), ""]
    if plan.files:
        lines += [f"Fix it with: {_code(fix_command, whole=True)}", ""]
    counts = Counter(one.match.rule for one in found)
    lines += _table(["Rule", "Matches"], ([_code(rule), str(count)] for rule, count in counts.most_common()))
    unchecked = [
        ["yes", _code(path), "", _code(f"Not checked: {reason.explanation}")] for path, reason in plan.unchecked
    ]
    lines += _table(["Fails", "Place", "Rule", "Message"], [*unchecked, *map(_row, found)])
    return _within_the_limit(lines)


def _row(found: Diagnostic) -> list[str]:
    place = f"{found.path}:{found.match.region.line}"
    return ["yes" if found.fails else "", _code(place), _code(found.match.rule), _code(found.message)]


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    body = [f"| {' | '.join(row)} |" for row in rows]
    if body:
        yield from (f"| {' | '.join(titles)} |", "|---" * len(titles) + "|", *body, "")


def _code(text: str, *, whole: bool = False) -> str:
    """In code, GitHub makes no link of a URL and no mention of a name."""
    return f"<code>{_text(text if whole else text[:_MOST_CHARACTERS_A_CELL])}</code>"


def _text(text: str) -> str:
    """Text in which nothing is markup."""
    escaped = html.escape(safe(text), quote=False)
    return escaped.translate({ord(mark): f"&#{ord(mark)};" for mark in "\\`*_[]|~$"})


def _within_the_limit(lines: Sequence[str]) -> bytes:
    data = "".join(f"{line}\n" for line in lines).encode()
    if len(data) <= _MOST_BYTES:
        return data
    kept, _, _ = data[:_MOST_BYTES].rpartition(b"\n")
    return kept + b"\n\nThe rest is in the job's log.\n"
