"""Takes one file through its passes, and keeps account of every match on the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from .embedded import islands, still_enclosed
from .matching import Stage, find_matches
from .notes import as_match, explain
from .offsets import History, side_by_side
from .one_pass import Pass, Policy, can_rewrite, run_pass, survey
from .results import EVERYTHING, Edit, Hold, Match, Outcome, Selection, TooDeep
from .site import Span
from .source import Source, splice
from .tree import Tree

if TYPE_CHECKING:
    from .rewriter import Rewriter

MAX_PASSES = 100


class Passes:
    def __init__(
        self,
        owner: "Rewriter",
        source: Source,
        language: str,
        selection: Selection,
        stages: list[Stage],
        likely: list[Stage],
    ) -> None:
        self.owner = owner
        self.source = source
        self.language = language
        self.selection = selection
        self.stages = stages
        self.text = source.text
        self.history = History()
        self._tree: Tree | None = None
        self._likely: list[Stage] | None = likely

    def search(self) -> Outcome:
        assert self._likely is not None
        matches = self._stage([matcher for stage in self._likely for matcher in stage], search=True)
        return Outcome(matches=_in_order([match for match in matches if match.status == "found"]))

    def rewrite(self) -> Outcome:
        rounds = [self._round()]
        if self.text == self.source.text and not any(match.status == "rewritten" for match in rounds[0]):
            return Outcome(matches=_in_order(rounds[0]))
        if not self.owner.repeat:
            outcome = self._outcome(rounds)
            return outcome._replace(more=self._changes_again(rounds[0]))
        seen = {hash(self.source.text): 0}
        while any(match.status == "rewritten" for match in rounds[-1]):
            if (since := seen.get(hash(self.text))) is not None:
                return self._abandon(rounds, since, "cycle")
            seen[hash(self.text)] = len(rounds)
            if len(rounds) >= MAX_PASSES or self._runs_away(rounds):
                return self._abandon(rounds, len(rounds) - 2, "endless-growth")
            try:
                rounds.append(self._round())
            except TooDeep:
                return self._abandon(rounds, len(rounds) - 1, "endless-growth")
        # Growth can also end at a limit of the language, such as Python's 200 nested brackets.
        first, last = (sum(match.status == "held" for match in matches) for matches in (rounds[0], rounds[-1]))
        if len(rounds) > 5 and last > first and len(self.text) > len(self.source.text):
            return self._abandon(rounds, len(rounds) - 2, "endless-growth")
        return self._outcome(rounds)

    def _runs_away(self, rounds: list[list[Match]]) -> bool:
        """The text has grown, the passes are not getting smaller, and they have had ample room to."""
        size = len(self.source.text)
        counts = [sum(match.status == "rewritten" for match in matches) for matches in rounds]
        if len(counts) > 3 and counts[-4] < counts[-3] < counts[-2] < counts[-1] and len(self.text) > 2 * size + 1000:
            return True
        undiminished = len(counts) > 2 and len(self.text) > size and counts[-1] >= max(counts[0], counts[-2])
        return undiminished and (len(self.text) > 16 * size + 10_000 or sum(counts) > 12 * counts[0] + 100)

    def _changes_again(self, first: list[Match]) -> bool:
        """Whether any match, other than those that were left alone, could now be rewritten."""
        left = frozenset((m.rule, m.start, m.end) for m in first if m.status in ("held", "unchanged"))
        self.selection = self.selection._replace(declined=self.selection.declined | left)
        likely = self.owner.likely(self.text.encode(), self.stages)
        try:
            return any(
                can_rewrite(tree, find_matches(tree.root.sg, own), self._policy(offset, embedded))
                for embedded in (True, False)
                for tree, own, offset in self._areas([m for stage in likely for m in stage if m.rule.fix], embedded)
            )
        except TooDeep:
            return True

    def _round(self) -> list[Match]:
        matches = []
        for index in range(len(self.stages)):
            if self._likely is None:
                self._likely = self.owner.likely(self.text.encode(), self.stages)
            matches += self._stage(self._likely[index])
        return matches

    def _stage(self, matchers: Stage, search: bool = False) -> list[Match]:
        matches = []
        for embedded in (True, False):
            done = []
            for tree, own, offset in self._areas(matchers, embedded):
                found, policy = find_matches(tree.root.sg, own), self._policy(offset, embedded)
                result = Pass(tree, [], survey(tree, found, policy)) if search else run_pass(tree, found, policy)
                done.append((Edit(offset, offset + len(tree.text), result.tree.text), result))
            if embedded:
                done = self._enclosed(done)
            notes = ((note, self._origin(note.span, edit.start)) for edit, result in done for note in result.notes)
            matches += [as_match(self.source, note, span) for note, span in notes]
            if any(result.layers for _, result in done):
                self.text, self._likely = splice(self.text, (edit for edit, _ in done)), None
                self._tree = None if embedded else done[0][1].tree
                self.history.layers += side_by_side([(edit.start, result.layers) for edit, result in done])
        return matches

    def _areas(self, matchers: Stage, embedded: bool) -> Iterator[tuple[Tree, Stage, int]]:
        """The file's own tree or its embedded ones, each with its matchers and its offset in the file."""
        if not (matchers := [matcher for matcher in matchers if (matcher.language != self.language) == embedded]):
            return
        if not embedded:
            yield self._current, matchers, 0
            return
        for island in islands(self._current, self.owner.rules.injections):
            if own := [matcher for matcher in matchers if matcher.language == island.language]:
                yield Tree(self.text[island.start : island.end], island.language), own, island.start

    def _enclosed(self, done: list[tuple[Edit, Pass]]) -> list[tuple[Edit, Pass]]:
        """Hold the rewrites of embedded code that would close the element or the string that holds it."""
        edits = [edit for edit, result in done if result.layers]
        if not edits or still_enclosed(self._current, edits, self.owner.rules.injections):
            return done
        if len(done) > 1:
            return self._enclosed(done[: len(done) // 2]) + self._enclosed(done[len(done) // 2 :])
        ((edit, result),) = done
        broken = Hold("syntax-error", f"in the {self.language} around it")
        notes = [
            note._replace(status="held", hold=broken) if note.status == "rewritten" else note for note in result.notes
        ]
        return [(edit._replace(text=self.text[edit.start : edit.end]), result._replace(layers=[], notes=notes))]

    def _policy(self, offset: int, embedded: bool) -> Policy:
        def wanted(rule: str, span: Span) -> bool:
            return self.selection == EVERYTHING or self._is_selected(rule, self._origin(span, offset))

        return Policy(self.owner.allow, wanted, not self.source.is_utf8, embedded)

    def _origin(self, span: Span, offset: int) -> Span:
        return self.history.origin((span[0] + offset, span[1] + offset))

    @property
    def _current(self) -> Tree:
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
        anchored = anchors is None or (rule, span[0]) in anchors or (rule, -span[1]) in anchors
        return anchored and (rule, *span) not in declined

    def _outcome(self, rounds: list[list[Match]]) -> Outcome:
        # The last round saw all that is still held; findings are told once, as first seen.
        matches = [match for match in rounds[-1] if match.status in ("held", "suppressed")]
        told: set[tuple[str, int]] = set()
        for found in rounds:
            matches += [match for match in found if match.status in ("rewritten", "superseded")]
            once = [m for m in found if m.status in ("finding", "unchanged") and (m.rule, m.start) not in told]
            told |= {(match.rule, match.start) for match in found if match.status != "held"}
            matches += once
        edits = self.history.edits(self.source.text, self.text)
        if not edits:
            matches = [m._replace(status="unchanged") if m.status == "rewritten" else m for m in matches]
        ordered = list(_in_order(matches))
        ends = [edit.end for edit in edits]
        offered = set()
        for position, match in enumerate(ordered):
            index = min(bisect_right(ends, match.start), len(edits) - 1)
            if match.status == "rewritten" and index not in offered:
                offered.add(index)
                start, end, text = edits[index]
                ordered[position] = match._replace(
                    suggestion=(self.source.region(start, end), self.source.restore(text))
                )
        return Outcome(tuple(edits), tuple(ordered))

    def _abandon(self, rounds: list[list[Match]], since: int, reason: str) -> Outcome:
        """Leave the file as it was, and hold all that the first round rewrote."""
        rules = sorted({match.rule for found in rounds[since:] for match in found if match.status == "rewritten"})
        message = explain(Hold(reason, ", ".join(rules)))
        held = (
            m._replace(status="held", reason=reason, message=message) if m.status == "rewritten" else m
            for m in rounds[0]
        )
        return Outcome(matches=_in_order(list(held)))


def _in_order(matches: list[Match]) -> tuple[Match, ...]:
    return tuple(sorted(matches, key=lambda match: (match.start, -match.end)))
