"""A rule set made ready to run on any file: ast-grep rules in one stage, then each op in its own."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..languages.catalog import LANGUAGES
from ..rules.prefilter import Haystack
from ..rules.ruleset import RuleSet
from ..skips import Skip
from ..text.source import Source, why_unreadable
from .embedded import guest_languages
from .matching import Matcher, Stage
from .python import versions
from .results import EVERY_MATCH, NOTHING, MatchFilter, Outcome, PlainMatch
from .stops import TooDeep
from .tree import is_bracketed_too_deeply

_MANY_RULES = 20


class Target(NamedTuple):
    """All that a file's path decides."""

    language: str
    #: Positions in the rule set of the rules that cover the path.
    rules: tuple[int, ...]
    #: The file was named outright, so a pattern without a language reaches it whatever it is.
    named: bool = False
    #: The oldest Python that the file's project runs on.
    python: str = versions.DEFAULT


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

    def may_be_slow(self, target: Target) -> bool:
        """Whether even a small file could keep the engine busy for long."""
        return bool(self.rules.injections) or any(
            matcher.searches_relatives for stage in self.stages(target) for matcher in stage
        )

    def rewrite(self, data: bytes, target: Target, wanted: MatchFilter = EVERY_MATCH) -> Outcome:
        """The edits that the rules make to a file, and what became of each match."""
        return self.run(data, target, wanted, False)

    def search(self, data: bytes, target: Target, wanted: MatchFilter = EVERY_MATCH) -> Outcome:
        """The matches of every rule in the file as it is."""
        return self.run(data, target, wanted, True)

    def plain_matches(self, text: str, target: Target) -> list[PlainMatch]:
        """Every match in a text, as `ast-grep test` sees it. It raises `TooDeep` for code that is nested so."""
        from .binding import Bound
        from .matching import find_matches
        from .tree import Tree
        from .unrepaired import unrepaired

        if is_bracketed_too_deeply(text.encode()):
            raise TooDeep
        matchers = [m for stage in self.stages(target) for m in stage if m.language == target.language]
        tree = Tree(text, target.language)
        try:
            bounds = [Bound(tree, *found) for found in find_matches(tree.root.sg, matchers)]
            return [PlainMatch(b.node.text, tuple(unrepaired(b)) if b.matcher.rule.fix else ()) for b in bounds]
        except RecursionError:
            raise TooDeep from None

    def reaches(self, target: Target) -> bool:
        """Whether any rule applies to files of this target."""
        return bool(self.stages(target))

    def may_match(self, data: bytes, target: Target) -> bool:
        """Whether the file has all the words of any rule, and so has to be parsed."""
        return any(self.likely(data, self.stages(target)))

    def run(self, data: bytes, target: Target, selection: MatchFilter, search: bool) -> Outcome:
        stages = self.stages(target)
        if reason := why_unreadable(data):
            # Without its NUL bytes, UTF-16 spells a rule's words as ASCII does.
            return Outcome(skipped=reason, ruled_out=not any(self.likely(data.replace(b"\0", b""), stages)))
        likely = self.likely(data, stages)
        if not any(likely):
            return NOTHING
        if is_bracketed_too_deeply(data):
            return Outcome(skipped=Skip.TOO_DEEP)
        source = Source(data)
        if not source.is_reversible:
            return Outcome(skipped=Skip.ENCODING)
        # Most files end above, and a hook that finds nothing should not pay for this import.
        from .final_check import checked_rewrite
        from .passes import Care, Passes

        start = partial(Passes, self, source, target, selection, likely)
        try:
            return start(Care()).search() if search else checked_rewrite(start)
        except (TooDeep, RecursionError):
            return Outcome(skipped=Skip.TOO_DEEP)
