"""The reasons to hold a match that show before its fix is filled in."""

import re
from collections.abc import Iterator, Sequence

from ...rules.reasons import Reason
from ...syntax import patterns
from ...syntax.engine import ERROR
from ...syntax.node import Node
from ...text.edits import Span
from ..holds import Hold
from ..match.coverage import Coverage
from ..match.hits import Hit
from ..render.site import Site

#: Tokens that carry no meaning of their own once the rest is accounted for.
_TRIVIAL = frozenset({",", ";", "(", ")", "'", '"', "`"})


def holds_for_misreading(hit: Hit) -> Iterator[Hold]:
    """The holds for a match where the tree is not what the language would make of the code."""
    if _is_in_unparsed_code(hit):
        yield Hold(Reason.UNPARSED_CODE)
    operation_and_operands = (hit.node, *hit.node.children[:3])
    if any(map(hit.matcher.language.is_misgrouped, operation_and_operands)):
        yield Hold(Reason.UNCLEAR_PRECEDENCE)


def holds_for_loss(hit: Hit, site: Site, coverages: Sequence[Coverage], transformed: Sequence[Span]) -> Iterator[Hold]:
    """The holds for a fix that would lose something. `transformed` are the spans that a transform has dealt with."""
    written = " ".join(site.own_texts())
    if code := _dropped_code(coverages, written):
        yield Hold(Reason.DROPS_CODE, code)
    for comment in hit.tree.comments(site.reach):
        is_kept = site.carries(comment.span) or any(span.covers(comment.span) for span in transformed)
        if not (is_kept or comment.text in written or _is_the_target(comment, hit, coverages)):
            yield Hold(Reason.DROPS_COMMENT, comment.text)
            return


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
    for coverage in coverages:
        spells_a_comment = any(token.is_a.comment for token in patterns.tokens(coverage.pattern, hit.tree.grammar))
        if spells_a_comment and comment not in coverage.unmentioned:
            return True
    return False
