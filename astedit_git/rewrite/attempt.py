"""One attempt at one file: its passes, and the account of every match on the way.

A pass runs each step once. With `repeat`, passes run until one changes nothing.
"""

from collections.abc import Iterable, Sequence

from ..rules.reasons import Reason
from ..syntax.depth import TooDeep
from ..text.edits import outer_first
from .check.growth import MAX_PASSES, Overgrown, repeats_too_often
from .holds import Hold
from .placing import with_new_places, with_suggestions
from .results import Match, MatchKey, Outcome, Status
from .routine.excerpt import Excerpt
from .task import Task, all_matchers
from .working_text import Care, WorkingText


def search(task: Task) -> Outcome:
    """The matches of every rule in the file as it is."""
    matches = WorkingText(task, Care()).search(all_matchers(task.likely_steps), with_unsearched=True)
    return Outcome(matches=_in_order(match for match in matches if match.status is not Status.SUPPRESSED))


class Attempt:
    """Takes a file from its source through all of its passes."""

    def __init__(self, task: Task, care: Care, excerpt: Excerpt | None = None) -> None:
        self._task = task
        self._care = care
        self.working = WorkingText(task, care, excerpt)
        #: The matches of each pass so far.
        self.passes: list[list[Match]] = []

    def rewrite(self) -> Outcome:
        try:
            self._run_pass()
            if not rules_that_rewrote(self.passes):
                return Outcome(matches=_in_order([*self.passes[0], *self.working.leftovers()]))
            if self._task.repeat:
                return self._repeat()
        except Overgrown as error:
            return self.abandon(_hold_for_rules(Reason.ENDLESS_GROWTH, error.rules))
        return self._outcome()

    def abandon(self, hold: Hold) -> Outcome:
        """The outcome that leaves the file as it was, and holds all that would have been rewritten at first."""
        if self.passes:
            matches = self.passes[0]
        else:
            matches = WorkingText(self._task, self._care).search(all_matchers(self._task.steps), with_unsearched=True)
        fixing = {rule.id for rule in self._task.rules if rule.fix}

        def left_alone(match: Match) -> Match:
            if match.status not in (Status.REWRITTEN, Status.FOUND):
                return match
            if match.rule not in fixing:
                return match._replace(status=Status.FINDING)
            return match._replace(status=Status.HELD, reason=hold.reason, message=hold.message)

        return Outcome(matches=_in_order(map(left_alone, matches)))

    def remaining_matches(self) -> set[MatchKey]:
        """The matches in the latest text."""
        return {match.key for match in self.working.search(all_matchers(self._task.steps), with_unsearched=False)}

    def _run_pass(self) -> None:
        working = self.working
        matches = []
        for number in range(len(self._task.steps)):
            working.free_earlier_trees()
            working.later_steps = self._task.steps[number + 1 :]
            matches += working.rewrite(working.likely_steps()[number], with_unsearched=not self.passes)
        working.free_earlier_trees()
        self.passes.append(matches)

    def _repeat(self) -> Outcome:
        passes = self.passes
        source = self._task.source.text
        # By the hash of each text so far, the number of passes that led to it.
        seen = {hash(source): 0}
        while latest_rules := rules_that_rewrote(passes[-1:]):
            text = self.working.tree.text
            if hash(text) in seen:
                cycle = passes[seen[hash(text)] :]
                return self.abandon(_hold_for_rules(Reason.CYCLE, rules_that_rewrote(cycle)))
            seen[hash(text)] = len(passes)
            has_grown = len(text) > len(source)
            if len(passes) >= MAX_PASSES or (has_grown and repeats_too_often(passes)):
                raise Overgrown(rules_that_rewrote(passes[-2:]))
            try:
                self._run_pass()
            except TooDeep:
                raise Overgrown(latest_rules) from None
        return self._outcome()

    def would_change_again(self) -> bool:
        """Whether a second pass could rewrite any match that the only one did not leave alone."""
        if self._task.repeat:
            return False
        left_alone = frozenset(match.key for match in self.passes[0] if match.status in (Status.HELD, Status.UNCHANGED))
        fixing = [matcher for matcher in all_matchers(self.working.likely_steps()) if matcher.rule.fix]
        try:
            return self.working.can_rewrite(fixing, ignored=left_alone)
        except (TooDeep, Overgrown):
            return True

    def _outcome(self) -> Outcome:
        task = self._task
        matches = _in_order([*_each_match_once(self.passes), *self.working.leftovers()])
        edits = self.working.edits()
        if not edits:
            return Outcome(matches=tuple(match.as_unchanged() for match in matches))
        suggesting = with_suggestions(task.source, task.language, matches, edits, self.working.tied_to_imports)
        return Outcome(tuple(edits), tuple(with_new_places(task.source, suggesting, edits)))


def rules_that_rewrote(passes: Sequence[Sequence[Match]]) -> set[str]:
    return {match.rule for matches in passes for match in matches if match.status is Status.REWRITTEN}


def _each_match_once(passes: Sequence[Sequence[Match]]) -> list[Match]:
    """The matches of all passes, although every pass finds again those that stay in the text."""
    # A later pass may rewrite what an earlier one held, so only the last knows what is still held.
    result = [match for match in passes[-1] if match.status in (Status.HELD, Status.SUPPRESSED)]
    seen: set[tuple[str, int]] = set()
    for matches in passes:
        result += [match for match in matches if match.status in (Status.REWRITTEN, Status.SUPERSEDED)]
        staying = (match for match in matches if match.status in (Status.FINDING, Status.UNCHANGED, Status.UNSEARCHED))
        result += [match for match in staying if (match.rule, match.start) not in seen]
        seen |= {(match.rule, match.start) for match in matches if match.status is not Status.HELD}
    return result


def _hold_for_rules(reason: Reason, rules: set[str]) -> Hold:
    return Hold(reason, ", ".join(sorted(rules)))


def _in_order(matches: Iterable[Match]) -> tuple[Match, ...]:
    return tuple(sorted(matches, key=lambda match: outer_first(match.span)))
