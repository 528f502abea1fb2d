"""Rewrites one file, checks the whole result, and tries again with more care until that result passes.

The first attempt checks only the shape of the tree, which is quick and nearly always enough. Two things show only
when all passes are done:

- The result does not compile, or has an `await` or the like without an owner. The next attempt looks for both at
  every step, which finds the changes to blame.
- A held match is gone, because another rule rewrote a part of it. The next attempt leaves all of it alone.
"""

from bisect import bisect_left

from ..languages.base import Judge
from ..rules.reasons import Reason
from ..skips import Skip
from ..syntax.node import start_of
from ..syntax.tree import Tree
from ..text.edits import Span
from ..text.offsets import Layer, Replacement
from ..text.source import MAX_BYTES
from .attempt import Attempt, rules_that_rewrote
from .holds import Hold
from .meaning.control import strays
from .presumption import Presumption, Tentative
from .results import MatchKey, Outcome, Status
from .task import Task
from .working_text import Care, WorkingText


def rewrite(task: Task) -> Tentative:
    care = Care()
    while True:
        attempt = Attempt(task, care)
        outcome = attempt.rewrite()
        if not outcome.edits:
            return Tentative(outcome)
        if len(task.source.encode(attempt.working.tree.text)) > MAX_BYTES:
            return Tentative(Outcome(skipped=Skip.TOO_LARGE, detail="the rewrite would make it so"))
        if lost := _lost_holds(attempt, care):
            care = care._replace(kept_whole=(*care.kept_whole, *lost))
            continue
        after = attempt.working.tree
        judge = attempt.working.judge_of(task.language)
        presumption = None if care.judges_each_step else _presumption(task, attempt.working)
        error = "" if presumption else new_syntax_error(judge, after.with_text(task.source.text), after)
        if not care.judges_each_step and (error or _has_new_strays(task, attempt.working, outcome)):
            care = care._replace(judges_each_step=True)
            continue
        if error and not _accepts_syntax_errors(task, outcome):
            return Tentative(attempt.abandon(Hold(Reason.SYNTAX_ERROR, error)))
        return Tentative(outcome._replace(more=attempt.would_change_again()), presumption)


def _presumption(task: Task, working: WorkingText) -> Presumption | None:
    """The presumption for a result whose check lacks nothing but a run of the judge's program.

    That program parses all of it. So if every change was routine, the grammar does not have to.
    """
    judge, result = working.judge_of(task.language), working.tree
    if judge is None or not task.may_presume or (not working.is_routine and result.errors):
        return None
    if not judge.leaves_it_to_its_program(result, working.is_routine):
        return None
    return Presumption(task.language.name, task.version, result.text)


def new_syntax_error(judge: Judge | None, before: Tree, after: Tree) -> str:
    """What is wrong with a result as a whole; empty if nothing is."""
    if judge and (objections := judge.new_objections(before, after)):
        return objections[0].message
    if after.errors and not before.errors:
        return f"at line {after.lines.number(after.errors[0].start) + 1} of the result"
    return ""


def _has_new_strays(task: Task, working: WorkingText, outcome: Outcome) -> bool:
    """Whether the edits leave more words without a legal owner than they found."""
    layer = Layer([Replacement(*edit) for edit in outcome.edits])
    after = working.tree
    numbers = range(len(layer.replacements))
    found = {number: len(strays(after, layer.new_span(number), task.language, task.home)) for number in numbers}
    before = after.with_text(task.source.text)
    return any(
        count > len(strays(before, layer.replacements[number].span, task.language, task.home))
        for number, count in found.items()
        if count
    )


def _accepts_syntax_errors(task: Task, outcome: Outcome) -> bool:
    """Whether a syntax error in the result may be one that the user has asked for."""
    allowing = {rule.id for rule in task.rules if Reason.SYNTAX_ERROR in rule.allow}
    return Reason.SYNTAX_ERROR in task.allow or not allowing.isdisjoint(rules_that_rewrote([outcome.matches]))


def _lost_holds(attempt: Attempt, care: Care) -> list[MatchKey]:
    """The held matches that had a part rewritten, and that their rule no longer matches."""
    matches = [match for one_pass in attempt.passes for match in one_pass]
    held = {match.key for match in matches if match.status is Status.HELD}.difference(care.kept_whole)
    rewritten = sorted({match.span for match in matches if match.status is Status.REWRITTEN})
    disturbed = {key for key in held if _has_rewritten_part(key.span, rewritten)}
    if not disturbed:
        return []
    return sorted(disturbed - attempt.remaining_matches())


def _has_rewritten_part(held: Span, rewritten: list[Span]) -> bool:
    """Whether only a part of a held match was rewritten. A rule that rewrites all of it has dealt with it."""
    first = bisect_left(rewritten, held.start, key=start_of)
    starting_inside = rewritten[first : bisect_left(rewritten, held.end, key=start_of)]
    return held not in starting_inside and any(map(held.covers, starting_inside))
