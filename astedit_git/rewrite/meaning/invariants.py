"""Runs the invariants of meaning over the changes of one layer."""

from collections.abc import Iterator, Sequence

from ..check.comparison import Comparison
from ..holds import Hold
from ..policy import Policy
from ..render.change import Change
from . import arguments, attachments, bindings, control, evaluation, text
from .move import Move


def holds_for_meaning(comparison: Comparison, changes: Sequence[Change], policy: Policy) -> dict[Change, Hold]:
    """For each of some changes in a comparison, the first hold that it needs and that is not allowed."""
    if not changes or changes[0].site.language.is_markup:
        return {}
    moves = [Move(comparison, change) for change in changes]
    holds: dict[Change, Hold] = {}
    for move, hold in _all_holds(moves, policy):
        if not all(policy.allows(site.rule, hold.reason) for site in move.change.sites):
            holds.setdefault(move.change, hold)
    return holds


def _all_holds(moves: Sequence[Move], policy: Policy) -> Iterator[tuple[Move, Hold]]:
    for move in moves:
        found = [
            *arguments.holds(move),
            *control.holds(move, policy),
            *evaluation.holds(move),
            *attachments.holds(move),
            *text.holds(move),
        ]
        yield from ((move, hold) for hold in found)
    yield from bindings.holds(moves, policy.home)
