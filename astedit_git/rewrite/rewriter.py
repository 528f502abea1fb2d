"""Rewrites one file: ast-grep rules in one pass, then each op, and all of it again if rules repeat."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..rules.languages import LANGUAGES
from ..rules.prefilter import Haystack
from ..rules.ruleset import RuleSet
from .embedded import guest_languages, islands
from .matching import Matcher, find_matches
from .offsets import History
from .results import EVERYTHING, NOTHING, Hold, Match, Outcome, Selection, TooDeep
from .site import Span
from .source import Source, unreadable
from .tree import Tree

MAX_PASSES = 100
_MANY_RULES = 20


class Target(NamedTuple):
    """All that a file's path decides."""

    language: str
    #: Positions in the rule set of the rules that cover the path.
    rules: tuple[int, ...]
    #: The file was named outright, so a pattern without a language reaches it whatever it is.
    named: bool = False


#: Matchers that see the same text.
Stage = list[Matcher]


class Rewriter:
    def __init__(self, rules: RuleSet, repeat: bool = False, allow: Sequence[str] = (), prefilter: bool = True) -> None:
        self.rules = rules
        self.repeat = repeat
        self.allow = frozenset(allow)
        self.prefilter = prefilter
        self._matchers: dict[tuple[int, str], Matcher | None] = {}
        self._stages: dict[Target, list[Stage]] = {}

    def stages(self, target: Target) -> list[Stage]:
        if target not in self._stages:
            rules = self.rules.rules
            guests = guest_languages(target.language, self.rules.injections)
            stages: list[Stage] = [[]]
            for index in target.rules:
                rule = rules[index]
                stage: Stage = []
                for language in dict.fromkeys((target.language, *guests)):
                    reached = LANGUAGES[language].programming or (target.named and language == target.language)
                    if language in rule.languages or (not rule.languages and reached):
                        if (index, language) not in self._matchers:
                            self._matchers[index, language] = Matcher.of(rule, language)
                        stage += filter(None, [self._matchers[index, language]])
                if rule.is_op:
                    stages.append(stage)
                else:
                    stages[0] += stage
            self._stages[target] = [stage for stage in stages if stage]
        return self._stages[target]

    def likely(self, data: bytes, stages: Sequence[Stage]) -> list[Stage]:
        """The stages with only the matchers that the text does not rule out."""
        if not self.prefilter:
            return list(stages)
        haystack = Haystack(data, many_rules=sum(map(len, stages)) > _MANY_RULES)
        return [[matcher for matcher in stage if haystack.meets(matcher.need)] for stage in stages]

    def run(self, data: bytes, target: Target, selection: Selection = EVERYTHING, search: bool = False) -> Outcome:
        """With `search`, only find the matches, every rule in the text as it is."""
        if reason := unreadable(data):
            return Outcome(skipped=reason)
        stages = self.stages(target)
        likely = self.likely(data, stages)
        if not any(likely):
            return NOTHING
        source = Source(data)
        if not source.reversible:
            return Outcome(skipped="encoding")
        try:
            file = _File(self, source, target.language, selection, stages, likely)
            return file.search() if search else file.rewrite()
        except (TooDeep, RecursionError):
            return Outcome(skipped="too-deep")


class _File:
    def __init__(
        self,
        owner: Rewriter,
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
            return outcome._replace(more=self._changes_again())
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
        return self._outcome(rounds)

    def _runs_away(self, rounds: list[list[Match]]) -> bool:
        """Rules that settle make few rewrites after the first passes, next to the size of the file."""
        size = len(self.source.text)
        later = sum(match.status == "rewritten" for matches in rounds[2:] for match in matches)
        return len(rounds) > 2 and (len(self.text) > 16 * size + 10_000 or later > size // 2 + 500)

    def _changes_again(self) -> bool:
        before = self.text
        try:
            self._round()
        except TooDeep:
            return True
        return self.text != before

    def _round(self) -> list[Match]:
        matches = []
        for index in range(len(self.stages)):
            if self._likely is None:
                self._likely = self.owner.likely(self.text.encode(), self.stages)
            matches += self._stage(self._likely[index])
        return matches

    def _stage(self, matchers: Stage, search: bool = False) -> list[Match]:
        matches = []
        if guests := [matcher for matcher in matchers if matcher.language != self.language]:
            # The last comes first, so that the offsets of the others stay right.
            for island in reversed(islands(self._current, self.owner.rules.injections)):
                if own := [matcher for matcher in guests if matcher.language == island.language]:
                    tree = Tree(self.text[island.start : island.end], island.language)
                    matches += self._pass(tree, own, island.start, search, embedded=True)
        if own := [matcher for matcher in matchers if matcher.language == self.language]:
            matches += self._pass(self._current, own, 0, search, embedded=False)
        return matches

    @property
    def _current(self) -> Tree:
        if self._tree is None:
            self._tree = Tree(self.text, self.language)
        return self._tree

    def _pass(self, tree: Tree, matchers: Stage, offset: int, search: bool, embedded: bool) -> list[Match]:
        # Most parsed files have no match, and a hook that finds none should not pay for these imports.
        if not (found := find_matches(tree.root.sg, matchers)):
            return []
        from .notes import as_match
        from .one_pass import Pass, Policy, run_pass, survey

        known = len(self.history.layers)

        def origin(span: Span) -> Span:
            return self.history.origin((span[0] + offset, span[1] + offset), known)

        policy = Policy(
            self.owner.allow,
            lambda rule, span: self.selection is EVERYTHING or self._is_selected(rule, origin(span)),
            ascii_only=not self.source.is_utf8,
            embedded=embedded,
        )
        result, layers, notes = Pass(tree, [], survey(tree, found, policy)) if search else run_pass(tree, found, policy)
        if result.text != tree.text:
            text = self.text[:offset] + result.text + self.text[offset + len(tree.text) :]
            host = Tree(text, self.language) if embedded else result
            if not embedded or self._still_encloses(host, offset, result.text):
                self.text, self._tree, self._likely = text, host, None
                self.history.layers += [layer.moved(offset) if offset else layer for layer in layers if layer.changes]
            else:
                broken = Hold("syntax-error", f"in the {self.language} around it")
                notes = [n._replace(status="held", hold=broken) if n.status == "rewritten" else n for n in notes]
        return [as_match(self.source, note, origin(note.span)) for note in notes]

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
        from .notes import explain

        rules = sorted({match.rule for found in rounds[since:] for match in found if match.status == "rewritten"})
        message = explain(Hold(reason, ", ".join(rules)))
        held = (
            m._replace(status="held", reason=reason, message=message) if m.status == "rewritten" else m
            for m in rounds[0]
        )
        return Outcome(matches=_in_order(list(held)))


def _in_order(matches: list[Match]) -> tuple[Match, ...]:
    return tuple(sorted(matches, key=lambda match: (match.start, -match.end)))
