"""Drafts the changes of sites, and searches for the parentheses and spaces that make one of them sound."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from ..rules.reasons import Reason
from ..text.edits import splice
from .deletion import deletions
from .invariants import Fault, Trial
from .python.judge import Judge
from .python.meaning import same_meaning
from .render import is_deletion, render
from .site import RESULT, Change, Choice, Site
from .syntax import NO_PARENTHESES
from .tree import Tree
from .window import cuts_around

_MAX_TRIALS = 48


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


def fault_in(
    tree: Tree, changes: Sequence[Change], cuts: Sequence[Change] = (), judge: Judge | None = None
) -> Fault | None:
    """The first fault of the changes, on the window that the cuts leave."""
    trial = Trial(tree, changes, cuts)
    fault = trial.fault()
    if judge is None or (fault and not fault.soft):
        return fault
    window = Tree(splice(tree.text, sorted(cuts, key=lambda cut: cut.start)), tree.language)
    if objections := judge.new_objections(window, trial.new):
        return Fault(Reason.SYNTAX_ERROR, fault and fault.key, detail=objections[0].message)
    return fault


def _are_sound(tree: Tree, cuts: Sequence[Change]) -> bool:
    """Cuts can break a file by themselves, for example by parting a here-document from its command."""
    return not cuts or not Trial(tree, [], cuts).fault()


def fault_nearby(tree: Tree, changes: Sequence[Change]) -> Fault | None:
    cuts = cuts_around(tree, changes)
    return fault_in(tree, changes, cuts if _are_sound(tree, cuts) else [])


def repair(tree: Tree, draft: Change, judge: Judge | None = None) -> tuple[Change, Fault | None]:
    """The change with the fewest repairs that keeps the invariants, or the draft and its fault."""
    cuts = cuts_around(tree, [draft])
    change, fault = _repair(tree, draft, cuts, judge)
    return _repair(tree, draft, [], judge) if fault and not _are_sound(tree, cuts) else (change, fault)


def _repair(tree: Tree, draft: Change, cuts: Sequence[Change], judge: Judge | None) -> tuple[Change, Fault | None]:
    site = draft.sites[0]
    first = fault_in(tree, [draft], cuts, judge)
    if first is None or is_deletion(site):
        return draft, first
    tried: dict[Choice, Fault | None] = {draft.choice: first}

    def attempt(choice: Choice) -> Fault | None:
        if choice not in tried:
            tried[choice] = fault_in(tree, [render(tree, site, choice)], cuts, judge)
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
        if same_meaning(*texts) and not Trial(tree, [bare], cuts).fault():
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
