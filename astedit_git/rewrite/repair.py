"""Turns sites that do not overlap into changes that keep the invariants, repairing or holding each."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from . import cpython
from .deletion import deletions
from .invariants import Fault, Trial
from .render import is_deletion, render
from .results import Hold
from .site import RESULT, Change, Choice, Computed, Site
from .source import splice
from .syntax import NO_PARENTHESES
from .tree import Tree
from .window import cuts_around

_FAN_OUT = 8
_MAX_TRIALS = 48
_SHORT_MATCH = 200


class Settled(NamedTuple):
    changes: list[Change]
    held: dict[Site, Hold]
    tree: Tree


def drafts(tree: Tree, sites: Sequence[Site]) -> list[Change]:
    """The changes as their templates spell them, in order."""
    changes = deletions(tree, [site for site in sites if is_deletion(site)])
    changes += [render(tree, site, Choice()) for site in sites if not is_deletion(site)]
    changes.sort(key=lambda change: change.start)
    # Two deletions may both claim the separator or the white space between them.
    for index in range(1, len(changes)):
        if changes[index].start < (end := changes[index - 1].end):
            changes[index] = changes[index]._replace(start=end, end=max(end, changes[index].end))
    return changes


def settle(tree: Tree, sites: Sequence[Site], allowed: Callable[[Site, str], bool]) -> Settled:
    changes = drafts(tree, sites)
    whole = Trial(tree, changes)
    if not whole.fault() and _python_accepts(tree, changes, cuts_around(tree, changes), sure=True):
        return Settled(changes, {}, whole.new)

    held: dict[Site, Hold] = {}
    sound: list[Change] = []
    risky: list[Change] = []

    def refuse(change: Change, reason: str) -> None:
        if all(allowed(site, reason) for site in change.sites):
            risky.append(change)
        else:
            held.update(dict.fromkeys(change.sites, Hold(reason)))

    for change, fault in _sort_out(tree, changes, {}):
        if fault:
            refuse(change, fault.reason)
        else:
            sound.append(change)
    # Changes that are sound one by one can still clash, nearly always with a neighbour.
    if _fault(tree, sound, []):
        together, sound = sound, []
        for change in together:
            if fault := _fault_nearby(tree, [*sound[-2:], change]):
                refuse(change, fault.reason)
            else:
                sound.append(change)
        if fault := _fault(tree, sound, []):
            for change in sound:
                refuse(change, fault.reason)
            sound = []
    changes = sorted([*sound, *risky], key=lambda change: change.start)
    return Settled(changes, held, Tree(splice(tree.text, changes), tree.language) if changes else tree)


def _sort_out(
    tree: Tree, changes: Sequence[Change], learnt: dict[object, Choice]
) -> Iterator[tuple[Change, Fault | None]]:
    """Try changes in ever smaller groups. A repair that one needed is tried first on others of its shape."""
    size = -(-len(changes) // _FAN_OUT)
    for group in (changes[at : at + size] for at in range(0, len(changes), size)):
        if len(group) == 1:
            change, fault = repair(tree, group[0])
            if change.choice != group[0].choice:
                learnt[_shape(tree, change)] = change.choice
            yield change, fault
            continue
        choices = (learnt.get(_shape(tree, change)) if learnt else None for change in group)
        guesses = [render(tree, c.sites[0], choice) if choice else c for c, choice in zip(group, choices, strict=True)]
        if _fault(tree, guesses, cuts_around(tree, guesses), sure=True):
            yield from _sort_out(tree, group, learnt)
        else:
            yield from ((change, None) for change in guesses)


def _shape(tree: Tree, change: Change) -> object:
    """All that decides which repairs a change needs: the kinds of its tokens, and its place in the tree."""
    site = change.sites[0]
    node = tree.locate(*site.range)
    if node.end - node.start > _SHORT_MATCH or any(isinstance(value, Computed) for value in site.values.values()):
        return site
    tokens = (tree.token_before(node.start), *node.leaves(), tree.token_after(node.end))
    place = ((above.kind, above.index == 0) for above in node.lineage())
    spacing = re.sub(r"\w+", "w", tree.text[max(0, node.start - 1) : node.end + 1])
    return site.matcher, spacing, *(token and token.kind for token in tokens), *place


def _python_accepts(tree: Tree, changes: Sequence[Change], cuts: Sequence[Change], sure: bool) -> bool:
    """Code that Python refused before proves nothing; with `sure`, that counts as a no."""
    if tree.language != "python":
        return True

    def verdict(parts: Sequence[Change]) -> int:
        return cpython.verdict(splice(tree.text, sorted(parts, key=lambda part: part.start)))

    after = verdict([*changes, *cuts])
    if after == 2 or sure:
        return after == 2
    before = verdict(cuts)
    if before == 0 and all(change.text.strip() for change in changes):
        # The cause may be a neighbour in a newer or older Python than this one.
        cuts = cuts_around(tree, changes, tight=True)
        after, before = verdict([*changes, *cuts]), verdict(cuts)
    return after >= before


def _fault(tree: Tree, changes: Sequence[Change], cuts: Sequence[Change], sure: bool = False) -> Fault | None:
    fault = Trial(tree, changes, cuts).fault()
    if (fault is None or fault.soft) and not _python_accepts(tree, changes, cuts, sure):
        return Fault("syntax-error", fault and fault.key)
    return fault


def _are_sound(tree: Tree, cuts: Sequence[Change]) -> bool:
    """Cuts can break a file by themselves, for example by parting a here-document from its command."""
    return not cuts or not Trial(tree, [], cuts).fault()


def _fault_nearby(tree: Tree, changes: Sequence[Change]) -> Fault | None:
    cuts = cuts_around(tree, changes)
    return _fault(tree, changes, cuts if _are_sound(tree, cuts) else [])


def repair(tree: Tree, draft: Change) -> tuple[Change, Fault | None]:
    """The change with the fewest repairs that keeps the invariants, or the draft and its fault."""
    cuts = cuts_around(tree, [draft])
    change, fault = _repair(tree, draft, cuts)
    return _repair(tree, draft, []) if fault and not _are_sound(tree, cuts) else (change, fault)


def _repair(tree: Tree, draft: Change, cuts: Sequence[Change]) -> tuple[Change, Fault | None]:
    site = draft.sites[0]
    first = _fault(tree, [draft], cuts)
    if first is None or is_deletion(site):
        return draft, first
    tried: dict[Choice, Fault | None] = {draft.choice: first}

    def attempt(choice: Choice) -> Fault | None:
        if choice not in tried:
            tried[choice] = _fault(tree, [render(tree, site, choice)], cuts)
        return tried[choice]

    def weigh_doubts(choice: Choice) -> Choice | None:
        """The choice with every doubt settled, unless it has a real fault."""
        while (fault := attempt(choice)) and fault.soft and fault.key is not None:
            key = frozenset({fault.key})
            wrapped = choice._replace(wrap=choice.wrap | key)
            fits = fault.key in keys and wrapped != choice and not ((after := attempt(wrapped)) and not after.soft)
            choice = wrapped if fits else choice._replace(tolerate=choice.tolerate | key)
        return None if fault else choice

    keys = _wrappable(tree, draft)
    for choice in _candidates(tree, draft, keys, attempt):
        if len(tried) > _MAX_TRIALS + 2 * len(keys):
            break
        if found := weigh_doubts(choice):
            for key in sorted(found.wrap) if len(found.wrap) > 1 else ():
                if not attempt(fewer := found._replace(wrap=found.wrap - {key})):
                    found = fewer
            return _without_needless(tree, render(tree, site, found), cuts), None
    return draft, first


def _without_needless(tree: Tree, change: Change, cuts: Sequence[Change]) -> Change:
    """Take off parentheses that only tree-sitter wanted: it reads `[*a.b]` as `[(*a).b]`."""
    for key in sorted(change.choice.wrap) if tree.language == "python" else ():
        choice = change.choice._replace(wrap=change.choice.wrap - {key}, proven=change.choice.proven | {key, RESULT})
        bare = render(tree, change.sites[0], choice)
        texts = (splice(tree.text, sorted([one, *cuts], key=lambda part: part.start)) for one in (change, bare))
        if cpython.same_meaning(*texts) and not Trial(tree, [bare], cuts).fault():
            change = bare
    return change


def _wrappable(tree: Tree, draft: Change) -> list[int]:
    if tree.language in NO_PARENTHESES or draft.sites[0].quoted:
        return []
    pieces = [(slot.key, slot[1:3]) for slot in draft.slots if slot.shape in ("node", "text")]
    return [key for key, (a, b) in (*pieces, (RESULT, draft.bare)) if not draft.text[a:b].isidentifier()]


def _candidates(
    tree: Tree, draft: Change, keys: list[int], attempt: Callable[[Choice], Fault | None]
) -> Iterator[Choice]:
    site = draft.sites[0]
    bases = [Choice()]
    if render(tree, site, Choice(spaced=True)).text != draft.text:
        bases.append(Choice(spaced=True))
    if tree.text[site.range[1] - 1] == ";" and not draft.text.endswith(";"):
        bases.append(Choice(terminated=True))
    yield from bases
    for base in bases:
        # Follow the blame first. A syntax error blames nothing, so then try small sets of parentheses.
        choice = base
        while (fault := attempt(choice)) and fault.key in keys and fault.key not in choice.wrap:
            choice = choice._replace(wrap=choice.wrap | {fault.key})
            yield choice
    for size in range(1, len(keys) + 1):
        for wrap in combinations(keys, size):
            yield from (base._replace(wrap=frozenset(wrap)) for base in bases)
