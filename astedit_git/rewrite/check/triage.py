"""Decides which sites of one layer go ahead, with any repairs, and which are held.

A routine change needs no further check, and a layer of nothing else no parse.

Most of the time the drafts are sound as they are, and one parse shows it. Otherwise the work has four steps:

1. The drafts are tried in ever smaller groups, each on a window of the file, and a single faulty one is repaired. Of
   64 drafts with one fault, that tries 8 groups of 8, and then the 8 drafts of one group.
2. What is sound by itself is tried together, on the whole text. Windows only guide the search.
3. The changes that keep the shape of the code but not its meaning are left out.
4. If there is a judge, the changes that it objects to are repaired or left out.
"""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...languages.base import Judge
from ...rules.reasons import Reason
from ...syntax.tree import Tree
from ...text.edits import splice
from ...text.offsets import Replacement, in_order
from ..holds import Hold, quoted
from ..meaning import hold_for_misfit, holds_for_meaning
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
from .trial import Trial, are_harmless, fault_in_window
from .window import cuts_around

_GROUPS = 8
#: The faults that come of using a spread or a named argument as one value.
_SHAPELESS = (Reason.SYNTAX_ERROR, Reason.CHANGES_STRUCTURE)
#: A message shows at most this many characters around a change.
_MOST_CONTEXT = 45


class Triaged(NamedTuple):
    """The changes that go ahead, and the holds of the others."""

    changes: list[Change]
    holds: dict[Site, Hold]
    #: The tree after the changes.
    tree: Tree


class NotRoutine(Exception):
    """A change in an excerpt needs the whole file for its checks."""


class _PrecedentsInDoubt(Exception):
    """A change breaks the code around it, which the precedents of its neighbours have counted on."""


def triage(tree: Tree, sites: Sequence[Site], policy: Policy, routine: Mapping[Site, Change]) -> Triaged:
    """The changes and the holds for sites that do not overlap. `routine` has the finished changes of some."""
    finished = _apart_from_deletions(sites, routine)
    if policy.is_excerpt and len(finished) < len(sites):
        raise NotRoutine
    changes = in_order([*drafts(tree, [site for site in sites if site not in finished]), *finished.values()])
    if len(tree.text) + sum(change.growth for change in changes) > policy.max_size:
        raise Overgrown({site.rule.id for site in sites})
    if len(finished) == len(sites):
        return Triaged(changes, {}, _changed(tree, changes))
    try:
        return _checked(tree, changes, policy)
    except _PrecedentsInDoubt:
        return triage(tree, sites, policy, routine={})


def _apart_from_deletions(sites: Sequence[Site], routine: Mapping[Site, Change]) -> dict[Site, Change]:
    """The routine changes of some sorted sites, but for those beside a deletion, which may alter their outline."""
    finished = {site: routine[site] for site in sites if site in routine}
    for index, site in enumerate(sites):
        if site not in routine and site.is_deletion:
            for neighbour in sites[max(0, index - 1) : index + 2]:
                finished.pop(neighbour, None)
    return finished


def _checked(tree: Tree, changes: list[Change], policy: Policy) -> Triaged:
    cuts = _cuts_to_save_memory(tree, changes)
    trial = Trial(tree, changes, cuts)
    if trial.fault():
        return _Triage(tree, policy).run(changes)
    if not holds_for_meaning(trial.comparison, changes, policy):
        result = _changed(tree, changes) if cuts else trial.new
        if policy.judge is None or not policy.judge.new_objections(tree, result):
            return Triaged(changes, {}, result)
    return _Triage(tree, policy).finish(changes)


def _cuts_to_save_memory(tree: Tree, changes: Sequence[Change]) -> list[Replacement]:
    """Two trees of a huge file would double the memory. The final check parses it whole, once this tree is gone."""
    return cuts_around(tree, changes) if tree.is_huge else []


def _changed(tree: Tree, changes: Sequence[Change]) -> Tree:
    return tree.with_text(splice(tree.text, changes)) if changes else tree


class _Triage:
    """The four steps, for drafts of which some are faulty."""

    def __init__(self, tree: Tree, policy: Policy) -> None:
        self._tree = tree
        self._policy = policy
        self._holds: dict[Site, Hold] = {}
        #: Faulty changes that go ahead because their rules accept the fault, with its reason.
        self._allowed: dict[Change, Reason] = {}
        #: The repairs that one change needed are tried first on others in its situation.
        self._known_repairs: dict[Hashable, Repairs] = {}
        self._last_tried: list[Change] = []
        self._last_trial: Trial | None = None

    def run(self, changes: Sequence[Change]) -> Triaged:
        finished = [change for change in changes if change.is_routine]
        unchecked = [change for change in changes if not change.is_routine]
        sound = in_order([*self._sound_one_by_one(unchecked), *finished])
        if finished and (self._allowed or self._fault_of_all(sound)):
            raise _PrecedentsInDoubt
        return self.finish(self._sound_together(sound))

    def finish(self, sound: list[Change]) -> Triaged:
        """The last two steps."""
        sound = self._keeping_the_meaning(sound)
        if self._policy.judge:
            sound = self._compiling(sound, self._policy.judge)
        kept = in_order([*sound, *self._allowed])
        return Triaged(kept, self._holds, self._tree_after(kept))

    def _trial_of_all(self, changes: Sequence[Change]) -> Trial:
        """The trial of some changes on the whole text. The last one is remembered, since each step asks for it."""
        if self._last_tried != changes or self._last_trial is None:
            cuts = _cuts_to_save_memory(self._tree, changes)
            self._last_tried = list(changes)
            self._last_trial = Trial(self._tree, changes, cuts if are_harmless(self._tree, cuts) else [])
        return self._last_trial

    def _tree_after(self, changes: Sequence[Change]) -> Tree:
        if self._last_trial and self._last_tried == changes and not self._tree.is_huge:
            return self._last_trial.new
        return _changed(self._tree, changes)

    def _risky(self) -> list[Change]:
        """The changes that go ahead with a fault and still parse. Accepting one risk does not accept the others."""
        return [change for change, reason in self._allowed.items() if reason is not Reason.SYNTAX_ERROR]

    def _keeping_the_meaning(self, sound: list[Change]) -> list[Change]:
        """Leaving a change out may alter what the names in another mean, so the rest are looked at again."""
        while parsing := in_order([*sound, *self._risky()]):
            trial = self._trial_of_all(in_order([*sound, *self._allowed]))
            holds = holds_for_meaning(trial.comparison, parsing, self._policy)
            if not holds:
                break
            self._allowed = {change: reason for change, reason in self._allowed.items() if change not in holds}
            self._holds |= {site: hold for change, hold in holds.items() for site in change.sites}
            sound = self._all_or_none([change for change in sound if change not in holds])
        return sound

    def _refuse(self, change: Change, fault: Fault) -> None:
        """Holds a faulty change, unless its rule or the user accepts that fault."""
        self._allowed.pop(change, None)
        if all(self._policy.allows(site.rule, fault.reason) for site in change.sites):
            self._allowed[change] = fault.reason
            return
        for site in change.sites:
            cause = hold_for_misfit(self._tree, site) if fault.reason in _SHAPELESS else None
            if cause is None or self._policy.allows(site.rule, cause.reason):
                cause = Hold(fault.reason, fault.detail or self._as_it_would_be(change))
            self._holds[site] = cause

    def _as_it_would_be(self, change: Change) -> str:
        """A change, with the rest of its lines if that is short."""
        text, lines = self._tree.text, self._tree.lines
        start, end = lines.span(change.start).start, lines.span(change.end).end
        if (change.start - start) + (end - change.end) > _MOST_CONTEXT:
            start, end = change.start, change.end
        result = text[start : change.start] + change.text + text[change.end : end]
        if result.strip():
            return f"it would be {quoted(result)}"
        return f"without {quoted(change.span.of(text))}"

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
        if change.repairs != draft.repairs and not draft.site.is_deletion:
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
        """The sound changes that the judge accepts."""
        risky = self._risky()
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
        if any(change.is_routine for change in changes):
            raise _PrecedentsInDoubt
        for change in changes:
            self._refuse(change, fault)
        return []

    def _fault_of_all(self, changes: Sequence[Change]) -> Fault | None:
        if not changes:
            return None
        return self._trial_of_all(changes).fault()
