"""Fills in a site's template.

For the match `to_ms(a + b)` and the fix `$S * 1000`, the change has the text `a + b * 1000`, with a slot that says
where `a + b` landed. Given the repair of wrapping that piece, it has `(a + b) * 1000`.
"""

from typing import NamedTuple

from ...languages.base import Language
from ...rules.model import Variable
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..match.captures import Capture, Shape
from .blocks import Block, block_for
from .change import NO_REPAIRS, RESULT, Change, Repairs, Slot
from .shaping import Shaped, indent_at, shape
from .site import Computed, Site, Value, source_of
from .sketch import CLOSERS
from .template import string_lines
from .writer import Reindent, Writer, is_word_character, would_fuse


def render(tree: Tree, site: Site, repairs: Repairs = NO_REPAIRS) -> Change:
    """The change for a site that is no deletion."""
    node = tree.locate(*site.reach)
    block = _block(tree, site, node) if repairs.is_braced else None
    shaped = shape(tree, site, block.indent if block else indent_at(tree, site))
    filler = _Filler(tree, site, repairs)
    body = filler.fill(shaped)
    replaced, tail = _replaced_and_tail(site, node, repairs)
    if tail and _has_its_own_end(body, tail, site.language):
        tail = ""
    # The comments before and after it that are now in the fix are replaced with it.
    replaced = replaced.stretched_over(shaped.moved)

    opening, closing = ("(", ")") if RESULT in repairs.wrapped else ("", "")
    text = opening + body + closing + tail
    lead = trail = ""
    if block:
        replaced = Span(min(block.start, replaced.start), replaced.end)
        lead, trail = block.space + block.opening, block.closing
    elif not (site.is_in_string or node.is_a.prose or node.is_a.comment):
        lead = _gap(tree.text[max(0, replaced.start - 1) : replaced.start], text, repairs)
        trail = _gap(text, tree.text[replaced.end : replaced.end + 1], repairs)
    if repairs.is_guarded:
        lead = site.language.statement_guard
    lead = lead + shaped.above if block else shaped.above + lead
    trail += shaped.after

    body_start = len(lead + opening)
    bare = Span(body_start, body_start + len(body))
    enclosed = Span(len(lead), bare.end + len(closing))
    return Change(
        start=replaced.start,
        end=replaced.end,
        text=lead + text + trail,
        copies=tuple(copy._replace(at=copy.at + body_start) for copy in filler.writer.copies),
        sites=(site,),
        bare=bare,
        enclosed=enclosed,
        slots=tuple(slot._replace(span=slot.span.shifted(body_start)) for slot in filler.slots),
        tail=Span(enclosed.end, enclosed.end + len(tail)) if tail else None,
        repairs=repairs,
    )


def _has_its_own_end(body: str, tail: str, language: Language) -> bool:
    """Whether a filled-in fix needs no tail. A comment at its end counts only if it has no code at all."""
    code = body
    if language.grammar.comment_mark.search(body):
        last = Tree(body, language.grammar).token_before(len(body.rstrip()))
        code = body[: last.end] if last else body
    return code.rstrip().endswith(tail.strip()) or (tail == ";" and language.ends_itself(code))


def _block(tree: Tree, site: Site, node: Node) -> Block:
    is_over_lines = "\n" in "".join(site.own_texts()).rstrip("\n") or "\n" in node.text
    return block_for(tree, node.as_statement(), site.language, is_over_lines)


def _replaced_and_tail(site: Site, node: Node, repairs: Repairs) -> tuple[Span, str]:
    """The span that the change replaces, and the `;` or `,` that ends it."""
    if site.reach == site.span == node.span:
        # A lone expression stands for its statement, so that the fix may be several, and ends with one `;`.
        statement = node.as_statement()
        if statement.end > node.end:
            return Span(node.start, statement.end), node.source[node.end : statement.end]
    if not site.tail and repairs.is_terminated:
        return site.reach, ";"
    return site.reach, site.tail


def _gap(left: str, right: str, repairs: Repairs) -> str:
    """The space that keeps two texts from running into one token, if they need one."""
    joins_words = is_word_character(left[-1:]) and is_word_character(right[:1])
    if joins_words or (repairs.is_spaced and would_fuse(left, right)):
        return " "
    return ""


class _Spot(NamedTuple):
    """A hole, with what stands around it."""

    piece: int
    variable: Variable
    value: Value
    #: The template's text on each side.
    before: str
    after: str
    #: The indentation of its line.
    indent: str
    is_last: bool

    @property
    def is_joined(self) -> bool:
        touches_a_word = is_word_character(self.before[-1:]) or is_word_character(self.after[:1])
        touches_a_variable = (not self.before and self.piece > 0) or (not self.after and not self.is_last)
        return touches_a_word or touches_a_variable


class _Filler:
    """Writes a template from left to right, with each variable's value in its hole."""

    def __init__(self, tree: Tree, site: Site, repairs: Repairs) -> None:
        self._tree = tree
        self._site = site
        self._repairs = repairs
        self.writer = Writer(site.language, repairs.is_spaced)
        self.slots: list[Slot] = []

    def fill(self, shaped: Shaped) -> str:
        self.writer.write(shaped.texts[0])
        for piece, hole in enumerate(shaped.holes):
            place = _Spot(
                piece,
                hole.variable,
                hole.value,
                before=shaped.texts[piece],
                after=shaped.texts[piece + 1],
                indent=shaped.indents[piece],
                is_last=piece == len(shaped.holes) - 1,
            )
            self._fill_hole(place)
        return self.writer.text

    def _fill_hole(self, hole: _Spot) -> None:
        writer = self.writer
        value = hole.value
        is_wrapped = hole.piece in self._repairs.wrapped
        after = hole.after
        if is_wrapped:
            writer.write("(")
        if isinstance(value, Computed):
            self._write_computed(value, hole)
        elif with_its_lines := self._with_its_lines(value, hole):
            writer.drop_final_spaces()
            after = after if is_wrapped else after.lstrip(" ")
            self._write_capture(value, hole, with_its_lines, self._tree.lines.indent(with_its_lines.start))
        else:
            self._write_capture(value, hole, value.span, self._indent_of(value))
        if is_wrapped:
            writer.write(")")
        writer.keep_apart_from(after)
        writer.write(after)

    def _write_computed(self, value: Computed, hole: _Spot) -> None:
        self.writer.keep_apart_from(value.text)
        start = len(self.writer.text)
        text = _without_separator(value.text, hole) if value.is_list else value.text
        new_indent = value.indent if self._site.is_in_string else hole.indent
        in_strings = string_lines(text, self._tree.grammar) if value.indent != new_indent else ()
        self.writer.write_reindented(text, Reindent(value.indent, new_indent, in_strings))
        self._add_slot(hole, start, Shape.NODES if value.is_list else Shape.TEXT)

    def _write_capture(self, capture: Capture, hole: _Spot, span: Span, old_indent: str) -> None:
        text = span.of(self._tree.text)
        if capture.shape is not Shape.TEXT:
            text = _without_separator(text, hole)
        self.writer.keep_apart_from(text)
        start = len(self.writer.text)
        new_indent = old_indent if self._site.is_in_string else hole.indent
        copied = Span(span.start, span.start + len(text))
        in_strings = self._tree.string_lines(copied) if old_indent != new_indent else ()
        self.writer.write_reindented(text, Reindent(old_indent, new_indent, in_strings), source=span.start)
        self._add_slot(hole, start, capture.shape, capture.kind)

    def _add_slot(self, hole: _Spot, start: int, shape: Shape, kind: str = "") -> None:
        span = Span(start, len(self.writer.text))
        if not span.is_empty:
            self.slots.append(
                Slot(hole.piece, span, shape, kind, hole.is_joined, hole.variable.name, source_of(hole.value))
            )

    def _indent_of(self, capture: Capture) -> str:
        """The indentation of a capture's first line of code. A comment before it may stand anywhere."""
        tree = self._tree
        may_start_with_comment = tree.grammar.comment_mark.match(tree.text, capture.span.start)
        code = tree.code_span(*capture.span) if may_start_with_comment else None
        return tree.lines.indent((code or capture.span).start)

    def _with_its_lines(self, capture: Capture, hole: _Spot) -> Span | None:
        """A list with the white space around it, if it stood on lines of its own and goes between the same brackets."""
        is_wrapped = hole.piece in self._repairs.wrapped
        opener = "(" if is_wrapped else hole.before.rstrip(" ")[-1:]
        closer = CLOSERS.get(opener)
        is_a_list = capture.is_bare or (hole.variable.many and not is_wrapped)
        if not is_a_list or closer is None or not (is_wrapped or hole.after.lstrip(" ").startswith(closer)):
            return None
        text = self._tree.text
        start, end = capture.span
        while start > 0 and text[start - 1].isspace():
            start -= 1
        while text[end : end + 1].isspace():
            end += 1
        if text[start - 1 : start] != opener or text[end : end + 1] != closer:
            return None
        between_brackets = Span(start, end)
        return between_brackets if self._has_own_lines(capture.span, between_brackets) else None

    def _has_own_lines(self, items: Span, between_brackets: Span) -> bool:
        text = self._tree.text
        first = self._tree.at(items.start)
        code_may_start = first.end + 1 if first.is_a.comment else items.start
        starts_on_a_new_line = "\n" in text[between_brackets.start : code_may_start]
        ends_in_comment = self._tree.at(items.end - 1).is_a.comment and "\n" in text[items.end : between_brackets.end]
        return starts_on_a_new_line or ends_in_comment


def _without_separator(text: str, hole: _Spot) -> str:
    """A value without a final separator that the template writes again."""
    is_doubled = text.endswith((",", ";")) and hole.after.lstrip().startswith(text[-1])
    return text[:-1].rstrip() if is_doubled else text
