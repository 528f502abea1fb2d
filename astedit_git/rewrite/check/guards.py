"""The reasons to hold a match that show before its fix is filled in."""

import re
from collections.abc import Iterator, Sequence

from ...rules.reasons import BY_HAND, Reason
from ...syntax import patterns
from ...syntax.engine import ERROR
from ...syntax.node import Node
from ...text.edits import Span
from ..holds import Hold, quoted
from ..match.coverage import Coverage
from ..match.hits import Hit
from ..render.comments import is_written_again
from ..render.directives import directives_at_risk
from ..render.shaping import indent_at, shape
from ..render.site import Site

#: Tokens that carry no meaning of their own once the rest is accounted for.
_TRIVIAL = frozenset({",", ";", "(", ")", "'", '"', "`"})


def holds_for_misreading(hit: Hit) -> Iterator[Hold]:
    """The holds for a match where the tree is not what the language would make of the code."""
    if _is_in_unparsed_code(hit):
        yield Hold(Reason.UNPARSED_CODE)
    language = hit.matcher.language
    if language.has_missed_an_end(hit.node):
        problem = "the parser takes two statements for one here"
        yield Hold(Reason.UNPARSED_CODE, problem=problem, remedy="end the first with a semicolon")
    is_misgrouped = any(map(language.is_misgrouped, (hit.node, *hit.node.items[:2])))
    if is_misgrouped or _ends_too_early(hit):
        yield Hold(Reason.UNCLEAR_PRECEDENCE, _operation_around(hit.node).text)


def _ends_too_early(hit: Hit) -> bool:
    """Whether the match ends in the middle of its last operand, as `a + b` does in `a + b!.c`."""
    language, node = hit.matcher.language, hit.node
    takes_in_the_lead = language.misread_lead(node) > hit.lead
    is_continued = node.parent is not None and node.index == 0 and language.misread_lead(node.parent) > 0
    return (takes_in_the_lead and is_continued) or language.is_cut_short(node)


def _operation_around(node: Node) -> Node:
    parent = node.parent
    return parent if parent is not None and parent.is_a.value else node


def comments_at_risk(hit: Hit, site: Site, coverages: Sequence[Coverage], transformed: Sequence[Span]) -> list[Node]:
    """The comments that neither a capture nor the rule sees to. A transform has dealt with the `transformed` spans."""
    carried = [*transformed, *(capture.span for capture in site.captures)]
    outside = (one for one in hit.tree.comments(site.reach) if not any(span.covers(one.span) for span in carried))
    return [one for one in outside if not (is_written_again(one, site) or _is_the_target(one, hit, coverages))]


def holds_for_loss(hit: Hit, site: Site, coverages: Sequence[Coverage], at_risk: Sequence[Node]) -> Iterator[Hold]:
    """The holds for a fix that would lose code, or one of the comments at risk."""
    if code := _dropped_code(coverages, " ".join(site.own_texts())):
        yield Hold(Reason.DROPS_CODE, code)
    lost = at_risk
    if site.is_deletion and not site.captures:
        # What is inside the deleted code goes with it.
        lost = [comment for comment in at_risk if not site.span.covers(comment.span)]
    elif not site.is_deletion and (at_risk or directives_at_risk(hit.tree, site).comments):
        shaped = shape(hit.tree, site, indent_at(hit.tree, site))
        lost = [comment for comment in at_risk if comment not in shaped.moved]
        yield from map(_hold_for_directive, shaped.stranded)
    yield from (Hold(Reason.DROPS_COMMENT, comment.text) for comment in lost[:1])


def _hold_for_directive(comment: Node) -> Hold:
    problem = f"the fix has several lines, and {quoted(comment.text)} would not stay with the code that it is for"
    return Hold(Reason.CHANGES_STRUCTURE, problem=problem, remedy=BY_HAND)


def is_about_comments(hit: Hit, coverages: Sequence[Coverage]) -> bool:
    """Whether the match is a comment, or a pattern that matches here spells one."""
    return hit.node.is_a.comment or any(_spells_a_comment(coverage, hit) for coverage in coverages)


def _spells_a_comment(coverage: Coverage, hit: Hit) -> bool:
    return any(token.is_a.comment for token in patterns.tokens(coverage.pattern, hit.tree.grammar))


def _is_in_unparsed_code(hit: Hit) -> bool:
    """Whether a syntax error is around the match, in it, or elsewhere in the same statement."""
    tree, node = hit.tree, hit.node
    if any(above.kind == ERROR for above in node.lineage()):
        return True
    statement = node.enclosing_statement()
    if not tree.has_error(statement):
        return False
    for error in tree.errors_from(statement.span):
        # A missing token belongs to what stands before it.
        place = tree.at(error.start - 1) if error.is_empty else tree.locate(*error)
        if node.span.covers(error) or place.enclosing_statement() is statement:
            return True
    return False


def _dropped_code(coverages: Sequence[Coverage], written: str) -> str:
    """The code that every matching pattern passed over, unless it is only keywords that the fix writes too."""
    if not coverages:
        return ""
    in_every_coverage = set.intersection(*(set(coverage.unmentioned) for coverage in coverages))
    passed_over = [leaf for leaf in coverages[0].unmentioned if leaf in in_every_coverage]
    lost = [leaf for leaf in passed_over if not leaf.is_a.comment and leaf.text not in _TRIVIAL]
    words = set(re.findall(r"\w+", written))
    if all(leaf.text in words and not leaf.is_named for leaf in lost):
        return ""
    return lost[0].source[lost[0].start : lost[-1].end]


def _is_the_target(comment: Node, hit: Hit, coverages: Sequence[Coverage]) -> bool:
    """Whether the rule is about this comment: it is the match, or a pattern spells it."""
    if comment is hit.node:
        return True
    return any(_spells_a_comment(coverage, hit) and comment not in coverage.unmentioned for coverage in coverages)
