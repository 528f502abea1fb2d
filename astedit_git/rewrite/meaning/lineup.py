"""Lines up the names of two trees: where each name of the new one came from, and which change had it in hand."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...languages.names import Binding, Names
from ...syntax.node import Node
from ...text.edits import Span
from .move import Move


@dataclass(frozen=True, slots=True)
class Seen:
    """A use, with all that declares its variable."""

    use: Node
    declarations: Sequence[Binding]

    @classmethod
    def by(cls, use: Node, names: Names) -> "Seen":
        return cls(use, [by_its_name(binding, names) for binding in names.declarations_seen(use.text, use)])

    @property
    def nearest(self) -> Binding | None:
        """The last declaration before the use, or else the first."""
        earlier = [one for one in self.declarations if one.node.start <= self.use.start]
        return max(earlier, key=lambda one: one.node.start) if earlier else next(iter(self.declarations), None)


def by_its_name(binding: Binding, names: Names) -> Binding:
    """A binding whose node is the name itself. That of an import is all of `a as b`, and may not spell the name."""
    if binding.imported is None:
        return binding
    spelt = [node for node in names.variables_in(binding.node.span) if node.text == binding.imported.name]
    return replace(binding, node=spelt[-1] if spelt else names.tree.locate(*binding.node.span))


def refers(node: Node, names: Names) -> bool:
    """Whether an occurrence stands for a variable that something else declares."""
    return names.is_use(node) or names.is_assigned(node)


class Lineup:
    """The names before and after the changes of one layer."""

    def __init__(self, moves: Sequence[Move], old: Names, new: Names) -> None:
        self.old = old
        self.new = new
        self._moves = moves
        self._layer = moves[0].layer
        self._old_starts = [move.old.span.start for move in moves]
        self._new_starts = [move.new.span.start for move in moves]
        #: The changes that give a variable another name, each with its old name and scope.
        self.renames = dict(self._find_renames())

    def source(self, node: Node) -> Node | None:
        """The old name that a new one is a copy or a renaming of. None if a fix wrote it."""
        move = self.writer_of(node)
        if move is not None and move in self.renames:
            return move.old.node if node is self.new_name(move) else None
        offset = self._layer.source_of(node.start)
        if offset is None:
            return None
        return self.old.tree.locate(offset, offset + node.end - node.start)

    def writer_of(self, node: Node) -> Move | None:
        """The change in whose result a new node stands."""
        move = self._moves[max(0, bisect_right(self._new_starts, node.start) - 1)]
        return move if move.new.span.covers(node.span) else None

    def taker_of(self, node: Node) -> Move | None:
        """The change in whose match an old node stands."""
        move = self._moves[max(0, bisect_right(self._old_starts, node.start) - 1)]
        return move if move.old.span.covers(node.span) else None

    def dropper_of(self, node: Node) -> Move | None:
        """The change that takes an old name away and has it nowhere in its result."""
        move = self.taker_of(node)
        if move is None or move in self.renames or list(move.landed_at(node.start)):
            return None
        return move

    def _find_renames(self) -> Iterator[tuple[Move, tuple[str, Node]]]:
        """A name that replaces a name is a renaming if the variable's declaration is replaced too."""
        by_node = {move.old.node: move for move in self._moves if self._is_name_for_name(move)}
        for node, move in by_node.items():
            if scope := self.old.scope_declared_by(node):
                yield move, (node.text, scope)
            elif refers(node, self.old):
                nearest = Seen.by(node, self.old).nearest
                if nearest is not None and nearest.node in by_node:
                    yield move, (node.text, nearest.scope)

    def _is_name_for_name(self, move: Move) -> bool:
        return move.old.node.kind in self.old.variable_kinds and self.new_name(move) is not None

    def new_name(self, move: Move) -> Node | None:
        """The name that a result is, perhaps after a key that was kept."""
        key = move.language.key_to_keep(move.old.node)
        result = move.result
        name = Span(result.start + (len(key) if move.new.text(result).startswith(key) else 0), result.end)
        node = move.new.tree.locate(*name)
        return node if node.kind in self.new.variable_kinds and node.span == name else None
