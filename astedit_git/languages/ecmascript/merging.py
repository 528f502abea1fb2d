"""Adds imports to a statement that the file already has for their module."""

from collections.abc import Sequence
from itertools import groupby

from ...syntax.node import Node
from ...syntax.tree import Tree
from ...text.edits import Edit
from ..imports import item_insertion, sorted_position
from ..names import Form, Import, field_of
from . import statements
from .style import Style, System, item_order, item_texts, system_of


def merged(wanted: Sequence[Import], hosts: Sequence[Import], style: Style, tree: Tree) -> list[Edit]:
    """The edits that add imports of one form to the statement of some host; none if no statement can take them."""
    first = wanted[0]
    if len(first.meaning) > len(first.module) + 1:
        return []
    is_for_types = statements.is_type_statement(first)
    hosts = [host for host in hosts if statements.is_type_statement(host) == is_for_types]
    for host in hosts if first.form is Form.MEMBER else ():
        braces = statements.braces_of(host)
        if braces is not None and _can_take(braces, host, first):
            return _into_braces(braces, item_texts(wanted, system_of(host)), tree)
    # `import type` takes either a default or names.
    for part in () if is_for_types else filter(None, map(_only_part, hosts)):
        if first.form is Form.MEMBER and part.kind == "identifier":
            return [Edit(part.end, part.end, f", {style.braces(wanted, System.ES_MODULES)}")]
        if first.form is Form.DEFAULT and part.kind == "named_imports" and len(wanted) == 1:
            return [Edit(part.start, part.start, f"{first.name}, ")]
    return []


def _can_take(braces: Node, host: Import, wanted: Import) -> bool:
    if statements.is_hoisted(host):
        return True
    declarator = statements.loader_of(host)
    holds_the_module = declarator.items[-1].kind == "call_expression"
    has_a_type = field_of(declarator, "type") is not None
    return holds_the_module and not (has_a_type or wanted.is_type_only or statements.has_rest(braces))


def _only_part(host: Import) -> Node | None:
    """What stands between `import` and `from`, if that is one thing."""
    clause = host.statement.items[0]
    return clause.items[0] if clause.kind == "import_clause" and len(clause.items) == 1 else None


def _into_braces(braces: Node, texts: Sequence[str], tree: Tree) -> list[Edit]:
    items = braces.items
    keys = [item_order(item.text) for item in items]
    separator = _separator(items, tree)
    by_position = groupby(texts, key=lambda text: sorted_position(keys, item_order(text)))
    return [item_insertion(tree, items, position, separator.join(some)) for position, some in by_position]


def _separator(items: Sequence[Node], tree: Tree) -> str:
    lines = tree.lines
    start = items[-1].start
    has_own_lines = all(lines.is_first(item.start) for item in items)
    return f",{lines.newline(start)}{lines.indent(start)}" if has_own_lines else ", "
