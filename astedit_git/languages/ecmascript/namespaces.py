"""The members of TypeScript's namespaces and enums, which their other declarations see too.

After `namespace N { export const a = 1 }`, the `a` in a second `namespace N { a }` is that member. In the same way, the
values of an enum see all of its members, and the body of `namespace A.B {}` sees `B`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...syntax.node import Node
from ...syntax.tree import Tree
from ..names import Binding, field_of, steps_up
from . import scopes

_KEYWORD = re.compile(r"\b(?:namespace|module|enum)(?=\s)")
_KINDS = (*scopes.NAMESPACE_KINDS, "enum_declaration")


@dataclass(frozen=True, slots=True)
class _Identity:
    """What the declarations of one namespace or enum have in common."""

    #: The block in which its first name is declared.
    block: Node
    path: tuple[str, ...]
    is_enum: bool = False

    def member(self, name: str, is_enum: bool = False) -> "_Identity":
        return _Identity(self.block, (*self.path, name), is_enum)


class Namespaces:
    """The namespaces and enums of one file."""

    def __init__(self, tree: Tree) -> None:
        self._identities: dict[Node, _Identity] = {}
        #: The bodies that see the members of each.
        self._bodies: dict[_Identity, list[Node]] = {}
        #: By name, the members that no ordinary declaration binds.
        self._members: dict[str, list[tuple[Node, _Identity]]] = {}
        for keyword in _KEYWORD.finditer(tree.text):
            declaration = tree.locate(*keyword.span()).parent
            if declaration is not None and declaration.kind in _KINDS:
                self._read(declaration)

    def _read(self, declaration: Node) -> None:
        name = field_of(declaration, "name")
        body = field_of(declaration, "body")
        if name is None or body is None or body in self._identities:
            return
        is_enum = declaration.kind == "enum_declaration"
        first, *inner = [name] if name.kind == "string" else [leaf for leaf in name.leaves() if leaf.is_item]
        block = scopes.block_around(declaration)
        outer = self._identities.get(block) if _is_exported(declaration, block) else None
        identity = (outer or _Identity(block, ())).member(first.text.strip("\"'"), is_enum)
        self._bodies.setdefault(identity, []).append(body)
        for part in inner:
            self._members.setdefault(part.text, []).append((part, identity))
            identity = identity.member(part.text)
            self._bodies.setdefault(identity, []).append(body)
        self._identities[body] = identity
        for item in body.items if is_enum else ():
            member = field_of(item, "name") or item
            self._members.setdefault(member.text.strip("\"'"), []).append((member, identity))

    def members_named(self, name: str) -> Iterator[Binding]:
        """The bindings by the members of enums, and by the later names of `namespace A.B`."""
        for member, identity in self._members.get(name, ()):
            for body in self._bodies[identity]:
                yield Binding(member, body)

    def copies_of(self, binding: Binding) -> Iterator[Binding]:
        """An exported binding, as the other declarations of its namespace see it."""
        identity = self._identities.get(binding.scope)
        if identity is None or not _is_exported(binding.node, binding.scope):
            return
        for body in self._bodies[identity]:
            if body is not binding.scope:
                yield Binding(binding.node, body)


def _is_exported(node: Node, body: Node) -> bool:
    """Whether a part of a namespace's body says `export`, or needs not since the namespace says `declare`."""
    statement = next(child for parent, child in steps_up(node) if parent is body)
    return statement.kind == "export_statement" or any(above.kind == "ambient_declaration" for above in body.lineage())
