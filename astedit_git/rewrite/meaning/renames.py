"""A variable is renamed everywhere or nowhere.

The pattern `width` does not match the name in JavaScript's `const {width} = a` or in Rust's `"{width}"`. A rule that
renames the other places would leave these behind.
"""

from collections.abc import Iterator, Sequence

from ...languages.names import Names
from ...rules.reasons import Reason
from ..holds import Hold, quoted
from .lineup import Lineup, refers
from .move import Move


def is_of_a_variable(move: Move, old: Names) -> bool:
    """Whether a change replaces a name that the file declares, for a rule that is meant for all its places."""
    node = move.old.node
    return move.is_for_every_use and node.kind in old.variable_kinds and bool(old.bindings(node.text))


def holds(moves: Sequence[Move], lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    for move in moves:
        if is_of_a_variable(move, lineup.old) and (missed := _missed_place(move, lineup)):
            problem = f"{quoted(move.old.node.text)} would be renamed here, but not in {missed}"
            yield move, Hold(Reason.CHANGES_BINDING, problem=problem, remedy="spell that place out first")


def _missed_place(move: Move, lineup: Lineup) -> str:
    old, node = lineup.old, move.old.node
    new_name = lineup.new_name(move)
    if move in lineup.renames:
        _, scope = lineup.renames[move]
        if refers(node, old) and new_name and not refers(new_name, lineup.new):
            return "a place where the new name would be no variable"
        is_in_a_string = old.is_local(scope) and any(map(scope.span.covers, old.mentions_in_text(node.text)))
        return "a string that uses it" if is_in_a_string else ""
    declaration = lineup.variable_of(node, old).nearest_to(node) if new_name and refers(node, old) else None
    if new_name is None or declaration is None or lineup.taker_of(declaration.node):
        return ""
    return "" if lineup.new.declarations_seen(new_name.text, new_name) else "its declaration"


def holds_for_the_rest(held: Sequence[tuple[Move, Hold]], lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    """The holds for the other places of each variable whose renaming is held somewhere."""
    by_change = {move.change: hold for move, hold in held}
    renames = lineup.renames.items()
    by_variable = {variable: by_change[move.change] for move, variable in renames if move.change in by_change}
    return ((move, by_variable[variable]) for move, variable in renames if variable in by_variable)
