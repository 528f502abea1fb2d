"""Reuses, adds and removes Go's imports, as goimports would."""

import re
from collections.abc import Sequence

from ...syntax.node import Node
from ...text.edits import Edit
from ..imports import Imports, line_after, line_before, sorted_position
from ..names import Import, Meaning
from .names import is_standard, usual_name

#: The package of cgo. The comment above its import is code, so that statement is left alone.
_CGO = ("C",)


class GoImports(Imports):
    def is_in_effect(self, imported: Import, at: Node) -> bool:
        return True

    def can_stand_for(self, imported: Import, wanted: Import, meaning: Meaning) -> bool:
        return True

    def is_kept(self, imported: Import) -> bool:
        return imported.module == _CGO

    def needing_a_use(self) -> list[Import]:
        named = (imported for imported in self.names.imports if imported.name and self._has_certain_name(imported))
        return [imported for imported in named if self.names.has_use_of(imported)]

    def _has_certain_name(self, imported: Import) -> bool:
        (path,) = imported.module
        has_alias = len(imported.item.children) > 1
        return has_alias or re.search(rf"(^|/){re.escape(usual_name(path))}([/.]v\d+)?$", path) is not None

    def statements_for(self, wanted: Sequence[Import]) -> list[str]:
        return [f"import {one.item.text}" for one in wanted]

    def addition(self, wanted: Sequence[Import], first_use: int) -> list[Edit]:
        present = [imported for imported in self.names.imports if imported.module != _CGO]
        grouped = [imported for imported in present if imported.item.parent is not imported.statement]
        if grouped:
            return [self._into_list(grouped, one) for one in wanted]
        if len(present) == 1:
            return [self._as_list(present[0], wanted)]
        if present:
            return [self._among(present, one, f"import {one.item.text}") for one in wanted]
        clause = self.tree.root.items[0]
        if clause.kind != "package_clause":
            return [line_before(self.tree, clause, [*self.statements_for(wanted), ""])]
        return [line_after(self.tree, clause, ["", *self.statements_for(wanted)])]

    def _into_list(self, grouped: Sequence[Import], wanted: Import) -> Edit:
        first = grouped[0]
        if self.tree.lines.number(first.item.start) == self.tree.lines.number(first.statement.start):
            return Edit(first.item.start, first.item.start, f"{wanted.item.text}; ")
        return self._among(grouped, wanted, self.tree.lines.indent(first.item.start) + wanted.item.text)

    def _among(self, others: Sequence[Import], wanted: Import, line: str) -> Edit:
        """The edit that adds a line in order. The standard library comes first, and a blank line after it."""
        alike = [other for other in others if _is_standard(other) == _is_standard(wanted)]
        if not alike and _is_standard(wanted):
            return line_before(self.tree, _line_of(others[0]), [line, ""])
        if not alike:
            return line_after(self.tree, _line_of(others[-1]), ["", line])
        nearest = max(alike, key=lambda other: _shared_folders(other, wanted))
        paragraph = [other for other in alike if not self._are_parted(other, nearest)]
        position = sorted_position([other.module for other in paragraph], wanted.module)
        if position == 0:
            return line_before(self.tree, _line_of(paragraph[0]), [line])
        return line_after(self.tree, _line_of(paragraph[position - 1]), [line])

    def _are_parted(self, one: Import, other: Import) -> bool:
        start, end = sorted((one.item.start, other.item.start))
        return re.search(r"\n\s*\n", self.tree.text[start:end]) is not None

    def _as_list(self, only: Import, wanted: Sequence[Import]) -> Edit:
        """The edit that turns a lone import into a list with the new ones."""
        item = only.item
        rest_of_line = self.tree.text[item.end : self.tree.lines.span(item.end).end]
        comment = rest_of_line if rest_of_line.lstrip().startswith("//") else ""
        lines = []
        previous = None
        for one in sorted([only, *wanted], key=lambda one: (not _is_standard(one), one.module)):
            if previous is not None and _is_standard(previous) != _is_standard(one):
                lines.append("")
            lines.append("\t" + one.item.text + (comment if one is only else ""))
            previous = one
        return Edit(item.start, item.end + len(comment), self.tree.lines.newline(item.end).join(["(", *lines, ")"]))


def _is_standard(imported: Import) -> bool:
    return is_standard(imported.module[0])


def _line_of(imported: Import) -> Node:
    """The node that has the import's line to itself."""
    return imported.statement if imported.item.parent is imported.statement else imported.item


def _shared_folders(one: Import, other: Import) -> int:
    pairs = zip(one.module[0].split("/"), other.module[0].split("/"), strict=False)
    return sum(mine == theirs for mine, theirs in pairs)
