"""Decides whether the tool's output for one file is right."""

from collections import Counter
from typing import NamedTuple

from tests.oracle.chains import with_extents
from tests.oracle.comments import lost_comments
from tests.oracle.imports import orphaned_imports, without_imports
from tests.oracle.meaning import reasons_to_hold
from tests.oracle.substitution import replaced_node, substitute
from tests.oracle.trees import ParseError, first_difference


class Fault(NamedTuple):
    """One thing that makes a file wrong."""

    kind: str
    #: Where it is in the original text.
    offset: int
    detail: str


def site_of(match, sites, rule):
    """The site on the compiler's tree that the tool means by a match, or None."""
    for site in sites:
        # Parsers disagree on whether a statement takes in its `;` and the comments at the end of its block.
        ends_alike = site.node.end == match.end or not rule.pattern.is_expression
        if site.node.start == match.start and ends_alike:
            return site
    return None


def find_faults(rule, parser, before, sites, rewritten, output):
    """What is wrong with `output`, which the tool made from `before` by rewriting the matches in `rewritten`."""
    faults = []
    chosen = []
    for match in rewritten:
        site = site_of(match, sites, rule)
        if site is None:
            faults.append(Fault("no match", match.start, "the pattern does not match on the compiler's tree"))
            continue
        chosen.append(site)
        faults.extend(Fault(kind, match.start, detail) for kind, detail in reasons_to_hold(rule, site))
    if output == before.text and not rewritten:
        return faults
    try:
        after = parser.parse(before.name, output)
    except ParseError as error:
        return [*faults, Fault("does not parse", 0, f"in the output, {error}")]
    faults.extend(_compile_faults(parser, before, after))
    # After one of the faults above there is no right tree to compare with.
    if not faults:
        faults.extend(_tree_faults(before, substitute(rule, before.tree, chosen), after))
    deleted = [] if rule.fix.nodes else [replaced_node(rule, site) or site.node for site in chosen]
    faults.extend(Fault("lost comment", lost.start, lost.text) for lost in lost_comments(before, after, deleted))
    return faults


def _compile_faults(parser, before, after):
    errors = parser.compile_errors(after)
    if not errors:
        return []
    added = Counter(error.message for error in errors)
    added -= Counter(error.message for error in parser.compile_errors(before))
    return [Fault("does not compile", 0, f"in the output, {error}") for error in errors if error.message in added]


def _tree_faults(before, expected_tree, after):
    orphans = orphaned_imports(before.tree, expected_tree)
    trees = [with_extents(without_imports(tree, orphans)) for tree in (expected_tree, after.tree)]
    difference = first_difference(*trees)
    if difference is None:
        return []
    expected, found = difference
    kind = "displaced docstring" if expected.kind == "Preamble" else "trees differ"
    place = f"line {after.line_of(found.start)} of the output"
    code = after.text[found.start : found.end][:200]
    return [Fault(kind, expected.start, f"expected {_label(expected)}, but {place} has {_label(found)}: {code!r}")]


def _label(node):
    return f"{node.kind} {node.value[:40]!r}" if node.value else node.kind
