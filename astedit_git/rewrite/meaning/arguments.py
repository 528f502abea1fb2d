"""A `$X` stands for one value. A pattern cannot say so, and it also matches `...items` or `key=1`.

The fix is then right only if it leaves that item in a list, with the same items on each side of it.
"""

import re
from collections.abc import Iterator

from ...rules.model import own_rules
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...syntax.tree import Tree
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
    # A regular expression has to spell the item's mark, such as `=`, to show that.
    marks = [re.escape(child.text) for child in item.children if not child.is_named]
    regexes = [part["regex"] for part in parts if "regex" in part]
    return any(part.get("kind") in kinds or "pattern" in part for part in parts) or any(
        mark in regex for mark in marks for regex in regexes
    )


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
    earlier = [one for one in move.landings if item.parent.start <= one.source.start < item.start]
    if any(landed.end <= one.span.start < holder.end for one in earlier):
        return "moved past another argument"
    for later in _later_landings(move, item):
        is_in_the_list = holder.span.covers(later.span)
        if (is_in_the_list and later.span.start < landed.start) or (
            not is_in_the_list and move.language.is_spread(item)
        ):
            return "moved past another argument"
    before, after = len(_positional_after(move, item)), len(_positional_after(move, landed))
    if after < before and move.language.is_spread(item):
        return "followed by fewer arguments"
    return "followed by a new argument" if after > before else ""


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
    others = (
        (item for item in holder.items if not captured[0].start <= item.start <= captured[-1].start) if keys else ()
    )
    for item in others:
        if item.is_a.keyed and item.children[0].text in keys:
            yield f"{quoted(item.children[0].text)} would be given twice"
