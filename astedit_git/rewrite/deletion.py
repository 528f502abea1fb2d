"""Deletes nodes together with what only served them: a separator, a line, the padding."""

from collections.abc import Sequence

from .site import Change, Site
from .syntax import FILLERS, TUPLES
from .tree import Node, Tree

_BLANKS = " \t"


def deletions(tree: Tree, sites: Sequence[Site]) -> list[Change]:
    """One change for each run of neighbours, which stand or fall together because they share separators."""
    changes = []
    doomed: dict[Node, Site] = {}
    for site in sites:
        node = tree.locate(*site.span)
        if site.quoted:
            changes.append(Change(*site.range, "", (site,)))
        elif site.range != site.span or site.span != (node.start, node.end) or not node.parent:
            changes.append(Change(*(_whole_lines(tree, *site.range) or site.range), "", (site,)))
        elif node.is_a.comment:
            changes.append(Change(*_tidy(tree, *site.range), "", (site,)))
        else:
            doomed[node.statement()] = site
    runs: list[list[Node]] = []
    for node in doomed:
        before = _separator(node, -1)
        neighbour = before.sibling(-1) if before else node.sibling(-1)
        if runs and neighbour is runs[-1][-1] and (before or tree.line(neighbour.end) == tree.line(node.start)):
            runs[-1].append(node)
        else:
            runs.append([node])
    for run in runs:
        start, end, text = _filler(tree, run, doomed) or _remove(tree, run)
        whole = (0, len(text))
        changes.append(Change(start, end, text, tuple(doomed[node] for node in run), whole, whole))
    return changes


def is_listed(node: Node) -> bool:
    """Whether the node is a statement, or an item of a list."""
    parent = node.parent
    if parent is None or parent.is_a.sequence or _separator(node, 1) or _separator(node, -1):
        return True
    return any(word in parent.kind for word in ("argument", "parameter", "list", "array", "set", "tuple"))


def _separator(node: Node, step: int) -> Node | None:
    found = node.sibling(step)
    if found is None or node.parent is None or not node.sg.is_named():
        return None
    between_members = node.parent.is_a.sequence or node.parent.kind in ("object_type", "if_statement")
    ends_member = found.kind == ";" and between_members and not node.text.endswith(";")
    if ends_member and step < 0 and "\n" in node.source[found.end : node.start]:
        return None
    return found if found.kind == "," or ends_member else None


def _filler(tree: Tree, run: list[Node], doomed: dict[Node, Site]) -> tuple[int, int, str] | None:
    filler, bodies = FILLERS.get(tree.language, ("", frozenset()))
    parent = run[0].parent
    if parent is None or parent.kind not in bodies:
        return None
    before = run[0].sibling(-1)
    if before is not None and before.kind not in ("then", "else", "do", "{"):
        return None
    rest = (parent.children[index] for index in range(run[0].index, len(parent.children)))
    body = (item for item in rest if item.is_item and not item.kind.endswith("_clause"))
    return (run[0].start, run[-1].end, filler) if all(item in doomed for item in body) else None


def _remove(tree: Tree, run: list[Node]) -> tuple[int, int, str]:
    first, last = run[0], run[-1]
    parent = first.parent
    assert parent is not None
    before, after = _separator(first, -1), _separator(last, 1)
    start, end = first.start, last.end
    one_left = parent.kind in TUPLES.get(tree.language, ()) and len(parent.items) - len(run) == 1
    if after and one_left and parent.items[0] is first and not _separator(survivor := parent.items[-1], 1):
        return start, survivor.end, tree.text[_skip(tree.text, after.end, 1, " \t\r\n") : survivor.end] + ","
    if after:
        end = after.end
    elif before and not one_left:
        start = before.start

    inside = parent.children[parent.child_index(start) : parent.child_index(end - 1) + 1]
    if comments := [child.text for child in inside if child.is_a.comment]:
        line_break = tree.newline(start) + tree.indent(first.start)
        rest = tree.text[end : tree.line_span(end)[1]].strip()
        return (
            start,
            end,
            (" " if start < first.start else "") + line_break.join(comments) + (line_break if rest else ""),
        )
    return (start, end, "") if start < first.start else (*_tidy(tree, start, end), "")


def _skip(text: str, offset: int, step: int, characters: str = _BLANKS) -> int:
    look = 0 if step > 0 else -1
    while 0 <= offset + look < len(text) and text[offset + look] in characters:
        offset += step
    return offset


def _whole_lines(tree: Tree, start: int, end: int) -> tuple[int, int] | None:
    text = tree.text
    line_start, line_end = tree.line_span(start)[0], tree.line_span(end)[1]
    if _skip(text, start, -1) != line_start or _skip(text, end, 1) < line_end:
        return None
    if line_end == len(text):
        return tree.line_span(line_start - 1)[1] if line_start else 0, line_end
    return line_start, text.index("\n", line_end) + 1


def _tidy(tree: Tree, start: int, end: int) -> tuple[int, int]:
    if lines := _whole_lines(tree, start, end):
        return lines
    text = tree.text
    left, right = _skip(text, start, -1), _skip(text, end, 1)
    first_on_line = left == tree.line_span(start)[0]
    if right >= tree.line_span(end)[1] or (right == end and text[end] in ")]}>,;:" and not first_on_line):
        return left, right
    if left < start or first_on_line or text[start - 1] in "([{<":
        return start, right
    return start, end
