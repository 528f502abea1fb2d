"""How a file's imports are reused, added and removed. Each language that has names fills in its own habits."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import Edit
from .names import Import, Meaning, Names

#: A comment that is about the whole file: a shebang, a licence, or a pragma for some tool.
_ABOUT_THE_FILE = r"""(?isx)
    \#! | /// | /\*! | \#\s*/// | .*(
        coding[:=] | copyright | licen[cs]e | -\*- | \bvim?: | @generated | do\ not\ edit
        | @(flow|noflow|jsx|ts-(no)?check|file|module|format|prettier|jest-|vitest-|packageDocumentation)
        | \b(eslint|jshint|jslint|globals?)(\ |-env|-disable(?!-)) | tslint:disable(?!-) | -ignore-(file|all)
        | istanbul\ ignore\ file | \b(flake8|ruff|mypy|pyright|pylint|isort|fmt|pytype|yapf):(?!\ ?disable-next)
        | \#\s*(type:\s*ignore|pyre-)
    )
"""


class Imports(ABC):
    """The imports of one file. An import that is `wanted` comes from a rule, and is not in this file."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.tree = names.tree

    @abstractmethod
    def is_in_effect(self, imported: Import, at: Node) -> bool:
        """Whether an import is sure to have run by the time that the code at a node does."""

    @abstractmethod
    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        """Whether a meaning that a rule reaches through `wanted` is sure to be reached through this import too."""

    @abstractmethod
    def is_kept(self, imported: Import) -> bool:
        """Whether an import has to stay even without a use in the code: it is exported, marked, or used unseen."""

    @abstractmethod
    def addition(self, wanted: Sequence[Import], first_use: int, before: "Imports") -> list[Edit]:
        """The edits that add imports of one module at the top level, for a first use at this offset.

        `before` are those of the text before the rewrite, which may show habits that this one no longer does.
        """

    @abstractmethod
    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        """Imports of one module as this file would write them."""

    def needing_a_use(self) -> list[Import]:
        """The imports that are in use, and without a use would keep the file from compiling."""
        return []

    def can_name(self, imported: Import, at: Node) -> bool:
        """Whether an import's bare name would be read as a variable in the place of a node."""
        return True

    def is_set_apart(self, imported: Import, successor: Import) -> bool:
        """Whether an import stands away from those at the top, for a reason that may hold for its successor too."""
        return False

    def would_reach(self, successor: Import, anchor: Import, at: Node) -> bool:
        """Whether a new import right after another would be visible at a node that uses that one."""
        return True

    def _follows_code(self, imported: Import) -> bool:
        return imported.statement.start > self._start_of_code

    @cached_property
    def _start_of_code(self) -> int:
        """Where the first statement starts that is no import, and no docstring or directive."""
        statements = {imported.statement for imported in self.names.imports}
        others = (node for node in self.tree.root.items if node not in statements and node.children)
        return next((node.start for node in others if not node.children[0].is_a.string), len(self.tree.text))

    def obstacle(self, wanted: Import) -> str:
        """Why the file cannot have an import, whatever its name; empty if it can."""
        return ""

    def is_implied(self, wanted: Import, fix: str) -> bool:
        """Whether a fix needs an import although it does not use its name."""
        return not wanted.name

    def has_loaded(self, wanted: Import, at: Node) -> bool:
        """Whether the file already has an import that the fix needs without using a name of it."""
        same = (other for other in self.names.imports if other.module == wanted.module and not other.is_type_only)
        if wanted.name:
            same = (other for other in same if other.name == wanted.name)
        return any(self.is_in_effect(other, at) for other in same)

    def before_removal(self, doomed: Sequence[Import]) -> list[Edit]:
        """The edits that add what the file needs once these imports are gone."""
        return []

    def nodes_to_delete(self, doomed: Sequence[Import]) -> list[Node]:
        """The nodes that go with these imports: whole statements, or else their items."""
        totals = Counter(imported.statement for imported in self.names.imports)
        by_statement = defaultdict(list)
        for imported in doomed:
            by_statement[imported.statement].append(imported)
        nodes = []
        for statement, going in by_statement.items():
            nodes += self._parts_to_delete(statement, going, is_all=len(going) == totals[statement])
        return nodes

    def repairs(self, before: "Imports") -> list[Edit]:
        """The last edits, once imports were added and removed. `before` are those of the text before the rewrite."""
        return []

    def _parts_to_delete(self, statement: Node, going: Sequence[Import], is_all: bool) -> list[Node]:
        return [statement] if is_all else [imported.item for imported in going]

    def addition_beside(self, wanted: Sequence[Import], statement: Node) -> list[Edit]:
        """The edits that add imports right after another."""
        lines = self.statements_for(wanted)
        indent = self.tree.lines.indent(statement.start)
        if not self.tree.lines.is_first(statement.start):
            return [Edit(statement.end, statement.end, "".join(f"; {line}" for line in lines))]
        return [line_after(self.tree, statement, [indent + line for line in lines])]


def comments_on_line(node: Node, tree: Tree) -> str:
    """The text from a node to the end of its line, which may hold a comment about it."""
    return tree.text[node.end : tree.lines.span(node.end).end]


def comments_above(tree: Tree, node: Node) -> list[Node]:
    """The comments that have the lines right above a node to themselves, from the bottom up."""
    comments = []
    siblings = node.parent.children if node.parent else []
    while node.index > 0 and (comment := siblings[node.index - 1]).is_a.comment:
        is_attached = tree.lines.number(node.start) - tree.lines.number(comment.end) == 1
        if not (is_attached and tree.lines.is_first(comment.start)):
            break
        comments.append(comment)
        node = comment
    return comments


def line_after(tree: Tree, node: Node, lines: Sequence[str]) -> Edit:
    """The edit that adds statements on lines of their own after a node's line; on its line if more code follows."""
    newline = tree.lines.newline(node.end)
    line_end = tree.lines.span(node.end).end
    following = tree.token_after(node.end)
    if following is not None and following.kind == ";":
        following = tree.token_after(following.end)
    shares_its_line = following is not None and following.start < line_end
    if not shares_its_line and tree.at(line_end - 1).end <= line_end:
        return Edit(line_end, line_end, "".join(newline + line for line in lines))
    statements = [line.strip().removesuffix(";") for line in lines if line.strip()]
    if node.ends_in_semicolon:
        return Edit(node.end, node.end, "".join(f" {statement};" for statement in statements))
    return Edit(node.end, node.end, "".join(f"; {statement}" for statement in statements))


def line_before(tree: Tree, node: Node, lines: Sequence[str]) -> Edit:
    """The edit that adds lines above a node that starts its line, and above the comments that are about it."""
    header_end = end_of_header(tree)
    attached = [comment.start for comment in comments_above(tree, node) if comment.start >= header_end]
    start = min(attached, default=node.start)
    start -= len(tree.lines.indent(start))
    return Edit(start, start, "".join(line + tree.lines.newline(start) for line in lines))


def end_of_header(tree: Tree) -> int:
    """Where the comments end that are about the file, and not about its first statement."""
    end = 0
    is_in_header = False
    for comment, following in pairwise(tree.root.children):
        if not comment.is_a.comment:
            if comment.text.startswith("#!"):
                continue
            break
        stands_apart = tree.lines.number(following.start) - tree.lines.number(comment.end) > 1
        continues_header = is_in_header and not re.search("ignore|disable|expect", comment.text)
        is_in_header = continues_header or bool(re.match(_ABOUT_THE_FILE, comment.text))
        if stands_apart or is_in_header:
            end = comment.end
        if stands_apart or comment.text.startswith(("#!", "/*")):
            is_in_header = False
    return end


def item_insertion(tree: Tree, items: Sequence[Node], position: int, text: str) -> Edit:
    """The edit that adds an item to a list with commas, before the one at this position or after the last.

    Where each item has a line of its own, so has the new one.
    """
    lines = tree.lines
    last = items[-1]
    neighbour = items[position] if position < len(items) else last
    indent = lines.indent(neighbour.start)
    newline = lines.newline(neighbour.start)
    line_numbers = {lines.number(item.start) for item in items}
    has_own_lines = lines.is_first(neighbour.start) and len(line_numbers) == len(items)
    if position < len(items):
        if has_own_lines:
            return line_before(tree, neighbour, [f"{indent}{text},"])
        return Edit(neighbour.start, neighbour.start, f"{text}, ")
    if not has_own_lines:
        return Edit(last.end, last.end, f", {text}")
    following = tree.token_after(last.end)
    line_end = lines.span(last.end).end
    rest_of_line = tree.text[last.end : line_end]
    if following is not None and following.kind == ",":
        closer = tree.token_after(following.end)
        at = following.end if closer is not None and closer.start < line_end else line_end
        return Edit(at, at, f"{newline}{indent}{text},")
    if following is not None and following.start < line_end:
        return Edit(last.end, last.end, f",{newline}{indent}{text}")
    return Edit(last.end, line_end, f",{rest_of_line}{newline}{indent}{text}")


def sorted_position(keys: Sequence[tuple[object, ...]], key: tuple[object, ...]) -> int:
    """Where a key belongs among others: after the last that sorts before it, which also suits an unsorted list."""
    return max((index + 1 for index, other in enumerate(keys) if other <= key), default=0)
