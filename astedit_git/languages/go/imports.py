"""Reuses, adds and removes Go's imports."""

import re
from collections.abc import Iterator, Sequence

from ...syntax.node import Node
from ...text.edits import Edit
from ..imports import Imports, comments_above
from ..names import Import, Meaning
from . import layout, spacing
from .names import alias_of, path_of, specs_of
from .packages import conventional_names

#: The packages that a file has to import for a directive, even if it uses none of their members.
_DIRECTIVES = {
    "embed": re.compile(r"^[ \t]*//go:embed\s", re.MULTILINE),
    "unsafe": re.compile(r"^[ \t]*//go:linkname\s", re.MULTILINE),
}
#: A comment that some tool obeys wherever it stands.
_FOR_THE_FILE = re.compile(r"//(go:|line |export |\s*\+\w|lint:file-)")


class GoImports(Imports):
    def is_in_effect(self, imported: Import, at: Node) -> bool:
        return True

    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        return True

    def is_kept(self, imported: Import) -> bool:
        return path_of(imported.item) == layout.CGO or self._serves_a_directive(imported)

    def _serves_a_directive(self, imported: Import) -> bool:
        directive = _DIRECTIVES.get(path_of(imported.item))
        return directive is not None and directive.search(self.tree.text) is not None

    def needing_a_use(self) -> list[Import]:
        return [one for one in self.names.imports if _has_certain_name(one) and self.names.has_use_of(one)]

    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        return [f"import {one.item.text}" for one in wanted]

    def addition(self, wanted: Sequence[Import], first_use: int, before: Imports) -> list[Edit]:
        # The file may have the very import, under another of the names that its path allows.
        present = set(map(layout.order_of, layout.all_specs(self.tree)))
        return [layout.insertion(self.tree, one.item) for one in wanted if layout.order_of(one.item) not in present]

    def nodes_to_delete(self, doomed: Sequence[Import]) -> list[Node]:
        going = {imported.item for imported in doomed}
        staying = [spec for spec in layout.all_specs(self.tree) if spec not in going]
        nodes = {}
        for imported in doomed:
            takes_its_statement = all(spec in going for spec in specs_of(imported.statement))
            node = imported.statement if takes_its_statement else imported.item
            nodes[node] = self._comments_that_go(node, imported.item, staying)
        return [part for node, comments in nodes.items() for part in (*comments, node)]

    def _comments_that_go(self, node: Node, spec: Node, staying: Sequence[Node]) -> list[Node]:
        """The comments above a deleted import, unless they may be the heading of those below it."""
        comments = comments_above(self.tree, node)
        if any(_FOR_THE_FILE.match(comment.text) for comment in comments):
            return []
        below = [other for other in staying if other.start > spec.start and layout.are_in_one_group(spec, other)]
        if not comments or not below or path_of(below[0]) == layout.CGO:
            return comments
        above = [other for other in staying if other.start < spec.start and layout.are_in_one_group(other, spec)]
        # gofmt does not sort across a comment.
        stays_sorted = not above or layout.order_of(above[-1]) < layout.order_of(below[0])
        return comments if stays_sorted and not layout.is_heading(comments, spec) else []

    def repairs(self, before: Imports) -> list[Edit]:
        blanks = list(self._blanks(before))
        old_specs = layout.all_specs(before.tree)
        specs = layout.all_specs(self.tree)
        if [spec.text for spec in specs] == [spec.text for spec in old_specs]:
            return blanks
        listed = list(filter(layout.is_listed, specs))
        has_new_list_of_one = len(listed) == 1 and not any(map(layout.is_listed, old_specs))
        if has_new_list_of_one and not blanks and (edit := layout.without_parentheses(self.tree, listed[0])):
            return [edit]
        was_formatted = not spacing.corrections(before.tree)
        return [*blanks, *spacing.corrections(self.tree)] if was_formatted else blanks

    def _blanks(self, before: Imports) -> Iterator[Edit]:
        """The edits that make `_ "embed"` of an import that now serves only a directive."""
        for imported in self.names.imports:
            if not imported.name or not self._serves_a_directive(imported) or self.names.has_use_of(imported):
                continue
            if any(old.meaning == imported.meaning for old in before.needing_a_use()):
                spec = imported.item
                yield Edit(spec.start, spec.children[-1].start, "_ ")


def _has_certain_name(imported: Import) -> bool:
    spec = imported.item
    return imported.name in (alias_of(spec), *conventional_names(path_of(spec))) and bool(imported.name)
