"""Each use of a name comes to the same variable in both trees.

A rule may mean to take a declaration away, or to add one for code that lacks it: a later rule or a person sees to the
rest. That shows in the rule spelling the name. One that does not spell it has met the name by chance.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

from ...languages.names import Binding
from ...rules.reasons import BY_HAND, Reason
from ...syntax.node import Node, start_of
from ...text.edits import Span
from ..holds import Hold, quoted
from .declarations import is_a_helper, is_in_value_for
from .lineup import Lineup, refers
from .move import Move


def hold_for_capture(name: str) -> Hold:
    problem = f"{quoted(name)} would not be compared with the value, but be a new name for it"
    return Hold(Reason.CHANGES_BINDING, problem=problem, remedy="use a dotted name in the fix")


def holds(name: str, lineup: Lineup) -> Iterator[tuple[Move, Hold]]:
    old, new = lineup.old, lineup.new
    for source, use in lineup.kept_occurrences(name):
        writer = lineup.writer_of(use)
        if writer and new.takes_any_value(use) and not old.takes_any_value(source):
            yield writer, hold_for_capture(name)
        elif refers(use, new) and refers(source, old):
            yield from _Use(lineup, source, use).holds()
        elif writer and old.is_assigned(source) and _hides_what_it_assigned(source, use, lineup):
            problem = f"{quoted(name)} would be declared anew, and its variable no longer be assigned"
            yield writer, Hold(Reason.CHANGES_BINDING, problem=problem, remedy=BY_HAND)


def holds_for_catching(name: str, lineup: Lineup) -> Iterator[Hold]:
    """Only the holds for a use that a declaration in the same result would catch."""
    for source, use in lineup.kept_occurrences(name):
        is_a_captured_use = lineup.writer_of(use) and refers(use, lineup.new) and refers(source, lineup.old)
        if is_a_captured_use and _Use(lineup, source, use).is_caught():
            yield _hold_for_catching(name)


def _hold_for_catching(name: str) -> Hold:
    problem = f"{quoted(name)} would refer to another variable of that name"
    return Hold(Reason.CHANGES_BINDING, problem=problem, remedy="rename one of the two")


def _hides_what_it_assigned(source: Node, declaration: Node, lineup: Lineup) -> bool:
    """Whether an assignment becomes a declaration in a scope further in than that of its variable."""
    old = lineup.variable_of(source, lineup.old).nearest_to(source)
    scope = lineup.new.scope_declared_by(declaration)
    return old is not None and scope is not None and scope.depth > old.scope.depth


class _Use:
    """One use that is in both trees."""

    def __init__(self, lineup: Lineup, before: Node, after: Node) -> None:
        self._lineup = lineup
        self._before = before
        self._after = after
        self._name = after.text
        old, new = lineup.variable_of(before, lineup.old), lineup.variable_of(after, lineup.new)
        self._old = old.nearest_to(before)
        self._new = new.nearest_to(after)
        self._saw = old.nodes
        #: The old names that the declarations which it now sees have come from.
        self._sees = lineup.sources_of(new)
        self._survivors = lineup.survivors(old)

    def holds(self) -> Iterator[tuple[Move, Hold]]:
        lineup, old, new = self._lineup, self._old, self._new
        if new is not None and self._has_another_variable(new):
            culprit = lineup.writer_of(new.node) or (lineup.taker_of(old.node) if old else None)
            hold = _hold_for_catching(self._name)
        elif old is not None and old.node not in self._sees and self._misses(old):
            culprit, hold = lineup.taker_of(old.node), self._hold("would no longer refer to its variable")
        elif old is not None and (parted := self._parted_from(old)):
            culprit, hold = lineup.taker_of(parted), self._hold("would become two variables, which now share a value")
            culprit = culprit or lineup.taker_of(old.node)
        elif old is not None and new is not None and self._gets_one_for_each_round(old, new):
            culprit, hold = lineup.writer_of(new.node), self._hold("would be a new variable in each round of its loop")
        else:
            return
        if move := culprit or lineup.writer_of(self._after) or self._later_declarer():
            yield move, hold

    def _later_declarer(self) -> Move | None:
        """A change whose declaration is out of the use's sight, and keeps it from looking further all the same."""
        by_scope = self._lineup.new.bindings(self._name)
        around = (binding for scope in self._after.lineage() for binding in by_scope.get(scope, ()))
        return next(filter(None, (self._lineup.writer_of(binding.node) for binding in around)), None)

    def is_caught(self) -> bool:
        new = self._new
        return new is not None and self._lineup.writer_of(new.node) is not None and self._has_another_variable(new)

    def _hold(self, fate: str) -> Hold:
        return Hold(Reason.CHANGES_BINDING, problem=f"{quoted(self._name)} {fate}", remedy=BY_HAND)

    def _has_another_variable(self, new: Binding) -> bool:
        return self._lineup.source(new.node) not in self._saw and self._is_taken_over_by(new)

    def _is_taken_over_by(self, new: Binding) -> bool:
        """Whether a declaration that the use did not see before has no right to it."""
        lineup, old = self._lineup, self._old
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
        lineup, new = self._lineup, self._new
        taker = lineup.taker_of(old.node)
        if taker is None or old.node in lineup.still_declaring(self._name):
            return True
        if taker in lineup.renames:
            return self._name != self._before.text or taker.is_for_every_use
        has_a_successor = new is not None and (lineup.writer_of(new.node) or lineup.source(new.node) in self._saw)
        if has_a_successor or lineup.dropper_of(old.node) is None:
            return False
        if not taker.knows(self._name):
            return True
        is_in_a_capture = taker is lineup.writer_of(self._after)
        falls_on_another = new is not None and old.imported is None
        return (is_in_a_capture or falls_on_another) and self._name not in lineup.later_words

    def _parted_from(self, nearest: Binding) -> Node | None:
        """Another declaration that can give the use its value, and that would declare another variable."""
        survivors = self._survivors
        # None stands for all the declarations that a fix wrote.
        count_of_seen = len(self._sees) - (None in self._sees)
        if len(survivors) <= count_of_seen:
            return None
        reach = _where_values_come_from(self._before, nearest)
        indexes = range(*(bisect_left(survivors, offset, key=start_of) for offset in reach))
        return next((survivors[index] for index in indexes if survivors[index] not in self._sees), None)

    def _gets_one_for_each_round(self, old: Binding, new: Binding) -> bool:
        """Whether it had one variable for a whole loop, as with `var`, and would notice a fresh one in each round."""
        taker = self._lineup.taker_of(old.node)
        if taker is not None and taker.old.span.covers(old.scope.span):
            return False  # It had one for each call of a function that becomes the loop.
        between = takewhile(lambda above: above is not new.scope, self._after.lineage())
        is_in_a_closure = any(above.is_a.function for above in between)
        starts_empty = new.node.parent is not None and len(new.node.parent.children) == 1
        return (is_in_a_closure or starts_empty) and _is_in_a_loop(new.scope) and not _is_in_a_loop(old.scope)


def _where_values_come_from(use: Node, nearest: Binding) -> Span:
    """The code in which another declaration may have been the last to run before a use."""
    scope = nearest.scope
    around = list(takewhile(lambda above: above is not scope, use.lineage()))
    if any(above.is_a.function for above in around):
        return scope.span
    # A loop goes back to the use, and passes the nearest declaration only if that is in its body.
    loops = [above for above in around if above.is_a.loop and not above.children[-1].span.covers(nearest.node.span)]
    return Span(
        nearest.node.start if _always_precedes(nearest.node, use) else scope.start,
        loops[-1].end if loops else use.start,
    )


def _always_precedes(declaration: Node, use: Node) -> bool:
    """Whether a declaration has run whenever a use does, because nothing around it alone can be skipped."""
    for above in declaration.lineage():
        if above.span.covers(use.span):
            return not (above.is_a.branching or is_in_value_for(use, declaration))
        if above.is_a.branching or above.is_a.loop or above.is_a.sequence:
            break
    return False


def _is_in_a_loop(scope: Node) -> bool:
    within_its_function = takewhile(lambda above: not above.is_a.function, scope.lineage())
    return any(above.is_a.loop and above.is_a.statement for above in within_its_function)
