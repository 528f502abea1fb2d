"""Runs the invariants of meaning over the changes of one layer."""

from collections.abc import Iterator, Sequence

from ...syntax.tree import Tree
from ..check.comparison import Comparison
from ..check.window import cuts_around
from ..holds import Hold
from ..policy import Policy
from ..render.change import Change
from . import arguments, attachments, bindings, control, evaluation, text
from .move import Move


def holds_for_meaning(comparison: Comparison, changes: Sequence[Change], policy: Policy) -> dict[Change, Hold]:
    """For each of some sorted changes in a comparison, the first hold that it needs and that is not allowed."""
    if not changes or changes[0].site.language.is_markup:
        return {}
    moves = [Move(comparison, change) for change in changes if not change.is_routine]
    if not moves:
        return {}
    found = [(move, hold) for move in moves for hold in holds_by_itself(move)]
    if policy.wants_owners_now:
        found += [(move, hold) for move in moves for hold in control.holds_for_strays(move, policy.home)]
    found += bindings.holds(moves, [change for change in changes if change.is_routine], policy)
    holds: dict[Change, Hold] = {}
    for move, hold in found:
        if not all(policy.allows(site.rule, hold.reason) for site in move.change.sites):
            holds.setdefault(move.change, hold)
    return holds


def holds_for_rewriters(tree: Tree, changes: Sequence[Change]) -> list[Hold]:
    """The holds for the sorted changes of a transform's rewriters, as far as they show inside those changes.

    What they do to the code further out depends on where the fix puts them, and is judged with that fix.
    """
    if not changes or changes[0].site.language.is_markup:
        return []
    comparison = Comparison(tree, [*changes, *cuts_around(tree, changes)])
    moves = [Move(comparison, change) for change in changes]
    checks = (arguments.holds, control.holds, evaluation.holds)
    found = [hold for move in moves for check in checks for hold in check(move)]
    return [*found, *bindings.holds_inside(moves)]


def holds_by_itself(move: Move) -> Iterator[Hold]:
    """The holds that take no look at the rest of the file."""
    yield from arguments.holds(move)
    yield from control.holds(move)
    yield from evaluation.holds(move)
    yield from attachments.holds(move)
    yield from text.holds(move)
