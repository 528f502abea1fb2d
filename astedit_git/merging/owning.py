"""Keeps count of the rewrites that each version of a file has, so that none is applied twice.

Two commits of one rule are the same rewrite if they were made apart, as on two branches, or by a cherry-pick. They
are two if one follows the other: a swap that is made twice has to be replayed twice.
"""

from collections import defaultdict

from .files import Version
from .lineage import Lineage
from .rewrites import Rewrite

#: One application of a rule to a version: every rewrite that has been taken for it.
_Run = list[Rewrite]


class Owned:
    """By version and by a rule's identity, the applications that it has had."""

    def __init__(self, lineage: Lineage) -> None:
        self._lineage = lineage
        self._runs: dict[tuple[Version, str], list[_Run]] = defaultdict(list)

    def add(self, version: Version, identity: str, rewrite: Rewrite) -> bool:
        """Note that a version is to have a rule of a rewrite. True if it did not have it yet."""
        runs = self._runs[version, identity]
        for run in runs:
            if not any(self._follow_one_another(other, rewrite) for other in run):
                run.append(rewrite)
                return False
        runs.append([rewrite])
        return True

    def _follow_one_another(self, one: Rewrite, other: Rewrite) -> bool:
        return self._lineage.is_ancestor(one, other) or self._lineage.is_ancestor(other, one)
