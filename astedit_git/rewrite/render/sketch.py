"""A fix as a row of tokens, between which the white space can be changed and comments can be put."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...rules.model import Variable
from ...syntax.grammar import Grammar
from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.lines import indent_of
from .site import Value
from .template import HOLE, Indentation

CLOSERS = {"(": ")", "[": "]", "{": "}"}


@dataclass(slots=True)
class Hole:
    """A variable's place in a fix, and what goes there."""

    variable: Variable
    value: Value


@dataclass(slots=True, eq=False)
class Cell:
    """A token or a whole string, with all that stands between it and the one before."""

    gap: str
    text: str
    holes: list[Hole] = field(default_factory=list)
    #: Its node, in the tree of the fix with a name in place of each variable.
    node: Node | None = None

    @property
    def only_hole(self) -> Hole | None:
        return self.holes[0] if self.text == HOLE else None


class Sketch:
    """A fix that is laid out for one place. Its last cell has no text, and marks the end."""

    def __init__(self, texts: Sequence[str], holes: Sequence[Hole], grammar: Grammar, indentation: Indentation) -> None:
        self.indentation = indentation
        self.cells: list[Cell] = []
        whole = indentation.of_first_line + HOLE.join(texts)
        waiting = iter(holes)
        done = len(indentation.of_first_line)
        for node in _tokens(whole, grammar):
            text = whole[node.start : node.end]
            self.cells.append(
                Cell(whole[done : node.start], text, [next(waiting) for _ in range(text.count(HOLE))], node)
            )
            done = node.end
        self.cells.append(Cell(whole[done:], ""))

    @property
    def texts(self) -> list[str]:
        return "".join(cell.gap + cell.text for cell in self.cells).split(HOLE)

    def indents(self) -> list[str]:
        """The indentation of each hole's line."""
        return [self.indent(cell) for cell in self.cells for _ in cell.holes]

    def after(self, cell: Cell) -> Cell:
        return self.cells[min(self.cells.index(cell) + 1, len(self.cells) - 1)]

    def before(self, cell: Cell) -> Cell | None:
        index = self.cells.index(cell)
        return self.cells[index - 1] if index else None

    def first_on_line(self, cell: Cell) -> Cell:
        earlier = reversed(self.cells[: self.cells.index(cell) + 1])
        return next((one for one in earlier if "\n" in one.gap), self.cells[0])

    def first_on_next_line(self, cell: Cell) -> Cell | None:
        return next((one for one in self.cells[self.cells.index(cell) + 1 :] if "\n" in one.gap), None)

    def indent(self, cell: Cell) -> str:
        gap = self.first_on_line(cell).gap
        return indent_of(gap.rpartition("\n")[2]) if "\n" in gap else self.indentation.of_first_line

    def opener_around(self, cell: Cell) -> Cell | None:
        """The bracket that is open where a cell starts."""
        depth = 0
        for earlier in reversed(self.cells[: self.cells.index(cell)]):
            depth += (earlier.text in CLOSERS.values()) - (earlier.text in CLOSERS)
            if depth < 0:
                return earlier
        return None

    def directly_in(self, opener: Cell) -> Iterator[Cell]:
        """The cells after a bracket that are in no further one, up to and with its closer."""
        depth = 0
        for cell in self.cells[self.cells.index(opener) + 1 :]:
            if depth == 0:
                yield cell
            depth += (cell.text in CLOSERS) - (cell.text in CLOSERS.values())
            if depth < 0:
                return


@lru_cache(maxsize=1024)
def _tokens(whole: str, grammar: Grammar) -> list[Node]:
    tokens = []
    stack = list(reversed(Tree(whole.replace(HOLE, "x"), grammar).root.children))
    while stack:
        node = stack.pop()
        if node.children and not node.is_quoted:
            stack += reversed(node.children)
        else:
            tokens.append(node)
    return tokens
