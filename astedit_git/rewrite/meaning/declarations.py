"""A declaration that a change writes or moves must not clash with another, nor overwrite a variable that is in use."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ...languages.names import Names
from ...rules.reasons import Reason
from ...syntax.node import Node, start_of
from ..holds import Hold, quoted
from .lineup import Lineup
from .move import Move


def holds(name: str, lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    yield from _holds_for_clashes(name, lineup)
    yield from _holds_for_overwriting(name, lineup)


def _holds_for_clashes(name: str, lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    found = list(lineup.new.clashes(name))
    known = list(lineup.old.clashes(name)) if found else []
    if len(found) <= len(known):
        return
    known_pairs = {(clash.first, clash.second) for clash in known}
    for clash in found:
        if (lineup.source(clash.first), lineup.source(clash.second)) not in known_pairs:
            problem = f"{quoted(name)} would be {clash.problem}"
            hold = Hold(Reason.CHANGES_BINDING, problem=problem, remedy="rewrite this one by hand")
            yield from ((move, hold) for move in map(lineup.writer_of, (clash.first, clash.second)) if move)


def is_a_helper(declaration: Node, move: Move, lineup: Lineup) -> bool:
    """Whether a fix writes a declaration and goes on to use it, as it does the `f` of `with open(p) as f`."""
    names = lineup.new
    if lineup.source(declaration) is not None or not names.declares(declaration):
        return False
    own = (node for span in move.written() for node in names.variables_in(span))
    uses = (node for node in own if node.text == declaration.text and names.is_use(node))
    return any(not _is_in_value_for(use, declaration) for use in uses)


def _holds_for_overwriting(name: str, lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    occurrences = lineup.new.occurrences(name)
    in_old_code = [node for node in occurrences if lineup.source(node) is not None]
    for node in occurrences if in_old_code else ():
        move = lineup.writer_of(node)
        if move is None or move.knows(name) or not is_a_helper(node, move, lineup):
            continue
        if _is_read_later(node, in_old_code, lineup.new):
            problem = f"the fix would overwrite {quoted(name)}, which is still used"
            yield move, Hold(Reason.CHANGES_BINDING, problem=problem, remedy="rename one of the two")


def _is_read_later(declaration: Node, others: Sequence[Node], names: Names) -> bool:
    """Whether other code reads a variable before it next assigns it, also in the next round of a loop."""
    scope = names.scope_declared_by(declaration)
    assert scope is not None
    loops = [above for above in declaration.lineage() if above.is_a.loop and above.depth > scope.depth]
    here = bisect_left(others, declaration.start, key=start_of)
    later = others[here : bisect_left(others, scope.end, key=start_of)]
    next_round = others[bisect_left(others, loops[-1].start, key=start_of) : here] if loops else []
    later = [node for node in later if not _is_in_value_for(node, declaration)]
    return _starts_with_a_read(later, scope, names) or _starts_with_a_read(next_round, scope, names)


def _starts_with_a_read(occurrences: Sequence[Node], scope: Node, names: Names) -> bool:
    for node, following in zip_longest(occurrences, occurrences[1:]):
        if names.scope_declared_by(node) is scope or names.is_assigned(node):
            return following is not None and _is_in_value_for(following, node)
        if names.is_use(node) and any(one.scope is scope for one in names.declarations_seen(node.text, node)):
            return True
    return False


def _is_in_value_for(use: Node, target: Node) -> bool:
    """Whether a use is on the right of the assignment to a target, where it still has the value from before."""
    for above in target.lineage():
        if above.is_a.sequence or above.is_a.function or above.is_a.loop:
            break
        if above.is_a.effect or above.is_a.declaration:
            return above.span.covers(use.span) and use.start > target.start
    return False
