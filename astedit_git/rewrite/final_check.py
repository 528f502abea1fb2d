"""Rewrites one file, checks the whole result, and tries again with more care until that result passes.

The first attempt checks only the shape of the tree, which is quick and nearly always enough. Two things show only
when all passes are done:

- The result does not compile. The next attempt asks the judge at every step, which finds the changes to blame.
- A held match is gone, because another rule rewrote a part of it. The next attempt leaves all of it alone.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from ..rules.reasons import Reason
from ..skips import Skip
from ..text.source import MAX_BYTES
from .passes import Care, Fence, Passes
from .results import Outcome, Status
from .site import Span
from .stops import Hold
from .tree import Tree


def checked_rewrite(start: Callable[[Care], Passes]) -> Outcome:
    """`start` begins an attempt from the file as it was."""
    care = Care()
    while True:
        attempt = start(care)
        outcome = attempt.rewrite()
        if not outcome.edits:
            return outcome
        if len(attempt.source.encode(attempt.text)) > MAX_BYTES:
            return Outcome(skipped=Skip.TOO_LARGE, detail="the rewrite would make it so")
        if lost := _lost_holds(attempt):
            care = replace(care, fences=(*care.fences, *lost))
            continue
        if not (problem := _problem(attempt)):
            return outcome
        if not care.judges_each_step:
            care = replace(care, judges_each_step=True)
        elif attempt.accepts_syntax_errors(outcome):
            return outcome
        else:
            return attempt.abandon(Hold(Reason.SYNTAX_ERROR, problem))


def _problem(attempt: Passes) -> str:
    """What is wrong with the result as a whole, if anything."""
    before, after = Tree(attempt.source.text, attempt.language), attempt.tree
    if attempt.judge and (objections := attempt.judge.new_objections(before, after)):
        return objections[0].message
    if after.flaws and not before.flaws:
        return f"at line {after.line(after.flaws[0][0]) + 1} of the result"
    return ""


def _lost_holds(attempt: Passes) -> list[Fence]:
    """The held matches that had a part rewritten, and that their rule no longer matches."""
    matches = [match for matches in attempt.rounds for match in matches]
    held = {Fence(match.rule, match.start, match.end) for match in matches if match.status == Status.HELD}
    rewritten = sorted({(match.start, match.end) for match in matches if match.status == Status.REWRITTEN})
    disturbed = [fence for fence in held.difference(attempt.care.fences) if _has_rewritten_part(fence, rewritten)]
    if not disturbed:
        return []
    return sorted(set(disturbed) - attempt.remaining_matches())


def _has_rewritten_part(fence: Fence, rewritten: list[Span]) -> bool:
    """A rule that rewrites the whole of it has dealt with it, as one with an `else` does beside one without."""
    starting_inside = rewritten[bisect_left(rewritten, (fence.start,)) : bisect_left(rewritten, (fence.end,))]
    if (fence.start, fence.end) in starting_inside:
        return False
    return any(end <= fence.end for _, end in starting_inside)
