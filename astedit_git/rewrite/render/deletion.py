"""Deletes nodes together with what only served them: a separator, a line, the padding.

Deleting `b` and `c` from `f(a, b, c)` gives `f(a)`. The two are one run, which takes the comma before it because it
has none after it.
"""

from collections.abc import Container, Sequence

from ...languages.base import Language
from ...syntax.node import Direction, Node
from ...syntax.tree import Tree
from ...text.edits import Edit, Span
from ...text.lines import skip_backward, skip_forward
from .change import Change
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
            doomed[node.as_statement()] = site
    for run in _runs(tree, list(doomed)):
        run_sites = [doomed[node] for node in run]
        edit = _emptied_body(run, doomed, run_sites[0].language) or _removal(tree, run)
        changes.append(_change(edit, run_sites))
    return changes


def without_nodes(tree: Tree, nodes: Sequence[Node], language: Language) -> list[Edit]:
    """The edits that delete nodes which are no matches, such as imports, in order.

    A comment at the end of a deleted line goes with it, and so does a blank line that would be left over.
    """
    doomed = sorted(nodes, key=lambda node: node.start)
    all_doomed = set(doomed)
    edits: list[Edit] = []
    for run in _runs(tree, doomed):
        edit = _emptied_body(run, all_doomed, language) or _with_its_comment(tree, run) or _removal(tree, run)
        if edits and _can_join(tree, edits[-1], edit):
            edit = Edit(edits.pop().start, edit.end, "")
        edits.append(edit)
    return [_with_spare_blank_lines(tree, edit) for edit in edits]


def _can_join(tree: Tree, first: Edit, second: Edit) -> bool:
    """Whether two deletions touch, or take whole lines with only blank ones between them."""
    if first.text or second.text:
        return False
    if first.end >= second.start:
        return True
    ends_a_line = tree.text[first.end - 1] == "\n"
    starts_a_line = tree.text[second.start - 1] == "\n" or tree.text[second.start] in "\r\n"
    return ends_a_line and starts_a_line and not tree.text[first.end : second.start].strip()


def _with_its_comment(tree: Tree, run: list[Node]) -> Edit | None:
    """The deletion of a run's whole lines, if only its separator and a comment follow it there."""
    separator = _separator(run[-1], Direction.FORWARD)
    end = (separator or run[-1]).end
    line_end = tree.lines.span(end).end
    comment = tree.at(line_end - 1)
    if not comment.is_a.comment or comment.start != skip_forward(tree.text, end) or comment.end > line_end:
        return None
    lines = _whole_lines(tree, Span(run[0].start, line_end))
    return Edit(*lines, "") if lines else None


def _with_spare_blank_lines(tree: Tree, edit: Edit) -> Edit:
    """A deletion of whole lines that leaves only the larger of the gaps around them, and none at an edge."""
    text = tree.text
    if edit.text or edit.start != tree.lines.span(edit.start).start or text[edit.end - 1] != "\n":
        return edit
    code_end = skip_backward(text, edit.start, " \t\r\n")
    above = Span(text.index("\n", code_end) + 1 if code_end else 0, edit.start)
    next_code = skip_forward(text, edit.end, " \t\r\n")
    below = Span(edit.end, tree.lines.span(next_code).start)
    is_first = code_end == 0 or (text[code_end - 1] in "({:" and not tree.at(code_end - 1).is_a.comment)
    is_last = text[next_code : next_code + 1] in ")}"
    if is_first or is_last:
        return Edit(above.start, below.end, "")
    if above.of(text).count("\n") >= below.of(text).count("\n"):
        return Edit(edit.start, below.end, "")
    return Edit(above.start, edit.end, "")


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
    if token.kind != ";" or not parts_members or node.text.endswith(";"):
        return None
    ends_an_earlier_line = direction is Direction.BACKWARD and "\n" in node.source[token.end : node.start]
    return None if ends_an_earlier_line else token


def _emptied_body(run: list[Node], doomed: Container[Node], language: Language) -> Edit | None:
    """The edit that leaves something like `pass`, if the run starts a body of which nothing else would remain."""
    body = language.body_from(run[0])
    if body is None or not all(statement in doomed for statement in body):
        return None
    return Edit(run[0].start, run[-1].end, language.empty_body)


def _removal(tree: Tree, run: list[Node]) -> Edit:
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

    if comments := [child for child in parent.children_within(*span) if child.is_a.comment]:
        return Edit(*span, _kept_comments(tree, comments, span, first))
    if span.start < first.start:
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
