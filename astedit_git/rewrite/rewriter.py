"""A rule set made ready to run on any file. This is the way into the rewrite core.

Most files lack the rules' words and are never parsed. The rest of the core is imported only for one that has them,
so that a hook which finds nothing does not pay for it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..languages.base import Home
from ..languages.catalog import LANGUAGES, load_language
from ..rules.model import Rule
from ..rules.ruleset import RuleSet
from ..skips import Skip
from ..syntax.depth import TooDeep, is_bracketed_too_deeply
from ..syntax.tree import Tree
from ..text.generated import Generated
from ..text.source import Source, why_unreadable
from .match.embedded import Host
from .match.matcher import Matcher, Step, by_folder
from .match.prefilter import Haystack
from .presumption import Tentative, refuted
from .results import EVERY_MATCH, NOTHING, MatchFilter, Outcome, PlainMatch

if TYPE_CHECKING:
    from .routine.precedents import Learnt
    from .task import Task


class Target(NamedTuple):
    """All that a file's path decides."""

    language: str
    #: Positions in the rule set of the rules that cover the path.
    rules: tuple[int, ...]
    #: The file was named outright, so a pattern without a language reaches it whatever it is.
    named: bool = False
    #: The oldest release of its language that the file's project runs on, if it says.
    version: str | None = None
    #: The path itself, if a rule speaks of names, which can depend on where a file stands.
    path: str = ""
    generated: Generated = Generated.NO


class Rewriter:
    """Runs one rule set on the bytes of any file.

    `repeat` runs passes until one changes nothing, and `allow` names the risks that every rule accepts.
    Without `shortcuts` it parses every file and checks every match, which is slow and must give the same result.
    """

    def __init__(self, rules: RuleSet, repeat: bool = False, allow: Sequence[str] = (), shortcuts: bool = True) -> None:
        self.rules = rules
        self.repeat = repeat
        self.allow = frozenset(allow)
        self._takes_shortcuts = shortcuts
        self._lessons: Learnt = {}
        self._matchers: dict[tuple[str, str, str], Matcher | None] = {}
        self._steps: dict[Target, list[Step]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """What a worker is sent. It makes its own matchers, for the languages that it has loaded itself."""
        return Rewriter, (self.rules, self.repeat, tuple(self.allow), self._takes_shortcuts)

    def rewrite(self, data: bytes, target: Target, wanted: MatchFilter = EVERY_MATCH) -> Outcome:
        """The edits that the rules make to a file, and what became of each match."""
        outcome, presumption = self.rewrite_tentatively(data, target, wanted)
        if presumption and refuted({0: presumption}):
            return self.rewrite_with_judge(data, target, wanted)
        return outcome

    def rewrite_tentatively(self, data: bytes, target: Target, wanted: MatchFilter) -> Tentative:
        """The first half of `rewrite`, for a caller that has many files."""
        return self._run(_rewrite, data, target, wanted, may_presume=self._takes_shortcuts)

    def rewrite_with_judge(self, data: bytes, target: Target, wanted: MatchFilter) -> Outcome:
        """The second half, for a file whose presumption was refuted."""
        return self._run(_rewrite, data, target, wanted).outcome

    def search(self, data: bytes, target: Target, wanted: MatchFilter = EVERY_MATCH) -> Outcome:
        """The matches of every rule in the file as it is."""
        return self._run(_search, data, target, wanted).outcome

    def plain_matches(self, text: str, target: Target) -> list[PlainMatch]:
        """Every match in a text, as `ast-grep test` sees it. It raises `TooDeep` for code that is nested so."""
        from .names.file import File
        from .plain import plain_matches

        if is_bracketed_too_deeply(text.encode()):
            raise TooDeep
        language = load_language(target.language)
        own = [matcher for step in self._steps_for(target) for matcher in step if matcher.language is language]
        try:
            return plain_matches(File(Tree(text, language.grammar), language, self._home(target)), own)
        except RecursionError:
            raise TooDeep from None

    def reaches(self, target: Target) -> bool:
        """Whether any rule applies to files of this target."""
        return bool(self._steps_for(target))

    def may_match(self, data: bytes, target: Target) -> bool:
        """Whether the file has all the words of any rule, and so has to be parsed."""
        return any(self._likely_steps(target, data))

    def may_be_slow(self, target: Target) -> bool:
        """Whether even a small file could keep the engine busy for long."""
        if self.rules.injections:
            return True
        return any(matcher.searches_relatives for step in self._steps_for(target) for matcher in step)

    def _run(
        self,
        work: Callable[["Task"], Tentative],
        data: bytes,
        target: Target,
        wanted: MatchFilter,
        may_presume: bool = False,
    ) -> Tentative:
        task = self._task_or_outcome(data, target, wanted, may_presume)
        if isinstance(task, Outcome):
            return Tentative(task)
        try:
            return work(task)
        except (TooDeep, RecursionError):
            return Tentative(Outcome(skipped=Skip.TOO_DEEP))

    def _task_or_outcome(self, data: bytes, target: Target, wanted: MatchFilter, may_presume: bool) -> "Task | Outcome":
        """The outcome of a file that need not or cannot be parsed, and the task for any other."""
        if reason := why_unreadable(data):
            if target.generated.holds_for(data):
                return Outcome(skipped=Skip.GENERATED) if self.may_match(data, target) else NOTHING
            # Without its NUL bytes, UTF-16 spells a rule's words as ASCII does.
            return Outcome(skipped=reason, ruled_out=not self.may_match(data.replace(b"\0", b""), target))
        likely_steps = self._likely_steps(target, data)
        if not any(likely_steps):
            return NOTHING
        if target.generated.holds_for(data):
            return Outcome(skipped=Skip.GENERATED)
        if is_bracketed_too_deeply(data):
            return Outcome(skipped=Skip.TOO_DEEP)
        source = Source(data)
        if not source.is_reversible:
            return Outcome(skipped=Skip.ENCODING)
        from .task import Task

        return Task(
            source=source,
            language=load_language(target.language),
            version=target.version,
            home=self._home(target),
            host=self._host(target),
            steps=self._steps_for(target),
            likely_steps=likely_steps,
            likely_steps_for=partial(self._likely_steps, target),
            wanted=wanted,
            repeat=self.repeat,
            allow=self.allow,
            lessons=self._lessons if self._takes_shortcuts else None,
            may_presume=may_presume,
        )

    def _home(self, target: Target) -> Home:
        """The outer rules share the folder of their project, but for ops, which start from the root."""
        rules = (self.rules.rules[position] for position in target.rules)
        folders = (rule.folder for rule in rules if not rule.is_nested)
        return Home(target.path, max(folders, key=len, default=""))

    def _host(self, target: Target) -> Host:
        return Host(load_language(target.language), self.rules.injections)

    def _likely_steps(self, target: Target, data: bytes) -> list[Step]:
        """The steps, with only the matchers that a text does not rule out."""
        steps = self._steps_for(target)
        if not self._takes_shortcuts:
            return steps
        haystack = Haystack(data, rules=sum(map(len, steps)))
        return [[matcher for matcher in step if haystack.meets(matcher.need)] for step in steps]

    def _steps_for(self, target: Target) -> list[Step]:
        """One step for all ast-grep rules, and then one for each op, which sees the output of those before it."""
        if target.path:
            target = target._replace(path="")
        if target not in self._steps:
            all_rules = self.rules.rules
            rules = [all_rules[position] for position in target.rules]
            languages = list(dict.fromkeys([target.language, *self._host(target).guests]))
            matchers = {rule.id: self._matchers_for(rule, languages, target) for rule in rules}
            first = [matcher for rule in rules if not rule.is_op for matcher in matchers[rule.id]]
            later = [matchers[rule.id] for rule in rules if rule.is_op]
            self._steps[target] = [step for step in (*by_folder(first), *later) if step]
        return self._steps[target]

    def _matchers_for(self, rule: Rule, languages: Sequence[str], target: Target) -> list[Matcher]:
        """A rule's matchers for a file's own language, and for those that can be embedded in it."""
        matchers = []
        for language in languages:
            if not _applies(rule, language, target):
                continue
            key = (rule.governs, rule.id, language)
            if key not in self._matchers:
                self._matchers[key] = Matcher.of(rule, load_language(language))
            if matcher := self._matchers[key]:
                matchers.append(matcher)
        return matchers


def _applies(rule: Rule, language: str, target: Target) -> bool:
    if rule.languages:
        return language in rule.languages
    return LANGUAGES[language].programming or (target.named and language == target.language)


def _rewrite(task: "Task") -> Tentative:
    from .by_excerpt import rewrite_by_excerpt
    from .whole_file import rewrite

    return rewrite_by_excerpt(task) or rewrite(task)


def _search(task: "Task") -> Tentative:
    from .attempt import search

    return Tentative(search(task))
