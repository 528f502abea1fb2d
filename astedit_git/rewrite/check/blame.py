"""Finds the changes that a language's judge objects to, and repairs those that it can.

The judge sees a whole text, and each verdict is slow. So the changes at its objections are looked at first. Only
for what is left, such as a rename that breaks a `nonlocal` far below it, are the changes halved until the culprits
are found.
"""

from bisect import bisect_right
from collections.abc import Hashable, Sequence, Set

from ...languages.base import Judge, Objection
from ...rules.reasons import Reason
from ...syntax.tree import Tree
from ...text.edits import splice
from ...text.offsets import Layer
from ..render.change import Change
from ..render.drafts import drafts
from ..render.filling import render
from .invariants import Fault
from .repair import Repaired, repair
from .situation import situation_of

#: How often the judge is asked about one whole text while looking for the changes that it objects to from afar.
_MAX_VERDICTS = 200


class Blame:
    """The search for the changes that keep one text from compiling.

    `unrepairable` are changes that are faulty already, and go ahead only because their rules accept that.
    """

    def __init__(self, tree: Tree, judge: Judge, unrepairable: Set[Change]) -> None:
        self._tree = tree
        self._judge = judge
        self._unrepairable = unrepairable
        self._by_situation: dict[Hashable, Repaired] = {}
        #: The changes that were left out, each with its fault.
        self.faults: dict[Change, Fault] = {}

    def compiling(self, changes: list[Change]) -> list[Change]:
        """Those of some sorted changes that compile together, with any repairs that this takes."""
        return self._without_distant_errors(self._without_local_errors(changes))

    def _objections(self, changes: Sequence[Change]) -> list[Objection]:
        if not changes:
            return []
        return self._judge.new_objections(self._tree, self._tree.with_text(splice(self._tree.text, changes)))

    def _blame(self, change: Change, objection: Objection) -> None:
        self.faults[change] = Fault(Reason.SYNTAX_ERROR, detail=objection.message)

    def _without_local_errors(self, changes: list[Change]) -> list[Change]:
        """Repairs or leaves out the changes that have an objection in or after their own text."""
        layer = Layer(changes)
        suspects: dict[int, Objection] = {}
        for objection in self._objections(changes):
            nearest = max(0, bisect_right(layer.new_starts, objection.offset) - 1)
            suspects.setdefault(nearest, objection)
        hopeless = self._beyond_repair(layer, suspects)
        kept = []
        for index, change in enumerate(changes):
            if index in hopeless:
                self._blame(change, suspects[index])
            elif index not in suspects or change in self._unrepairable or not change.text:
                kept.append(change)
            elif repaired := self._repaired(change):
                kept.append(repaired)
        return kept

    def _beyond_repair(self, layer: Layer[Change], suspects: dict[int, Objection]) -> set[int]:
        """The suspects that hold an error which no parentheses mend, such as a misplaced `await`.

        One verdict without them all shows that they are to blame, which spares asking about each.
        """
        holding = {
            index
            for index, objection in suspects.items()
            if not objection.is_about_syntax and layer.writing(objection.offset) == index
        }
        if not holding:
            return holding
        others = [change for index, change in enumerate(layer.replacements) if index not in holding]
        are_to_blame = all(objection.is_about_syntax for objection in self._objections(others))
        return holding if are_to_blame else set()

    def _repaired(self, change: Change) -> Change | None:
        situation = situation_of(self._tree, change)
        if situation not in self._by_situation:
            draft = drafts(self._tree, change.sites)[0]
            self._by_situation[situation] = repair(self._tree, draft, self._judge)
        model = self._by_situation[situation]
        if model.fault:
            self.faults[change] = model.fault
            return None
        if model.change.repairs == change.repairs:
            return change
        return render(self._tree, change.site, model.change.repairs)

    def _without_distant_errors(self, changes: list[Change]) -> list[Change]:
        """Adds groups of changes to the text for as long as it compiles, and halves a group that breaks it."""
        kept: list[Change] = []
        groups = [changes]
        last_objections: list[Objection] = []
        for _ in range(_MAX_VERDICTS):
            if not groups:
                break
            group = groups.pop()
            objections = self._objections([*kept, *group])
            if not objections:
                kept += group
                continue
            last_objections = objections
            if len(group) == 1:
                self._blame(group[0], objections[0])
            else:
                middle = len(group) // 2
                groups += [group[middle:], group[:middle]]
        for uncleared in groups:
            for change in uncleared:
                self._blame(change, last_objections[0])
        return kept
