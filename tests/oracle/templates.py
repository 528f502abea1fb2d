"""A rule's pattern and fix, as trees of the real compiler in which some nodes are variables."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tests.oracle.languages import Language
from tests.oracle.rules import Rule
from tests.oracle.trees import Node, ParseError

ONE = "OneVariable"
MANY = "ManyVariable"
VARIABLE = re.compile(r"(\$\$\$|\$)([A-Z]+)")
#: What a variable is turned into, so that the compiler takes it for a name.
STAND_IN = re.compile(rf"({ONE}|{MANY})_([A-Z]+)")
#: For each kind of variable, the nodes that the compiler puts around a name and that the variable stands for whole.
WRAPPERS = {ONE: ("TypeReference",), MANY: ("ExpressionStatement", "Parameter", "Field")}


class Use(NamedTuple):
    """One place where a variable stands."""

    variable: Node
    #: The nodes around it, outermost first.
    ancestors: tuple[Node, ...]
    #: The field of the innermost of them that holds it.
    field: str

    @property
    def siblings(self):
        return self.ancestors[-1].field(self.field) if self.ancestors else [self.variable]


@dataclass(frozen=True)
class Template:
    """One expression, or any number of statements."""

    nodes: list[Node]
    is_expression: bool

    def uses(self, name):
        return [use for node in self.nodes for use in _uses(node, (), "") if use.variable.value == name]


@dataclass(frozen=True)
class TreeRule:
    """A rule with its two templates."""

    rule: Rule
    language: Language
    pattern: Template
    fix: Template


def parse_rule(rule, language, parser):
    return TreeRule(rule, language, _template(rule.pattern, language, parser), _template(rule.fix, language, parser))


def _template(text, language, parser):
    if not text:
        return Template([], is_expression=False)
    code = VARIABLE.sub(_stand_in, text)
    for before, after in language.frames:
        try:
            source = parser.parse(f"template{language.suffixes[0]}", before + code + after)
        except ParseError:
            continue
        nodes = _nodes_within(source.tree, len(before), len(before + code))
        is_expression = before == "("
        if len(nodes) == 1 and nodes[0].kind == "ExpressionStatement" and not code.endswith(";"):
            nodes = nodes[0].field("expression")
            is_expression = True
        return Template([_with_variables(node) for node in nodes], is_expression)
    raise ParseError(f"{text!r} is not {language.name}")


def _stand_in(match):
    kind = MANY if match[1] == "$$$" else ONE
    return f"{kind}_{match[2]}"


def _nodes_within(node, start, end):
    found = []
    for child in node.children():
        if start <= child.start < child.end <= end:
            found.append(child)
        else:
            found.extend(_nodes_within(child, start, end))
    return found


def _with_variables(node):
    if stand_in := STAND_IN.fullmatch(node.value):
        return Node(stand_in[1], stand_in[2], node.start, node.end, {})
    converted = node.with_fields({name: list(map(_with_variables, nodes)) for name, nodes in node.fields.items()})
    children = converted.children()
    if len(children) == 1 and node.kind in WRAPPERS.get(children[0].kind, ()):
        return children[0]
    return converted


def _uses(node, ancestors, field):
    if node.kind in (ONE, MANY):
        yield Use(node, ancestors, field)
    for name, children in node.fields.items():
        for child in children:
            yield from _uses(child, (*ancestors, node), name)
