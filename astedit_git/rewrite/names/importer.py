"""Adds the imports that a step's fixes need, and removes those that they leave unused.

A new import needs its name to be free. The name may be that of an old import which is about to go, as when `save` has
moved to another module. That old import is *displaced*, which works only if every use of it is rewritten.
"""

from collections.abc import Sequence

from ...languages.imports import Imports
from ...languages.names import BUILTINS, Import, Meaning, Names
from ...rules.reasons import Reason
from ...syntax.node import Node
from ...text.edits import Edit, Span, splice
from ...text.offsets import Layer, Replacement, in_order
from ..holds import Hold
from ..nesting import Nested
from ..policy import Policy
from ..render.deletion import without_nodes
from ..render.site import Site
from .file import File
from .needs import Need, by_statement, without_spares

#: What an import is known by from one text of its file to the next.
ImportKey = tuple[str, Meaning, bool]


def key_of(imported: Import) -> ImportKey:
    return imported.name, imported.meaning, imported.is_type_only


class Importer:
    """The imports for one set of rewritten sites. `imports` are those of the text before the rewrite."""

    def __init__(self, imports: Imports, nested: Nested, policy: Policy) -> None:
        self._imports = imports
        self._names = imports.names
        self._nested = nested
        self._policy = policy
        self._sites = {site.span: site for site in nested.rewritten}
        self._reused = {imported for site in nested.rewritten for imported in site.imports.reused}
        self._matched_through = {imported for site in nested.rewritten for imported in site.imports.matched_through}
        written_builtins = (name for site in nested.rewritten for name in site.matcher.builtins_in_fix)
        #: What each name is to mean. Two rules may want it for different things.
        self._claimed: dict[str, Meaning] = {name: (BUILTINS, name) for name in written_builtins}
        self._is_in_use: dict[Import | str, bool] = {}
        #: The file's imports that have to go to free their names.
        self._displaced: set[Import] = set()
        self._needs: list[Need] = []
        #: The sites whose imports cannot be added. Without them, the others have to be tried again.
        self.holds: dict[Site, Hold] = {}
        for site in nested.rewritten:
            for wanted in site.imports.wanted:
                self._provide(wanted, site)

    def update(self, rewritten: File, suspects: set[ImportKey]) -> "Imported":
        """Adds what is needed, and then removes the displaced imports and any suspects that are unused.

        Adding comes first, so that a new import finds its place among those that it replaces.
        """
        result = Imported(rewritten)
        statements = list(by_statement(without_spares(self._needs, self._names)))
        self._add_beside_anchors(result, [needs for needs in statements if needs[0].anchor])
        for needs in statements:
            if needs[0].anchor is None:
                first_use = self._offset_in(result, min(need.first_use for need in needs))
                result.change(result.imports.addition([need.wanted for need in needs], first_use, self._imports))
        result.has_additions = bool(statements)
        if self._displaced or suspects:
            self._remove(result, suspects)
        result.change(result.imports.repairs(self._imports))
        return result

    def _remove(self, result: "Imported", suspects: set[ImportKey]) -> None:
        doomed = self._doomed(result, suspects)
        if edits := result.imports.before_removal(doomed):
            result.change(edits)
            doomed = self._doomed(result, suspects)
        nodes = result.imports.nodes_to_delete(doomed)
        result.change(without_nodes(result.file.tree, nodes, result.file.language))

    def _doomed(self, result: "Imported", suspects: set[ImportKey]) -> list[Import]:
        """A displaced import is known by its key and its scope, since another scope may go on using its like."""
        imports = result.imports
        at_the_top = {key_of(old) for old in self._displaced if not _is_local(old, self._names)}
        local = {self._offset_in(result, old.item.start) for old in self._displaced if _is_local(old, self._names)}

        def has_to_go(imported: Import) -> bool:
            key = key_of(imported)
            if imported.item.start in local or (key in at_the_top and not _is_local(imported, imports.names)):
                return True
            return key in suspects and _is_unused(imported, imports)

        return list(filter(has_to_go, imports.names.imports))

    def _offset_in(self, result: "Imported", offset: int) -> int:
        """Where code of the text before the rewrite stands now."""
        for layer in (*self._nested.layers, *result.layers):
            offset = layer.widened_forward(Span(offset, offset + 1)).start + _inserted_at(layer, offset)
        return offset

    def _add_beside_anchors(self, result: "Imported", statements: Sequence[list[Need]]) -> None:
        if not statements:
            return
        by_start = {one.item.start: one.statement for one in result.imports.names.imports}
        edits = []
        for needs in statements:
            assert needs[0].anchor is not None
            # Another rule may have changed a part of the anchor, so that it is no import any more.
            offset = self._offset_in(result, needs[0].anchor.item.start)
            statement = by_start.get(offset) or result.file.tree.at(offset).enclosing_statement()
            edits += result.imports.addition_beside([need.wanted for need in needs], statement)
        result.change(edits)

    def _provide(self, wanted: Import, site: Site) -> None:
        clash = self._obstacle(wanted)
        displaced = self._take_name(wanted, site) if wanted.name and not clash else []
        if displaced is None:
            clash = f"'{wanted.name}' already means something else here"
            if any(old.name == wanted.name for old in site.imports.matched_through):
                clash += ": its old import has to stay, for another use or for what it loads"
        anchors = self._anchors(wanted, site, displaced or [])
        if not clash and not self._reach(wanted, anchors, site):
            clash = "the old module is loaded only when needed, and the new one cannot be loaded in its place"
        if clash and not self._policy.allows(site.rule, Reason.IMPORT_CLASH):
            self.holds.setdefault(site, Hold(Reason.IMPORT_CLASH, clash))
            return
        self._displaced.update(displaced or ())
        self._needs += [Need(wanted, site.span.start, anchor) for anchor in anchors]

    def _anchors(self, wanted: Import, site: Site, displaced: Sequence[Import]) -> list[Import | None]:
        """Where an import goes; None stands for the top.

        An old import in a function, under a condition or after other code stood there for a reason, such as a cycle or
        another platform. So does its successor.
        """
        if self._imports.is_implied(wanted, ""):
            return [None]
        local = [old for old in displaced if _is_local(old, self._names)]
        predecessors = local or site.imports.matched_through
        return [old if self._imports.is_set_apart(old, wanted) else None for old in predecessors] or [None]

    def _reach(self, wanted: Import, anchors: Sequence[Import | None], site: Site) -> bool:
        """Whether imports at these places serve a site, and run no sooner than what they replace."""
        node = self._names.tree.locate(*site.span)
        if site.imports.loads_a_module:
            return not any(above.is_a.sequence or above.is_a.control for above in node.lineage() if above.parent)
        if any(anchor is not None and self._is_inside_a_site(anchor.item) for anchor in anchors):
            return False
        renamed = (anchor for anchor in anchors if anchor is not None and anchor.name != wanted.name)
        return all(self._imports.would_reach(wanted, anchor, node) for anchor in renamed)

    def _obstacle(self, wanted: Import) -> str:
        if self._policy.is_embedded:
            return "the code is embedded in another language"
        return self._imports.obstacle(wanted)

    def _take_name(self, wanted: Import, site: Site) -> list[Import] | None:
        """Claims a name for an import, and gives the imports that this displaces. None if it is taken."""
        name = wanted.name
        root = self._names.tree.root
        node = self._names.tree.locate(*site.span)
        here = self._names.lookup(name, node)
        is_local = bool(here) and here[0].scope is not root
        bindings = here if is_local else [*here, *self._names.bindings(name).get(root, ())]
        if not bindings and name not in site.imports.matched_unbound and self._has_unbound_use(name):
            return None
        displaced = []
        for binding in bindings:
            old = binding.imported
            if old is None:
                return None
            if old.meaning == wanted.meaning and not is_local:
                if old.is_type_only:
                    displaced.append(old)
            elif is_local and old not in site.imports.matched_through and not self._imports.is_in_effect(old, node):
                return None  # Its successor would come too late for this site.
            elif old in self._matched_through and not self._is_still_needed(old):
                displaced.append(old)
            else:
                return None
        if not is_local and self._claimed.setdefault(name, wanted.meaning) != wanted.meaning:
            return None
        return displaced

    def _has_unbound_use(self, name: str) -> bool:
        """Whether the file goes on using the name as a builtin, or without saying where it comes from."""
        if name not in self._is_in_use:
            unbound = (use for use in self._names.uses(name) if not self._names.lookup(name, use))
            self._is_in_use[name] = not all(map(self._is_replaced, unbound))
        return self._is_in_use[name]

    def _is_still_needed(self, old: Import) -> bool:
        if old not in self._is_in_use:
            has_uses = not all(map(self._is_replaced, self._names.uses_of(old)))
            self._is_in_use[old] = has_uses or old in self._reused or self._imports.is_kept(old)
        return self._is_in_use[old]

    def _is_inside_a_site(self, node: Node) -> bool:
        """Whether a fix may move a node, repeat it or drop it."""
        return any(above.span in self._sites for above in node.lineage())

    def _is_replaced(self, use: Node) -> bool:
        """Whether a use goes with the text of a site."""
        for node in use.lineage():
            # A site may start after a `*` that the grammar has made a part of its node.
            site = self._sites.get(node.span) or self._sites.get(Span(use.start, node.end))
            if site is not None and not site.carries(use.span):
                return True
        return False


class Imported:
    """A file after its imports were brought up to date."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.layers: list[Layer[Replacement]] = []
        self.has_additions = False

    @property
    def imports(self) -> Imports:
        assert self.file.imports is not None
        return self.file.imports

    def change(self, edits: Sequence[Edit]) -> None:
        if edits:
            layer = Layer(in_order([Replacement(edit.start, edit.end, edit.text) for edit in edits]))
            self.layers.append(layer)
            self.file = self.file.with_tree(self.file.tree.with_text(splice(self.file.tree.text, layer.replacements)))


def _inserted_at(layer: Layer[Replacement], offset: int) -> int:
    """How much text a layer puts in right at an offset, before the code that stands there."""
    return sum(len(one.text) for one in layer.replacements if one.start == one.end == offset)


def _is_local(imported: Import, names: Names) -> bool:
    return names.scope_of_import(imported) is not names.tree.root


def _is_unused(imported: Import, imports: Imports) -> bool:
    names = imports.names
    return not (names.has_use_of(imported) or imports.is_kept(imported) or names.is_in_unparsed_code(imported.name))
