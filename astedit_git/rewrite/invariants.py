"""Tries changes out and checks what must hold for any rewrite, in any language.

1. There is no new syntax error.
2. Each capture, and the result, is still made of whole nodes.
3. The nodes above the result, and the token on each side of it, are the ones that were there before.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules.reasons import Reason
from ..text.edits import splice
from . import syntax
from .deletion import is_listed
from .offsets import Layer
from .operands import is_assigned_value, is_misplaced_declaration, needs_parentheses
from .site import RESULT, Change, Slot, Span
from .tree import Node, Tree

_MEMBER_ACCESS = re.compile(r"(?<!\.)\.\Z|::\Z|->\Z")
_NAME = re.compile(r"[^\W\d]\w*[?!]?")
_INSIDE = -1


class Fault(NamedTuple):
    reason: Reason
    #: What parentheses might repair.
    key: int | None = None
    #: Only a doubt: parentheses are better if they fit, and otherwise the template stands as it is.
    soft: bool = False
    detail: str = ""


class Trial:
    """`changes` are checked; `cuts` only shrink the text."""

    def __init__(self, old: Tree, changes: Sequence[Change], cuts: Sequence[Change] = ()) -> None:
        self.old = old
        self.layer = Layer(sorted([*changes, *cuts], key=lambda change: change.start))
        self.new = new = Tree(splice(old.text, self.layer.changes), old.language)
        spans = list(zip(self.layer.new_starts, self.layer.new_ends, strict=True))
        self._code = [
            span if change.sites and change.sites[0].quoted else new.code_span(*span)
            for change, span in zip(self.layer.changes, spans, strict=True)
        ]
        self._resumes: dict[int, int] = {}
        for index in reversed(range(len(spans))):
            if self._code[index] is None:
                self._resumes[index] = self._next_code(self.layer.ends[index])
        self._chains: dict[Node, tuple[tuple[Span, str], ...]] = {}

    def fault(self) -> Fault | None:
        """The first fault; a doubt only when there is nothing worse."""
        doubt = None
        broken = self.has_new_flaw()
        for index, change in enumerate(self.layer.changes):
            for fault in self._faults(index, change) if change.sites else ():
                if fault.key in change.choice.proven:
                    continue
                if not fault.soft:
                    vague = broken and fault.reason == Reason.CHANGES_STRUCTURE
                    return fault._replace(reason=Reason.SYNTAX_ERROR) if vague else fault
                if fault.key not in change.choice.tolerate:
                    doubt = doubt or fault
        return Fault(Reason.SYNTAX_ERROR) if broken else doubt

    def has_new_flaw(self) -> bool:
        if not self.new.flaws:
            return False
        known = {self._next_code(start) for start, _ in self.old.flaws if self.layer.holding(start) is None}
        return any(self._in_old(start) not in known for start, _ in self.new.flaws)

    def _faults(self, index: int, change: Change) -> Iterator[Fault]:
        if self.old.language in syntax.MARKUP:
            return
        at = self.layer.new_starts[index]
        yield from self._swallowed(change, at)
        for slot in change.slots:
            if slot.shape not in ("joined", "tail"):
                yield from self._slot_faults(slot, at + slot.start, at + slot.end, slot.key in change.choice.wrap)
        code = self._code[index]
        if change.sites[0].quoted:
            yield from self._string_faults(change, at)
        elif code is None:
            yield from self._deletion_faults(change)
        else:
            yield from self._result_faults(change, at, code)

    def _swallowed(self, change: Change, at: int) -> Iterator[Fault]:
        """A comment must end where it did, and one that the template opens must hold all of a capture."""
        new = self.new
        pieces = [(at + slot.start, at + slot.end, slot.shape) for slot in change.slots]
        for start, end, shape in (*pieces, (at, at + len(change.text), "")):
            if start == end:
                continue
            first, last = new.locate(start, start + 1), new.locate(end - 1, end)
            if last.is_a.comment and (last.start >= start or shape == "tail"):
                rest = new.text[end : last.end].strip()
                if shape == "tail" or (
                    rest and not (first is last and self.old.locate(*change.sites[0].span).is_a.comment)
                ):
                    yield Fault(Reason.CODE_IN_COMMENT)
            # tree-sitter reads a `/*` that is never closed as two operators.
            opens = new.text.startswith("/*", max(0, start - 1)) and first.text == "*" and not first.quoted
            if opens or (first.is_a.comment and first.start < start and first is not last):
                yield Fault(Reason.CODE_IN_COMMENT)

    def _slot_faults(self, slot: Slot, start: int, end: int, wrapped: bool) -> Iterator[Fault]:
        new = self.new
        if slot.shape == "node" and is_assigned_value(new.locate(start, end), new.language):
            yield Fault(Reason.SYNTAX_ERROR)
        if wrapped:
            yield from self._group_faults(start - 1, end + 1, slot.key)
            return
        if (code := new.code_span(start, end)) is None:
            return
        if self._is_cut_off(start, code[0]):
            yield Fault(Reason.CHANGES_STRUCTURE)
        cover = new.locate(*code)
        exact = self._is_exact(cover, code)
        if self._has_sigil(cover, code):
            return
        if cover.is_a.prose or cover.in_string or (cover.quoted and not exact):
            # In a format string, `{` before a capture that starts with `{` is no field any more.
            if cover.quoted and new.text[start - 1 : start + 1] == "{{":
                yield Fault(Reason.CHANGES_STRUCTURE, slot.key)
            return
        if exact:
            kinds = {node.kind for node in cover.wrappers()}
            if slot.kind in syntax.PLACE_BOUND and not kinds & {slot.kind, f"{slot.kind}_pattern"}:
                yield Fault(Reason.CHANGES_STRUCTURE, slot.key)
            elif needs_parentheses(cover, self.new.language):
                yield Fault(Reason.CHANGES_STRUCTURE, slot.key, soft=True)
        elif self._cuts_a_node(cover, code):
            loose = slot.shape == "text" or self._follows_member_access(code[0])
            yield Fault(Reason.CHANGES_STRUCTURE, slot.key if slot.shape != "nodes" else None, soft=loose)
        elif slot.shape == "node" or cover.kind in syntax.CHAINS:
            yield Fault(Reason.CHANGES_STRUCTURE, slot.key, soft=True)

    def _is_cut_off(self, start: int, first_code: int) -> bool:
        """Whether a line break at the start of a capture, after a comment, cuts it off from a word like `return`."""
        text = self.new.text
        word = self.new.token_before(start) if "\n" in text[start:first_code] else None
        words = syntax.ENDS_AT_LINE_BREAK.get(self.new.language)
        if word is None or words is None or not words.fullmatch(word.text) or "\n" in text[word.end : start]:
            return False
        opens_block = word.parent is not None and word.parent.is_a.sequence and not word.sg.is_named()
        return not opens_block

    def _has_sigil(self, token: Node, code: Span) -> bool:
        """Whether a captured name has become one token with a mark before it, as in Ruby's `:name` or `@name`."""
        text = self.new.text
        if token.children or token.end != code[1] or not _NAME.fullmatch(text, *code):
            return False
        return text[token.start : code[0]] in (":", "@", "@@", "$", "#", "'")

    def _group_faults(self, start: int, end: int, key: int) -> Iterator[Fault]:
        """Added parentheses must group, not make a call or a parameter list."""
        node = self.new.locate(start, end)
        if (node.start, node.end) != (start, end) or re.search("argument|param|string|text", node.kind):
            yield Fault(Reason.CHANGES_STRUCTURE, key)

    def _result_faults(self, change: Change, at: int, code: Span) -> Iterator[Fault]:
        site = change.sites[0]
        fault = self._structural(change)
        cover = self.new.locate(*code)
        exact = self._is_exact(cover, code)
        if RESULT in change.choice.wrap:
            yield from self._group_faults(at + change.wrapped[0], at + change.wrapped[1], RESULT)
        bare = self.new.locate(at + change.bare[0], at + change.bare[1])
        old = self.old.locate(*site.span)
        if is_assigned_value(bare, self.new.language) and not is_assigned_value(old, self.old.language):
            yield Fault(Reason.SYNTAX_ERROR)
        if exact and is_misplaced_declaration(cover):
            yield Fault(Reason.SYNTAX_ERROR)
        if cover.is_a.prose and not exact:
            return
        if not exact and self._cuts_a_node(cover, code):
            yield fault._replace(soft=self._follows_member_access(code[0]))
            return
        own = (self._next_code(change.start), self._next_code(change.end))
        above = self._chain(self.old.locate(change.start, change.end), False), self._chain(cover, True)
        if len({frozenset(span for span, _ in chain if span != own) for chain in above}) > 1:
            yield fault
        if not all(self._same_token(token) for token in self._neighbours(change)):
            yield fault

        first = self.new.token_after(code[0])
        value = self.new.locate(at + change.wrapped[0], at + change.wrapped[1])
        is_expression = not re.search("statement|declaration|definition|block|body", site.kind)
        opens = first.parent.kind if first and first.parent and first.parent.start == first.start else ""
        if is_expression and opens in ("statement_block", "function_declaration", "class_declaration"):
            yield fault._replace(soft=True)
        elif exact:
            if is_expression and needs_parentheses(value, self.new.language):
                yield fault._replace(soft=True)
        elif cover.kind in syntax.CHAINS or (
            site.matcher.anywhere and is_expression and not site.leaf and not cover.is_a.sequence
        ):
            yield fault._replace(soft=True)

    def _deletion_faults(self, change: Change) -> Iterator[Fault]:
        fault = self._structural(change)._replace(key=None)
        node = self.old.locate(*change.sites[0].span).statement()
        if fault.reason == Reason.BRACELESS_BODY or (syntax.VALUE.fullmatch(node.kind) and not is_listed(node)):
            yield fault
        for token in self._neighbours(change):
            if not (twin := self._same_token(token)):
                yield fault
                return
            before, after = self._chain(token, False), self._chain(twin, True)
            if {span for span, _ in before} != {span for span, _ in after} or not set(after) <= set(before):
                yield fault

    def _string_faults(self, change: Change, at: int) -> Iterator[Fault]:
        """Text inside a string must leave it one string."""
        literal = next(node for node in self.old.locate(*change.sites[0].span).lineage() if not node.in_string)
        ends = literal.start, literal.end - 1
        if all(self.layer.holding(offset) is None for offset in ends):
            start, last = (self.layer.forward(offset) for offset in ends)
            twin = self.new.locate(start, last + 1)
            if (twin.start, twin.end) != (start, last + 1) or twin.kind != literal.kind:
                yield Fault(Reason.CHANGES_STRUCTURE)

    def _structural(self, change: Change) -> Fault:
        node = self.old.locate(*change.sites[0].span).statement()
        parent = node.parent
        is_statement = node.kind.endswith(("statement", "_body")) or node.text.endswith(";")
        controlled = parent and not parent.is_a.sequence and syntax.CONTROL.fullmatch(parent.kind) and is_statement
        return Fault(Reason.BRACELESS_BODY if controlled else Reason.CHANGES_STRUCTURE, RESULT)

    def _neighbours(self, change: Change) -> list[Node]:
        """The token on each side, unless another change has it."""
        tokens = (self.old.token_before(change.start), self.old.token_after(change.end))
        return [token for token in tokens if token and self.layer.holding(token.start) is None]

    def _same_token(self, token: Node) -> Node | None:
        start = self.layer.forward(token.start)
        twin = self.new.locate(start, start + token.end - token.start)
        same = (twin.start, twin.end) == (start, start + token.end - token.start) and not twin.is_a.comment
        return twin if same or (token.is_a.prose and twin.is_a.prose) else None

    def _is_exact(self, cover: Node, code: Span) -> bool:
        return (cover.start, cover.end) == code or self.new.code_span(cover.start, cover.end) == code

    def _cuts_a_node(self, cover: Node, code: Span) -> bool:
        if not cover.children:
            return True
        for offset in code:
            child = cover.children[max(0, cover.child_index(offset))]
            inner = self.new.code_span(child.start, child.end) if child.start < offset < child.end else None
            if inner and inner[0] < offset < inner[1] and not child.is_a.prose:
                return True
        return False

    def _follows_member_access(self, offset: int) -> bool:
        """`a.` before `b.c` or `b()` regroups it, and is meant to."""
        return bool(_MEMBER_ACCESS.search(self.new.text[max(0, offset - 2) : offset]))

    # The two trees are compared in offsets of the old text, each moved on to the next code that survives.

    def _next_code(self, offset: int) -> int:
        index = self.layer.holding(offset)
        if index is None:
            token = self.old.token_after(offset)
            if token is None:
                return len(self.old.text)
            if (index := self.layer.holding(max(offset, token.start))) is None:
                return max(offset, token.start)
        if self._code[index] is None:
            return self._resumes[index]
        return self.layer.starts[index] if offset <= self.layer.starts[index] else _INSIDE

    def _in_old(self, offset: int) -> int:
        layer = self.layer
        index = bisect_right(layer.new_starts, offset) - 1
        if index < 0 or offset >= layer.new_ends[index]:
            return self._next_code(offset - layer.shifts[index + 1])
        code = self._code[index]
        if code is None or offset >= code[1]:
            return self._next_code(layer.ends[index])
        return self._next_code(layer.starts[index]) if offset <= code[0] else _INSIDE

    def _chain(self, node: Node, is_new: bool) -> tuple[tuple[Span, str], ...]:
        """The span and kind of a node and of its ancestors below the root."""
        place = self._in_old if is_new else self._next_code
        missing = []
        while node.parent is not None and node not in self._chains:
            missing.append(node)
            node = node.parent
        chain = self._chains.get(node, ())
        for node in reversed(missing):
            span = (place(node.start), place(node.end))
            chain = self._chains[node] = (*chain, (span, node.kind)) if span[0] != span[1] else chain
        return chain
