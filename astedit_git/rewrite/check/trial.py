"""Tries changes out."""

from collections.abc import Iterator, Sequence

from ...languages.base import Judge
from ...rules.reasons import Reason
from ...syntax.tree import Tree
from ...text.edits import splice
from ...text.offsets import Replacement, in_order
from ..render.change import Change
from .comparison import Comparison
from .invariants import Fault, Invariants
from .window import cuts_around


class Trial:
    """Makes some changes to a copy of the text, parses it, and finds the first way in which they break the code.

    For `to_ms(a + b)` to `a + b * 1000`, the capture `a + b` is no longer one node, so the fault names that piece, and
    the caller tries again with parentheses around it.

    `cuts` shrink the copy to a window around the changes, which makes it quick to parse.
    """

    def __init__(self, old: Tree, changes: Sequence[Change], cuts: Sequence[Replacement] = ()) -> None:
        self._old = old
        self._cuts = cuts
        self.comparison = Comparison(old, [*changes, *cuts])
        self.new = self.comparison.new

    def fault(self, judge: Judge | None = None) -> Fault | None:
        """The first fault; a doubtful one only if there is no other. With a judge, the copy also has to compile."""
        fault = self._fault_in_tree()
        if judge is None or is_certain(fault):
            return fault
        window = self._old.with_text(splice(self._old.text, in_order(self._cuts)))
        objections = judge.new_objections(window, self.new)
        if not objections:
            return fault
        suspect = fault.piece if fault else None
        return Fault(Reason.SYNTAX_ERROR, suspect, detail=objections[0].message)

    def _fault_in_tree(self) -> Fault | None:
        has_new_error = self.comparison.has_new_error()
        first_doubt = None
        for fault in self._unanswered_faults():
            if fault.is_doubtful:
                first_doubt = first_doubt or fault
            elif has_new_error and fault.reason is Reason.CHANGES_STRUCTURE:
                return fault._replace(reason=Reason.SYNTAX_ERROR)
            else:
                return fault
        return Fault(Reason.SYNTAX_ERROR) if has_new_error else first_doubt

    def _unanswered_faults(self) -> Iterator[Fault]:
        """Every fault of every change, apart from those that its repairs have already dealt with."""
        for index, change in enumerate(self.comparison.layer.replacements):
            if not isinstance(change, Change) or change.is_routine:
                continue
            for fault in Invariants(self.comparison, index, change).faults():
                is_tolerated = fault.is_doubtful and fault.piece in change.repairs.tolerated
                if not is_tolerated and fault.piece not in change.repairs.proven:
                    yield fault


def is_certain(fault: Fault | None) -> bool:
    return fault is not None and not fault.is_doubtful


def are_harmless(tree: Tree, cuts: Sequence[Replacement]) -> bool:
    """Whether cuts leave a text sound. They may not, for example by parting a here-document from its command."""
    return not cuts or not Trial(tree, [], cuts).fault()


def fault_in_window(tree: Tree, changes: Sequence[Change]) -> Fault | None:
    """The first fault of some changes, found on a window around them if that can be trusted."""
    cuts = cuts_around(tree, changes)
    if not are_harmless(tree, cuts):
        cuts = []
    return Trial(tree, changes, cuts).fault()
