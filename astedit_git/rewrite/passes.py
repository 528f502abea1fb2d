"""Takes one file through its passes, and keeps account of every match on the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from .embedded import islands
from .matching import Stage, find_matches
from .notes import as_match, explain
from .offsets import History
from .one_pass import Pass, Policy, can_rewrite, run_pass, survey
from .results import EVERYTHING, Hold, Match, Outcome, Selection, TooDeep
from .site import Span
from .source import Source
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
                for tree, own, offset, embedded in self._areas([m for stage in likely for m in stage if m.rule.fix])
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
        return [match for area in self._areas(matchers) for match in self._pass(*area, search)]

    def _areas(self, matchers: Stage) -> Iterator[tuple[Tree, Stage, int, bool]]:
        """Each tree to search, with its matchers, its offset in the file, and whether it is embedded."""
        if guests := [matcher for matcher in matchers if matcher.language != self.language]:
            # The last comes first, so that the offsets of the others stay right.
            for island in reversed(islands(self._current, self.owner.rules.injections)):
                if own := [matcher for matcher in guests if matcher.language == island.language]:
                    yield Tree(self.text[island.start : island.end], island.language), own, island.start, True
        if own := [matcher for matcher in matchers if matcher.language == self.language]:
            yield self._current, own, 0, False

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

    def _pass(self, tree: Tree, matchers: Stage, offset: int, embedded: bool, search: bool) -> list[Match]:
        found = find_matches(tree.root.sg, matchers)
        policy = self._policy(offset, embedded)
        result, layers, notes = Pass(tree, [], survey(tree, found, policy)) if search else run_pass(tree, found, policy)
        origins = [self._origin(note.span, offset) for note in notes]
        if result.text != tree.text:
            text = self.text[:offset] + result.text + self.text[offset + len(tree.text) :]
            host = Tree(text, self.language) if embedded else result
            if not embedded or self._still_encloses(host, offset, result.text):
                self.text, self._tree, self._likely = text, host, None
                self.history.layers += [layer.moved(offset) if offset else layer for layer in layers if layer.changes]
            else:
                broken = Hold("syntax-error", f"in the {self.language} around it")
                notes = [n._replace(status="held", hold=broken) if n.status == "rewritten" else n for n in notes]
        return [as_match(self.source, note, span) for note, span in zip(notes, origins, strict=True)]

    def _still_encloses(self, host: Tree, start: int, text: str) -> bool:
        """Embedded code must not close the element or the string that holds it."""
        found = islands(host, self.owner.rules.injections)
        whole = any(
            host.text[island.start : island.end].strip() == text.strip() for island in found if island.end > start
        )
        return (whole or not text.strip()) and len(host.flaws) <= len(self._current.flaws)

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
