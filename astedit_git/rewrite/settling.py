"""Turns sites that do not overlap into changes that keep the invariants together, repairing or holding each.

Most of the time the drafts are sound as they are, and one parse shows it. Otherwise they are tried in ever smaller
groups, each on a window of the file. Windows only guide that search: what comes out is checked on the whole text.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..rules.reasons import Reason
from ..text.edits import splice
from .invariants import Fault, Trial
from .offsets import Layer
from .python.judge import Judge
from .render import render
from .repair import drafts, fault_in, fault_nearby, repair
from .site import Change, Choice, Computed, Site
from .stops import Hold, Objection, Overgrown
from .tree import Tree
from .window import cuts_around

_FAN_OUT = 8
_SHORT_MATCH = 200
#: How often the judge is asked about one whole text while looking for the changes that it objects to from afar.
_MAX_WHOLE_VERDICTS = 200


class Settled(NamedTuple):
    changes: list[Change]
    held: dict[Site, Hold]
    tree: Tree


@dataclass(frozen=True, slots=True)
class Standards:
    """What the changes have to live up to."""

    #: Whether a site may be rewritten in spite of a reason to hold it.
    allows: Callable[[Site, str], bool]
    #: The most characters that the text may have afterwards.
    max_size: int
    judge: Judge | None = None


def settle(tree: Tree, sites: Sequence[Site], standards: Standards) -> Settled:
    changes = drafts(tree, sites)
    if len(tree.text) + Layer(changes).shifts[-1] > standards.max_size:
        raise Overgrown({site.matcher.rule.id for site in sites})

    cuts = _cuts_for_memory(tree, changes)
    trial = Trial(tree, changes, cuts)
    if not trial.fault():
        result = _changed(tree, changes) if cuts else trial.new
        if standards.judge is None or not standards.judge.new_objections(tree, result):
            return Settled(changes, {}, result)
    return _Sorter(tree, standards).settle(changes)


def _cuts_for_memory(tree: Tree, changes: Sequence[Change]) -> list[Change]:
    """Two trees of a huge file would double the memory. The final check parses it whole, once this tree is gone."""
    return cuts_around(tree, changes) if tree.is_huge else []


def _changed(tree: Tree, changes: Sequence[Change]) -> Tree:
    return Tree(splice(tree.text, changes), tree.language) if changes else tree


def _in_order(changes: Sequence[Change]) -> list[Change]:
    return sorted(changes, key=lambda change: change.start)


class _Sorter:
    """Sorts changes, some of which are faulty, into those that go ahead and those that are held."""

    def __init__(self, tree: Tree, standards: Standards) -> None:
        self._tree = tree
        self._standards = standards
        self._held: dict[Site, Hold] = {}
        #: Faulty changes whose rules accept the fault, by the reason that they accept.
        self._risky: dict[Change, str] = {}
        #: A repair that one change needed is tried first on others of its shape.
        self._repairs: dict[object, Choice] = {}

    def settle(self, changes: Sequence[Change]) -> Settled:
        sound = self._without_clashes(list(self._sound_among(changes)))
        if judge := self._standards.judge:
            sound = self._compiling(sound, judge)
        kept = _in_order([*sound, *self._risky])
        return Settled(kept, self._held, _changed(self._tree, kept))

    def _refuse(self, change: Change, fault: Fault) -> None:
        self._risky.pop(change, None)
        if all(self._standards.allows(site, fault.reason) for site in change.sites):
            self._risky[change] = fault.reason
        else:
            self._held.update(dict.fromkeys(change.sites, Hold(fault.reason, fault.detail)))

    def _sound_among(self, changes: Sequence[Change]) -> Iterator[Change]:
        """The changes that keep the tree's shape one by one, with their repairs."""
        size = -(-len(changes) // _FAN_OUT)
        for at in range(0, len(changes), size):
            group = changes[at : at + size]
            if len(group) == 1:
                yield from self._repaired(group[0])
                continue
            guesses = [self._with_known_repair(change) for change in group]
            if fault_in(self._tree, guesses, cuts_around(self._tree, guesses)):
                yield from self._sound_among(group)
            else:
                yield from guesses

    def _repaired(self, draft: Change) -> Iterator[Change]:
        change, fault = repair(self._tree, draft)
        if change.choice != draft.choice:
            self._repairs[self._shape(change)] = change.choice
        if fault:
            self._refuse(change, fault)
        else:
            yield change

    def _with_known_repair(self, change: Change) -> Change:
        choice = self._repairs.get(self._shape(change)) if self._repairs else None
        return render(self._tree, change.sites[0], choice) if choice else change

    def _without_clashes(self, changes: list[Change]) -> list[Change]:
        """Changes that are sound one by one can still clash, nearly always with a neighbour."""
        if not self._fault_together(changes):
            return changes
        kept: list[Change] = []
        for change in changes:
            if fault := fault_nearby(self._tree, [*kept[-2:], change]):
                self._refuse(change, fault)
            else:
                kept.append(change)
        if fault := self._fault_together(kept):
            for change in kept:
                self._refuse(change, fault)
            return []
        return kept

    def _fault_together(self, changes: Sequence[Change]) -> Fault | None:
        if not changes:
            return None
        cuts = _cuts_for_memory(self._tree, changes)
        return fault_nearby(self._tree, changes) if cuts else fault_in(self._tree, changes)

    def _compiling(self, sound: list[Change], judge: Judge) -> list[Change]:
        """The sound changes that the judge accepts. Accepting another risk does not accept a syntax error."""
        judged = _in_order(
            [*sound, *(change for change, reason in self._risky.items() if reason != Reason.SYNTAX_ERROR)]
        )
        judged = self._without_local_errors(judged, judge)
        judged = self._without_distant_errors(judged, judge)
        kept = [change for change in judged if change not in self._risky]
        if kept != sound and (fault := self._fault_together(kept)):
            for change in kept:
                self._refuse(change, fault)
            return []
        return kept

    def _objections(self, changes: Sequence[Change], judge: Judge) -> list[Objection]:
        return judge.new_objections(self._tree, _changed(self._tree, changes))

    def _without_local_errors(self, changes: list[Change], judge: Judge) -> list[Change]:
        """Repair or refuse the changes that have an objection in or beside their own text."""
        layer = Layer(changes)
        suspects: dict[int, Objection] = {}
        for objection in self._objections(changes, judge):
            suspects.setdefault(max(0, bisect_right(layer.new_starts, objection.offset) - 1), objection)
        hopeless = self._beyond_repair(changes, layer, suspects, judge)
        verdicts: dict[object, tuple[Choice, Fault | None]] = {}
        kept = []
        for number, change in enumerate(changes):
            if number in hopeless:
                self._refuse(change, Fault(Reason.SYNTAX_ERROR, detail=suspects[number].message))
                continue
            if number not in suspects or change in self._risky or not change.text:
                kept.append(change)
                continue
            site = change.sites[0]
            if (shape := self._shape(change)) not in verdicts:
                repaired, fault = repair(self._tree, drafts(self._tree, change.sites)[0], judge)
                verdicts[shape] = repaired.choice, fault
            choice, fault = verdicts[shape]
            if fault:
                self._refuse(change, fault)
            else:
                kept.append(change if choice == change.choice else render(self._tree, site, choice))
        return kept

    def _beyond_repair(
        self, changes: list[Change], layer: Layer, suspects: dict[int, Objection], judge: Judge
    ) -> set[int]:
        """The suspects that hold an error which no parentheses mend, such as a misplaced `await`.

        One verdict without them all shows that they are to blame, which spares asking about each.
        """
        holding = {
            number
            for number, objection in suspects.items()
            if not objection.is_about_syntax and layer.new_starts[number] <= objection.offset < layer.new_ends[number]
        }
        if not holding:
            return holding
        left = self._objections([change for number, change in enumerate(changes) if number not in holding], judge)
        return holding if all(objection.is_about_syntax for objection in left) else set()

    def _without_distant_errors(self, changes: list[Change], judge: Judge) -> list[Change]:
        """Refuse the changes that break code elsewhere, as renaming a variable breaks a `nonlocal` below it.

        Groups are added to the text for as long as it compiles, and a group that breaks it is halved.
        """
        kept: list[Change] = []
        groups = [changes]
        verdicts_left = _MAX_WHOLE_VERDICTS
        objections: list[Objection] = []
        while groups:
            group = groups.pop()
            if verdicts_left:
                verdicts_left -= 1
                if not (found := self._objections([*kept, *group], judge)):
                    kept += group
                    continue
                objections = found
            if len(group) > 1 and verdicts_left:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
                continue
            for change in group:
                self._refuse(change, Fault(Reason.SYNTAX_ERROR, detail=objections[0].message))
        return kept

    def _shape(self, change: Change) -> object:
        """All that decides which repairs a change needs: the kinds of its tokens, and its place in the tree."""
        tree = self._tree
        site = change.sites[0]
        node = tree.locate(*site.range)
        if node.end - node.start > _SHORT_MATCH or any(isinstance(value, Computed) for value in site.values.values()):
            return site
        tokens = (tree.token_before(node.start), *node.leaves(), tree.token_after(node.end))
        place = ((above.kind, above.index == 0) for above in node.lineage())
        spacing = re.sub(r"\w+", "w", tree.text[max(0, node.start - 1) : node.end + 1])
        return site.matcher, spacing, *(token and token.kind for token in tokens), *place
