"""Each `await`, `yield`, `return`, `break` and `this` keeps its owner, and a new one has a legal owner.

A function of the pattern and one of the fix count as the same owner, since that is how a rule changes a function.
So a captured word is safe if as many owners lie between it and the edge of the result as lay in the match.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from ...languages.base import Home, Language
from ...languages.control import Control
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..holds import Hold, quoted
from . import chains
from .move import Landing, Move, Side


def holds(move: Move) -> Iterator[Hold]:
    if control := move.language.control:
        for landing in move.landings:
            yield from _holds_for_new_owners(move, landing, control)
    if move.language.optional_marks and not move.site.is_deletion:
        yield from chains.holds(move)


def strays(tree: Tree, span: Span, language: Language, home: Home) -> list[Node]:
    """The words in a span that have no legal owner."""
    control = language.control
    if control is None:
        return []
    return [token for token in control.tokens_in(tree, span) if control.lack(token, home.path)]


def holds_for_strays(move: Move, home: Home) -> Iterator[Hold]:
    control = move.language.control
    found = strays(move.new.tree, move.new.span, move.language, home)
    if control and len(found) > len(strays(move.old.tree, move.old.span, move.language, home)):
        problem = f"{quoted(found[0].text)} would stand outside {control.lack(found[0], home.path)}"
        yield Hold(Reason.CHANGES_CONTROL, problem=problem, remedy="change the code around it first")


@dataclass(frozen=True, slots=True)
class _Path:
    """The owners and barriers of the rule's own making that lie above a word, innermost first."""

    #: For each, whether it can own the word.
    are_owners: tuple[bool, ...]
    nearest: Node | None = field(compare=False)


def _holds_for_new_owners(move: Move, landing: Landing, control: Control) -> Iterator[Hold]:
    if not move.old.span.covers(landing.source):
        return
    before = _paths_by_word(move.old, landing.source, control)
    after = _paths_by_word(move.new, landing.span, control) if before else {}
    for word in sorted(before.keys() & after.keys()):
        # A pattern such as `function () {}.bind(this)` says what its function's `this` is.
        is_bound_by_the_match = control.is_a_value(word) and word in move.site.matcher.words
        for path in after[word]:
            if path not in before[word] and (path.are_owners or not is_bound_by_the_match):
                yield Hold(
                    Reason.CHANGES_CONTROL, problem=f"{quoted(word)} in ${landing.name} {_fate(before[word][0], path)}"
                )


def _fate(old: _Path, new: _Path) -> str:
    if new.nearest is not None and len(new.are_owners) >= len(old.are_owners):
        return f"would move into the fix's {_name_of(new.nearest)}, and no longer mean what it did"
    assert old.nearest is not None
    return f"belongs to the match's {_name_of(old.nearest)}, and would move out of it"


def _name_of(node: Node) -> str:
    return node.kind.replace("_", " ")


def _paths_by_word(side: Side, capture: Span, control: Control) -> dict[str, list[_Path]]:
    """The different paths of each word in a capture that does not have its owner there."""
    found: dict[str, list[_Path]] = {}
    for token in control.tokens_in(side.tree, capture):
        stops = list(takewhile(side.has, control.stops(token)))
        if stops and capture.covers(stops[0].span):
            continue
        path = _Path(tuple(control.can_own(stop, token) for stop in stops), next(iter(stops), None))
        paths = found.setdefault(token.text, [])
        if path not in paths:
            paths.append(path)
    return found
