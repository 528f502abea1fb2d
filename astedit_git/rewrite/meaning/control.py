"""Each `await`, `yield`, `return`, `break`, `this` and `?.` keeps its owner, and a new one has a legal owner.

A function of the pattern and one of the fix count as the same owner, since that is how a rule changes a function.
So a captured word is safe if as many owners lie between it and the edge of the result as lay in the match.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile

from ...languages import chains, operands
from ...languages.base import Home, Language
from ...languages.control import Control
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..holds import Hold, quoted
from ..policy import Policy
from .move import Landing, Move, Side


def holds(move: Move, policy: Policy) -> Iterator[Hold]:
    if control := move.language.control:
        for landing in move.landings:
            yield from _holds_for_new_owners(move, landing, control)
        if policy.wants_owners_now:
            yield from _holds_for_strays(move, control, policy.home)
    if move.language.optional_marks and not move.site.is_deletion:
        yield from _holds_for_chains(move)


def strays(tree: Tree, span: Span, language: Language, home: Home) -> list[Node]:
    """The words in a span that have no legal owner."""
    control = language.control
    if control is None:
        return []
    return [token for token in control.tokens_in(tree, span) if control.lack(token, home.path)]


def _holds_for_strays(move: Move, control: Control, home: Home) -> Iterator[Hold]:
    found = strays(move.new.tree, move.new.span, move.language, home)
    if found and len(found) > len(strays(move.old.tree, move.old.span, move.language, home)):
        problem = f"{quoted(found[0].text)} would stand outside {control.lack(found[0], home.path)}"
        yield Hold(Reason.CHANGES_CONTROL, problem=problem, remedy="change the code around it first")


def _holds_for_new_owners(move: Move, landing: Landing, control: Control) -> Iterator[Hold]:
    if not move.old.span.covers(landing.source):
        return
    before = _owners_by_word(move.old, landing.source, control)
    if not before:
        return
    for word, owners in _owners_by_word(move.new, landing.span, control).items():
        for new_owners in owners - before.get(word, owners):
            way = "into" if len(new_owners) > min(map(len, before[word])) else "out of"
            problem = (
                f"{quoted(word)} in ${landing.name} would move {way} a function or a loop, and mean something else"
            )
            yield Hold(Reason.CHANGES_CONTROL, problem=problem)


def _owners_by_word(side: Side, capture: Span, control: Control) -> dict[str, set[tuple[bool, ...]]]:
    """For each word whose owner is outside a capture, the stops above it on one side: True for an owner."""
    found: dict[str, set[tuple[bool, ...]]] = {}
    for token in control.tokens_in(side.tree, capture):
        stops = list(takewhile(side.has, control.stops(token)))
        if not (stops and capture.covers(stops[0].span)):
            found.setdefault(token.text, set()).add(tuple(control.can_own(stop, token) for stop in stops))
    return found


class _Outcome(Enum):
    """What becomes of the nothing that an optional chain gives when it stops early."""

    #: The chain ends with the capture, so whatever the rule does with the capture is done to it.
    USED_AT_ONCE = auto()
    #: The chain goes on, and then an operator of the rule works on it.
    OPERATED_ON = auto()
    PASSED_ON = auto()


def _holds_for_chains(move: Move) -> Iterator[Hold]:
    language = move.language
    texts = (side.text(side.span) for side in (move.old, move.new))
    if not any(mark in text for text in texts for mark in language.optional_marks):
        return
    for landing in move.landings:
        before = [move.old.tree.locate(*span) for span in move.sources_of(landing)]
        if not before or not all(chains.is_guarding(node, language) for node in before):
            continue
        after = _outcome(move.new, move.new.tree.locate(*landing.span))
        if landing.source != move.old.span and after not in {_outcome(move.old, node) for node in before}:
            yield _hold_for_cut(before[0])
    if chains.is_guarding(move.old.node, language) and _cuts_off_the_rest(move):
        yield _hold_for_cut(move.old.node)
    yield from _holds_for_misplaced_chains(move)


def _outcome(side: Side, capture: Node) -> _Outcome:
    if chains.next_link(capture) is None:
        return _Outcome.USED_AT_ONCE
    user = chains.whole_chain(capture).parent
    if user is None or not side.has(user):
        return _Outcome.PASSED_ON
    is_a_sign = user.is_a.tight and not user.children[0].text.isidentifier()
    return _Outcome.OPERATED_ON if user.is_a.operation or is_a_sign else _Outcome.PASSED_ON


def _cuts_off_the_rest(move: Move) -> bool:
    """Whether the links after the match are no longer skipped, although the fix does not just drop a `?.`."""
    result = move.new.node
    if chains.is_optional(result, move.language) and chains.next_link(result):
        return False
    starts = [one.span.start for one in move.landings if one.source.start == move.old.span.start]
    is_the_same_chain = (
        move.new.span.start in starts
        or move.old.tree.at(move.old.span.start).text == move.new.tree.at(move.new.span.start).text
    )
    return not (result.is_a.link and is_the_same_chain)


def _hold_for_cut(node: Node) -> Hold:
    problem = f"the optional chain {quoted(chains.whole_chain(node).text)} would be cut, and no longer stop at a null"
    return Hold(Reason.CHANGES_CONTROL, problem=problem)


def _holds_for_misplaced_chains(move: Move) -> Iterator[Hold]:
    """An optional chain cannot be assigned to, and cannot be the tag of a template."""
    language, tree = move.language, move.new.tree
    text = move.new.text(move.new.span)
    starts = (start for start in range(len(text)) if text.startswith(tuple(language.optional_marks), start))
    marks = (tree.at(move.new.span.start + start).wrappers()[-1] for start in starts)
    for link in (mark.parent for mark in marks if mark.parent and chains.is_optional_link(mark.parent, language)):
        chain = chains.whole_chain(link)
        is_a_tag = any(one.children[-1].is_quoted for one in chains.links_after(link))
        if is_a_tag or operands.is_assigned(chain):
            fate = "a tag" if is_a_tag else "assigned to"
            problem = f"{quoted(chain.text)} would be {fate}, which an optional chain cannot be"
            yield Hold(Reason.CHANGES_CONTROL, problem=problem, remedy="narrow the rule")
