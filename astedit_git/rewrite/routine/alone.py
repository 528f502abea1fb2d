"""Checks one match by itself, on a window of its file, and says whether its change is routine."""

import re
from dataclasses import replace
from typing import NamedTuple

from ...languages.base import Home, Routine
from ...syntax.node import Node
from ...text.edits import Span
from ..check.comparison import Comparison
from ..check.repair import repair
from ..check.window import cuts_around
from ..meaning.bindings import Watched, names_to_watch
from ..meaning.invariants import holds_by_itself
from ..meaning.move import Move, Side
from ..render.change import Change, Repairs
from ..render.filling import render
from ..values import Values, prepare


class Checked(NamedTuple):
    """A routine change, which is right unless its file declares one of the watched names."""

    change: Change
    watched: Watched


def check_alone(values: Values, routine: Routine, home: Home) -> Checked | None:
    """None if the match is held, or if its change is not routine."""
    tree = values.hit.tree
    prepared = prepare(values)
    if prepared.holds or prepared.has_loose_comments or prepared.site.is_deletion:
        return None
    draft = render(tree, prepared.site)
    if draft.does_nothing_to(tree.text):
        return None
    repaired = repair(tree, draft)
    change = repaired.change
    if repaired.fault or not _is_plain(change, routine):
        return None
    move = Move(repaired.comparison or Comparison(tree, [change, *cuts_around(tree, [change])]), change)
    if not _is_one_expression(move, routine) or any(holds_by_itself(move)):
        return None
    watched = names_to_watch(move, home)
    return None if watched is None else Checked(replace(change, is_routine=True), watched)


def _is_plain(change: Change, routine: Routine) -> bool:
    """Whether it replaces just its match, with no hazard, and has no repairs but spaces and parentheses."""
    site, repairs = change.site, change.repairs
    tail = change.tail_text
    if tail not in ("", ";") or change.span != (site.span.start, site.span.end + len(tail)):
        return False
    has_plain_repairs = repairs == Repairs(repairs.wrapped, is_spaced=repairs.is_spaced)
    return has_plain_repairs and not re.search(routine.hazard, change.text)


def _is_one_expression(move: Move, routine: Routine) -> bool:
    """Whether the result is one, and each capture runs once and where it ran, whatever is in it."""
    result = Side(move.new.tree, move.result)
    if result.node.span != result.span or result.node.kind not in routine.kinds:
        return False
    names = [landing.name for landing in move.landings]
    for landing in move.landings:
        is_repeated = names.count(landing.name) > 1
        if is_repeated and move.old.tree.locate(*landing.source).children:
            return False
        holders = [*_holders(move.old, landing.source), *_holders(result, landing.span)]
        if not all(_is_plain_holder(node, routine) for node in holders):
            return False
    return True


def _holders(side: Side, capture: Span) -> list[Node]:
    """The nodes of an expression that hold a capture, without the statement that may be nothing but that expression."""
    return [node for node in side.around(capture) if node.depth >= side.node.depth]


def _is_plain_holder(node: Node, routine: Routine) -> bool:
    return node.kind in routine.kinds and not (node.is_a.function or node.is_a.loop or node.is_quoted)
