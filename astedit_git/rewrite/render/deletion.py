"""Deletes nodes together with what only served them: a separator, a line, the padding.

Deleting `b` and `c` from `f(a, b, c)` gives `f(a)`. The two are one run, which takes the comma before it because it
has none after it.
"""

from collections.abc import Container, Sequence
from dataclasses import replace

from ...languages.base import Language
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Edit, Span
from ...text.lines import skip_backward, skip_forward
from .attached import attached_above, directive_after, fills_its_lines, with_its_attributes
from .blank_lines import can_join, with_spare_blank_lines, without_doubled_gaps
from .blocks import block_for, can_get_a_block
from .change import Change, Repairs
from .site import Site


def deletions(tree: Tree, sites: Sequence[Site]) -> list[Change]:
    """One change for each run of neighbours, which stand or fall together because they share separators."""
    changes = []
    doomed: dict[Node, Site] = {}
    for site in sites:
        node = tree.locate(*site.span)
        if text_span := _as_plain_text(tree, site, node):
            changes.append(_change(Edit(*text_span, ""), [site]))
        else:
            doomed[with_its_attributes(node.as_statement())] = site
    runs = _runs(tree, list(doomed))
    edits = [_deletion_of(tree, run, doomed, doomed[run[0]].language) for run in runs]
    tidied = without_doubled_gaps(tree, edits, [run[0].is_a.declaration for run in runs])
    return changes + [_change(edit, [doomed[node] for node in run]) for edit, run in zip(tidied, runs, strict=True)]


def guarded_deletion(tree: Tree, draft: Change) -> Change:
    """A deletion that leaves a `;` before the next statement, which would otherwise continue the one before."""
    end = skip_forward(tree.text, draft.end)
    text = tree.text[draft.end : end] + draft.site.language.statement_guard
    nothing = Span(len(text), len(text))
    return replace(draft, end=end, text=text, bare=nothing, enclosed=nothing, repairs=Repairs(is_guarded=True))


def attached_to_run(tree: Tree, run: Sequence[Node], language: Language) -> list[Node]:
    """What is deleted along with some neighbours, because it would pass to other code."""
    if run[0].is_a.comment:
        return []
    code = Span(run[0].start, (_separator(run[-1], Direction.FORWARD) or run[-1]).end)
    above = attached_above(tree, run[0], language)
    after = directive_after(tree, code, language)
    attributes = [node for node in above if node.is_a.modifies_next]
    line = Span(min((code.start, *(node.start for node in attributes))), code.end)
    if fills_its_lines(tree, line, after or _comment_after(tree, code.end)):
        return [*above, *filter(None, [after])]
    return above[above.index(attributes[0]) :] if attributes else []


def _deletion_of(tree: Tree, run: list[Node], doomed: Container[Node], language: Language) -> Edit:
    if can_get_a_block(run[0], language) and (brackets := "".join(language.block_brackets or ())):
        block = block_for(tree, run[0], language, is_over_lines=False)
        return Edit(block.start, run[0].end, block.space + brackets)
    attached = attached_to_run(tree, run, language)
    if emptied := _emptied_body(run, doomed, language):
        return Edit(*Span(emptied.start, emptied.end).stretched_over(attached), emptied.text)
    return _removal(tree, run, attached)


def _comment_after(tree: Tree, offset: int) -> Node | None:
    """The comment that is all the rest of a line."""
    line_end = tree.lines.span(offset).end
    comment = tree.at(line_end - 1)
    is_the_rest = comment.is_a.comment and comment.start == skip_forward(tree.text, offset) and comment.end <= line_end
    return comment if is_the_rest else None


def without_nodes(tree: Tree, nodes: Sequence[Node], language: Language) -> list[Edit]:
    """The edits that delete nodes which are no matches, such as imports, in order.

    A comment at the end of a deleted line goes with it, and so does a blank line that would be left over.
    """
    doomed = sorted(nodes, key=lambda node: node.start)
    all_doomed = set(doomed)
    edits: list[Edit] = []
    for run in _runs(tree, doomed):
        edit = _emptied_body(run, all_doomed, language) or _with_its_comment(tree, run) or _removal(tree, run)
        if edits and can_join(tree, edits[-1], edit):
            edit = Edit(edits.pop().start, edit.end, "")
        edits.append(edit)
    return [with_spare_blank_lines(tree, edit) for edit in edits]


def _with_its_comment(tree: Tree, run: list[Node]) -> Edit | None:
    """The deletion of a run's whole lines, if only its separator and a comment follow it there."""
    separator = _separator(run[-1], Direction.FORWARD)
    end = (separator or run[-1]).end
    if not _comment_after(tree, end):
        return None
    lines = _whole_lines(tree, Span(run[0].start, tree.lines.span(end).end))
    return Edit(*lines, "") if lines else None


def is_listed(node: Node) -> bool:
    """Whether a node is a statement, or an item of a list."""
    parent = node.parent
    if parent is None or parent.is_a.sequence or parent.is_a.list or parent.is_a.arguments:
        return True
    return any(_separator(node, direction) for direction in Direction)


def _change(edit: Edit, sites: Sequence[Site]) -> Change:
    whole = Span(0, len(edit.text))
    return Change(edit.start, edit.end, edit.text, sites=tuple(sites), bare=whole, enclosed=whole)


def _as_plain_text(tree: Tree, site: Site, node: Node) -> Span | None:
    """What to delete for a site that has no separators to look after; None for one that may have."""
    if site.is_in_string:
        return site.reach
    is_one_node = site.reach == site.span == node.span and node.parent is not None
    if not is_one_node:
        return _whole_lines(tree, site.reach) or site.reach
    if node.is_a.comment:
        return _with_padding(tree, site.reach)
    return None


def _runs(tree: Tree, nodes: Sequence[Node]) -> list[list[Node]]:
    runs: list[list[Node]] = []
    for node in nodes:
        if runs and _continues(tree, runs[-1][-1], node):
            runs[-1].append(node)
        else:
            runs.append([node])
    return runs


def _continues(tree: Tree, previous: Node, node: Node) -> bool:
    """Whether only a separator, or only spaces, stand between two nodes."""
    if separator := _separator(node, Direction.BACKWARD):
        return _neighbour(separator, Direction.BACKWARD) is previous
    is_on_the_same_line = tree.lines.number(previous.end) == tree.lines.number(node.start)
    return node.sibling(Direction.BACKWARD) is previous and is_on_the_same_line


def _neighbour(node: Node, direction: Direction) -> Node | None:
    """The nearest sibling that is neither a comment nor a backslash that joins lines."""
    other = node.sibling(direction)
    while other is not None and other.is_a.spacing:
        other = other.sibling(direction)
    return other


def _end_with_backslash(separator: Node) -> int:
    """Where a separator ends, with any backslash after it and the next line's indentation."""
    following = _neighbour(separator, Direction.FORWARD)
    is_joined = following is not None and following is not separator.sibling(Direction.FORWARD)
    return following.start if following and is_joined else separator.end


def _separator(node: Node, direction: Direction) -> Node | None:
    """The `,` or `;` beside a node that parts it from its neighbour."""
    token = _neighbour(node, direction)
    if token is None or node.parent is None or not node.is_named:
        return None
    if token.kind == ",":
        return token
    parts_members = node.parent.is_a.sequence or node.parent.is_a.parted_by_semicolons
    if token.kind != ";" or not parts_members or node.ends_in_semicolon:
        return None
    ends_an_earlier_line = direction is Direction.BACKWARD and "\n" in node.source[token.end : node.start]
    return None if ends_an_earlier_line else token


def _emptied_body(run: list[Node], doomed: Container[Node], language: Language) -> Edit | None:
    """The edit that leaves something like `pass`, if the run starts a body of which nothing else would remain."""
    body = language.body_from(run[0])
    if body is None or not all(statement in doomed for statement in body):
        return None
    return Edit(run[0].start, run[-1].end, language.empty_body)


def _removal(tree: Tree, run: list[Node], attached: Sequence[Node] = ()) -> Edit:
    if run[0].is_a.comment:
        return Edit(*_with_padding(tree, Span(run[0].start, run[-1].end)), "")
    first, last = run[0], run[-1]
    parent = first.parent
    assert parent is not None
    before = _separator(first, Direction.BACKWARD)
    after = _separator(last, Direction.FORWARD)

    leaves_a_tuple_of_one = parent.is_a.tuple and len(parent.items) - len(run) == 1
    if leaves_a_tuple_of_one and after and parent.items[0] is first:
        survivor = parent.items[-1]
        if not _separator(survivor, Direction.FORWARD):
            rest = tree.text[skip_forward(tree.text, after.end, " \t\r\n") : survivor.end]
            return Edit(first.start, survivor.end, rest + ",")

    span = Span(first.start, last.end)
    if after:
        span = Span(first.start, _end_with_backslash(after))
    elif before and not leaves_a_tuple_of_one:
        span = Span(before.start, last.end)

    takes_separator_before = span.start < first.start
    comments = [child for child in parent.children_within(*span) if child.is_a.comment and child not in attached]
    span = span.stretched_over(attached)
    if comments:
        return Edit(*span, _kept_comments(tree, comments, span, first))
    if takes_separator_before:
        return Edit(*span, "")
    return Edit(*_with_padding(tree, span), "")


def _kept_comments(tree: Tree, comments: list[Node], span: Span, first: Node) -> str:
    """The comments that stand between a run's items and separators, each ending its line."""
    line_break = tree.lines.newline(span.start) + tree.lines.indent(first.start)
    text = line_break.join(comment.text for comment in comments)
    if span.start < first.start:
        text = " " + text
    rest_of_line = tree.text[span.end : tree.lines.span(span.end).end]
    if rest_of_line.strip():
        text += line_break
    return text


def _whole_lines(tree: Tree, span: Span) -> Span | None:
    """The lines of a span with one line ending, if nothing else stands on them."""
    text = tree.text
    start = tree.lines.span(span.start).start
    end = tree.lines.span(span.end).end
    if skip_backward(text, span.start) != start or skip_forward(text, span.end) < end:
        return None
    if end < len(text):
        return Span(start, text.index("\n", end) + 1)
    # The last line has no ending, so the one before it loses its own.
    if start > 0:
        start = tree.lines.span(start - 1).end
    return Span(start, end)


def _with_padding(tree: Tree, span: Span) -> Span:
    """A span with the white space that would be left over without it."""
    if lines := _whole_lines(tree, span):
        return lines
    text = tree.text
    padded = Span(skip_backward(text, span.start), skip_forward(text, span.end))
    is_first_on_line = padded.start == tree.lines.span(span.start).start
    is_last_on_line = padded.end >= tree.lines.span(span.end).end
    if is_last_on_line:
        return padded
    if text[span.end] in ")]}>,;:" and not is_first_on_line:
        return padded
    if is_first_on_line or padded.start < span.start or text[span.start - 1] in "([{<":
        return Span(span.start, padded.end)
    return span
