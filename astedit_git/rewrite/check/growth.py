"""The limits that tell rules which would never stop growing a file from a long but finite chain of them."""

from collections import Counter
from collections.abc import Sequence

from ..results import Match, Status

MAX_PASSES = 100

_SIZE_FACTOR = 16
_SIZE_ALLOWANCE = 250_000
_REPEATS_FACTOR = 12
_REPEATS_ALLOWANCE = 1000


class Overgrown(Exception):
    """The rewrites of these rules would make the text grow past the limit."""

    def __init__(self, rules: set[str]) -> None:
        super().__init__()
        self.rules = rules


def growth_limit(size: int) -> int:
    """The most characters that a text of this size may grow to."""
    return _SIZE_FACTOR * size + _SIZE_ALLOWANCE


def repeats_too_often(passes: Sequence[Sequence[Match]]) -> bool:
    """Whether rules have fired again, in later passes, more often than a chain of them would.

    In the chain `a -> b -> c`, each rule fires once for each place. A rule that matches its own output fires there
    in every pass.
    """
    fired: set[str] = set()
    first = again = 0
    for matches in passes:
        counts = Counter(match.rule for match in matches if match.status is Status.REWRITTEN)
        first += sum(count for rule, count in counts.items() if rule not in fired)
        again += sum(count for rule, count in counts.items() if rule in fired)
        fired.update(counts)
    return again > (_REPEATS_FACTOR + len(fired)) * first + _REPEATS_ALLOWANCE
