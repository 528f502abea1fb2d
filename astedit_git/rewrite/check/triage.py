"""Decides which sites of one layer go ahead, with any repairs, and which are held.

Most of the time the drafts are sound as they are, and one parse shows it. Otherwise the work has three steps:

1. The drafts are tried in ever smaller groups, each on a window of the file, and a single faulty one is repaired. Of
   64 drafts with one fault, that tries 8 groups of 8, and then the 8 drafts of one group.
2. What is sound by itself is tried together, on the whole text. Windows only guide the search.
3. If there is a judge, the changes that it objects to are repaired or left out.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from ...languages.base import Judge
from ...rules.reasons import Reason
from ...syntax.tree import Tree
from ...text.edits import splice
from ...text.offsets import Replacement, in_order
from ..holds import Hold
from ..policy import Policy
from ..render.change import Change, Repairs
from ..render.drafts import drafts
from ..render.filling import render
from ..render.site import Site
from .blame import Blame
from .growth import Overgrown
from .invariants import Fault
from .repair import repair
from .situation import situation_of
from .trial import Trial, fault_in_window
from .window import cuts_around

_GROUPS = 8


@dataclass(frozen=True, slots=True)
class Triaged:
    """The changes that go ahead, and the holds of the others."""

    changes: list[Change]
    holds: dict[Site, Hold]
    #: The tree after the changes.
    tree: Tree


def triage(tree: Tree, sites: Sequence[Site], policy: Policy) -> Triaged:
    """The changes and the holds for sites that do not overlap."""
    changes = drafts(tree, sites)
    if len(tree.text) + sum(change.growth for change in changes) > policy.max_size:
        raise Overgrown({site.rule.id for site in sites})
    cuts = _cuts_to_save_memory(tree, changes)
    trial = Trial(tree, changes, cuts)
    if not trial.fault():
        result = _changed(tree, changes) if cuts else trial.new
        if policy.judge is None or not policy.judge.new_objections(tree, result):
            return Triaged(changes, {}, result)
    return _Triage(tree, policy).run(changes)


def _cuts_to_save_memory(tree: Tree, changes: Sequence[Change]) -> list[Replacement]:
    """Two trees of a huge file would double the memory. The final check parses it whole, once this tree is gone."""
    return cuts_around(tree, changes) if tree.is_huge else []


def _changed(tree: Tree, changes: Sequence[Change]) -> Tree:
    return tree.with_text(splice(tree.text, changes)) if changes else tree


class _Triage:
    """The three steps, for drafts of which some are faulty."""

    def __init__(self, tree: Tree, policy: Policy) -> None:
        self._tree = tree
        self._policy = policy
        self._holds: dict[Site, Hold] = {}
        #: Faulty changes that go ahead because their rules accept the fault, with its reason.
        self._allowed: dict[Change, Reason] = {}
        #: The repairs that one change needed are tried first on others in its situation.
        self._known_repairs: dict[Hashable, Repairs] = {}

    def run(self, changes: Sequence[Change]) -> Triaged:
        sound = list(self._sound_one_by_one(changes))
        sound = self._sound_together(sound)
        if self._policy.judge:
            sound = self._compiling(sound, self._policy.judge)
        kept = in_order([*sound, *self._allowed])
        return Triaged(kept, self._holds, _changed(self._tree, kept))

    def _refuse(self, change: Change, fault: Fault) -> None:
        """Holds a faulty change, unless its rule or the user accepts that fault."""
        self._allowed.pop(change, None)
        if all(self._policy.allows(site.rule, fault.reason) for site in change.sites):
            self._allowed[change] = fault.reason
            return
        for site in change.sites:
            self._holds[site] = Hold(fault.reason, fault.detail)

    def _sound_one_by_one(self, changes: Sequence[Change]) -> Iterator[Change]:
        size = math.ceil(len(changes) / _GROUPS)
        for start in range(0, len(changes), size):
            group = changes[start : start + size]
            if len(group) == 1:
                yield from self._repaired(group[0])
                continue
            guesses = [self._with_known_repairs(draft) for draft in group]
            if Trial(self._tree, guesses, cuts_around(self._tree, guesses)).fault():
                yield from self._sound_one_by_one(group)
            else:
                yield from guesses

    def _repaired(self, draft: Change) -> Iterator[Change]:
        repaired = repair(self._tree, draft)
        change = repaired.change
        if repaired.fault:
            self._refuse(change, repaired.fault)
            return
        if change.repairs != draft.repairs:
            self._known_repairs[situation_of(self._tree, change)] = change.repairs
        yield change

    def _with_known_repairs(self, draft: Change) -> Change:
        if not self._known_repairs:
            return draft
        repairs = self._known_repairs.get(situation_of(self._tree, draft))
        return draft if repairs is None else render(self._tree, draft.site, repairs)

    def _sound_together(self, changes: list[Change]) -> list[Change]:
        """Changes that are sound one by one can still clash, nearly always with a neighbour."""
        if not self._fault_of_all(changes):
            return changes
        kept: list[Change] = []
        for change in changes:
            if fault := fault_in_window(self._tree, [*kept[-2:], change]):
                self._refuse(change, fault)
            else:
                kept.append(change)
        return self._all_or_none(kept)

    def _compiling(self, sound: list[Change], judge: Judge) -> list[Change]:
        """The sound changes that the judge accepts. Accepting another risk does not accept a syntax error."""
        risky = [change for change, reason in self._allowed.items() if reason is not Reason.SYNTAX_ERROR]
        blame = Blame(self._tree, judge, unrepairable=set(risky))
        compiling = blame.compiling(in_order([*sound, *risky]))
        for change, fault in blame.faults.items():
            self._refuse(change, fault)
        # The risky changes that are still allowed go ahead by themselves, so only the others are returned.
        kept = [change for change in compiling if change not in self._allowed]
        return kept if kept == sound else self._all_or_none(kept)

    def _all_or_none(self, changes: list[Change]) -> list[Change]:
        fault = self._fault_of_all(changes)
        if fault is None:
            return changes
        for change in changes:
            self._refuse(change, fault)
        return []

    def _fault_of_all(self, changes: Sequence[Change]) -> Fault | None:
        if not changes:
            return None
        if self._tree.is_huge:
            return fault_in_window(self._tree, changes)
        return Trial(self._tree, changes).fault()
