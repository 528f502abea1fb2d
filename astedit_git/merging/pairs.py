"""Compares what a rewrite did to a file's base with what it did to one side.

If it changed some code in the base and not on the side, the merge would take that for the side's wish to change it
back, and undo the migration. Such a file is merged from its originals.
"""

from bisect import bisect_right
from collections.abc import Set
from typing import NamedTuple

from ..planning.rewriting import Rewritten
from ..plans.plan import Located
from ..rewrite.results import Match, MatchKey, Status
from ..text.alignment import Alignment
from ..text.edits import merged
from ..text.source import Source
from ..text.tokens import Tokens
from .declining import Counterparts
from .evidence import Sign, Witness, sites_of

_LEFT_AS_IT_IS = (Status.HELD, Status.SUPPRESSED)


class Half(NamedTuple):
    """One version of a pair, after the replay."""

    file: Rewritten
    #: The ids of the rules that cover its path.
    rules: Set[str]
    #: Matches that were left alone, and so still have the old code.
    declined: Set[MatchKey] = frozenset()
    #: The rules that it has from its own history, and that were not run.
    has: Set[str] = frozenset()
    #: Matches that were left alone because they have the new code.
    already_new: Set[MatchKey] = frozenset()

    def with_status(self, *statuses: Status) -> list[Match]:
        return [match for match in self.file.matches if match.status in statuses]


def obstacle(base: Half, side: Half) -> str:
    """Why the two cannot be merged as they were rewritten; empty if they can."""
    if _is_left_by_its_own_run(base, side):
        return "both sides have the rewrite, but not in the same places"
    return _one_way(base, side, "on the side that lacks the rewrite") or _one_way(side, base, "in the merge base")


def _is_left_by_its_own_run(base: Half, side: Half) -> bool:
    sites = [site for site in sites_of(base.file.outcome) if site.key.rule in side.has]
    return bool(sites) and _witness(base, side).signs(sites)[Sign.LEFT] > 0


def _witness(base: Half, side: Half) -> Witness:
    unformatted = Source(base.file.before).edited(base.file.outcome.edits)
    return Witness(base.file.before, unformatted, side.file.before)


def _one_way(done: Half, other: Half, where: str) -> str:
    """Why some code that is rewritten in one version is not in the other."""
    rewritten = done.with_status(Status.REWRITTEN)
    if not rewritten:
        return ""
    if any(match.rule not in other.rules for match in rewritten):
        return f"it is out of scope {where}"
    if other.file.outcome.skipped:
        return f"it is skipped {where} ({other.file.outcome.skipped})"
    left = other.with_status(*_LEFT_AS_IT_IS)
    unsearched = other.with_status(Status.UNSEARCHED)
    if not (left or unsearched or other.declined):
        return ""

    alignment = Alignment(done.file.before, other.file.before)
    counterparts = Counterparts(alignment, (match.key for match in rewritten))
    for match in left:
        if match.key in counterparts:
            return f"the match at line {match.region.line} is {match.status} {where}"
    if any(key in counterparts for key in other.declined):
        return f"a match is declined {where}"
    if _lie_in_any(unsearched, rewritten, Alignment(other.file.before, done.file.before)):
        return f"it does not parse {where}"
    return ""


def _lie_in_any(places: list[Match], rewritten: list[Match], alignment: Alignment) -> bool:
    spans = merged(match.span for match in rewritten)
    starts = [span.start for span in spans]
    for place in places:
        start, _ = alignment.span(place.start, place.end)
        if start is None:
            continue
        earlier = bisect_right(starts, start)
        if earlier and start < spans[earlier - 1].end:
            return True
    return False


def escaped(base: Half, side: Half) -> list[Located]:
    """The base's rewrites whose code is still there on the side, edited so that no rule matches it.

    That is so of `f(a, b)` if the side has made it `f(a, b, c)`. If the rule matches its own result, as a swap does,
    it is also so of `g(a, b)`, whose arguments are then in the old order for good.
    """
    sites = {site.key: site for site in sites_of(base.file.outcome) if site.key.rule not in side.has}
    keys = {*side.declined, *side.already_new, *(match.key for match in side.file.matches)}
    source = Source(side.file.before)
    if _are_matched_outside_the_edits(sites.keys(), Source(base.file.before).text, keys, source.text):
        return []
    alignment = Alignment(base.file.before, side.file.before)
    matched = {anchor.offset for key in keys for anchor in key.anchors}
    witness = _witness(base, side)
    found = []
    for match in base.file.matches:
        if match.key not in sites:
            continue
        start, end = alignment.span(match.start, match.end)
        place = end if start is None and base.file.outcome.more else start
        if place is not None and place not in matched and witness.sign(sites[match.key]) is not Sign.TAKEN:
            found.append(Located(side.file.path, match._replace(region=source.region(place, place))))
    return found


def _are_matched_outside_the_edits(old_keys: Set[MatchKey], old: str, new_keys: Set[MatchKey], new: str) -> bool:
    """Whether each old match lies before the first edit or after the last, and is a match there in the new text too."""
    growth = len(new) - len(old)
    before = old_keys & new_keys
    after = old_keys - before
    if not all(MatchKey(key.rule, key.start + growth, key.end + growth) in new_keys for key in after):
        return False
    head = old[: max((key.end for key in before), default=0)]
    tail = old[min((key.start for key in after), default=len(old)) :]
    return new.startswith(head) and new.endswith(tail)


def is_moved_to(base: Half, side: Half | None, new_code: str) -> bool:
    """Whether code that is rewritten in the base has left the side's file, and is among the `spelt` new code."""
    rewritten = base.with_status(Status.REWRITTEN)
    if not rewritten or not new_code:
        return False
    text = Source(base.file.before).text
    alignment = Alignment(base.file.before, side.file.before if side else b"")
    gone = (match for match in rewritten if alignment.span(match.start, match.end) == (None, None))
    return any(spelt(match.span.of(text)) in new_code for match in gone)


def spelt(code: str) -> str:
    """Code in a form in which a piece of it can be looked for, whatever its layout."""
    return f" {' '.join(Tokens(code).words)} "
