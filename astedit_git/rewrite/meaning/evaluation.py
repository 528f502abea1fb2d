"""A capture that holds a call or an assignment does not run more often than before, and equal ones are not merged.

`$A[$A.length - 1]` would run `q.shift()` twice. `$C ? f($A) : g($A)` runs it once, since only one branch is taken.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...languages.base import Language
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...text.edits import Span
from ..holds import Hold, quoted
from ..match.captures import Shape
from .move import Landing, Move, Side


def holds(move: Move) -> Iterator[Hold]:
    for landing in {one.name: one for one in move.landings}.values():
        fate = _fate_of(move, landing)
        effect = fate and _effect_in(move.new, landing.span, move.language)
        if effect:
            yield Hold(Reason.CHANGES_EVALUATION, problem=f"{quoted(effect.text)} in ${landing.name} would run {fate}")


def _fate_of(move: Move, landing: Landing) -> str:
    """How the number of a capture's runs would change; empty if it would not."""
    sources = move.sources_of(landing)
    spans = [one.span for one in move.landings if _holds_the_same_code(one, landing) and _is_code(move.new, one)]
    if not spans:
        return ""
    if len(sources) != 1 or len(spans) != 1:
        before = _most_runs(move.old, sources, move.language)
        after = _most_runs(move.new, spans, move.language)
        if after > before:
            return _times(after) if sources else "here as well as where it stands"
        if after < before:
            return f"{_times(after)}, and not {_times(before)}"
    return "in every round of a loop, or at every call" if _is_repeated_anew(move, sources, spans) else ""


def _is_repeated_anew(move: Move, sources: Sequence[Span], spans: Sequence[Span]) -> bool:
    """Whether a value goes into a loop or a callback. A rule that puts statements there means to repeat them."""
    depth_before = max((len(_repeaters(move.old, span, move.language)) for span in sources), default=0)
    for span in spans:
        repeaters = _repeaters(move.new, span, move.language)
        if len(repeaters) > depth_before and any(map(move.language.may_repeat, repeaters)):
            return not any(node.is_a.statement or node.is_a.declaration for node in move.new.nodes(span))
    return False


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _holds_the_same_code(other: Landing, landing: Landing) -> bool:
    if other.name == landing.name:
        return True
    # A transform may pick any part of its source, so two results of one capture need not overlap.
    return other.is_copy and other.source.covers(landing.source)


def _is_code(side: Side, landing: Landing) -> bool:
    node = side.tree.locate(*landing.span)
    is_inside_text = node.span != landing.span and (node.is_quoted or node.is_a.prose)
    return not (is_inside_text or node.is_a.comment or (landing.is_copy and landing.shape is Shape.TEXT))


def _most_runs(side: Side, spans: Sequence[Span], language: Language) -> int:
    """How many of some places can run in one go."""
    if len(spans) <= 1:
        return len(spans)
    holder = side.tree.locate(min(spans).start, max(spans).end)
    by_child: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        by_child[holder.child_index(span.start)].append(span)
    if len(by_child) == 1:
        return len(spans)
    runs = {holder.children[index]: _most_runs(side, inside, language) for index, inside in by_child.items()}
    if not holder.is_a.branching:
        return sum(runs.values())
    condition = language.condition_of(holder)
    in_condition = runs.pop(condition, 0) if condition else 0
    return in_condition + max(runs.values())


def _repeaters(side: Side, span: Span, language: Language) -> list[Node]:
    """The functions and loops of the rule's own making that run some code."""
    node = side.tree.locate(*span)
    return [
        one for one in side.around(span) if one.is_a.function or (one.is_a.loop and language.is_repeated(node, one))
    ]


def _effect_in(side: Side, span: Span, language: Language) -> Node | None:
    """The first code in a span that has an effect when the span runs. What is in a function does not run yet."""
    stack = [node.wrappers()[-1] for node in reversed(side.nodes(span))]
    while stack:
        node = stack.pop()
        if language.has_effect(node):
            return node if node.is_named else node.parent
        if not node.is_a.function:
            stack += reversed(node.children)
    return None
