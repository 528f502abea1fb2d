"""Finds the matches in one version of a file that a replay has to leave alone, as the rewrite's commit did."""

from collections.abc import Iterable, Sequence

from ..git.repository import Repository
from ..rewrite.results import Anchor, Edge, Match, MatchKey
from ..text.alignment import Alignment
from .rewrites import Rewrite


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
    repository: Repository, rewrite: Rewrite, name: str, data: bytes, matches: Sequence[Match]
) -> set[MatchKey]:
    """Those of a version's matches that the commit left in the file which its parent has under this name.

    If the commit was for chosen lines, as after `--changed-lines`, that is every match that it did not rewrite.
    """
    keys = {match.key for match in matches}
    sites = rewrite.findings.files.get(name)
    is_for_lines = name in rewrite.record.selection.lines
    if sites is None:
        return keys if is_for_lines else set()
    if not is_for_lines and not sites.left:
        return set()
    alignment = Alignment(repository.read_objects([sites.before])[sites.before], data)
    if is_for_lines:
        rewritten = Counterparts(alignment, [*(site.key for site in sites.taken), *sites.edited])
        return {key for key in keys if key not in rewritten}
    left = Counterparts(alignment, sites.left)
    return {key for key in keys if key in left}
