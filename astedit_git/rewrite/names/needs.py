"""The imports that a step has to add, and which of them one statement can serve."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...languages.names import Import, Meaning, Names
from ...syntax.node import Node


class Need(NamedTuple):
    """An import to add, and where its use stands in the text before the rewrite."""

    wanted: Import
    first_use: int
    #: The old import that it has to stand beside; None if it goes among those at the top.
    anchor: Import | None = None


def without_spares(needs: Sequence[Need], names: Names) -> list[Need]:
    """The needs less those that another serves: an import at the top serves all, and a value's serves its type."""
    by_import: dict[tuple[str, Meaning, Meaning], list[Need]] = {}
    for need in sorted(needs, key=_first_use):
        by_import.setdefault((need.wanted.name, need.wanted.meaning, need.wanted.module), []).append(need)
    return [need for alike in by_import.values() for need in _one_for_each_block(list(_essential(alike, names)), names)]


def _one_for_each_block(alike: Sequence[Need], names: Names) -> list[Need]:
    """Each need at the first place in its block that has the import. Twice in one block, it may not compile."""

    def block_of(need: Need) -> Node:
        above = need.anchor.statement.lineage() if need.anchor else ()
        return next((node for node in above if node.is_a.sequence), names.tree.root)

    first: dict[Node, Import | None] = {}
    for need in sorted(alike, key=_place_of):
        first.setdefault(block_of(need), need.anchor)
    return [need._replace(anchor=first[block_of(need)]) for need in alike]


def _place_of(need: Need) -> int:
    return need.anchor.statement.start if need.anchor else -1


def _essential(alike: Sequence[Need], names: Names) -> Iterator[Need]:
    is_at_the_top = any(need.anchor is None and not need.wanted.is_type_only for need in alike)
    anchors = {need.anchor for need in alike if need.anchor and need.anchor.name != need.wanted.name}
    hiding = {anchor for anchor in anchors if _would_hide_another(anchor, alike, names)}
    for need in alike:
        if is_at_the_top and need.wanted.is_type_only:
            continue
        if is_at_the_top and need.anchor in anchors:
            # The import at the top has to come before this use too.
            yield need._replace(anchor=None)
        elif need.anchor not in hiding:
            yield need


def _would_hide_another(anchor: Import, alike: Sequence[Need], names: Names) -> bool:
    """Whether code in an anchor's scope counts on the same import from further out. A local one would hide that."""
    scope = names.scope_of_import(anchor).span
    inside = alike[bisect_left(alike, scope.start, key=_first_use) : bisect_left(alike, scope.end, key=_first_use)]
    return any(need.anchor is not None and not scope.covers(need.anchor.statement.span) for need in inside)


def _first_use(need: Need) -> int:
    return need.first_use


def by_statement(needs: Sequence[Need]) -> Iterator[list[Need]]:
    """The needs, each once, in groups that one statement can serve."""
    earliest: dict[object, Need] = {}
    for need in sorted(needs, key=_first_use):
        earliest.setdefault((_statement_of(need), need.wanted.name, need.wanted.meaning), need)
    for _, group in groupby(sorted(earliest.values(), key=_statement_of), key=_statement_of):
        yield list(group)


def _statement_of(need: Need) -> tuple[int, Meaning, Meaning, str, bool, str]:
    wanted = need.wanted
    own_name = wanted.name if wanted.meaning[:-1] != wanted.module else ""
    return _place_of(need), wanted.module, wanted.meaning[:-1], wanted.form.name, wanted.is_type_only, own_name
