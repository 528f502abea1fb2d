"""The names of a JavaScript or TypeScript file."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Span
from ..base import Home
from ..names import Binding, Clash, Import, Meaning, Member, Names, Reference, is_in_field, starts_with, steps_up
from . import clashes, jsdoc, modules, scopes, statements
from .builtins import BUILTIN_NAMES
from .detours import Detours
from .namespaces import Namespaces

_MEMBER_KINDS = ("member_expression", "nested_identifier", "nested_type_identifier")
_TYPE_KEYWORDS = ("any", "boolean", "never", "number", "object", "string", "symbol", "unknown")
#: A valid name that nobody writes, so that a pattern which is fitted to it matches nothing.
_NO_SPELLING = "_\N{ZERO WIDTH JOINER}_"


class EcmascriptNames(Names):
    variable_kinds = (
        "identifier",
        "type_identifier",
        "shorthand_property_identifier",
        "shorthand_property_identifier_pattern",
    )
    builtins = BUILTIN_NAMES

    def __init__(self, tree: Tree, home: Home) -> None:
        super().__init__(tree, home)
        self.is_typescript = tree.grammar.name != "javascript"
        self._assignments_by_name: dict[str, dict[Node, list[Binding]]] = {}
        self._fitting: dict[tuple[str, Node, scopes.Space], list[Binding]] = {}
        self._leaking_by_name: dict[str, set[Node]] = {}
        self._mentions_by_name: dict[str, list[Span]] = {}
        self._with_detours: dict[tuple[Meaning, str], list[Reference]] = {}

    # Imports

    def _read_imports(self) -> Iterator[Import]:
        found: list[Import] = []
        for word in self.words("import"):
            keyword = self.tree.locate(*word)
            if keyword.kind == "import" and keyword.parent is not None and keyword.parent.kind == "import_statement":
                found += statements.imports_of(keyword.parent, self.home)
        for call in self._requires:
            found += statements.required_by(call, self.home)
        return iter(sorted(found, key=lambda imported: imported.item.start))

    @cached_property
    def _requires(self) -> list[Node]:
        return statements.calls_of_require(self.occurrences("require"))

    @cached_property
    def has_module_syntax(self) -> bool:
        """Whether an `import` or an `export` makes the file a module."""
        return any(node.kind in ("import_statement", "export_statement") for node in self.tree.root.items)

    def scope_of_import(self, imported: Import) -> Node:
        return scopes.scope_of_declaration(imported.statement)

    # Bindings

    def _occurring_at(self, name: str, words: Iterable[Span]) -> Iterator[Node]:
        if name not in _TYPE_KEYWORDS:
            return super()._occurring_at(name, words)
        # In `object is T`, the name has the keyword as its child.
        nodes = (node for word in words for node in self.tree.locate(*word).wrappers())
        return (node for node in nodes if node.kind in self.variable_kinds and node.text == name)

    def _read_bindings(self, name: str) -> Iterator[Binding]:
        for binding in super()._read_bindings(name):
            yield binding
            if self.is_typescript and not binding.imported:
                yield from self._namespaces.copies_of(binding)
        if self.is_typescript:
            yield from self._namespaces.members_named(name)

    @cached_property
    def _namespaces(self) -> Namespaces:
        return Namespaces(self.tree)

    def _scope_declared_by(self, name: Node) -> Node | None:
        if name.start in self._required_names:
            return None
        return scopes.scope_declared_by(name)

    @cached_property
    def _required_names(self) -> set[int]:
        """Where the variables that hold a `require` are declared. Their bindings are those of their imports."""
        items = (imported.item for imported in self.imports)
        return {item.children[-1].start if item.kind == "pair_pattern" else item.start for item in items}

    def is_use(self, name: Node) -> bool:
        return not (scopes.is_no_variable(name) or scopes.scope_declared_by(name) or scopes.is_assigned(name))

    def lookup(self, name: str, at: Node) -> list[Binding]:
        declarations = self.declarations_seen(name, at)
        if not scopes.space_wanted_at(at) & scopes.Space.VALUE:
            return declarations
        scope = declarations[0].scope if declarations else self.tree.root
        return [*declarations, *self._assignments(name).get(scope, ())]

    def is_assigned(self, name: Node) -> bool:
        return scopes.is_assigned(name) and not scopes.scope_declared_by(name)

    def clashes(self, name: str) -> Iterator[Clash]:
        return clashes.clashes(name, self)

    def is_declared(self, use: Node) -> bool:
        """Whether the file itself makes the variable. A `declare` only says that something else does."""
        declarations = self.declarations_seen(use.text, use)
        return any(all(above.kind != "ambient_declaration" for above in one.node.lineage()) for one in declarations)

    def declarations_seen(self, name: str, at: Node) -> list[Binding]:
        by_scope = self.bindings(name)
        if not by_scope:
            return []
        wanted = scopes.space_wanted_at(at)
        for scope in filter(by_scope.__contains__, scopes.scopes_seen_from(at)):
            key = (name, scope, wanted)
            if key not in self._fitting:
                self._fitting[key] = [binding for binding in by_scope[scope] if self._space_of(binding) & wanted]
            if self._fitting[key]:
                return self._fitting[key]
        return []

    def _space_of(self, binding: Binding) -> scopes.Space:
        if binding.imported is None:
            return scopes.space_declared_by(binding.node)
        return scopes.Space.ANY if statements.is_hoisted(binding.imported) else scopes.Space.VALUE

    def _assignments(self, name: str) -> dict[Node, list[Binding]]:
        """The assignments to a name, by the scope of the variable that they change. That of a global is the root.

        The first one of each variable stands for all, since one is enough to put its meaning in doubt.
        """
        if name not in self._assignments_by_name:
            by_scope: dict[Node, list[Binding]] = {}
            for node in self.occurrences(name):
                if self.is_assigned(node):
                    declarations = self.declarations_seen(name, node)
                    scope = declarations[0].scope if declarations else self.tree.root
                    by_scope.setdefault(scope, [Binding(node, scope)])
            self._assignments_by_name[name] = by_scope
        return self._assignments_by_name[name]

    def may_be_overridden(self, name: str, at: Node, meaning: Meaning | None) -> bool:
        """Outside strict mode, the object of a `with` may have the name, and a function leaks out of its block."""
        declared_in = self.bindings(name)
        leaked_into = self._bodies_leaked_into(name)
        for parent, child in steps_up(at):
            if parent in leaked_into or (parent.kind == "with_statement" and is_in_field(child, "body")):
                return True
            if parent in declared_in:
                break
        return False

    def _bodies_leaked_into(self, name: str) -> set[Node]:
        if self.is_typescript or self.has_module_syntax:
            return set()
        if name not in self._leaking_by_name:
            parents = (node.parent for node in self.occurrences(name) if node.parent)
            functions = (parent for parent in parents if parent.kind == "function_declaration")
            around = ((scopes.body_around(function), scopes.block_around(function)) for function in functions)
            self._leaking_by_name[name] = {body for body, block in around if body is not block}
        return self._leaking_by_name[name]

    # References

    def member_after(self, node: Node) -> Member | None:
        parent = node.parent
        if parent is None or parent.kind not in _MEMBER_KINDS or node.index > 0:
            return None
        return Member(parent, parent.children[-1].text)

    def can_replace(self, node: Node) -> bool:
        """An export would get another name, and `m.a = 1` or `delete m.a` would change something else."""
        parent = node.parent
        if parent is None:
            return True
        is_deleted = parent.kind == "unary_expression" and parent.children[0].kind == "delete"
        return not (parent.kind in ("export_specifier", "import_alias") or is_deleted or scopes.is_assigned(node))

    def _nameless_starts(self, meaning: Meaning) -> Iterator[tuple[Node, Meaning]]:
        for call in self._requires:
            module = modules.resolved(statements.specifier_in(call) or "", self.home)
            if starts_with(meaning, module) and not any(statements.required_by(call, self.home)):
                yield call, module

    def references(self, meaning: Meaning, usual_name: str = "") -> list[Reference]:
        """The plain references, and the ends of detours, which can only be reported."""
        key = (meaning, usual_name)
        if key not in self._with_detours:
            plain = super().references(meaning, usual_name)
            known = {reference.node for reference in plain}
            known |= {statements.loader_of(imported).items[-1] for imported in self.imports}
            ends = set(Detours(self, meaning).ends(self._requires)) - known
            others = [Reference(end, end.start, _NO_SPELLING, is_certain=True, can_be_replaced=False) for end in ends]
            self._with_detours[key] = sorted([*plain, *others], key=lambda reference: reference.start)
        return self._with_detours[key]

    def mentions_in_text(self, name: str) -> list[Span]:
        if name not in self._mentions_by_name:
            self._mentions_by_name[name] = list(filter(self._is_a_name_in_a_comment, self.words(name)))
        return self._mentions_by_name[name]

    def _is_a_name_in_a_comment(self, word: Span) -> bool:
        comment = self.tree.locate(*word)
        if not comment.is_a.comment:
            return False
        return jsdoc.is_a_name(self.tree.text[comment.start : word.start], has_types=not self.is_typescript)
