"""Gives each item of a fix's list a line of its own, where the match's list had that.

f(                                       f(
    a,         with  f($$$A, k=1)            a,
    b,  # two                                b,  # two
)                                            k=1,
                                         )
"""

from collections.abc import Container
from typing import NamedTuple

from ...languages.base import Language
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..match.captures import Capture
from .site import Site
from .sketch import CLOSERS, Cell, Sketch
from .template import DEFAULT_INDENT


class OldList(NamedTuple):
    """Some brackets in the match, whose layout a list of the fix can follow."""

    tree: Tree
    opener: Node
    closer: Node

    @classmethod
    def around(cls, tree: Tree, span: Span) -> "OldList | None":
        """The brackets of the node whose children a span lies among."""
        node = tree.locate(*span)
        if node.span == span:
            node = node.wrappers()[-1].parent or node
        openers = [child for child in node.children[:3] if child.kind in CLOSERS and child.end <= span.start]
        closer = node.children[-1] if node.children else node
        if not openers or node.is_a.sequence or closer.text != CLOSERS[openers[-1].text]:
            return None
        return cls(tree, openers[-1], closer)

    @property
    def has_own_lines(self) -> bool:
        first = self.opener.sibling(Direction.FORWARD) or self.closer
        return "\n" in self.tree.text[self.opener.end : first.start]

    @property
    def has_final_comma(self) -> bool:
        return (self.closer.sibling(Direction.BACKWARD) or self.opener).kind == ","

    @property
    def indent_unit(self) -> str:
        lines = self.tree.lines
        first = self.opener.sibling(Direction.FORWARD) or self.closer
        further = lines.indent(first.start).removeprefix(lines.indent(self.opener.start))
        return further or lines.indent_unit or DEFAULT_INDENT

    def is_all_in(self, span: Span) -> bool:
        text = self.tree.text
        return not (text[self.opener.end : span.start] + text[span.end : self.closer.start]).strip()


def has_list_over_lines(tree: Tree, site: Site) -> bool:
    """Whether the fix has a `$$$` that stood at the start or the end of a line, or on several."""
    lists = (
        value.span
        for name, value in site.values.items()
        if site.rule.variables.get(name) and isinstance(value, Capture)
    )
    if "\n" not in site.span.of(tree.text):
        return False
    return any(OldList.around(tree, span) or _tag_around(tree, span) for span in lists if not span.is_empty)


def trim_lists(sketch: Sketch, tree: Tree) -> dict[Cell, OldList]:
    """Takes the final comma and the outer comments off each `$$$` that has to share its list with other items.

    It returns the brackets of the fix that should have an item on each line, each with its model.
    """
    to_spread = {}
    for cell in sketch.cells:
        hole = cell.only_hole
        if hole is None or not hole.variable.many or not isinstance(hole.value, Capture):
            continue
        span = hole.value.span
        old = OldList.around(tree, span)
        if tag := _tag_around(tree, span):
            _keep_lines_in_tag(sketch, cell, tag, tree.lines.indent(span.start), tree)
            continue
        opener = sketch.opener_around(cell)
        code = tree.code_span(*span)
        if not (old and opener and code and _is_an_item(sketch, cell)):
            continue
        is_alone = sketch.before(cell) is opener and sketch.after(cell).text != ","
        if is_alone and opener.text == old.opener.text and old.is_all_in(span):
            continue  # It keeps the white space that it had.
        is_over_lines = "\n" in span.of(tree.text)
        ends_its_line = code.end < span.end and "\n" in tree.text[span.end : old.closer.start]
        if ends_its_line or (old.has_own_lines and (is_over_lines or tree.text[code.end - 1] == ",")):
            hole.value = hole.value._replace(span=_without_final_comma(tree, code))
            to_spread[opener] = old
        elif is_over_lines and tree.lines.is_first(span.start) and "\n" not in cell.gap:
            # Its later lines hang from its first, so that one has to start a line too.
            cell.gap = sketch.indentation.newline + tree.lines.indent(span.start)
    return to_spread


def _tag_around(tree: Tree, span: Span) -> Node | None:
    """The tag or the element whose attributes or children a span is, if they start on a line of their own."""
    node = tree.locate(*span)
    holder = node.wrappers()[-1].parent if node.span == span else node
    is_on_its_own_line = tree.lines.is_first(span.start)
    return holder if holder is not None and holder.is_a.tag and is_on_its_own_line else None


def _keep_lines_in_tag(sketch: Sketch, cell: Cell, old: Node, old_indent: str, tree: Tree) -> None:
    """Gives each attribute or child in the fix's tag a line. Next to text, a line break would change the spaces."""
    holder = cell.node.wrappers()[-1].parent if cell.node else None
    if holder is None or not holder.is_a.tag or "\n" in holder.text:
        return
    if any(child.is_a.prose and child is not cell.node for child in holder.children):
        return
    line_break = sketch.indentation.newline + sketch.indent(cell)
    unit = old_indent.removeprefix(tree.lines.indent(old.start))
    by_start = {one.node.start: one for one in sketch.cells if one.node}
    closer = holder.children[-1]
    for part in holder.items[1:]:
        if part is not closer and part.start in by_start:
            by_start[part.start].gap = line_break + unit
    if tree.lines.is_first(old.children[-1].start) and closer.start in by_start:
        by_start[closer.start].gap = line_break


def _is_an_item(sketch: Sketch, cell: Cell) -> bool:
    return starts_an_item(sketch, cell) and ends_an_item(sketch, cell)


def starts_an_item(sketch: Sketch, cell: Cell) -> bool:
    before = sketch.before(cell)
    return before is not None and before.text in (*CLOSERS, ",")


def ends_an_item(sketch: Sketch, cell: Cell) -> bool:
    return sketch.after(cell).text in (*CLOSERS.values(), ",")


def _without_final_comma(tree: Tree, code: Span) -> Span:
    if tree.text[code.end - 1] != ",":
        return code
    return tree.code_span(code.start, code.end - 1) or code


def spread_out(
    sketch: Sketch, opener: Cell, old: OldList | None, language: Language, together: Container[Cell]
) -> None:
    """Puts each item of a list, and its closing bracket, on a line of its own. One that the fix breaks is left.

    The items that start with one of the cells in `together` stay on the line before.
    """
    *inside, closer = sketch.directly_in(opener)
    if not closer.text or any("\n" in cell.gap for cell in (*inside, closer)):
        return
    indentation = sketch.indentation
    line_break = indentation.newline + sketch.indent(opener)
    unit = old.indent_unit if old else indentation.unit or DEFAULT_INDENT
    items = [cell for cell in inside if starts_an_item(sketch, cell)]
    for cell in items:
        cell.gap = cell.gap if cell in together else line_break + unit
    closer.gap = line_break
    wants_comma = language.needs_final_comma or (old is not None and old.has_final_comma)
    holder = opener.node.parent if opener.node else None
    is_a_list = len(items) > 1 or (holder is not None and (holder.is_a.arguments or holder.is_a.list))
    if wants_comma and items and inside[-1].text != "," and (is_a_list or language.needs_final_comma):
        sketch.cells.insert(sketch.cells.index(closer), Cell("", ","))
