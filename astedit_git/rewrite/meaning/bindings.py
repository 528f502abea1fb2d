"""Each name keeps what it refers to.

Most changes declare nothing and move nothing into another scope. For those it is enough that no name of the fix
falls on a local that hides what the rule must have meant.

For the others, each name that they declare or move is *in question*. Every use of it in the file is then looked up
in both trees, and has to come to the same variable.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...languages.base import Home
from ...languages.names import Binding, Names
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...text.edits import Span
from ..check.comparison import Comparison
from ..holds import Hold, quoted
from ..policy import Policy
from ..render.change import Change
from . import declarations, renames, uses
from .lineup import Lineup
from .move import Move, Side


class Watched(NamedTuple):
    """The names that decide, by how a file declares them, whether a change needs a closer look there."""

    #: The variables that the fix reads, and that its rule does not spell.
    read: frozenset[str]
    #: The variable that the match is, for a rule that is meant for all its places.
    renamed: str


def holds(moves: Sequence[Move], routine: Sequence[Change], policy: Policy) -> Iterator[tuple[Move, Hold]]:
    """`routine` are the other changes of the layer. They put no name in question, but may have one that is."""
    language, home = moves[0].language, policy.home
    old, new = (language.names(side.tree, home) for side in (moves[0].old, moves[0].new))
    if old is None or new is None:
        return
    in_code = list(filter(_is_in_code, moves))
    yield from ((move, hold) for move in in_code for hold in _holds_for_case_values(move, old, new))
    in_question = {name for move in in_code for name in _names_in_question(move, old, new)}
    is_in_doubt = (
        any(_own_uses_of_bound_names(move, old, new)) or renames.is_of_a_variable(move, old) for move in in_code
    )
    if not (in_question or any(is_in_doubt)):
        return
    moves = [*moves, *(Move(moves[0].comparison, change) for change in routine)]
    moves.sort(key=lambda move: move.change.start)
    if not all(isinstance(one, Change) for one in moves[0].layer.replacements):
        moves = _on_the_whole_text(moves)
        new = language.names(moves[0].new.tree, home) or new
    lineup = Lineup(moves, old, new, policy.later_words)
    may_be_hidden = (move for move in moves if (in_question or not move.change.is_routine) and _is_in_code(move))
    found = [(move, hold) for move in may_be_hidden for hold in _holds_for_hidden(move, old, new)]
    for name in sorted(in_question):
        found += [*uses.holds(name, lineup), *declarations.holds(name, lineup)]
    found += renames.holds(moves, lineup)
    yield from found
    yield from renames.holds_for_the_rest(found, lineup)


def holds_inside(moves: Sequence[Move]) -> Iterator[Hold]:
    """Only the holds for a name in a capture that the fix around it would catch. A window is enough for those."""
    old, new = (moves[0].language.names(side.tree, Home()) for side in (moves[0].old, moves[0].new))
    if old is None or new is None:
        return
    own = (node for move in filter(_is_in_code, moves) for span in move.written() for node in new.variables_in(span))
    declared = {node.text for node in own if new.declares(node)}
    if declared and any(move.landings for move in moves):
        lineup = Lineup(moves, old, new)
        for name in sorted(declared):
            yield from uses.holds_for_catching(name, lineup)


def names_to_watch(move: Move, home: Home) -> Watched | None:
    """None if a change declares or moves a name, or may do so elsewhere. A window is enough."""
    old, new = (move.language.names(side.tree, home) for side in (move.old, move.new))
    if old is None or new is None or _names_in_question(move, old, new):
        return None
    result = move.new.tree.locate(*move.change.bare.shifted(move.whole.start))
    for names, node in ((old, move.old.node), (new, result)):
        if node.kind in names.variable_kinds and not names.is_use(node):
            return None
    read = frozenset(node.text for node in _own_names(move, new) if new.is_use(node) and not move.knows(node.text))
    is_a_renaming = move.is_for_every_use and move.old.node.kind in old.variable_kinds
    return Watched(read, move.old.node.text if is_a_renaming else "")


def _is_in_code(move: Move) -> bool:
    return not (move.site.is_in_string or move.old.node.is_a.comment)


def _on_the_whole_text(moves: Sequence[Move]) -> list[Move]:
    """The moves in a tree of the whole text. In a huge file they come with a window, which lacks most names."""
    changes = [one for one in moves[0].layer.replacements if isinstance(one, Change)]
    comparison = Comparison(moves[0].old.tree, changes)
    return [Move(comparison, move.change) for move in moves]


def _names_in_question(move: Move, old: Names, new: Names) -> set[str]:
    tokens = [
        *((old, node) for span in move.replaced() for node in _outer_variables(old, span)),
        *((new, node) for span in move.written() for node in _outer_variables(new, span)),
    ]
    names: set[str] = set()
    for landing in move.landings:
        before, after = _scopes_around(move.old, landing.source), _scopes_around(move.new, landing.span)
        is_one_token = not move.new.tree.locate(*landing.span).children
        if _count_of_functions(before) != _count_of_functions(after):
            names.update(node.text for node in new.variables_in(landing.span))
        elif before or after or is_one_token or not move.site.is_expression:
            tokens += [(old, node) for node in _outer_variables(old, landing.source)]
            tokens += [(new, node) for node in _outer_variables(new, landing.span)]
    if move.site.is_expression:
        return names | {node.text for side, node in tokens if side.declares(node)}
    return names | {node.text for side, node in tokens if side.scope_declared_by(node)}


def _outer_variables(names: Names, span: Span) -> Iterator[Node]:
    """The variables in a span, apart from those in the body of a function that lies wholly in it."""
    start = span.start
    while node := next(names.variables_in(Span(start, span.end)), None):
        start = node.end
        functions = [above for above in node.lineage() if above.is_a.function and span.covers(above.span)]
        if functions and functions[-1].children[-1].span.covers(node.span):
            start = functions[-1].end
        else:
            yield node


def _scopes_around(side: Side, span: Span) -> list[Node]:
    return [node for node in side.around(span) if node.is_a.function or node.is_a.loop or node.is_a.sequence]


def _count_of_functions(scopes: Sequence[Node]) -> int:
    """A comprehension is a loop that is no statement, and may be a function in all but name."""
    return sum(node.is_a.function or (node.is_a.loop and not node.is_a.statement) for node in scopes)


def _own_names(move: Move, new: Names) -> Iterator[Node]:
    return (node for span in move.written() for node in new.variables_in(span) if node.start not in move.kept_words)


def _holds_for_case_values(move: Move, old: Names, new: Names) -> Iterator[Hold]:
    for node in _own_names(move, new) if move.site.is_expression else ():
        if new.takes_any_value(node) and not old.takes_any_value(move.old.node):
            yield uses.hold_for_capture(node.text)


def _own_uses_of_bound_names(move: Move, old: Names, new: Names) -> Iterator[Node]:
    """The names that the fix uses, that the rule says nothing else about, and that the file may have hidden."""
    imported = {one.name for one in (*move.site.imports.wanted, *move.site.imports.reused)}
    for node in _own_names(move, new):
        name = node.text
        if name in imported or not old.occurrences(name) or move.knows(name) or not new.is_use(node):
            continue
        if any(old.is_local(scope) or name in old.builtins for scope in old.bindings(name)):
            yield node


def _is_its_first_value(use: Node, first: Binding) -> bool:
    """Whether a use is the second `now` of `now = now()`, where nothing before gives that local a value."""
    between = (above for above in use.lineage() if above.depth > first.scope.depth)
    return declarations.is_in_value_for(use, first.node) and not any(above.is_a.function for above in between)


def _holds_for_hidden(move: Move, old: Names, new: Names) -> Iterator[Hold]:
    for use in _own_uses_of_bound_names(move, old, new):
        for binding in new.declarations_seen(use.text, use)[:1]:
            is_from_a_fix = move.layer.source_of(binding.node.start) is None
            if not is_from_a_fix and _is_its_first_value(use, binding):
                problem = f"{quoted(use.text)} in the fix would mean the very variable that it is assigned to"
                yield Hold(Reason.CHANGES_BINDING, problem=problem, remedy="rename that variable")
            if not is_from_a_fix and new.hides_a_shared_name(binding):
                what = "local" if new.is_local(binding.scope) else "top-level name"
                problem = f"{quoted(use.text)} in the fix would mean a {what} that hides the usual one"
                yield Hold(Reason.CHANGES_BINDING, problem=problem, remedy=f"rename that {what}")
