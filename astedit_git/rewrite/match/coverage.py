"""Works out which tokens of a match its pattern accounts for.

ast-grep passes over much that a pattern does not spell. `function $F() {}` also matches `async function f() {}`, and
a fix would then lose the `async`. Here the captures and the pattern's own tokens are ticked off against the match,
which leaves `async` as unmentioned.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ...rules.model import Variable
from ...syntax import engine, patterns
from ...syntax.grammar import Grammar
from ...syntax.node import Node
from ...syntax.patterns import Pattern
from ...text.edits import Span
from .hits import Hit

#: A variable that is joined to a word is plain text to ast-grep.
_FREE_VARIABLE = re.compile(rf"(?<![\w$])(?:{patterns.VARIABLE.pattern})(?!\w)")


class Occurrence(NamedTuple):
    """The code in the place of one variable of a pattern. A variable that is repeated has several."""

    #: Empty for a wildcard.
    name: str
    span: Span
    many: bool


class Coverage(NamedTuple):
    """How a pattern accounts for the node that it matched."""

    pattern: Pattern
    #: Tokens and comments that neither the pattern nor a capture covers.
    unmentioned: list[Node]
    occurrences: list[Occurrence]


class _Probe(NamedTuple):
    """A pattern in which every variable has a name of its own, so that wildcards and repeats can be found too."""

    pattern: Pattern
    #: For each of those names, the variable that it stands for.
    variables: Mapping[str, Variable]


def coverage_of(hit: Hit, captured: Sequence[Span]) -> list[Coverage]:
    """One coverage for each of the rule's patterns that matches here. `captured` are the spans of its variables."""
    node = hit.node
    inside = [span for span in captured if node.span.covers(span)]
    coverages = []
    for pattern in hit.matcher.own_patterns:
        occurrences = occurrences_in(node, pattern)
        if occurrences is not None:
            covered = [*inside, *(one.span for one in occurrences)]
            coverages.append(Coverage(pattern, _unmentioned(node, pattern, covered), occurrences))
    return coverages


def occurrences_in(node: Node, pattern: Pattern) -> list[Occurrence] | None:
    """What a pattern's variables take in a node; None if it does not match the node."""
    probe = _probe(pattern, node.grammar)
    match = engine.match_here(node.sg, {"rule": probe.pattern.rule()})
    if match is None:
        # Renaming changes the text of a variable that stands inside a string or a comment.
        matches_as_written = engine.match_here(node.sg, {"rule": pattern.rule()}) is not None
        return [] if matches_as_written else None
    occurrences = []
    for name, variable in probe.variables.items():
        if nodes := engine.captured(match, name, variable.many):
            span = Span(engine.span(nodes[0]).start, engine.span(nodes[-1]).end)
            occurrences.append(Occurrence(variable.name, span, variable.many))
    return occurrences


def _unmentioned(node: Node, pattern: Pattern, covered: Sequence[Span]) -> list[Node]:
    compares_text = pattern.strictness != "signature"
    tokens = patterns.tokens(pattern, node.grammar)
    spelt = Counter(token.text if token.is_named and compares_text else token.kind for token in tokens)
    unmentioned = []
    for leaf in node.leaves(skip=covered):
        is_known_by_text = pattern.strictness == "template" or (leaf.is_named and compares_text)
        key = leaf.text if is_known_by_text else leaf.kind
        if spelt[key] > 0:
            spelt[key] -= 1
        elif not leaf.is_a.spacing:
            unmentioned.append(leaf)
    return unmentioned


@cache
def _probe(pattern: Pattern, grammar: Grammar) -> _Probe:
    variables: dict[str, Variable] = {}

    def rename(variable: re.Match[str]) -> str:
        signs = variable[1] or "$$$"
        name = f"ASTEDIT{len(variables)}"
        is_wildcard = not variable[2] or variable[2].startswith("_")
        variables[name] = Variable("" if is_wildcard else variable[2], signs == "$$$")
        return signs + name

    renamed = pattern._replace(source=_FREE_VARIABLE.sub(rename, pattern.source))
    if engine.complaint({"rule": renamed.rule()}, grammar.name):
        as_written = patterns.variables(pattern.source).items()
        return _Probe(pattern, {name: Variable(name, many) for name, many in as_written})
    return _Probe(renamed, variables)
