"""Takes one file through its passes, and keeps account of every match on the way."""

import gc
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ast_grep_py import SgNode

from ..rules.reasons import Reason
from ..text.edits import Edit, splice
from ..text.source import Source
from .embedded import islands, still_enclosed
from .growth import MAX_PASSES, growth_limit, repeats_too_often
from .matching import Matcher, Stage, find_matches
from .notes import as_match, as_unsearched, explain
from .offsets import History, side_by_side
from .one_pass import Pass, Policy, can_rewrite, run_pass, survey
from .placing import with_new_places, with_suggestions
from .python.encoding import declares_other_than_utf8
from .python.judge import Judge
from .results import EVERY_MATCH, Match, MatchFilter, MatchKey, Outcome, Status
from .site import Span
from .stops import Hold, Overgrown, TooDeep
from .suppression import Suppressions
from .tree import Tree
from .unsearched import unsearched_places

if TYPE_CHECKING:
    from .rewriter import Rewriter, Target


class Fence(NamedTuple):
    """A rule's match, placed in the file as it was."""

    rule: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Care:
    """What an earlier attempt at the file has shown to be needed."""

    judges_each_step: bool = False
    #: Held matches inside which nothing may be rewritten.
    fences: tuple[Fence, ...] = ()


class Passes:
    """One attempt at one file."""

    def __init__(
        self,
        owner: "Rewriter",
        source: Source,
        target: "Target",
        selection: MatchFilter,
        likely: list[Stage],
        care: Care,
    ) -> None:
        self.owner = owner
        self.source = source
        self.language = target.language
        self.selection = selection
        self.stages = owner.stages(target)
        self.care = care
        self.text = source.text
        self.history = History()
        #: The matches of each pass so far.
        self.rounds: list[list[Match]] = []
        self._python = Judge(target.python)
        self.judge = self._python if self.language == "python" else None
        self._adds_imports = False
        self._tree: Tree | None = None
        self._likely: list[Stage] | None = likely

    def search(self) -> Outcome:
        assert self._likely is not None
        matches = self._stage([matcher for stage in self._likely for matcher in stage], search=True)
        return Outcome(matches=_in_order([match for match in matches if match.status != Status.SUPPRESSED]))

    def rewrite(self) -> Outcome:
        try:
            self._round()
            if not _rules_that_rewrote(self.rounds):
                return Outcome(matches=_in_order(self.rounds[0]))
            if self.owner.repeat:
                return self._repeat()
        except Overgrown as error:
            return self.abandon(_hold(Reason.ENDLESS_GROWTH, error.rules))
        return self._outcome()._replace(more=self._changes_again(self.rounds[0]))

    def _repeat(self) -> Outcome:
        rounds = self.rounds
        seen = {hash(self.source.text): 0}
        while _rules_that_rewrote(rounds[-1:]):
            if (since := seen.get(hash(self.text))) is not None:
                return self.abandon(_hold(Reason.CYCLE, _rules_that_rewrote(rounds[since:])))
            seen[hash(self.text)] = len(rounds)
            has_grown = len(self.text) > len(self.source.text)
            if len(rounds) >= MAX_PASSES or (has_grown and repeats_too_often(rounds)):
                raise Overgrown(_rules_that_rewrote(rounds[-2:]))
            try:
                self._round()
            except TooDeep:
                raise Overgrown(_rules_that_rewrote(rounds[-1:])) from None
        return self._outcome()

    def abandon(self, hold: Hold) -> Outcome:
        """Leave the file as it was, and hold all that would have been rewritten at first."""
        if self.rounds:
            matches = self.rounds[0]
        else:
            self.text, self.history, self._tree = self.source.text, History(), None
            matches = self._stage([matcher for stage in self.stages for matcher in stage], search=True)
        fixing = {rule.id for rule in self.owner.rules.rules if rule.fix}
        left = []
        for match in matches:
            if match.status in (Status.REWRITTEN, Status.FOUND) and match.rule in fixing:
                left.append(match._replace(status=Status.HELD, reason=hold.reason, message=explain(hold)))
            else:
                left.append(match._replace(status=Status.FINDING) if match.status == Status.FOUND else match)
        return Outcome(matches=_in_order(left))

    def accepts_syntax_errors(self, outcome: Outcome) -> bool:
        """Whether a syntax error in the result may be one that the user has asked for."""
        used = _rules_that_rewrote([outcome.matches])
        allowing = {rule.id for rule in self.owner.rules.rules if Reason.SYNTAX_ERROR in rule.allow}
        return Reason.SYNTAX_ERROR in self.owner.allow or bool(used & allowing)

    def remaining_matches(self) -> set[Fence]:
        """The matches in the latest text."""
        matchers = [matcher for stage in self.stages for matcher in stage]
        return {Fence(match.rule, match.start, match.end) for match in self._stage(matchers, search=True)}

    def _changes_again(self, first: list[Match]) -> bool:
        """Whether any match, other than those that were left alone, could now be rewritten."""
        left = frozenset(m.key for m in first if m.status in (Status.HELD, Status.UNCHANGED))
        selection = self.selection
        self.selection = selection._replace(declined=selection.declined | left)
        likely = self.owner.likely(self.text.encode(), self.stages)
        try:
            return any(
                can_rewrite(tree, find_matches(tree.root.sg, own), self._policy(tree, offset, embedded))
                for embedded in (True, False)
                for tree, own, offset in self._areas([m for stage in likely for m in stage if m.rule.fix], embedded)
            )
        except (TooDeep, Overgrown):
            return True
        finally:
            self.selection = selection

    def _round(self) -> None:
        matches = []
        for index in range(len(self.stages)):
            if self._likely is None:
                self._likely = self.owner.likely(self.text.encode(), self.stages)
            self._free_earlier_trees()
            matches += self._stage(self._likely[index])
        self._free_earlier_trees()
        self.rounds.append(matches)

    def _free_earlier_trees(self) -> None:
        """Nodes and their parents refer to each other, so only a collection frees a tree."""
        if self.tree.is_huge:
            gc.collect()

    def _stage(self, matchers: Stage, search: bool = False) -> list[Match]:
        matches: list[Match] = []
        for embedded in (True, False):
            done = []
            for tree, own, offset in self._areas(matchers, embedded):
                found, policy = find_matches(tree.root.sg, own), self._policy(tree, offset, embedded)
                if not self.rounds:
                    matches += self._unsearched(tree, own, found, offset, policy)
                result = Pass(tree, [], survey(tree, found, policy)) if search else run_pass(tree, found, policy)
                done.append((Edit(offset, offset + len(tree.text), result.tree.text), result))
            if embedded:
                done = self._enclosed(done)
            notes = ((note, self._origin(note.span, edit.start)) for edit, result in done for note in result.notes)
            matches += [as_match(self.source, note, span) for note, span in notes]
            self._adds_imports |= any(result.adds_imports for _, result in done)
            if any(result.layers for _, result in done):
                self.text, self._likely = splice(self.text, (edit for edit, _ in done)), None
                self._tree = None if embedded else done[0][1].tree
                self.history.layers += side_by_side([(edit.start, result.layers) for edit, result in done])
        return matches

    def _unsearched(
        self, tree: Tree, matchers: Stage, found: list[tuple[Matcher, SgNode]], offset: int, policy: Policy
    ) -> Iterator[Match]:
        wary = [matcher for matcher in matchers if Reason.UNPARSED_CODE not in policy.allow | matcher.rule.allow]
        places = list(unsearched_places(tree, wary, found))
        suppressions = Suppressions(tree) if places else None
        for matcher, span in places:
            rule = matcher.rule
            if suppressions and policy.wanted(rule.id, span) and not suppressions.cover(rule.id, span[0]):
                yield as_unsearched(self.source, rule, self._origin(span, offset))

    def _areas(self, matchers: Stage, embedded: bool) -> Iterator[tuple[Tree, Stage, int]]:
        """The file's own tree or its embedded ones, each with its matchers and its offset in the file."""
        if not (matchers := [matcher for matcher in matchers if (matcher.language != self.language) == embedded]):
            return
        if not embedded:
            yield self.tree, matchers, 0
            return
        for island in islands(self.tree, self.owner.rules.injections):
            if own := [matcher for matcher in matchers if matcher.language == island.language]:
                yield Tree(self.text[island.start : island.end], island.language), own, island.start

    def _enclosed(self, done: list[tuple[Edit, Pass]]) -> list[tuple[Edit, Pass]]:
        """Hold the rewrites of embedded code that would close the element or the string that holds it."""
        edits = [edit for edit, result in done if result.layers]
        if not edits or still_enclosed(self.tree, edits, self.owner.rules.injections):
            return done
        if len(done) > 1:
            return self._enclosed(done[: len(done) // 2]) + self._enclosed(done[len(done) // 2 :])
        ((edit, result),) = done
        broken = Hold(Reason.SYNTAX_ERROR, f"in the {self.language} around it")
        notes = [
            note._replace(status=Status.HELD, hold=broken) if note.status == Status.REWRITTEN else note
            for note in result.notes
        ]
        return [(edit._replace(text=self.text[edit.start : edit.end]), result._replace(layers=[], notes=notes))]

    def _policy(self, tree: Tree, offset: int, embedded: bool) -> Policy:
        def wanted(rule: str, span: Span) -> bool:
            return self.selection == EVERY_MATCH or self._is_selected(rule, self._origin(span, offset))

        def fenced(rule: str, span: Span) -> Hold | None:
            return self._fence_around(rule, self._origin(span, offset)) if self.care.fences else None

        # The final check sees only the file's own language, so embedded Python is judged at once.
        is_judged = tree.language == "python" and (embedded or self.care.judges_each_step)
        judge = self._python if is_judged else None
        max_size = growth_limit(len(self.source.text))
        ascii_only = not self.source.is_utf8 or (self.language == "python" and declares_other_than_utf8(self.text))
        return Policy(self.owner.allow, wanted, fenced, max_size, judge, ascii_only, embedded)

    def _fence_around(self, rule: str, span: Span) -> Hold | None:
        for fence in self.care.fences:
            if fence.start <= span[0] and span[1] <= fence.end and span != (fence.start, fence.end):
                return Hold(Reason.CONFLICT, f"{rule}, inside a held match of {fence.rule}")
        return None

    def _origin(self, span: Span, offset: int) -> Span:
        return self.history.origin((span[0] + offset, span[1] + offset))

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = Tree(self.text, self.language)
        return self._tree

    @cached_property
    def _last_lines(self) -> list[int]:
        return [last for _, last in self.selection.lines or ()]

    def _is_selected(self, rule: str, span: Span) -> bool:
        lines, anchors, declined = self.selection
        if lines is not None:
            index = bisect_left(self._last_lines, self.source.line(span[0]))
            if index == len(lines) or lines[index][0] > self.source.line(max(span[0], span[1] - 1)):
                return False
        anchored = anchors is None or not anchors.isdisjoint(MatchKey(rule, *span).anchors)
        return anchored and (rule, *span) not in declined

    def _outcome(self) -> Outcome:
        rounds = self.rounds
        # The last round saw all that is still held; findings are told once, as first seen.
        matches = [match for match in rounds[-1] if match.status in (Status.HELD, Status.SUPPRESSED)]
        told: set[tuple[str, int]] = set()
        for found in rounds:
            matches += [match for match in found if match.status in (Status.REWRITTEN, Status.SUPERSEDED)]
            once = [
                m
                for m in found
                if m.status in (Status.FINDING, Status.UNCHANGED, Status.UNSEARCHED) and (m.rule, m.start) not in told
            ]
            told |= {(match.rule, match.start) for match in found if match.status != Status.HELD}
            matches += once
        edits = self.history.edits(self.source.text, self.text)
        if not edits:
            matches = [m._replace(status=Status.UNCHANGED) if m.status == Status.REWRITTEN else m for m in matches]
            return Outcome(matches=_in_order(matches))
        importing = {rule.id for rule in self.owner.rules.rules if rule.imports and self._adds_imports}
        ordered = with_suggestions(self.source, self.language, _in_order(matches), edits, importing)
        return Outcome(tuple(edits), tuple(with_new_places(self.source, ordered, edits)))


def _rules_that_rewrote(rounds: Sequence[Sequence[Match]]) -> set[str]:
    return {match.rule for matches in rounds for match in matches if match.status == Status.REWRITTEN}


def _hold(reason: Reason, rules: set[str]) -> Hold:
    return Hold(reason, ", ".join(sorted(rules)))


def _in_order(matches: list[Match]) -> tuple[Match, ...]:
    return tuple(sorted(matches, key=lambda match: (match.start, -match.end)))
