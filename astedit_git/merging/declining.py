"""Finds the matches in one version of a file that a replay has to leave alone.

They are those that the rewrite's own commit left, and those that are already its result.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from ..rewrite.results import Anchor, Edge, Match, MatchKey
from ..text.alignment import Alignment
from ..text.edits import merged
from .evidence import Sign, Witness
from .rewrites import FileSites


class Counterparts:
    """Some matches of one text, known again in another by where they start and end."""

    def __init__(self, alignment: Alignment, keys: Iterable[MatchKey]) -> None:
        self._whole: set[MatchKey] = set()
        #: The one end that is left of a match that was edited.
        self._ends: set[Anchor] = set()
        for key in keys:
            start, end = alignment.span(key.start, key.end)
            if start is not None and end is not None:
                self._whole.add(MatchKey(key.rule, start, end))
            elif start is not None:
                self._ends.add(Anchor(key.rule, start, Edge.START))
            elif end is not None:
                self._ends.add(Anchor(key.rule, end, Edge.END))

    def __contains__(self, key: MatchKey) -> bool:
        return key in self._whole or not self._ends.isdisjoint(key.anchors)


def left_by_the_commit(
    sites: FileSites, in_parent: bytes, data: bytes, matches: Sequence[Match], *, only_its_lines: bool
) -> set[MatchKey]:
    """With `only_its_lines`, as after `--changed-lines`, that is every match that the commit did not rewrite."""
    keys = {match.key for match in matches}
    if only_its_lines:
        rewritten = [*(site.key for site in sites.taken), *sites.edited]
        counterparts = Counterparts(Alignment(in_parent, data), rewritten)
        return {key for key in keys if key not in counterparts}
    if not sites.left:
        return set()
    counterparts = Counterparts(Alignment(in_parent, data), sites.left)
    return {key for key in keys if key in counterparts}


def already_rewritten(sites: FileSites, now: Witness, at_fork: Witness, matches: Sequence[Match]) -> set[MatchKey]:
    """The matches in code that a version has changed just as the rewrite does, since the histories forked."""
    gained = [site for site in sites.taken if now.sign(site) is Sign.TAKEN and at_fork.sign(site) is not Sign.TAKEN]
    places = merged(now.place_of_taken(site) for site in gained)
    starts = [place.start for place in places]
    found = set()
    for match in matches:
        earlier = bisect_right(starts, match.start)
        if earlier and places[earlier - 1].covers(match.span):
            found.add(match.key)
    return found
