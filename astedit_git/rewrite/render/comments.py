"""Takes the comments that lie between a match's captures along into its fix.

A comment belongs to a token beside it, and goes where that token goes:

| The comment | Belongs to | And goes |
|---|---|---|
| `/* a */ x` | The capture beside it | Beside it again |
| `x,  # a` | What stands before it | To the end of that line |
| On a line of its own | What follows it | Above that line |

If the fix has no line break there, it takes the one that the match had, or else its list gets a line for each item.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ...text.lines import skip_backward
from .attached import attached_above, is_directive_for_its_line
from .lists import OldList, ends_an_item, spread_out, starts_an_item
from .pairing import Token
from .site import Site
from .sketch import CLOSERS, Cell, Sketch


def loose_comments(tree: Tree, site: Site, carried: Sequence[Span]) -> list[Node]:
    """The comments of a match that are in none of the spans that its fix carries, and that the rule leaves alone."""
    if site.is_about_comments or site.reach != site.span:
        return []
    outside = (one for one in tree.comments(site.span) if not any(span.covers(one.span) for span in carried))
    return [comment for comment in outside if not is_written_again(comment, site)]


def is_written_again(comment: Node, site: Site) -> bool:
    """Whether the rule's own text has this very comment, and not just a longer one that starts like it."""
    is_a_block = comment.text.startswith(comment.grammar.block_comments)
    spelling = re.escape(comment.text) + ("" if is_a_block else r"(?=[ \t\r]*$)")
    return any(comment.text in text and re.search(spelling, text, re.MULTILINE) for text in site.own_texts())


class _Gap(NamedTuple):
    """The comments between two tokens of the match."""

    left: Token
    right: Token
    #: The token before the comma, if `left` is one.
    owner: Token
    comments: list[Node]

    @property
    def span(self) -> Span:
        return Span(self.left.span.end, self.right.span.start)


class CommentMover:
    """Puts comments into the sketch of one site."""

    def __init__(self, tree: Tree, site: Site, sketch: Sketch, tokens: Sequence[Token]) -> None:
        self._tree = tree
        self._site = site
        self._sketch = sketch
        self._tokens = tokens
        #: The comments that have found a place.
        self.moved: set[Node] = set()
        #: Those of them that go on lines above the whole fix, and those that go after its last line.
        self.above = ""
        self.after = ""
        self._may_go_outside = False

    def move(self, to_spread: dict[Cell, OldList]) -> None:
        """Lays the sketch out and places all comments that it can. `to_spread` are lists that need lines anyway."""
        models: dict[Cell, OldList | None] = dict(to_spread)
        over_lines = []
        for gap in self._gaps():
            if "\n" not in gap.span.of(self._tree.text) and gap.right.text:
                self._put_inline(gap)
                continue
            old = OldList.around(self._tree, gap.comments[0].span)
            openers = list(self._lists_to_spread(gap))
            prefers_lines = bool(openers) and old is not None and old.has_own_lines
            if prefers_lines or not self._copy(gap):
                models |= {opener: old for opener in openers if opener not in models}
                over_lines.append(gap)
        for opener in sorted(models, key=self._sketch.cells.index):
            spread_out(self._sketch, opener, models[opener], self._site.language, self._kept_together())
        for gap in over_lines:
            trailing, leading = self._sides(gap)
            owner = self._owner_of_trailing(gap, trailing)
            if owner is None and gap.owner.variable is None and not self._has_a_directive(trailing):
                # The fix has nothing like the token before them, so they go with the one after.
                trailing, leading = [], gap.comments
            # Beside the whole fix, several remarks would no longer show what each is about.
            self._may_go_outside = len(over_lines) == 1 and not (trailing and leading)
            self._put_trailing(trailing, owner)
            self._put_leading(leading, gap.right)

    def _owner_of_trailing(self, gap: _Gap, comments: Sequence[Node]) -> Cell | None:
        """The cell whose line the comments after a token go to. After the head of a branch, they follow the branch."""
        owner, following = gap.owner.partner, gap.right.partner
        if gap.owner.variable is not None or following is None:
            return owner
        if owner is None:
            return following if self._has_a_directive(comments) else None
        head = self._sketch.before(following)
        starts_a_body = gap.right.variable is not None and gap.left is gap.owner and "\n" in following.gap
        if not starts_a_body or head is None or head is owner or head.text != owner.text or head.text == "(":
            return owner
        # A directive may be about the condition or about the branch.
        return None if self._has_a_directive(comments) else head

    def _has_a_directive(self, comments: Sequence[Node]) -> bool:
        return any(is_directive_for_its_line(comment, self._site.language) for comment in comments)

    def _kept_together(self) -> set[Cell]:
        """The cells that follow the same item as in the match, where the two shared a line."""
        items = [token for token in self._tokens if token.text != ","]
        return {
            right.partner
            for left, right in pairwise(items)
            if left.partner and right.partner and left.text not in CLOSERS
            if self._sketch.after(self._sketch.after(left.partner)) is right.partner
            if "\n" not in self._tree.text[left.span.end : right.span.start]
        }

    def _gaps(self) -> Iterator[_Gap]:
        owner = self._tokens[0]
        for left, right in pairwise(self._tokens):
            owner = owner if left.text == "," else left
            between = Span(left.span.end, right.span.start)
            found = [] if between.is_empty else self._tree.comments(between)
            if comments := [comment for comment in found if not is_written_again(comment, self._site)]:
                yield _Gap(left, right, owner, comments)

    def _sides(self, gap: _Gap) -> tuple[list[Node], list[Node]]:
        """The comments on the line of the left token, and those further down."""
        line_end = self._tree.lines.span(gap.span.start).end
        trailing = [comment for comment in gap.comments if comment.start < line_end]
        return trailing, gap.comments[len(trailing) :]

    def _put_inline(self, gap: _Gap) -> None:
        text = self._tree.text
        left, right = gap.owner, gap.right
        is_before_a_capture = right.variable is not None
        is_after_a_capture = left.variable is not None and (gap.left is left or right.text in CLOSERS.values())
        goes_right = is_before_a_capture or (not is_after_a_capture and right.partner is not None)
        if goes_right and right.partner:
            right.partner.gap += text[gap.comments[0].start : gap.span.end]
        elif not goes_right and left.partner:
            following = self._sketch.after(left.partner)
            following.gap = text[gap.span.start : gap.comments[-1].end] + following.gap
        else:
            return
        self.moved.update(gap.comments)

    def _lists_to_spread(self, gap: _Gap) -> Iterator[Cell]:
        """The brackets in which the comments' owners would start or end a line, if each item had one."""
        sketch = self._sketch
        trailing, leading = self._sides(gap)
        left, right = gap.owner.partner, gap.right.partner
        if trailing and left and left.text in CLOSERS:
            yield left
        elif trailing and left and ends_an_item(sketch, left):
            yield from filter(None, [sketch.opener_around(sketch.after(left))])
        if leading and right and (starts_an_item(sketch, right) or right.text in CLOSERS.values()):
            yield from filter(None, [sketch.opener_around(right)])

    def _copy(self, gap: _Gap) -> bool:
        """Keeps a gap as it is, if the fix has the same two tokens side by side on one line."""
        sketch = self._sketch
        left, right = gap.owner.partner, gap.right.partner
        if left is None or right is None:
            return False
        following = sketch.after(left)
        if gap.left is not gap.owner and following.text == ",":
            following = sketch.after(following)
        if following is not right or "\n" in right.gap or right.text == ",":
            return False
        ending_words = self._site.language.words_that_end_statements
        if left.text != gap.owner.text and ending_words and ending_words.fullmatch(left.text):
            return False
        old_indent = self._tree.lines.indent(self._site.span.start)
        new_indent = sketch.indentation.of_first_line
        right.gap = gap.span.of(self._tree.text).replace(f"\n{old_indent}", f"\n{new_indent}")
        self.moved.update(gap.comments)
        return True

    def _put_trailing(self, comments: Sequence[Node], owner: Cell | None) -> None:
        if not comments or owner is None or self._sketch.first_on_next_line(owner):
            self.put_at_line_end(comments, owner)
            return
        tree = self._tree
        end = tree.locate(*self._site.span).as_statement().end
        ends_its_line = not tree.text[end : tree.lines.span(end).end].strip()
        if ends_its_line and self._may_go_outside:
            self.after = tree.text[skip_backward(tree.text, comments[0].start) : comments[-1].end]
            self.moved.update(comments)

    def put_at_line_end(self, comments: Sequence[Node], owner: Cell | None) -> None:
        """Puts comments after the line that a cell is on, unless that is the last one or has a comment already."""
        next_line = self._sketch.first_on_next_line(owner) if owner and comments else None
        if next_line is None or next_line.gap.partition("\n")[0].strip():
            return
        text = self._tree.text
        next_line.gap = text[skip_backward(text, comments[0].start) : comments[-1].end] + next_line.gap.lstrip(" \t")
        self.moved.update(comments)

    def _put_leading(self, comments: Sequence[Node], owner: Token) -> None:
        if not comments or owner.partner is None:
            return
        lines = self._tree.lines
        if lines.number(comments[-1].start) == lines.number(owner.span.start):
            *comments, beside = comments
            self._put_above_any_line(comments, owner.partner, "")
            owner.partner.gap += self._tree.text[beside.start : owner.span.start]
            self.moved.add(beside)
            return
        further_in = lines.indent(comments[0].start).removeprefix(lines.indent(owner.span.start))
        self._put_above_any_line(comments, owner.partner, further_in if owner.text in CLOSERS.values() else "")

    def _put_above_any_line(self, comments: Sequence[Node], owner: Cell, further_in: str) -> None:
        tree, sketch = self._tree, self._sketch
        if not comments or sketch.first_on_line(owner) is not sketch.cells[0]:
            self.put_above(comments, owner, further_in)
            return
        statement = tree.locate(*self._site.span).as_statement()
        starts_its_line = tree.lines.is_first(statement.start) and statement.start == self._site.span.start
        if starts_its_line and self._may_go_outside and not attached_above(tree, statement, self._site.language):
            indent = sketch.indentation.of_first_line
            self.above += self._reindented(comments, indent) + sketch.indentation.newline + indent
            self.moved.update(comments)

    def _reindented(self, comments: Sequence[Node], indent: str) -> str:
        old_indent = self._tree.lines.indent(comments[0].start)
        return self._tree.text[comments[0].start : comments[-1].end].replace(f"\n{old_indent}", f"\n{indent}")

    def put_above(self, comments: Sequence[Node], owner: Cell, further_in: str = "") -> None:
        """Puts comments above the line that a cell is on, unless that is the first one."""
        first = self._sketch.first_on_line(owner)
        above, line_break, indent = first.gap.rpartition("\n")
        if not (comments and line_break):
            return
        new_indent = self._sketch.indent(first) + further_in
        text = self._reindented(comments, new_indent)
        first.gap = above + line_break + new_indent + text + self._sketch.indentation.newline + indent
        self.moved.update(comments)
