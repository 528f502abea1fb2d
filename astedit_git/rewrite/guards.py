"""The reasons to hold a match that show before anything is rewritten."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from ..rules import patterns
from ..rules.patterns import Pattern
from ..syntax import engine
from .operands import is_misgrouped
from .site import Span
from .tree import Node, Tree

#: Tokens that carry no meaning of their own once the rest is accounted for.
_TRIVIAL = frozenset({",", ";", "(", ")", "'", '"', "`"})
_PROBE = "ASTEDIT"


class Reading(NamedTuple):
    """How a pattern accounts for the node that it matched."""

    pattern: Pattern
    #: Tokens that neither the pattern nor a capture covers.
    unmentioned: list[Node]


@cache
def _probe(pattern: Pattern, language: str) -> tuple[Pattern, list[tuple[str, bool]]]:
    """The pattern with a name of its own for every variable, wildcards and repeats included."""
    names: list[tuple[str, bool]] = []

    def rename(found: re.Match[str]) -> str:
        sigil = found[1] or "$$$"
        names.append((f"{_PROBE}{len(names)}", sigil == "$$$"))
        return sigil + names[-1][0]

    # A variable that is joined to a word is plain text to ast-grep.
    renamed = re.sub(rf"(?<![\w$])(?:{patterns.VARIABLE.pattern})(?!\w)", rename, pattern.source)
    probe = pattern._replace(source=renamed)
    return (
        (pattern, list(patterns.variables(pattern.source).items()))
        if engine.complaint({"rule": probe.rule()}, language)
        else (probe, names)
    )


def read(node: Node, pattern: Pattern, language: str, captured: list[Span]) -> Reading | None:
    """None if the pattern is not one that matched here."""
    probe, names = _probe(pattern, language)
    match = engine.match_here(node.sg, {"rule": probe.rule()})
    if match is None:
        # Renaming changes the text of a variable that stands inside a string or a comment.
        if engine.match_here(node.sg, {"rule": pattern.rule()}) is None:
            return None
        names = []
    covered = list(captured)
    for name, many in names:
        assert match is not None
        parts = engine.captured(match, name, many)
        covered += [(engine.span(parts[0])[0], engine.span(parts[-1])[1])] if parts else []
    by_kind = pattern.strictness == "signature"
    spelt = Counter(t.text if t.named and not by_kind else t.kind for t in patterns.tokens(pattern, language))
    unmentioned = []
    for leaf in node.leaves(covered):
        key = leaf.text if leaf.sg.is_named() and not by_kind else leaf.kind
        key = leaf.text if pattern.strictness == "template" else key
        if spelt[key] > 0:
            spelt[key] -= 1
        elif leaf.kind != "line_continuation":
            unmentioned.append(leaf)
    return Reading(pattern, unmentioned)


def dropped_code(readings: list[Reading], template: str) -> str:
    """Code that every matching pattern passed over, and that the fix does not write either."""
    if not readings:
        return ""
    shared = set.intersection(*(set(reading.unmentioned) for reading in readings))
    written = set(re.findall(r"\w+", template))
    lost = [
        leaf
        for leaf in readings[0].unmentioned
        if leaf in shared and not leaf.is_a.comment and leaf.text not in _TRIVIAL
    ]
    if all(leaf.text in written and not leaf.sg.is_named() for leaf in lost):
        return ""
    return lost[0].source[lost[0].start : lost[-1].end]


def dropped_comment(
    tree: Tree, node: Node, span: Span, carried: list[Span], readings: list[Reading], written: str
) -> str:
    """A comment in the span that is not carried over, written again, or what the rule is about."""
    for comment in tree.comments(*span):
        targeted = comment is node or any(
            comment not in reading.unmentioned
            and any("comment" in t.kind for t in patterns.tokens(reading.pattern, tree.language))
            for reading in readings
        )
        kept = any(start <= comment.start and comment.end <= end for start, end in carried)
        if not (targeted or kept or comment.text in written):
            return comment.text
    return ""


def in_unparsed_code(tree: Tree, node: Node) -> bool:
    """Whether a syntax error is around the node, in it, or elsewhere in the same statement."""
    statement = node.enclosing_statement()
    if any(above.kind == "ERROR" for above in node.lineage()):
        return True
    if not tree.has_flaw(statement):
        return False
    for start, end in tree.flaws_within(statement.start, statement.end):
        inside = node.start <= start and end <= node.end
        if inside or tree.locate(start - 1 if start == end else start, end).enclosing_statement() is statement:
            return True
    return False


def is_misread(tree: Tree, node: Node) -> bool:
    """Whether the grammar grouped the operators at this node in another way than the language does."""
    return any(is_misgrouped(part, tree.language) for part in (node, *node.children[:3]))
