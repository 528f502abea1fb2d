"""The repair loop: it searches for the parentheses and spaces that make one faulty draft sound.

For `2 / to_ms(a + b)` and the fix `$S * 1000`, it renders and tries:

    2 / a + b * 1000          the capture is cut in two, so the fault names it
    2 / (a + b) * 1000        the result is cut in two, so the fault names the result
    2 / ((a + b) * 1000)      no fault

Then it tries the text without each pair of parentheses, and keeps only those that are needed. Where the faults lead
nowhere, as a syntax error that names no piece does, it tries ever larger sets of pieces, up to a limit.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ...languages.base import Judge
from ...languages.operands import binds_tightly
from ...syntax.node import Direction
from ...syntax.tree import Tree
from ...text.edits import splice
from ...text.offsets import Replacement, in_order
from ..match.captures import Shape
from ..render.blocks import can_get_a_block
from ..render.change import NO_REPAIRS, RESULT, Change, Piece, Repairs, outermost_first
from ..render.deletion import guarded_deletion
from ..render.filling import render
from .comparison import Comparison
from .invariants import Fault
from .trial import Trial, are_harmless, is_certain
from .window import cuts_around

#: The search gives up after this many trials, and two more for each piece.
_MAX_TRIALS = 48


class Repaired(NamedTuple):
    """The first change that was found to keep the invariants. If none was, the draft and its fault."""

    change: Change
    fault: Fault | None = None
    #: The window before and after the change, if the draft was sound as it was.
    comparison: Comparison | None = None


def repair(tree: Tree, draft: Change, judge: Judge | None = None) -> Repaired:
    """The best that can be made of a draft by itself. With a judge, it also has to compile."""
    cuts = cuts_around(tree, [draft])
    repaired = _Search(tree, draft, cuts, judge).run()
    if repaired.fault and not are_harmless(tree, cuts):
        return _Search(tree, draft, [], judge).run()
    return repaired


class _Search:
    """The search for one draft's repairs. It remembers the fault of each set of repairs that it has tried."""

    def __init__(self, tree: Tree, draft: Change, cuts: Sequence[Replacement], judge: Judge | None) -> None:
        self._tree = tree
        self._draft = draft
        self._site = draft.site
        self._cuts = cuts
        self._judge = judge
        self._pieces = _wrappable_pieces(draft)
        self._tried: dict[Repairs, Fault | None] = {}

    def run(self) -> Repaired:
        trial = Trial(self._tree, [self._draft], self._cuts)
        drafts_fault = trial.fault(self._judge)
        self._tried[self._draft.repairs] = drafts_fault
        if drafts_fault is None:
            return Repaired(self._draft, comparison=trial.comparison)
        if self._site.is_deletion:
            return self._guarded_deletion() or Repaired(self._draft, drafts_fault)
        for candidate in self._candidates():
            if len(self._tried) > _MAX_TRIALS + 2 * len(self._pieces):
                break
            repairs = self._with_doubts_answered(candidate)
            if self._fault_with(repairs) is None:
                change = self._render(self._without_spare_parentheses(repairs))
                return Repaired(self._without_parentheses_for_the_grammar(change))
        return Repaired(self._draft, drafts_fault)

    def _guarded_deletion(self) -> Repaired | None:
        """The deletion with a `;` in its place, if that is all that it lacks."""
        if self._draft.text or not self._may_continue_the_line_before():
            return None
        guarded = guarded_deletion(self._tree, self._draft)
        return None if Trial(self._tree, [guarded], self._cuts).fault(self._judge) else Repaired(guarded)

    def _render(self, repairs: Repairs) -> Change:
        return render(self._tree, self._site, repairs)

    def _fault_with(self, repairs: Repairs) -> Fault | None:
        if repairs not in self._tried:
            trial = Trial(self._tree, [self._render(repairs)], self._cuts)
            self._tried[repairs] = trial.fault(self._judge)
        return self._tried[repairs]

    def _candidates(self) -> Iterator[Repairs]:
        """Repairs to try, the likeliest first."""
        starts = self._without_parentheses()
        if self._site.is_misread:
            starts.append(self._grouped_by_the_language())
        yield from starts
        for start in starts:
            yield from self._following_the_faults(start)
        if can_get_a_block(self._tree.locate(*self._site.span).as_statement(), self._site.language):
            braced = Repairs(is_braced=True)
            yield braced
            yield from self._following_the_faults(braced)
        for count in range(1, len(self._pieces) + 1):
            for pieces in combinations(self._pieces, count):
                yield from (start.wrapping(*pieces) for start in starts)

    def _without_parentheses(self) -> list[Repairs]:
        """No repair at all, and the other repairs that would make a difference to this draft."""
        found = [NO_REPAIRS]
        spaced = Repairs(is_spaced=True)
        if self._render(spaced).text != self._draft.text:
            found.append(spaced)
        loses_a_semicolon = self._tree.text[self._site.reach.end - 1] == ";" and not self._draft.text.endswith(";")
        if loses_a_semicolon:
            found.append(Repairs(is_terminated=True))
        if self._may_continue_the_line_before():
            found.append(Repairs(is_guarded=True))
        return found

    def _may_continue_the_line_before(self) -> bool:
        start = self._site.reach.start
        statement = self._tree.at(start).enclosing_statement()
        before = statement.sibling(Direction.BACKWARD)
        is_open_ended = before is not None and before.is_item and not before.ends_in_semicolon
        return bool(self._site.language.statement_guard) and statement.start == start and is_open_ended

    def _grouped_by_the_language(self) -> Repairs:
        """The result with parentheses only if the language itself reads it differently without them."""
        bare = NO_REPAIRS.proving(RESULT)
        wrapped = bare.wrapping(RESULT)
        language = self._site.language
        if not language.can_compare_texts:
            return bare if binds_tightly(self._draft.bare.of(self._draft.text), language.grammar) else wrapped
        texts = (self._window_with(self._render(repairs)) for repairs in (bare, wrapped))
        return bare if language.means_the_same(*texts) else wrapped

    def _following_the_faults(self, repairs: Repairs) -> Iterator[Repairs]:
        """Wraps one piece after another, for as long as each fault names a new one."""
        while fault := self._fault_with(repairs):
            if fault.piece is None or not self._can_wrap(fault.piece, repairs):
                return
            repairs = repairs.wrapping(fault.piece)
            yield repairs

    def _can_wrap(self, piece: Piece, repairs: Repairs) -> bool:
        return piece in self._pieces and piece not in repairs.wrapped

    def _with_doubts_answered(self, repairs: Repairs) -> Repairs:
        """Answers each doubtful fault: with parentheses where they fit, and else by tolerating it."""
        while fault := self._fault_with(repairs):
            if not fault.is_doubtful or fault.piece is None:
                break
            wrapped = repairs.wrapping(fault.piece)
            if self._can_wrap(fault.piece, repairs) and not is_certain(self._fault_with(wrapped)):
                repairs = wrapped
            else:
                repairs = repairs.tolerating(fault.piece)
        return repairs

    def _without_spare_parentheses(self, repairs: Repairs) -> Repairs:
        """Takes off the parentheses that later ones have made needless."""
        if len(repairs.wrapped) <= 1:
            return repairs
        for piece in outermost_first(repairs.wrapped):
            if self._fault_with(repairs.unwrapping(piece)) is None:
                repairs = repairs.unwrapping(piece)
        return repairs

    def _without_parentheses_for_the_grammar(self, change: Change) -> Change:
        """Takes off the parentheses that only the grammar wanted, as where it reads `[*a.b]` as `[(*a).b]`."""
        language = self._site.language
        if not language.can_compare_texts:
            return change
        for piece in outermost_first(change.repairs.wrapped):
            bare = self._render(change.repairs.proving(piece))
            is_the_same = language.means_the_same(self._window_with(change), self._window_with(bare))
            if is_the_same and not Trial(self._tree, [bare], self._cuts).fault():
                change = bare
        return change

    def _window_with(self, change: Change) -> str:
        return splice(self._tree.text, in_order([change, *self._cuts]))


def _wrappable_pieces(draft: Change) -> list[Piece]:
    """The pieces that parentheses could help. A list cannot have them, and a name does not need them."""
    if draft.site.is_in_string or not draft.site.language.groups_with_parentheses:
        return []
    slots = [slot for slot in draft.slots if slot.shape is not Shape.NODES and not slot.is_joined]
    pieces: list[Piece] = [slot.piece for slot in slots if not slot.span.of(draft.text).isidentifier()]
    if not draft.bare.of(draft.text).isidentifier():
        pieces.append(RESULT)
    return pieces
