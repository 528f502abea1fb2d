"""A `$X` stands for one value. A pattern cannot say so, and it also matches `...items` or `key=1`.

The fix is then right only if it leaves that item in a list, with the same items on each side of it.
"""

import re
from collections.abc import Iterator

from ...rules.model import own_rules
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..holds import Hold, quoted
from ..match.coverage import Occurrence
from ..render.site import Site
from .move import Landing, Move


def holds(move: Move) -> Iterator[Hold]:
    for occurrence, item in _misfits(move.old.tree, move.site):
        if not _is_asked_for(move, occurrence, item) and (fate := _fate_of(move, occurrence, _outermost(item))):
            yield _hold(move.site, occurrence, item, fate)
    yield from _holds_for_lists(move)


def hold_for_misfit(tree: Tree, site: Site) -> Hold | None:
    """The likely cause of a result that is not even sound: a spread or a named argument that the fix uses."""
    used = ((occurrence, item) for occurrence, item in _misfits(tree, site) if occurrence.name in site.values)
    return next((_hold(site, occurrence, item, "used as one value") for occurrence, item in used), None)


def _misfits(tree: Tree, site: Site) -> Iterator[tuple[Occurrence, Node]]:
    """What the single variables of a pattern stand on, where that is a spread or a named argument."""
    for occurrence in site.occurrences:
        if occurrence.many or occurrence.span == site.span or site.is_deletion:
            continue
        item = tree.locate(*occurrence.span)
        if item.span == occurrence.span and (site.language.is_spread(item) or site.language.is_named_argument(item)):
            yield occurrence, item


def _hold(site: Site, occurrence: Occurrence, item: Node, fate: str) -> Hold:
    sort = "a spread" if site.language.is_spread(item) else "no plain argument"
    problem = f"${occurrence.name or '_'} is {quoted(item.text)} here, which is {sort} and would be {fate}"
    return Hold(Reason.CHANGES_STRUCTURE, problem=problem, remedy="write a rule for that shape")


def _outermost(item: Node) -> Node:
    return item.wrappers()[-1]


def _is_asked_for(move: Move, occurrence: Occurrence, item: Node) -> bool:
    """Whether the rule's constraint on a variable shows that it expects such an item."""
    config = move.site.rule.config
    constraint = config.get("constraints", {}).get(occurrence.name)
    parts = own_rules({"rule": constraint, "utils": config.get("utils", {})}) if constraint else []
    kinds = {node.kind for node in item.wrappers()}
    if any(part.get("kind") in kinds or "pattern" in part for part in parts):
        return True
    # A regular expression has to spell the item's mark, such as `=`.
    marks = [re.escape(child.text) for child in item.children if not child.is_named]
    return any(mark in part.get("regex", "") for mark in marks for part in parts)


def _fate_of(move: Move, occurrence: Occurrence, item: Node) -> str:
    """What would wrongly become of an item; empty if nothing would."""
    landings = [one for one in move.landings if one.source.covers(occurrence.span)]
    if not landings:
        return "dropped" if _stays_a_call(move) or _later_landings(move, item) else ""
    fates = (_fate_at(move, one, item) for one in landings if one.source == occurrence.span)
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
    is_still_one = move.language.is_spread(landed) or move.language.is_named_argument(landed)
    if landed.is_quoted or landed.is_a.comment or not (landing.is_copy or is_still_one):
        return ""
    if holder is None or not move.new.has(holder):
        return "unwrapped" if move.old.has(item.parent) else ""
    is_listed = holder.kind == item.parent.kind or holder.is_a.arguments or holder.is_a.parameters or holder.is_a.list
    if not is_listed:
        return "used as one value"
    if _changes_neighbours(move, item, landed):
        return "moved past another argument"
    before, after = len(_positional_after(move, item)), len(_positional_after(move, landed))
    if after < before and move.language.is_spread(item):
        return "followed by fewer arguments"
    return "followed by a new argument" if after > before else ""


def _changes_neighbours(move: Move, item: Node, landed: Node) -> bool:
    """Whether a capture ends up on the other side of an item, or one that followed a spread in another list."""
    assert item.parent is not None
    assert landed.parent is not None
    left, right = Span(landed.parent.start, landed.start), Span(landed.end, landed.parent.end)
    earlier = [one for one in move.landings if item.parent.start <= one.source.start < item.start]
    later = _later_landings(move, item)
    if any(right.covers(one.span) for one in earlier) or any(left.covers(one.span) for one in later):
        return True
    return move.language.is_spread(item) and not all(right.covers(one.span) for one in later)


def _positional_after(move: Move, item: Node) -> list[Node]:
    assert item.parent is not None
    later = (one for one in item.parent.items if one.start > item.start)
    return [one for one in later if not (move.language.is_named_argument(one) or one.is_a.spacing)]


def _holds_for_lists(move: Move) -> Iterator[Hold]:
    """What a fix adds beside a `$$$` has to go with the items that it has here."""
    for landing in move.landings:
        is_a_list = move.site.rule.variables.get(landing.name)
        items = [_outermost(node) for node in move.new.nodes(landing.span)] if is_a_list else []
        if items and items[-1].parent is not None:
            for problem in (*_follows_the_end(move, items[-1]), *_repeated_keys(items, items[-1].parent)):
                yield Hold(Reason.SYNTAX_ERROR, problem, remedy="write a rule for that shape")


def _follows_the_end(move: Move, last: Node) -> Iterator[str]:
    """Some items have to stay last, as `xs...` has to in Go."""
    following = _positional_after(move, last) if move.language.ends_list(last) else []
    if any(last.is_a.ends_list or not move.language.is_spread(one) for one in following):
        yield f"{quoted(following[0].text)} cannot follow {quoted(last.text)}"


def _repeated_keys(captured: list[Node], holder: Node) -> Iterator[str]:
    keys = {item.children[0].text for item in captured if item.is_a.keyed}
    if not keys:
        return
    for item in holder.items:
        is_added = not captured[0].start <= item.start <= captured[-1].start
        if is_added and item.is_a.keyed and item.children[0].text in keys:
            yield f"{quoted(item.children[0].text)} would be given twice"
