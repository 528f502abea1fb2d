"""Makes the tree that a rewrite should give, by putting the fix's tree in place of each site."""

from tests.oracle.chains import ended, is_chain
from tests.oracle.templates import MANY, ONE
from tests.oracle.trees import Node


def substitute(rule, tree, sites):
    [result] = _Substitution(rule, sites).rewritten(tree)
    return result


def replaced_node(rule, site):
    """The node that gives way to the fix. Statements take the place of the statement around an expression."""
    if rule.pattern.is_expression and not rule.fix.is_expression:
        return site.statement
    return site.node


class _Substitution:
    def __init__(self, rule, sites):
        self.rule = rule
        self.sites = {replaced_node(rule, site): site for site in sites}

    def rewritten(self, node):
        """The nodes that stand where this one did."""
        if node in self.sites:
            return self._replacement(self.sites[node])
        fields = {name: self._rewritten_list(children) for name, children in node.fields.items()}
        filler = self.rule.language.filler
        if filler and node.kind != "Module":
            fields = {name: children or [Node(filler, "", 0, 0, {})] for name, children in fields.items()}
        return [node.with_fields(fields)]

    def _rewritten_list(self, nodes):
        return [result for node in nodes for result in self.rewritten(node)]

    def _replacement(self, site):
        captures = {name: self._captured(name, nodes) for name, nodes in site.captures.items()}
        nodes = _filled(self.rule.fix.nodes, captures, site)
        if not self.rule.fix.is_expression:
            return nodes
        if not self.rule.pattern.is_expression:
            return [Node("ExpressionStatement", "", site.node.start, site.node.end, {"expression": nodes})]
        if is_chain(site.node):
            return nodes
        return list(map(ended, nodes))

    def _captured(self, name, nodes):
        """A capture with its inner sites rewritten. Its chain stays open only if the pattern went on with it."""
        rewritten = self._rewritten_list(nodes)
        is_head = any(use.field == "head" for use in self.rule.pattern.uses(name))
        return rewritten if is_head else list(map(ended, rewritten))


def _filled(templates, captures, site):
    nodes = []
    for template in templates:
        if template.kind in (ONE, MANY):
            nodes.extend(captures[template.value])
            continue
        fields = {name: _filled(children, captures, site) for name, children in template.fields.items()}
        placed = Node(template.kind, template.value, site.node.start, site.node.end, {})
        nodes.append(placed.with_fields(fields))
    # A docstring or a directive has to stay first in its body.
    return sorted(nodes, key=lambda node: node.kind != "Preamble")
