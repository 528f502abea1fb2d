"""What the merge strategy did, for people."""

from collections.abc import Iterator, Sequence

from ..api import Account, Ignored, Replayed
from ..errors import AsteditError, plural
from . import text
from .style import Style, safe

_FILES_SHOWN = 20
_NAMES_SHOWN = 8


def lines(account: Account, style: Style) -> Iterator[str]:
    yield from (f"astedit: {note}" for note in account.notes)
    for ignored in account.ignored:
        yield _ignored(ignored)
    for replayed in account.replayed:
        yield from _replayed(replayed, style)
    for path, why in account.originals.items():
        yield f"astedit: merged {safe(path)} from its originals, so check that its new code is migrated: {why}"
    yield from map(safe, account.messages)
    if account.failure:
        yield from _failure(account.failure)
    elif account.stops_for_a_look:
        yield "astedit: stopped for -X strict; check the code named above, then go on"


def _ignored(ignored: Ignored) -> str:
    what = _names(ignored.rules) or "the record"
    return f"astedit: ignored {what} of {_commit(ignored)}: {safe(ignored.why)}"


def _replayed(replayed: Replayed, style: Style) -> Iterator[str]:
    details = list(_details(replayed, style))
    if details:
        verb = "ran" if replayed.is_anew else "replayed"
        size = f"{plural(sum(replayed.files.values()), 'replacement')} in {plural(len(replayed.files), 'file')}"
        again = " anew" if replayed.is_anew else ""
        yield f"astedit: {verb} {_names(replayed.rules)} of {_commit(replayed)}{again}: {size}"
        yield from (f"  {line}" for line in details)


def _details(replayed: Replayed, style: Style) -> Iterator[str]:
    yield from _first([f"{safe(path)} | {count}" for path, count in replayed.files.items()])
    yield from _first(
        [f"{safe(path)}: left alone, as its side has made this change without a record" for path in replayed.left_alone]
    )
    places = [f"{safe(path)}:{match.region.line}" for path, match, _ in replayed.taken_for_new]
    yield from _first([f"{place}: left alone, as it seems to be migrated already" for place in places])
    for rule, paths in replayed.idle.items():
        yield f"ignored {safe(rule)}, which would change {_names(paths)}: it rewrote nothing in that commit"
    if replayed.idle:
        yield f"to run such rules too: git astedit fix --rules-from {replayed.commit.id[:12]} --only RULE_ID"
    yield from text.problems(replayed.problems, style)
    for path, match, _ in replayed.escaped:
        yield f"{safe(path)}:{match.region.line}: not migrated [{safe(match.rule)}] edited, and no longer a match"
    yield from text.skipped(replayed.skipped)
    yield from text.unformatted(replayed.unformatted)


def _failure(error: AsteditError) -> Iterator[str]:
    yield f"astedit: could not replay the rewrites: {safe(error.message)}"
    yield from (f"  {safe(line)}" for line in error.details)
    if error.hint:
        yield f"hint: {safe(error.hint.replace('--no-formatter', '-X no-formatter'))}"
    yield "hint: this is git's own merge, in which new code is not migrated; abort and try again, or check it and go on"


def _first(rows: Sequence[str]) -> Iterator[str]:
    yield from rows[:_FILES_SHOWN]
    if len(rows) > _FILES_SHOWN:
        yield f"and {len(rows) - _FILES_SHOWN} more"


def _names(names: Sequence[str]) -> str:
    listed = ", ".join(map(safe, names[:_NAMES_SHOWN]))
    if len(names) > _NAMES_SHOWN:
        listed += f" and {len(names) - _NAMES_SHOWN} more"
    return listed


def _commit(entry: Ignored | Replayed) -> str:
    return f"{entry.commit.id[:12]} ({safe(entry.commit.subject)})"
