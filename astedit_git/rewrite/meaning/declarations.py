"""A declaration that a change writes or moves must not clash with another, nor overwrite a variable that is in use."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...languages.names import Names
from ...rules.reasons import BY_HAND, Reason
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
            hold = Hold(Reason.CHANGES_BINDING, problem=problem, remedy=BY_HAND)
            yield from ((move, hold) for move in map(lineup.writer_of, (clash.first, clash.second)) if move)


def is_a_helper(declaration: Node, move: Move, lineup: Lineup) -> bool:
    """Whether a fix writes a declaration for its own ends: it goes on to use it, or a loop or a `catch` needs one."""
    names = lineup.new
    if lineup.source(declaration) is not None or not names.declares(declaration):
        return False
    roles = (above.is_a for above in declaration.lineage())
    holder = next((is_a for is_a in roles if is_a.effect or is_a.declaration or is_a.function or is_a.statement), None)
    if holder is not None and holder.statement and not holder.effect:
        return True
    own = (node for span in move.written() for node in names.variables_in(span) if lineup.source(node) is None)
    uses = (node for node in own if node.text == declaration.text and names.is_use(node))
    return any(not is_in_value_for(use, declaration) for use in uses)


def _holds_for_overwriting(name: str, lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    names = lineup.new
    in_old_code = [node for node in names.occurrences(name) if lineup.source(node) is not None]
    helpers = {
        node: move
        for node in names.occurrences(name)
        if in_old_code and (move := lineup.writer_of(node)) and not move.knows(name) and is_a_helper(node, move, lineup)
    }
    read_by_closures = _scopes_read_by_closures(in_old_code, names) if helpers else set()
    for node, move in helpers.items():
        if names.scope_declared_by(node) in read_by_closures or _is_read_later(node, in_old_code, names):
            problem = f"the fix would overwrite {quoted(name)}, which is still used"
            yield move, Hold(Reason.CHANGES_BINDING, problem=problem, remedy="rename one of the two")


def _scopes_read_by_closures(occurrences: Sequence[Node], names: Names) -> set[Node]:
    """The scopes whose variable is read in a function further in, which may run at any time."""
    seen = (
        (use, one.scope)
        for use in filter(names.is_use, occurrences)
        for one in names.declarations_seen(use.text, use)[:1]
    )
    return {scope for use, scope in seen if any(one.is_a.function and one.depth > scope.depth for one in use.lineage())}


def _is_read_later(declaration: Node, others: Sequence[Node], names: Names) -> bool:
    """Whether other code reads a variable before it next assigns it, also in the next round of a loop."""
    scope = names.scope_declared_by(declaration)
    assert scope is not None
    loops = [above for above in declaration.lineage() if above.is_a.loop and above.depth > scope.depth]

    def between(start: int, end: int) -> Iterator[Node]:
        indexes = range(bisect_left(others, start, key=start_of), bisect_left(others, end, key=start_of))
        return (others[index] for index in indexes)

    later = (node for node in between(declaration.start, scope.end) if not is_in_value_for(node, declaration))
    next_rounds = (between(loop.start, declaration.start) for loop in loops)
    return any(_starts_with_a_read(way, declaration, scope, names) for way in (later, *next_rounds))


def _starts_with_a_read(occurrences: Iterator[Node], declaration: Node, scope: Node, names: Names) -> bool:
    """Whether a read can come before any assignment. One that may be skipped only covers the rest of its block."""
    covered_until = 0
    assigned = None
    for node in occurrences:
        if assigned is not None and is_in_value_for(node, assigned):
            if names.is_use(node):
                return True
            continue
        if covered_until >= scope.end:
            break
        if node.start < covered_until:
            continue
        if names.is_assigned(node) or (names.scope_declared_by(node) is scope and not names.is_read(node)):
            apart = takewhile(lambda above: not above.span.covers(declaration.span), node.lineage())
            skippable = (one for one in apart if one.is_a.sequence or one.is_a.loop or one.is_a.branching)
            assigned, covered_until = node, next(skippable, scope).end
        elif names.is_read(node) and any(one.scope is scope for one in names.declarations_seen(node.text, node)[:1]):
            return True
    return False


def is_in_value_for(use: Node, target: Node) -> bool:
    """Whether a use is on the right of the assignment to a target, where it still has the value from before."""
    for above in target.lineage():
        if above.is_a.sequence or above.is_a.function or above.is_a.loop:
            break
        if above.is_a.effect or above.is_a.declaration:
            return above.span.covers(use.span) and use.start > target.start
    return False
