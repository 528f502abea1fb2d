"""The outline of a match: all that decides what its fix needs, without the names and values in it.

With the fix `S($A) / $B`, the match in `x * Rational(p, q.r) + 1` has this outline:

    frame         `Rational(`, `, ` and `)`
    neighbours    after the `*` of an operation, before the `+` of one, with a space on each side
    captures      $B is an attribute that starts and ends with a name

`$A` goes between the parentheses of a call, where nothing around it can touch it. So it is an *argument*, of which only
the kind counts, and each kind is learnt once for all outlines.

This runs for every match, so it asks the engine directly and wraps no node.
"""

import re
from collections.abc import Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from ...languages.base import Language, Routine
from ...syntax import engine
from ...syntax.engine import SgNode
from ...syntax.patterns import Pattern
from ...syntax.tree import Tree
from ...text.edits import Span, texts_between
from ...text.lines import skip_forward
from ..match.captures import EMPTY, Capture, Shape
from ..match.hits import Hit
from .places import Neighbours, Place, Start

_LONGEST_FRAME = 200
_LONGEST_EDGE = 100
_LONGEST_NUMBER = 40
_FINAL_NUMBER = re.compile(r"(?<![\w.])\.?\d[\w.]*\Z")
_DIGITS = re.compile(r"[1-9]\d*")


class _Arguments(NamedTuple):
    """What counts of the arguments that one variable took, besides their kinds."""

    is_one: bool
    #: The kinds that bear on their neighbours, as a named argument or a final comma does: at each end, and anywhere.
    odd_first: str
    odd_last: str
    odd: frozenset[str]


class _Operand(NamedTuple):
    """What the code beside a capture can get hold of."""

    kind: str
    operator: str
    #: The kinds along each of its edges.
    starts_with: frozenset[str]
    ends_with: frozenset[str]
    #: The class of its first character, and that of its last or the form of a final number.
    opening: str
    ending: str
    #: The text of a token that is no expression. A member's name may be a keyword in another place.
    word: str


class Key(NamedTuple):
    """It is equal for matches that need the same repairs, given that their arguments need none."""

    kind: str
    #: The patterns that match, if the rule has several.
    alternatives: tuple[Pattern, ...]
    frame: tuple[str, ...]
    captures: tuple[tuple[str, _Arguments | _Operand], ...]
    #: The lists that took nothing, in the match or outside it.
    empty: tuple[str, ...]
    neighbours: Neighbours
    start: Start
    characters_beside: tuple[str, str]


class Outline(NamedTuple):
    """One match, as far as its outline and its own places go."""

    key: Key
    #: Each argument's variable with its kind.
    arguments: frozenset[tuple[str, str]]
    #: The captures that lie in the match, from left to right, and then the empty lists.
    captures: dict[str, Capture]


class Outliner:
    """Reads the outlines of the matches in one tree, which has no syntax error."""

    def __init__(self, tree: Tree, language: Language, routine: Routine) -> None:
        self._text = tree.text
        self._grammar = tree.grammar
        self._language = language
        self._expression_kinds = routine.kinds
        self._hazard = re.compile(routine.hazard)
        self._has_hazard: dict[Span, bool] = {}

    def outline(self, hit: Hit, place: Place, arguments: Set[str]) -> Outline | None:
        """None if the match has none. `arguments` are the variables that its fix uses only as such."""
        span = hit.engine_span
        text = span.of(self._text)
        if "\n" in text or "\r" in text or self._grammar.comment_mark.search(text):
            return None
        if self._holds_a_hazard(place.outermost) or self._has_its_end_behind_a_comment(span, place):
            return None

        found = {name: engine.captured(hit.sg, name, many) for name, many in hit.rule.variables.items()}
        captures = _captures_in(span, found)
        frame = self._frame(span, captures)
        if frame is None:
            return None
        argument_kinds: set[tuple[str, str]] = set()
        looks = []
        for name, capture in captures.items():
            if name in arguments:
                kinds = [node.kind() for node in found[name]]
                argument_kinds.update((name, kind) for kind in kinds)
                look: _Arguments | _Operand | None = self._look_of_arguments(kinds)
            elif hit.rule.variables[name]:
                look = None  # Any other list has to go with the items beside it, even by their text.
            else:
                look = self._look_of_operand(found[name][0], capture)
            if look is None:
                return None
            looks.append((name, look))
        empty = tuple(name for name, many in hit.rule.variables.items() if many and not found[name])
        captures.update(dict.fromkeys(empty, EMPTY))

        beside = self._characters_beside(span, place)
        key = Key(hit.sg.kind(), _alternatives(hit), frame, tuple(looks), empty, place.neighbours, place.start, beside)
        return Outline(key, frozenset(argument_kinds), captures)

    def _holds_a_hazard(self, span: Span) -> bool:
        if span not in self._has_hazard:
            self._has_hazard[span] = self._hazard.search(span.of(self._text)) is not None
        return self._has_hazard[span]

    def _has_its_end_behind_a_comment(self, span: Span, place: Place) -> bool:
        """Whether a comment hides the `;` after a match, or the next line, which it might run into."""
        if not self._language.statement_guard or place.outermost.end != span.end:
            return False
        return self._grammar.comment_mark.match(self._text, skip_forward(self._text, span.end, " \t\r\n")) is not None

    def _frame(self, span: Span, captures: dict[str, Capture]) -> tuple[str, ...] | None:
        """The text of a match between its captures. None if that is long or empty, or if two captures overlap."""
        parts = [capture.span for capture in captures.values()]
        if any(later.start < earlier.end for earlier, later in pairwise(parts)):
            return None
        pieces = texts_between(self._text, span, parts)
        return pieces if 0 < sum(map(len, pieces)) <= _LONGEST_FRAME else None

    def _look_of_arguments(self, kinds: Sequence[str]) -> _Arguments:
        odd = [kind if kind == "," or self._grammar.roles(kind).place_bound else "" for kind in kinds]
        return _Arguments(len(kinds) == 1, odd[0], odd[-1], frozenset(odd))

    def _look_of_operand(self, sg: SgNode, capture: Capture) -> _Operand | None:
        """None for one in brackets, since all that is in them counts if it is assigned to."""
        text = capture.span.of(self._text)
        children = sg.children()
        if children and children[0].kind() in ("(", "[", "{"):
            return None
        starts_with = self._kinds_along_edge(children, 0)
        ends_with = self._kinds_along_edge(children, -1)
        if starts_with is None or ends_with is None:
            return None
        operator = children[1].kind() if len(children) == 3 and not children[1].is_named() else ""
        # A `.` after `1` is its decimal point, and after `1.5` it is not.
        number = _FINAL_NUMBER.search(text[-_LONGEST_NUMBER:]) if text[-1].isalnum() or text[-1] == "." else None
        ending = _DIGITS.sub("1", number[0]) if number else _class_of(text[-1])
        word = "" if children or capture.kind in self._expression_kinds else text
        return _Operand(capture.kind, operator, starts_with, ends_with, _class_of(text[0]), ending, word)

    def _kinds_along_edge(self, children: list[SgNode], edge: int) -> frozenset[str] | None:
        """The kinds of the first child, of its first child and so on, or with -1 of the last. None if they are many.

        Members and indexes are left out, since nothing binds more tightly. A call does not, after `new`; its last child
        tells it from a tagged template.
        """
        kinds: list[str] = []
        for _ in range(_LONGEST_EDGE):
            if not children:
                return frozenset(kinds)
            kind = children[edge].kind()
            is_a = self._grammar.roles(kind)
            children = children[edge].children()
            if is_a.effect or not is_a.link:
                kinds.append(kind)
            if is_a.effect and children:
                kinds.append(children[-1].kind())
        return None

    def _characters_beside(self, span: Span, place: Place) -> tuple[str, str]:
        """Those that the result could run into. Where lines need no `;`, that may be the first of the next line."""
        text = self._text
        following = span.end
        if self._language.statement_guard and place.statement.end == span.end:
            following = skip_forward(text, span.end, " \t\r\n")
        before = text[max(0, span.start - 1) : span.start].strip("([{,")
        after = text[following : following + 1].strip(")]},")
        return _class_of(before), _class_of(after)


def _alternatives(hit: Hit) -> tuple[Pattern, ...]:
    if "pattern" in hit.rule.config["rule"]:
        return ()
    return tuple(one for one in hit.matcher.own_patterns if engine.match_here(hit.sg, {"rule": one.rule()}))


def _captures_in(match: Span, found: dict[str, list[SgNode]]) -> dict[str, Capture]:
    """What the variables took inside a match, from left to right."""
    captures = []
    for name, nodes in found.items():
        if len(nodes) == 1:
            captures.append((name, Capture(engine.span(nodes[0]), Shape.NODE, nodes[0].kind())))
        elif nodes:
            span = Span(engine.span(nodes[0]).start, engine.span(nodes[-1]).end)
            captures.append((name, Capture(span, Shape.NODES)))
    captures.sort(key=lambda named: named[1].span)
    return {name: capture for name, capture in captures if match.covers(capture.span) and not capture.span.is_empty}


def _class_of(character: str) -> str:
    """One letter stands for all letters, and a space for all white space and for the ends of the text."""
    if character.isalpha() or character == "_":
        return "a"
    if character.isdigit():
        return "1"
    return character.strip() or " "
