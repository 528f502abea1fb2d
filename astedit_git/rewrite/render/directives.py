"""Keeps a directive on the line of its subject, where a fix makes several lines of one.

send(1)  # type: ignore      with  send($X)      gives  send(1)  # type: ignore
                                   flush()              flush()
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from .attached import attached_above, directive_after, fills_its_lines, is_directive_for_next_line
from .comments import CommentMover
from .pairing import Token
from .site import Site
from .sketch import Cell, Sketch
from .template import texts_of


class Directives(NamedTuple):
    """The comments outside a match that are about its first line, and the one about its last."""

    #: The match, with the `;` of its statement.
    code: Span
    above: Sequence[Node] = ()
    after: Node | None = None

    @property
    def comments(self) -> list[Node]:
        return [*self.above, *filter(None, [self.after])]


def directives_at_risk(tree: Tree, site: Site) -> Directives:
    """Those that a site's fix may part from their subject, because it has line breaks of its own."""
    has_line_breaks = "\n" in "".join(texts_of(site.template)).rstrip("\n")
    if not has_line_breaks or site.is_in_string or site.is_about_comments:
        return Directives(site.span)
    node = tree.locate(*site.span)
    code = Span(site.span.start, node.as_statement().end)
    first_on_line = tree.at(tree.lines.span(code.start).start + len(tree.lines.indent(code.start)))
    starting_there = [one for one in first_on_line.lineage() if one.start == first_on_line.start and one.parent]
    subject = node.as_statement() if tree.lines.is_first(code.start) or not starting_there else starting_there[-1]
    above = attached_above(tree, subject, site.language)
    has_attributes = any(one.is_a.modifies_next for one in above)
    return Directives(code, [] if has_attributes else above, directive_after(tree, code, site.language))


class DirectiveMover:
    """Moves the directives of one site into its sketch."""

    def __init__(self, tree: Tree, site: Site, sketch: Sketch, tokens: Sequence[Token], mover: CommentMover) -> None:
        self._tree = tree
        self._site = site
        self._sketch = sketch
        self._tokens = tokens[:-1]
        self._mover = mover

    def move(self, directives: Directives) -> list[Node]:
        """Moves those that have to move, and returns those for which no line is right."""
        return [*self._move_leading(directives), *self._move_trailing(directives)]

    def _move_leading(self, directives: Directives) -> list[Node]:
        sketch = self._sketch
        binding = [one for one in directives.above if is_directive_for_next_line(one, self._site.language)]
        subject = self._line_of_subject(directives.code.start)
        if not directives.above or subject is sketch.cells[0]:
            return []
        if subject is None or not self._tree.lines.is_first(directives.code.start):
            return binding
        before = sketch.before(subject)
        follows_a_statement = before is not None and before.text in (";", "}")
        if binding or (follows_a_statement and sketch.indent(subject) == sketch.indentation.of_first_line):
            self._mover.put_above(directives.above, subject)
        return []

    def _move_trailing(self, directives: Directives) -> list[Node]:
        comment = directives.after
        subject = self._line_of_subject(directives.code.end - 1)
        if comment is None or (subject and not self._sketch.first_on_next_line(subject)):
            return []
        if subject and fills_its_lines(self._tree, directives.code, comment):
            self._mover.put_at_line_end([comment], subject)
        return [] if comment in self._mover.moved else [comment]

    def _line_of_subject(self, offset: int) -> Cell | None:
        """The first cell of the one line that gets what the match has on the line of an offset.

        Its captures count; if it has none, its words do; and failing those, its punctuation.
        """
        line = self._tree.lines.span(offset)
        kept = [one for one in self._tokens if one.partner and one.span.start < line.end and one.span.end > line.start]
        names = {token.variable for token in kept if token.variable}
        cells = [cell for cell in self._sketch.cells if any(hole.variable.name in names for hole in cell.holes)]
        unchanged = [token.partner for token in kept if token.partner and token.partner.text == token.text]
        words = [cell for cell in unchanged if cell.text.isidentifier()]
        for candidates in (cells, words):
            lines = {self._sketch.first_on_line(cell) for cell in candidates}
            if len(lines) == 1:
                return lines.pop()
            if lines and not self._is_repeated(candidates):
                return None
        is_over_lines = "\n" in self._site.span.of(self._tree.text)
        return self._sketch.first_on_line(unchanged[0]) if unchanged and is_over_lines else None

    @staticmethod
    def _is_repeated(cells: Sequence[Cell]) -> bool:
        names = [hole.variable.name for cell in cells for hole in cell.holes]
        return len(set(names)) < len(names)
