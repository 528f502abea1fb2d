"""Finds the sites of a pattern on the compiler's tree."""

import re
from dataclasses import dataclass

from tests.oracle.templates import MANY, ONE
from tests.oracle.trees import Node, first_difference, walk


@dataclass(frozen=True, eq=False)
class Site:
    node: Node
    parent: Node
    #: The nodes that each variable stands for: exactly one for `$X`.
    captures: dict[str, list[Node]]

    @property
    def statement(self):
        """The statement that consists of the matched expression, if there is one."""
        return self.parent if self.parent.kind == "ExpressionStatement" else None


def find_sites(rule, tree):
    [pattern] = rule.pattern.nodes
    sites = []
    for parent in walk(tree):
        for node in parent.children():
            if node.kind != pattern.kind:
                continue
            captures = _match(pattern, node, {})
            if captures is not None and _meets_constraints(rule.rule.where, captures):
                sites.append(Site(node, parent, captures))
    return sites


def _meets_constraints(where, captures):
    return all(re.fullmatch(names, captures[variable][0].value) for variable, names in where.items())


def _match(pattern, node, captures):
    """The captures, with those of this node added, or None if the node does not match."""
    if pattern.kind == ONE:
        return _capture(pattern.value, [node], captures)
    if (pattern.kind, pattern.value) != (node.kind, node.value):
        return None
    for name in {**pattern.fields, **node.fields}:
        captures = _match_list(pattern.field(name), node.field(name), captures)
        if captures is None:
            return None
    return captures


def _match_list(patterns, nodes, captures):
    """The same for a list, in which a `$$$` may come last."""
    if patterns and patterns[-1].kind == MANY:
        *patterns, rest = patterns
        captures = _capture(rest.value, nodes[len(patterns) :], captures)
        nodes = nodes[: len(patterns)]
    if len(patterns) != len(nodes):
        return None
    for pattern, node in zip(patterns, nodes, strict=True):
        if captures is None:
            return None
        captures = _match(pattern, node, captures)
    return captures


def _capture(name, nodes, captures):
    if name not in captures:
        return captures | {name: nodes}
    earlier = captures[name]
    is_same = len(earlier) == len(nodes) and not any(map(first_difference, earlier, nodes))
    return captures if is_same else None
