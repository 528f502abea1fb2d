"""The names of a file in a language that has only a table of its scopes. It knows no imports and no builtins."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile

from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.edits import Span
from . import operands
from .base import Home
from .names import Binding, Clash, Import, Member, Names, field_of, is_in_field
from .scoping import Fields, Redeclaring, Scoping


class LexicalNames(Names):
    """The variables of one file, by a `Scoping`."""

    builtins = frozenset()

    def __init__(self, tree: Tree, home: Home, scoping: Scoping) -> None:
        super().__init__(tree, home)
        self._scoping = scoping
        self.variable_kinds = scoping.variable_kinds

    def _read_imports(self) -> Iterator[Import]:
        return iter(())

    def scope_of_import(self, imported: Import) -> Node:
        return self.tree.root

    def member_after(self, node: Node) -> Member | None:
        return None

    def is_use(self, name: Node) -> bool:
        return not (_stands_in(name, self._scoping.members_in) or self._scope_declared_by(name))

    def is_assigned(self, name: Node) -> bool:
        return operands.is_assigned(name) and not self.declares(name)

    def is_local(self, scope: Node) -> bool:
        return scope.parent is not None and scope.kind not in self._scoping.shared_scope_kinds

    def _scope_declared_by(self, name: Node) -> Node | None:
        scoping = self._scoping
        target = self._whole_target(name)
        owner = target.parent
        if owner is None:
            return None
        if owner.parent is not None and _stands_in(target, scoping.defined_in):
            return self._scope_at(owner.parent)
        is_declared = _stands_in(target, scoping.declared_in) or _stands_in(target, scoping.assigned_in)
        if not is_declared or scoping.is_constant(name):
            return None
        scope = self._scope_at(owner)
        between = takewhile(lambda above: above is not scope, owner.lineage())
        parameters = [above for above in between if above.is_a.parameters]
        # The parameters of a mere prototype are seen by nothing.
        return parameters[0] if parameters and (scope.is_a.sequence or scope.parent is None) else scope

    def _whole_target(self, name: Node) -> Node:
        target = name
        while target.parent is not None and _stands_in(target, self._scoping.patterns_in):
            target = target.parent
        return target

    def _scope_at(self, node: Node) -> Node:
        return next(above for above in node.lineage() if above.parent is None or self._is_a_scope(above))

    def _is_a_scope(self, node: Node) -> bool:
        return node.kind in self._scoping.scope_kinds or node.kind in self._scoping.shared_scope_kinds

    def _read_bindings(self, name: str) -> Iterator[Binding]:
        so_far: dict[Node, list[Binding]] = {}
        for binding in super()._read_bindings(name):
            if _stands_in(self._whole_target(binding.node), self._scoping.assigned_in):
                seen = self._seen_from(binding.node, name, so_far)
                binding = Binding(binding.node, seen[0].scope) if seen else binding
            so_far.setdefault(binding.scope, []).append(binding)
            yield binding

    def lookup(self, name: str, at: Node) -> list[Binding]:
        return self._seen_from(at, name, self.bindings(name))

    def _seen_from(self, at: Node, name: str, by_scope: Mapping[Node, list[Binding]]) -> list[Binding]:
        sees_locals = True
        for scope in at.lineage():
            visible = self._visible_among(by_scope.get(scope, []), at)
            is_shared = not self.is_local(scope) and self._scoping.redeclaring is not Redeclaring.ASSIGNS
            if visible and (sees_locals or is_shared):
                return visible
            sees_locals = sees_locals and self._scoping.sees_outside(scope, name)
        return []

    def _visible_among(self, bindings: list[Binding], at: Node) -> list[Binding]:
        """Those of one scope's bindings that make the variable which a node sees."""
        if self._scoping.redeclaring is not Redeclaring.SHADOWS:
            return bindings if bindings and self._is_visible(bindings[0], at) else []
        # A function can be seen from above its definition.
        earlier = max(1, bisect_right(bindings, at.start, key=lambda binding: binding.node.start))
        latest_first = (bindings[index] for index in reversed(range(min(earlier, len(bindings)))))
        return next(([one] for one in latest_first if self._is_visible(one, at)), [])

    def _is_visible(self, binding: Binding, at: Node) -> bool:
        target = self._whole_target(binding.node)
        if not self.is_local(binding.scope) or _stands_in(target, self._scoping.defined_in):
            return True
        value = field_of(target.parent, "value") if target.parent else None
        is_in_own_value = value is not None and value.span.covers(at.span)
        if is_in_own_value and self._scoping.redeclaring is Redeclaring.SHADOWS:
            return False
        return binding.node.start <= at.start

    def hides_a_shared_name(self, binding: Binding) -> bool:
        name = binding.node.text
        around = binding.scope.parent
        if around is None or not self.is_local(binding.scope) or not self._scoping.sees_outside(binding.scope, name):
            return False
        return any(not self.is_local(scope) and scope in self.bindings(name) for scope in around.lineage())

    def takes_any_value(self, name: Node) -> bool:
        return self._whole_target(name).kind in self._scoping.case_kinds and self.declares(name)

    def mentions_in_text(self, name: str) -> list[Span]:
        if not self._scoping.in_strings:
            return []
        found = re.finditer(self._scoping.in_strings.replace("@", re.escape(name)), self.tree.text)
        return [Span(*one.span()) for one in found if self.tree.at(one.start()).is_quoted]

    def clashes(self, name: str) -> Iterator[Clash]:
        redeclaring = self._scoping.redeclaring
        for scope, bindings in self.bindings(name).items():
            if not self.is_local(scope):
                continue
            if redeclaring in (Redeclaring.ASSIGNS, Redeclaring.SHADOWS):
                rivals = [one for one in bindings if _is_a_parameter(one)]
            else:
                rivals = [*self._forbidding(bindings[0], redeclaring), *bindings]
            yield from (Clash.declared_twice(first.node, second.node) for first, second in pairwise(rivals))
        if self._scoping.captures_only_constants:
            yield from self._captured_variables(name)

    def _captured_variables(self, name: str) -> Iterator[Clash]:
        """The uses in a lambda of a local from outside it that is assigned somewhere."""
        seen = {use: found[0] for use in self.uses(name) if (found := self.lookup(name, use))}
        assigned = {binding.node for use, binding in seen.items() if operands.is_assigned(use)}
        for use, binding in seen.items():
            between = (above for above in use.lineage() if above.depth > binding.scope.depth)
            is_captured = self.is_local(binding.scope) and any(above.is_a.function for above in between)
            if is_captured and binding.node in assigned:
                yield Clash(binding.node, use, "used in a lambda although it is not effectively final")

    def _forbidding(self, binding: Binding, redeclaring: Redeclaring) -> list[Binding]:
        """The local of a scope further out that a binding may not hide, if there is one."""
        by_scope = self.bindings(binding.node.text)
        for inner, scope in pairwise(takewhile(self.is_local, binding.scope.lineage())):
            if redeclaring is Redeclaring.REFUSED_IN_SCOPE and not (inner is binding.scope and scope.is_a.function):
                break
            if redeclaring is Redeclaring.REFUSED_IN_BLOCKS and inner.is_a.function:
                break
            if visible := [one for one in by_scope.get(scope, ()) if self._is_visible(one, binding.node)]:
                return visible[:1]
        return []


def _is_a_parameter(binding: Binding) -> bool:
    return any(above.is_a.parameters and above.parent is binding.scope for above in binding.node.lineage())


def _stands_in(node: Node, fields: Fields) -> bool:
    if node.parent is None or node.parent.kind not in fields:
        return False
    field = fields[node.parent.kind]
    return field is None or is_in_field(node, field)
