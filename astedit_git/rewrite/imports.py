"""Adds the imports that fixes need, and notices when their names are taken."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..languages.imports import Binding, Imports
from ..syntax.node import Node
from ..syntax.tree import Tree
from ..text.offsets import Replacement, in_order
from .render.site import Site


class Importer:
    """The imports of one step. `tree` is the text before it, and `sites` are all of its sites, in order."""

    def __init__(self, tree: Tree, sites: Sequence[Site], is_embedded: bool) -> None:
        self._tree = tree
        self._sites = sites
        self._is_embedded = is_embedded
        #: What each name is to stand for. Two rules may want it for different things.
        self._claimed: dict[str, Binding] = {}
        self._clashes: dict[str, str] = {}

    @cached_property
    def _imports(self) -> Imports:
        imports = self._sites[0].language.imports()
        assert imports is not None, "a rule has imports only in a language that has them"
        return imports

    def clash(self, site: Site) -> str:
        """What stands in the way of a site's imports; empty if nothing does."""
        for statement in site.rule.imports:
            if statement not in self._clashes:
                self._clashes[statement] = self._clash(statement)
            if self._clashes[statement]:
                return self._clashes[statement]
        return ""

    def additions(self, rewritten: Tree, sites: Sequence[Site]) -> list[Replacement]:
        """The imports that the text lacks, now that these sites have been rewritten."""
        first_uses: dict[str, int] = {}
        for site in sites:
            for statement in site.rule.imports:
                first_uses.setdefault(statement, site.span.start)
        if not first_uses:
            return []
        at_the_top = self._bound_by(self._imports.leading_statements(rewritten))
        surviving = self._bound_by(rewritten.root.items)
        additions = []
        for statement, first_use in first_uses.items():
            present = at_the_top | (self._in_effect_at(first_use) & surviving)
            missing = [binding for binding in self._imports.bindings_of(statement) if binding not in present]
            if missing:
                at_the_top.update(missing)
                edit = self._imports.insertion(rewritten, self._statement_for(missing, statement), missing[0].module)
                additions.append(Replacement(edit.start, edit.end, edit.text))
        return in_order(additions)

    def _bound_by(self, statements: Iterable[Node]) -> set[Binding]:
        return {binding for statement in statements for binding in self._imports.bound_by(statement.sg)}

    def _in_effect_at(self, offset: int) -> set[Binding]:
        statements = self._tree.root.items
        if not self._imports.are_hoisted:
            statements = [statement for statement in statements if statement.end <= offset]
        return self._bound_by(statements)

    def _statement_for(self, missing: list[Binding], statement: str) -> str:
        """A rule's import, without the names that the file has already."""
        names = _with_names(missing)
        if not names or names == _with_names(self._imports.bindings_of(statement)):
            return statement
        return self._imports.reduced_to(statement, names)

    def _clash(self, statement: str) -> str:
        if self._is_embedded:
            return "the code is embedded in another language"
        if obstacle := self._imports.obstacle(self._tree, statement):
            return obstacle
        for binding in _with_names(self._imports.bindings_of(statement)):
            claimed_for = self._claimed.setdefault(binding.name, binding)
            if claimed_for != binding or self._is_taken(binding):
                return f"'{binding.name}' already means something else here"
        return ""

    def _is_taken(self, binding: Binding) -> bool:
        """Whether the file gives a name another meaning, or uses it without saying where it comes from."""
        is_imported = is_used = False
        for node in self._variables_named(binding.name):
            statement = node.enclosing_statement()
            same_name = [other for other in self._imports.bound_by(statement.sg) if other.name == binding.name]
            if binding in same_name:
                is_imported = True
                continue
            only_names_a_module = self._imports.is_import(statement) and not same_name
            if only_names_a_module or self._is_replaced(node):
                continue
            if same_name or self._imports.is_declared(node):
                return True
            is_used = True
        return is_used and not is_imported

    def _variables_named(self, name: str) -> Iterable[Node]:
        words = re.finditer(rf"(?<![\w$]){re.escape(name)}(?![\w$])", self._tree.text)
        return filter(self._imports.is_variable, (self._tree.locate(*word.span()) for word in words))

    def _is_replaced(self, node: Node) -> bool:
        """Whether a node goes with the text of a site."""
        earlier = bisect_right(self._sites, node.start, key=lambda site: site.span.start)
        if not earlier:
            return False
        site = self._sites[earlier - 1]
        return site.span.covers(node.span) and not site.carries(node.span)


def _with_names(bindings: Iterable[Binding]) -> list[Binding]:
    return [binding for binding in bindings if binding.name]
