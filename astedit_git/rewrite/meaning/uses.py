"""Each use of a name comes to the same variable in both trees.

A rule may mean to take a declaration away, or to add one for code that lacks it: a later rule or a person sees to the
rest. That shows in the rule spelling the name. One that does not spell it has met the name by chance.
"""

from collections.abc import Iterator
from itertools import takewhile

from ...languages.names import Binding
from ...rules.reasons import Reason
from ...syntax.node import Node
from ..holds import Hold, quoted
from .declarations import is_a_helper
from .lineup import Lineup, Seen, by_its_name, refers
from .move import Move


def hold_for_capture(name: str) -> Hold:
    problem = f"{quoted(name)} would not be compared with the value, but be a new name for it"
    return Hold(Reason.CHANGES_BINDING, problem=problem, remedy="use a dotted name in the fix")


def holds(name: str, lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    old, new = lineup.old, lineup.new
    bindings = (by_its_name(binding, new) for some in new.bindings(name).values() for binding in some)
    still_declaring = {lineup.source(binding.node) for binding in bindings}
    for use in new.occurrences(name):
        source = lineup.source(use)
        if source is None or source.kind not in old.variable_kinds:
            continue
        if new.takes_any_value(use) and not old.takes_any_value(source) and (move := lineup.writer_of(use)):
            yield move, hold_for_capture(name)
        elif refers(use, new) and refers(source, old):
            yield from _Use(lineup, Seen.by(source, old), Seen.by(use, new), still_declaring).holds()


class _Use:
    """One use that is in both trees. `still_declaring` are the old names that declare it somewhere in the new one."""

    def __init__(self, lineup: Lineup, before: Seen, after: Seen, still_declaring: set[Node | None]) -> None:
        self._lineup = lineup
        self._before = before
        self._after = after
        self._still_declaring = still_declaring
        self._name = after.use.text
        self._saw = {binding.node for binding in before.declarations}
        #: The old names that the declarations which it now sees have come from.
        self._sees = {lineup.source(binding.node) for binding in after.declarations}

    def holds(self) -> Iterator[tuple[Move, Hold]]:
        lineup, old, new = self._lineup, self._before.nearest, self._after.nearest
        remedy = "rewrite this one by hand"
        if new is not None and lineup.source(new.node) not in self._saw and self._is_taken_over_by(new):
            culprit = lineup.writer_of(new.node)
            fate, remedy = "would refer to another variable of that name", "rename one of the two"
        elif old is not None and old.node not in self._sees and self._misses(old):
            culprit = lineup.taker_of(old.node)
            fate = "would no longer refer to its variable"
        elif old is not None and new is not None and self._gets_one_for_each_round(old, new):
            culprit = lineup.writer_of(new.node)
            fate = "would be a new variable in each round, for a function that shares it now"
        else:
            return
        if move := culprit or lineup.writer_of(self._after.use):
            yield move, Hold(Reason.CHANGES_BINDING, problem=f"{quoted(self._name)} {fate}", remedy=remedy)

    def _is_taken_over_by(self, new: Binding) -> bool:
        """Whether a declaration that the use did not see before has no right to it."""
        lineup, old = self._lineup, self._before.nearest
        writer = lineup.writer_of(new.node)
        source = lineup.source(new.node)
        if source is not None and source.kind in lineup.old.variable_kinds and lineup.old.scope_declared_by(source):
            return old is None or not self._is_given_up(old, writer)
        if writer is None or writer.knows(self._name):
            return False
        if old is None:
            # A fix may declare what the code already uses, but its own helper must not catch it.
            hides_a_builtin = self._name in lineup.new.builtins and new.imported is None
            return hides_a_builtin or is_a_helper(new.node, writer, lineup)
        is_one_more_assignment = old.node in self._sees
        return not (is_one_more_assignment or self._is_given_up(old, writer))

    def _is_given_up(self, old: Binding, successor: Move | None) -> bool:
        """Whether a change drops a declaration on purpose, so that another may take its place."""
        dropper = self._lineup.dropper_of(old.node)
        return dropper is not None and (dropper is successor or dropper.knows(self._name))

    def _misses(self, old: Binding) -> bool:
        """Whether the use is wrong without a declaration that it no longer sees."""
        lineup, new = self._lineup, self._after.nearest
        taker = lineup.taker_of(old.node)
        if taker is None or old.node in self._still_declaring:
            return True
        if taker in lineup.renames:
            return self._name != self._before.use.text or taker.is_for_every_use
        has_a_successor = new is not None and (lineup.writer_of(new.node) or lineup.source(new.node) in self._saw)
        if has_a_successor or lineup.dropper_of(old.node) is None:
            return False
        is_in_a_capture = taker is lineup.writer_of(self._after.use)
        return is_in_a_capture or not taker.knows(self._name)

    def _gets_one_for_each_round(self, old: Binding, new: Binding) -> bool:
        """Whether a closure had one variable for a whole loop, as with `var`, and would get a fresh one each time."""
        between = takewhile(lambda above: above is not new.scope, self._after.use.lineage())
        is_in_a_closure = any(above.is_a.function for above in between)
        return is_in_a_closure and _is_in_a_loop(new.scope) and not _is_in_a_loop(old.scope)


def _is_in_a_loop(scope: Node) -> bool:
    within_its_function = takewhile(lambda above: not above.is_a.function, scope.lineage())
    return any(above.is_a.loop and above.is_a.statement for above in within_its_function)
