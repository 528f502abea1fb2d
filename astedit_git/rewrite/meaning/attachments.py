"""What is attached stays with its subject. `render` moves or deletes what it can; this holds the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...languages.base import Language
from ...rules.reasons import BY_HAND, Reason
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..holds import Hold, quoted
from ..render.attached import is_directive_for_its_line, is_directive_for_next_line
from ..render.comments import loose_comments
from .move import Move, Side

_LONGEST_LINE = 1000


def holds(move: Move) -> Iterator[Hold]:
    for problem in (
        *_orphaned_attributes(move),
        *_parted_directives(move),
        *_changed_prologues(move),
        *_parted_texts(move),
    ):
        yield Hold(Reason.CHANGES_STRUCTURE, problem=problem, remedy=BY_HAND)
    carried = [landing.source for landing in move.landings]
    if not move.site.is_deletion and (comments := loose_comments(move.old.tree, move.site, carried)):
        kept = Counter(_words(comment) for comment in move.new.tree.comments(move.whole))
        lost = Counter(map(_words, comments)) - kept
        yield from (Hold(Reason.DROPS_COMMENT, text) for text in lost)


def _words(comment: Node) -> str:
    return " ".join(comment.text.split())


def _orphaned_attributes(move: Move) -> Iterator[str]:
    """An attribute is for one statement, so it can be left with neither none nor several."""
    language = move.language
    statement = move.old.node.as_statement()
    attribute = statement.sibling(Direction.BACKWARD)
    if attribute is None or not language.modifies_next(attribute) or language.modifies_next(statement):
        return
    if move.layer.replacing(attribute.start) is not None:
        return
    if move.site.is_deletion:
        yield f"{quoted(attribute.text)} would pass to the code after the match"
        return
    results = [node for node in move.new.nodes(move.new.span) if not language.modifies_next(node)]
    if len(results) > 1:
        yield f"{quoted(attribute.text)} would apply only to {quoted(results[0].text)}"


def _parted_directives(move: Move) -> Iterator[str]:
    """A directive covers one line, so the captures that it covered have to be on the line that it now covers."""
    old, new = move.old.tree, move.new.tree
    if "\n" not in move.change.text or move.site.is_about_comments or not move.landings:
        return
    twins = defaultdict(list)
    for comment in new.comments(_with_line_above(new, move.whole)):
        twins[comment.text].append(comment)
    for comment in old.comments(_with_line_above(old, move.change.span)):
        line = _covered_line(old, comment, move.language)
        is_carried = any(one.source.covers(comment.span) for one in move.landings)
        if line is None or is_carried or comment.text not in twins:
            continue
        new_lines = {_covered_line(new, one, move.language) for one in twins[comment.text]}
        covered = {one.name for one in move.landings if old.lines.number(one.source.start) == line}
        still_covered = {one.name for one in move.landings if new.lines.number(one.span.start) in new_lines}
        if covered - still_covered:
            yield f"{quoted(comment.text)} would no longer cover ${min(covered - still_covered)}"


def _with_line_above(tree: Tree, span: Span) -> Span:
    """The lines of a span and the one before them, without what is further from it than a directive can be."""
    first_line = tree.lines.span(span.start)
    start = tree.lines.span(max(0, first_line.start - 1)).start
    return Span(max(start, span.start - _LONGEST_LINE), min(tree.lines.span(span.end).end, span.end + _LONGEST_LINE))


def _covered_line(tree: Tree, comment: Node, language: Language) -> int | None:
    if tree.lines.is_first(comment.start):
        return tree.lines.number(comment.end) + 1 if is_directive_for_next_line(comment, language) else None
    return tree.lines.number(comment.start) if is_directive_for_its_line(comment, language) else None


def _changed_prologues(move: Move) -> Iterator[str]:
    """A docstring or a directive stays one, and no other string becomes one."""
    before = _prologues(move, move.old, [one.source for one in move.landings])
    after = _prologues(move, move.new, [one.span for one in move.landings])
    # What stands before the change is none of its doing.
    before = {statement for statement in before if statement.end > move.change.start}
    after = {statement for statement in after if statement.end > move.whole.start}
    for statement in after:
        source = move.layer.source_of(statement.start)
        if source is not None and not _is_in_a_prologue(move, move.old, source):
            yield f"{quoted(statement.text)} would come first, and be taken for a docstring or a directive"
    for statement in before:
        places = list(move.landed_at(statement.start))
        if not places and statement.span.covers(move.old.span) and not move.site.is_deletion:
            places = [move.new.span.start]
        if places and not any(_is_in_a_prologue(move, move.new, place) for place in places):
            yield f"{quoted(statement.text)} would no longer be a docstring or a directive"


def _prologues(move: Move, side: Side, captures: list[Span]) -> set[Node]:
    """The prologues that the match or the result, or a capture in it, stands in or directly after."""
    edge = side.tree.token_after(side.span.start)
    if edge is None:
        return set()
    starts = [edge] if move.site.is_token else [edge, *(side.tree.at(span.start) for span in captures)]
    found: set[Node] = set()
    for statement in {start.enclosing_statement() for start in starts}:
        prologue = move.language.prologue(statement.parent) if statement.parent else []
        before = statement.sibling(Direction.BACKWARD)
        if prologue and (before is None or before.start <= prologue[-1].start):
            found.update(prologue)
    return found


def _is_in_a_prologue(move: Move, side: Side, offset: int) -> bool:
    statement = side.tree.at(offset).enclosing_statement()
    return statement.parent is not None and statement in move.language.prologue(statement.parent)


def _parted_texts(move: Move) -> Iterator[str]:
    """The texts of here-documents follow the line of their marks, in the order of those."""
    if "opens_later_text" not in move.old.tree.grammar.kinds or move.site.is_in_string:
        return
    marks = [leaf for leaf in move.old.node.leaves() if _has_text_outside(leaf, move)]
    if not marks:
        return
    places = [list(move.landed_at(mark.start)) for mark in marks]
    offsets = [offset for found in places for offset in found]
    is_in_order = all(len(found) == 1 for found in places) and offsets == sorted(offsets)
    if not is_in_order or "\n" in move.new.tree.text[offsets[0] : move.new.span.end]:
        yield f"{quoted(marks[0].text)} would be parted from its text below"


def _has_text_outside(leaf: Node, move: Move) -> bool:
    return leaf.is_a.opens_later_text and "\n" not in leaf.source[leaf.end : move.old.span.end]
