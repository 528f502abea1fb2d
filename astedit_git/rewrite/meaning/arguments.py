"""A `$X` stands for one value. A pattern cannot say so, and it also matches `...items` or `key=1`.

The fix is then right only if it leaves that item in a list, with the same items on each side of it.
"""

from collections.abc import Iterator

from ...rules.model import own_rules
from ...rules.reasons import Reason
from ...syntax.node import Node
from ..holds import Hold, quoted
from ..match.coverage import Occurrence
from .move import Landing, Move


def holds(move: Move) -> Iterator[Hold]:
    for occurrence in move.site.occurrences:
        if occurrence.many or occurrence.span == move.old.span or move.site.is_deletion:
            continue
        item = move.old.tree.locate(*occurrence.span)
        is_spread = move.language.is_spread(item)
        if item.span != occurrence.span or not (is_spread or move.language.is_named_argument(item)):
            continue
        if not _is_asked_for(move, occurrence, item) and (fate := _fate_of(move, occurrence, _outermost(item))):
            sort = "a spread" if is_spread else "no plain argument"
            variable = f"${occurrence.name or '_'}"
            problem = f"{variable} is {quoted(item.text)} here, which is {sort} and would be {fate}"
            yield Hold(Reason.CHANGES_STRUCTURE, problem=problem, remedy="write a rule for that shape")
    yield from _holds_for_ends_of_lists(move)


def _outermost(item: Node) -> Node:
    return item.wrappers()[-1]


def _is_asked_for(move: Move, occurrence: Occurrence, item: Node) -> bool:
    """Whether the rule's constraint on a variable shows that it expects such an item."""
    config = move.site.rule.config
    constraint = config.get("constraints", {}).get(occurrence.name)
    parts = own_rules({"rule": constraint, "utils": config.get("utils", {})}) if constraint else []
    kinds = {node.kind for node in item.wrappers()}
    return any(part.get("kind") in kinds or "pattern" in part or "=" in part.get("regex", "") for part in parts)


def _fate_of(move: Move, occurrence: Occurrence, item: Node) -> str:
    """What would wrongly become of an item; empty if nothing would."""
    landings = [one for one in move.landings if one.source.covers(occurrence.span)]
    if not landings:
        return "dropped" if _stays_a_call(move) or _later_landings(move, item) else ""
    fates = (_fate_at(move, one, item) for one in landings if one.source == occurrence.span and one.is_copy)
    return next(filter(None, fates), "")


def _stays_a_call(move: Move) -> bool:
    tree = move.new.tree
    brackets = (offset for span in move.written() for offset in range(*span) if tree.text[offset] == "(")
    holders = (tree.at(offset).parent for offset in brackets)
    return any(holder and (holder.is_a.arguments or holder.is_a.parameters) for holder in holders)


def _later_landings(move: Move, item: Node) -> list[Landing]:
    """The landings of what followed an item in its list. Which values those are depends on the item."""
    assert item.parent is not None
    return [one for one in move.landings if item.end <= one.source.start < item.parent.end]


def _fate_at(move: Move, landing: Landing, item: Node) -> str:
    landed = _outermost(move.new.tree.locate(*landing.span))
    holder = landed.parent
    assert item.parent is not None
    if landed.is_quoted or landed.is_a.comment:
        return ""
    if holder is None or not move.new.has(holder):
        return "unwrapped" if move.old.has(item.parent) else ""
    is_listed = holder.kind == item.parent.kind or holder.is_a.arguments or holder.is_a.parameters or holder.is_a.list
    if not is_listed:
        return "used as one value"
    earlier = [one for one in move.landings if item.parent.start <= one.source.start < item.start]
    if any(landed.end <= one.span.start < holder.end for one in earlier):
        return "moved past another argument"
    for later in _later_landings(move, item):
        is_in_the_list = holder.span.covers(later.span)
        if (is_in_the_list and later.span.start < landed.start) or (
            not is_in_the_list and move.language.is_spread(item)
        ):
            return "moved past another argument"
    if len(_positional_after(move, landed)) > len(_positional_after(move, item)):
        return "followed by a new argument"
    return ""


def _positional_after(move: Move, item: Node) -> list[Node]:
    assert item.parent is not None
    later = (one for one in item.parent.items if one.start > item.start)
    return [one for one in later if not (move.language.is_named_argument(one) or one.is_a.spacing)]


def _holds_for_ends_of_lists(move: Move) -> Iterator[Hold]:
    """A `$$$` may end in something that has to stay last, as `xs...` has to in Go."""
    language = move.language
    for landing in move.landings:
        if not move.site.rule.variables.get(landing.name):
            continue
        last = next(map(_outermost, reversed(move.new.nodes(landing.span))), None)
        if last is None or last.parent is None or not language.ends_list(last):
            continue
        following = _positional_after(move, last)
        if any(not language.is_spread(one) for one in following) or (following and last.is_a.ends_list):
            yield Hold(Reason.SYNTAX_ERROR, f"{quoted(following[0].text)} cannot follow {quoted(last.text)}")
