"""Lines up the names of two trees: where each name of the new one came from, and which change had it in hand."""

from bisect import bisect_right
from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import replace

from ...languages.names import Binding, Names
from ...syntax.node import Node, start_of
from ...text.edits import Span
from .move import Move


class Variable:
    """All that declares one variable. Each declaration's node is the name itself."""

    def __init__(self, declarations: Sequence[Binding], names: Names) -> None:
        by_name = (by_its_name(binding, names) for binding in declarations)
        self._declarations = sorted(by_name, key=lambda binding: binding.node.start)
        self.nodes = {binding.node for binding in self._declarations}

    def nearest_to(self, use: Node) -> Binding | None:
        """The last declaration before a use, or else the first."""
        earlier = bisect_right(self._declarations, use.start, key=lambda binding: binding.node.start)
        return self._declarations[max(0, earlier - 1)] if self._declarations else None


def by_its_name(binding: Binding, names: Names) -> Binding:
    """A binding whose node is the name itself. That of an import is all of `a as b`, and may not spell the name."""
    if binding.imported is None:
        return binding
    spelt = [node for node in names.variables_in(binding.node.span) if node.text == binding.imported.name]
    return replace(binding, node=spelt[-1] if spelt else names.tree.locate(*binding.node.span))


def refers(node: Node, names: Names) -> bool:
    """Whether an occurrence stands for a variable that something else declares."""
    return names.is_read(node) or names.is_assigned(node)


class Lineup:
    """The names before and after the changes of one layer."""

    def __init__(self, moves: Sequence[Move], old: Names, new: Names, later_words: Container[str] = ()) -> None:
        #: The names that a later step may still see to.
        self.later_words = later_words
        self.old = old
        self.new = new
        self._moves = moves
        self._layer = moves[0].layer
        self._old_starts = [move.old.span.start for move in moves]
        self._new_starts = [move.new.span.start for move in moves]
        self._variables: dict[Hashable, Variable] = {}
        self._still_declaring: dict[str, set[Node | None]] = {}
        self._survivors: dict[Variable, list[Node]] = {}
        self._sources: dict[Variable, set[Node | None]] = {}
        #: The changes that give a variable another name, each with its old name and scope.
        self.renames = dict(self._find_renames())

    def variable_of(self, use: Node, names: Names) -> Variable:
        """The variable that a use stands for, in either tree. Its uses share it, as it may be large."""
        declarations = names.declarations_seen(use.text, use)
        key = (len(declarations), *declarations[:1], *declarations[-1:])
        if key not in self._variables:
            self._variables[key] = Variable(declarations, names)
        return self._variables[key]

    def sources_of(self, variable: Variable) -> set[Node | None]:
        """The old names that a new variable's declarations have come from."""
        if variable not in self._sources:
            self._sources[variable] = set(map(self.source, variable.nodes))
        return self._sources[variable]

    def still_declaring(self, name: str) -> set[Node | None]:
        """The old names that declare this name somewhere in the new tree."""
        if name not in self._still_declaring:
            bindings = (binding for some in self.new.bindings(name).values() for binding in some)
            self._still_declaring[name] = {self.source(by_its_name(binding, self.new).node) for binding in bindings}
        return self._still_declaring[name]

    def survivors(self, old: Variable) -> list[Node]:
        """The declarations of an old variable that still declare some variable, in order."""
        if old not in self._survivors:
            surviving = (node for node in old.nodes if node in self.still_declaring(node.text))
            self._survivors[old] = sorted(surviving, key=start_of)
        return self._survivors[old]

    def kept_occurrences(self, name: str) -> Iterator[tuple[Node, Node]]:
        """Each occurrence of a name in the new tree that could be a variable in the old one too, after that source."""
        for node in self.new.occurrences(name):
            source = self.source(node)
            if source is not None and source.kind in self.old.variable_kinds:
                yield source, node

    def source(self, node: Node) -> Node | None:
        """The old name that a new one is a copy or a renaming of. None if a fix wrote it."""
        move = self.writer_of(node)
        if move is not None and move in self.renames:
            return move.old.node if node is self.new_name(move) else None
        offset = self._layer.source_of(node.start)
        if offset is None and move is not None:
            offset = move.kept_words.get(node.start)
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
                nearest = self.variable_of(node, self.old).nearest_to(node)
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
