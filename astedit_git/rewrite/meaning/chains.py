"""Each `?.` skips what it skipped, and a new one stands where an optional chain may."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from ...languages import chains
from ...languages.operands import whole_chain
from ...rules.reasons import Reason
from ...syntax.node import Node
from ..holds import Hold, quoted
from .move import Move, Side


class _Outcome(Enum):
    """What becomes of the nothing that an optional chain gives when it stops early."""

    #: The chain ends with the capture, so whatever the rule does with the capture is done to it.
    USED_AT_ONCE = auto()
    #: The chain goes on, and then an operator of the rule works on it.
    OPERATED_ON = auto()
    PASSED_ON = auto()


def holds(move: Move) -> Iterator[Hold]:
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
            yield _hold_for_cut(before[0]) if after is _Outcome.USED_AT_ONCE else _hold_for_other_result(before[0])
    if chains.is_guarding(move.old.node, language) and _cuts_off_the_rest(move):
        yield _hold_for_cut(move.old.node)
    yield from _holds_for_misplaced_chains(move)


def _outcome(side: Side, capture: Node) -> _Outcome:
    if chains.next_link(capture) is None:
        return _Outcome.USED_AT_ONCE
    user = whole_chain(capture).parent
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
    problem = f"the optional chain {quoted(whole_chain(node).text)} would be cut, and no longer stop at a null"
    return Hold(Reason.CHANGES_CONTROL, problem=problem)


def _hold_for_other_result(node: Node) -> Hold:
    problem = f"the result would be another where the optional chain {quoted(whole_chain(node).text)} stops early"
    return Hold(Reason.CHANGES_CONTROL, problem=problem)


def _holds_for_misplaced_chains(move: Move) -> Iterator[Hold]:
    language, tree = move.language, move.new.tree
    spellings = re.compile("|".join(map(re.escape, language.optional_marks)))
    marks = (tree.at(found.start()).wrappers()[-1] for found in spellings.finditer(tree.text, *move.new.span))
    for link in (mark.parent for mark in marks if mark.parent and chains.is_optional_link(mark.parent, language)):
        if use := language.refused_use_of_chain(link):
            problem = f"{quoted(whole_chain(link).text)} would be {use}, which an optional chain cannot be"
            yield Hold(Reason.CHANGES_CONTROL, problem=problem, remedy="narrow the rule")
