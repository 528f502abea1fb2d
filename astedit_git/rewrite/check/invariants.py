"""What must hold for a change once it has been made. The same checks serve every language but markup.

1. No code has ended up in a comment.
2. Each capture is still made of whole nodes. Parentheses that were added around it group, and make no call.
3. So is the result, and it may stand where it does: `f() = 1` may not. A change in a string leaves it one string.
4. The nodes above the result, and the token on each side of it, are the ones that were there before.

That there is no new syntax error is checked for all changes at once, in `trial`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...languages import chains
from ...languages.operands import MEMBER_ACCESS, NAME_MARKS, is_assigned_value
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...text.edits import Span
from ..match.captures import Shape
from ..render.change import RESULT, Change, Piece, Slot
from ..render.deletion import is_listed
from .comparison import Comparison, extents_of

_NAME = re.compile(r"[^\W\d]\w*[?!]?")
_CALLED_NAME = re.compile(rf"{_NAME.pattern}[(\[]")


class Fault(NamedTuple):
    """An invariant that a change breaks."""

    reason: Reason
    #: The piece that parentheses might mend.
    piece: Piece | None = None
    #: It may be what the rule means. Parentheses are better if they fit, and otherwise the template stands as it is.
    is_doubtful: bool = False
    detail: str = ""


class Invariants:
    """The invariants for one of the changes in a comparison. Spans are those of the new text."""

    def __init__(self, comparison: Comparison, index: int, change: Change) -> None:
        self._comparison = comparison
        self._old = comparison.old
        self._new = comparison.new
        self._change = change
        self._site = change.site
        self._language = change.site.language
        self._span = comparison.layer.new_span(index)
        self._code = comparison.written[index]

    def faults(self) -> Iterator[Fault]:
        if self._language.is_markup:
            return
        if self._puts_code_in_a_comment():
            yield Fault(Reason.CODE_IN_COMMENT)
        for slot in self._change.slots:
            if not slot.is_joined:
                yield from self._capture_faults(slot)
        if self._site.is_in_string:
            yield from self._string_faults()
        elif self._code is None:
            yield from self._deletion_faults()
        else:
            yield from self._result_faults(self._code)

    def _placed(self, span_in_change: Span) -> Span:
        return span_in_change.shifted(self._span.start)

    @property
    def _matched(self) -> Node:
        """The node of the match, in the old tree."""
        return self._old.locate(*self._site.span)

    # 1. Comments

    def _puts_code_in_a_comment(self) -> bool:
        tail = self._change.tail
        if tail is not None and self._new.at(self._placed(tail).end - 1).is_a.comment:
            return True
        spans = [*(self._placed(slot.span) for slot in self._change.slots), self._span]
        return any(self._crosses_a_comment(span) for span in spans if not span.is_empty)

    def _crosses_a_comment(self, span: Span) -> bool:
        """Whether a comment starts in a span and runs on past it, or starts before it and ends inside."""
        text = self._new.text
        first = self._new.at(span.start)
        last = self._new.at(span.end - 1)
        if last.is_a.comment and last.start >= span.start and text[span.end : last.end].strip():
            only_rewrites_a_comment = first is last and self._matched.is_a.comment
            if not only_rewrites_a_comment:
                return True
        if first.is_a.comment and first.start < span.start and first is not last:
            return True
        # tree-sitter reads a `/*` that is never closed as two operators.
        is_second_operator = first.end - first.start == 1 and first.text == "*" and not first.is_quoted
        return is_second_operator and text.startswith(self._new.grammar.block_comments, max(0, span.start - 1))

    # 2. Captures

    def _capture_faults(self, slot: Slot) -> Iterator[Fault]:
        span = self._placed(slot.span)
        if slot.shape is Shape.NODE and is_assigned_value(self._new.locate(*span)):
            yield Fault(Reason.SYNTAX_ERROR)
        if slot.piece in self._change.repairs.wrapped:
            yield from self._group_faults(Span(span.start - 1, span.end + 1), slot.piece)
            return
        code = self._new.code_span(*span)
        if code is None:
            return
        if self._is_cut_off(span, code):
            yield Fault(Reason.CHANGES_STRUCTURE)
        if fault := self._shape_fault(slot, span, code):
            yield fault

    def _shape_fault(self, slot: Slot, span: Span, code: Span) -> Fault | None:
        """The fault of a capture that is no longer the node, or the nodes, that it was.

        `a + b` in `g(a + b)` is one node, and has none. In `a + b * 2` it cuts the node `b * 2`, which is a fault.
        `a, b` in `g(a, b)` is two whole arguments where it was one expression, which is doubtful.
        """
        fault = Fault(Reason.CHANGES_STRUCTURE, slot.piece)
        doubt = Fault(Reason.CHANGES_STRUCTURE, slot.piece, is_doubtful=True)
        cover = self._new.locate(*code)
        is_one_node = self._is_exactly(cover, code)
        if self._has_gained_a_mark(cover, code):
            return None
        if cover.is_a.prose or cover.is_in_string or (cover.is_quoted and not is_one_node):
            # The fix may put code in a text. But in a format string, `{` before a `{` no longer opens a field.
            doubles_a_brace = cover.is_quoted and self._new.text[span.start - 1 : span.start + 1] == "{{"
            return fault if doubles_a_brace else None
        if is_one_node:
            if self._has_left_its_place(slot, cover):
                return fault
            return doubt if self._needs_parentheses(slot, cover, code) else None
        if self._cuts_a_node(cover, code):
            may_be_meant = slot.shape is Shape.TEXT or self._follows_member_access(code)
            piece = None if slot.shape is Shape.NODES else slot.piece
            return Fault(Reason.CHANGES_STRUCTURE, piece, is_doubtful=may_be_meant)
        # It is several whole children of one node, as `a, b` is among the arguments of a call.
        return doubt if slot.shape is Shape.NODE or cover.is_a.chain else None

    def _needs_parentheses(self, slot: Slot, node: Node, code: Span) -> bool:
        language = self._language
        if language.needs_parentheses(node) or language.is_split_by_macro(self._new, code):
            return True
        if slot.source is None or slot.shape is not Shape.NODE:
            return False
        sources = [one.span for one in self._site.occurrences if one.name == slot.name] or [slot.source]
        before = [self._old.locate(*span) for span in sources]
        return language.is_read_anew(before[0], node) or chains.is_lengthened(before, node, language)

    def _has_left_its_place(self, slot: Slot, node: Node) -> bool:
        """Whether a capture such as the argument `k=v` is read as something else where it stands now."""
        if not self._new.grammar.roles(slot.kind).place_bound:
            return False
        same_kinds = (slot.kind, self._language.kinds_as_targets.get(slot.kind))
        return not any(wrapper.kind in same_kinds for wrapper in node.wrappers())

    def _is_cut_off(self, capture: Span, code: Span) -> bool:
        """Whether a line break at the start of a capture, after a comment, cuts it off from a word like `return`."""
        text = self._new.text
        ending_words = self._language.words_that_end_statements
        if ending_words is None or "\n" not in text[capture.start : code.start]:
            return False
        word = self._new.token_before(capture.start)
        if word is None or not ending_words.fullmatch(word.text) or "\n" in text[word.end : capture.start]:
            return False
        opens_a_block = word.parent is not None and word.parent.is_a.sequence and not word.is_named
        return not opens_a_block

    def _has_gained_a_mark(self, token: Node, code: Span) -> bool:
        """Whether a captured name has become one token with a mark before it, as in `:name` or `@name`."""
        text = self._new.text
        if token.children or token.end != code.end or not _NAME.fullmatch(text, *code):
            return False
        return text[token.start : code.start] in NAME_MARKS

    def _group_faults(self, with_parentheses: Span, piece: Piece) -> Iterator[Fault]:
        """Added parentheses must group. They must not make a call or a parameter list, nor be text."""
        node = self._new.locate(*with_parentheses)
        is_a = node.is_a
        if node.span != with_parentheses or is_a.arguments or is_a.parameters or is_a.string or is_a.prose:
            yield Fault(Reason.CHANGES_STRUCTURE, piece)

    # 3. The result

    def _result_faults(self, code: Span) -> Iterator[Fault]:
        if RESULT in self._change.repairs.wrapped:
            yield from self._group_faults(self._placed(self._change.enclosed), RESULT)
        cover = self._new.locate(*code)
        is_one_node = self._is_exactly(cover, code)
        if self._assigns_to_a_value() or self._is_misplaced(cover, code, is_one_node):
            yield Fault(Reason.SYNTAX_ERROR)
        if cover.is_a.prose and not is_one_node:
            return
        if not is_one_node and self._cuts_a_node(cover, code):
            yield Fault(self._structural_reason(), RESULT, is_doubtful=self._is_meant_as_a_member(code))
            return
        if not self._keeps_ancestors(cover) or not self._keeps_neighbours():
            yield Fault(self._structural_reason(), RESULT)
        if self._may_be_misread(cover, code, is_one_node):
            yield Fault(self._structural_reason(), RESULT, is_doubtful=True)

    def _is_misplaced(self, cover: Node, code: Span, is_one_node: bool) -> bool:
        is_misplaced = self._language.is_misplaced
        nodes = [cover] if is_one_node else list(cover.children_within(*code))
        if RESULT in self._change.repairs.wrapped:
            nodes.append(self._new.locate(*self._placed(self._change.bare)))
        return any(node.is_item and is_misplaced(node) for node in nodes) and not is_misplaced(self._matched)

    def _is_meant_as_a_member(self, code: Span) -> bool:
        """Whether a result after `a.` may regroup it. A rule for the name `b` does not mean `a.b` to be `a.c.d`."""
        is_for_any_name = self._site.is_token and self._site.matcher.matches_anywhere
        return self._follows_member_access(code) and not (
            is_for_any_name and not _CALLED_NAME.match(self._new.text, code.start)
        )

    def _assigns_to_a_value(self) -> bool:
        """Whether the result is something like a call, in the place of a variable that was assigned to."""
        result = self._new.locate(*self._placed(self._change.bare))
        return is_assigned_value(result) and not is_assigned_value(self._matched)

    def _may_be_misread(self, cover: Node, code: Span, is_one_node: bool) -> bool:
        """Whether a result that fits the tree may still not be what the rule means.

        That is so for `{}` where a statement starts, for the operand `x => y`, and for `a, b` as one argument.
        """
        site = self._site
        if site.is_deletion or self._change.repairs.is_braced:
            return False
        if self._language.is_split_by_macro(self._new, code):
            return True
        if site.is_expression:
            first_token = self._new.token_after(code.start)
            if first_token and self._language.opens_a_statement(first_token):
                return True
        if is_one_node:
            result = self._new.locate(*self._placed(self._change.enclosed))
            return site.is_expression and (self._language.needs_parentheses(result) or self._is_read_anew(result))
        # The result is several children of one node. That is meant if they are statements, or if the rule knew where.
        was_any_expression = site.is_expression and site.matcher.matches_anywhere and not site.is_token
        return cover.is_a.chain or (was_any_expression and not cover.is_a.sequence)

    def _is_read_anew(self, result: Node) -> bool:
        """Whether the code after the result would now apply to it in another way than it did to the match."""
        language, matched = self._language, self._matched
        return language.is_read_anew(matched, result) or (
            not any(mark in text for mark in language.optional_marks for text in self._site.own_texts())
            and chains.is_lengthened([matched], result, language)
        )

    def _string_faults(self) -> Iterator[Fault]:
        """A change inside a string must leave it one string."""
        layer = self._comparison.layer
        literal = next(node for node in self._matched.lineage() if not node.is_in_string)
        first, last = literal.start, literal.end - 1
        if layer.replacing(first) is not None or layer.replacing(last) is not None:
            return
        expected = Span(layer.forward(first), layer.forward(last) + 1)
        twin = self._new.locate(*expected)
        if twin.span != expected or twin.kind != literal.kind:
            yield Fault(Reason.CHANGES_STRUCTURE)

    # 4. What is around the result

    def _keeps_ancestors(self, cover: Node) -> bool:
        comparison, change = self._comparison, self._change
        own_extent = (comparison.place_of_old(change.start), comparison.place_of_old(change.end))
        before = extents_of(comparison.old_ancestry(self._old.locate(change.start, change.end)))
        after = extents_of(comparison.new_ancestry(cover))
        return before - {own_extent} == after - {own_extent}

    def _keeps_neighbours(self) -> bool:
        return all(self._comparison.twin_of(token) for token in self._comparison.neighbours(self._change))

    def _deletion_faults(self) -> Iterator[Fault]:
        deleted = self._matched.as_statement()
        reason = self._structural_reason()
        was_needed = reason is Reason.BRACELESS_BODY or (deleted.is_a.value and not is_listed(deleted))
        if was_needed or not all(map(self._stays_in_place, self._comparison.neighbours(self._change))):
            yield Fault(reason)

    def _stays_in_place(self, token: Node) -> bool:
        """Whether a token beside a deletion has the ancestors that it had, less any that only wrapped another."""
        twin = self._comparison.twin_of(token)
        if twin is None:
            return False
        before = self._comparison.old_ancestry(token)
        after = self._comparison.new_ancestry(twin)
        return extents_of(before) == extents_of(after) and set(after) <= set(before)

    def _structural_reason(self) -> Reason:
        """What to call a change in the code around the result."""
        node = self._matched.as_statement()
        parent = node.parent
        is_statement = node.is_a.statement or node.text.endswith(";")
        if is_statement and parent is not None and parent.is_a.control and not parent.is_a.sequence:
            return Reason.BRACELESS_BODY
        return Reason.CHANGES_STRUCTURE

    # Spans and nodes

    def _is_exactly(self, node: Node, code: Span) -> bool:
        if node.span == code or self._new.code_span(node.start, node.end) == code:
            return True
        return node.end == code.end and node.start + self._language.misread_lead(node) == code.start

    def _cuts_a_node(self, cover: Node, code: Span) -> bool:
        """Whether an end of the code falls inside a token, or inside one of the children of the node that covers it."""
        if not cover.children:
            return True
        for offset in (code.start, code.end):
            child = cover.children[cover.child_index(offset)]
            if child.is_a.prose or not child.start < offset < child.end:
                continue
            childs_code = self._new.code_span(child.start, child.end)
            if childs_code and childs_code.start < offset < childs_code.end:
                return True
        return False

    def _follows_member_access(self, code: Span) -> bool:
        """Whether something like `a.` stands before the code. That regroups `b.c` or `b()`, and is meant to."""
        return bool(MEMBER_ACCESS.search(self._new.text[max(0, code.start - 2) : code.start]))
