"""Where Go's imports stand, so that gofmt has nothing to change.

gofmt sorts the imports on neighbouring lines of a list by their paths.
"""

import re
from collections.abc import Sequence

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Edit
from ...text.lines import skip_forward
from ..imports import comments_above, line_after, line_before, sorted_position
from .names import alias_of, path_of, specs_of
from .packages import is_standard, possible_names

#: The package of cgo. The comment above its import is C code.
CGO = "C"

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_FOR_A_LINTER = re.compile(r"nolint|lint:ignore|#nosec")


def declarations(tree: Tree) -> list[Node]:
    return [node for node in tree.root.items if node.kind == "import_declaration"]


def all_specs(tree: Tree) -> list[Node]:
    return [spec for declaration in declarations(tree) for spec in specs_of(declaration)]


def is_listed(spec: Node) -> bool:
    return spec.parent is not None and spec.parent.kind == "import_spec_list"


def order_of(spec: Node) -> tuple[str, str]:
    return path_of(spec), alias_of(spec)


def insertion(tree: Tree, new: Node) -> Edit:
    """The edit that adds an import, which is a node of another tree."""
    own_specs = (specs_of(declaration) for declaration in declarations(tree))
    present = [spec for specs in own_specs if list(map(path_of, specs)) != [CGO] for spec in specs]
    if not present:
        return _first_import(tree, new)
    if listed := list(filter(is_listed, present)):
        return _among(tree, listed, new)
    if len(present) == 1:
        return _as_list(tree, present[0], new)
    return _among(tree, present, new)


def _first_import(tree: Tree, new: Node) -> Edit:
    statement = f"import {new.text}"
    for declaration in declarations(tree):
        if re.fullmatch(r"import\s*\(\s*\)", declaration.text):
            return Edit(*declaration.span, statement)
    first = tree.root.items[0]
    if first.kind == "package_clause":
        return line_after(tree, first, ["", statement])
    return line_before(tree, first, [statement, ""])


def _among(tree: Tree, others: Sequence[Node], new: Node) -> Edit:
    """The edit that adds an import to the group that is most like it. The standard library has the first group."""
    alike = [other for other in others if _is_standard(other) == _is_standard(new)]
    if alike:
        nearest = max(alike, key=lambda other: _shared_folders(other, new))
        group = next(group for group in _groups(others) if nearest in group)
        position = sorted_position(list(map(order_of, group)), order_of(new))
        return _beside(tree, group[max(0, position - 1)], new, is_above=position == 0, gap=[])
    if _is_standard(new):
        return _beside(tree, others[0], new, is_above=True, gap=[""])
    return _beside(tree, others[-1], new, is_above=False, gap=[""])


def _beside(tree: Tree, neighbour: Node, new: Node, is_above: bool, gap: list[str]) -> Edit:
    anchor = line_of(neighbour)
    text = new.text if is_listed(neighbour) else f"import {new.text}"
    indent = tree.lines.indent(anchor.start)
    if not tree.lines.is_first(anchor.start):
        if is_above:
            return Edit(anchor.start, anchor.start, f"{text}; ")
        return Edit(anchor.end, anchor.end, f"; {text}")
    if is_above and not gap and is_listed(neighbour) and _has_heading(tree, neighbour):
        return Edit(anchor.start, anchor.start, text + tree.lines.newline(anchor.start) + indent)
    if is_above:
        return line_before(tree, anchor, [indent + text, *gap])
    return line_after(tree, anchor, [*gap, indent + text])


def _has_heading(tree: Tree, spec: Node) -> bool:
    return path_of(spec) != CGO and is_heading(comments_above(tree, spec), spec)


def _as_list(tree: Tree, only: Node, new: Node) -> Edit:
    """The edit that turns a lone import into a list with the new one."""
    comment = comment_after(tree, only)
    end = comment.end if comment else only.end
    texts = {only: tree.text[only.start : end], new: new.text}
    in_order = sorted(texts, key=lambda spec: (not _is_standard(spec), order_of(spec)))
    lines = ["\t" + texts[spec] for spec in in_order]
    if _is_standard(only) != _is_standard(new):
        lines.insert(1, "")
    return Edit(only.start, end, tree.lines.newline(end).join(["(", *lines, ")"]))


def _groups(specs: Sequence[Node]) -> list[list[Node]]:
    """The imports, parted where a list ends or a line is blank."""
    groups: list[list[Node]] = []
    for spec in specs:
        if groups and are_in_one_group(groups[-1][-1], spec):
            groups[-1].append(spec)
        else:
            groups.append([spec])
    return groups


def are_in_one_group(upper: Node, lower: Node) -> bool:
    is_parted = _BLANK_LINE.search(upper.source, upper.end, lower.start) is not None
    return line_of(upper).parent is line_of(lower).parent and not is_parted


def line_of(spec: Node) -> Node:
    """The node that has an import's line to itself."""
    return spec if is_listed(spec) or spec.parent is None else spec.parent


def comment_after(tree: Tree, spec: Node) -> Node | None:
    """The comment that takes up the rest of an import's line."""
    line_end = tree.lines.span(spec.end).end
    start = skip_forward(tree.text, spec.end)
    if start >= line_end:
        return None
    comment = tree.at(start)
    return comment if comment.is_a.comment and skip_forward(tree.text, comment.end) == line_end else None


def is_heading(comments: Sequence[Node], spec: Node) -> bool:
    """Whether the comments above an import may be about its whole group, as `// Standard library` is."""
    text = " ".join(comment.text for comment in comments)
    own_names = {alias_of(spec), *possible_names(path_of(spec))}
    is_named = not own_names.isdisjoint(re.findall(r"\w+", text))
    return not (is_named or alias_of(spec) == "_" or _FOR_A_LINTER.search(text))


def without_parentheses(tree: Tree, spec: Node) -> Edit | None:
    """The edit that turns a list into a lone import, if it holds nothing but this one and the comment after it."""
    parentheses = spec.parent
    assert parentheses is not None
    comment = comment_after(tree, spec)
    text = spec.text + (f" {comment.text}" if comment else "")
    content = [child for child in parentheses.children[1:-1] if child.text.strip()]
    if not is_listed(spec) or any(child not in (spec, comment) for child in content):
        return None
    return Edit(*parentheses.span, text)


def _is_standard(spec: Node) -> bool:
    return is_standard(path_of(spec))


def _shared_folders(one: Node, other: Node) -> int:
    count = 0
    for mine, theirs in zip(path_of(one).split("/"), path_of(other).split("/"), strict=False):
        if mine != theirs:
            break
        count += 1
    return count
