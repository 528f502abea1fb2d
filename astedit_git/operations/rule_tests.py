"""Runs rule tests: ast-grep's `valid`, `invalid` and snapshots, and our `before` and `after` cases."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..config import python_targets
from ..config.sources import Loader, Rules
from ..errors import UsageError, suggest
from ..git.repository import Repository
from ..languages.catalog import language_named
from ..rewrite.results import MatchFilter, Outcome, PlainMatch, TooDeep
from ..rewrite.rewriter import Rewriter, Target
from ..rules import keys
from ..rules.fields import Place
from ..rules.ruleset import RuleSet
from ..rules.screening import Screen
from ..text.source import Source


class Case(NamedTuple):
    rule: str
    place: str
    source: str
    #: Empty if it passed.
    problem: str = ""
    expected: str | None = None
    actual: str | None = None


class TestRun(NamedTuple):
    cases: tuple[Case, ...]
    notes: tuple[str, ...]

    @property
    def failures(self) -> list[Case]:
        return [case for case in self.cases if case.problem]


def run_tests(repository: Repository, wanted: Rules) -> TestRun:
    loader = Loader(repository.root, repository.cwd)
    rules = loader.load(wanted._replace(only=(), language=None)).switched_on()
    known = [rule.id for rule in rules.rules]
    chosen = [rule.id for rule in (rules.only(wanted.only) if wanted.only else rules).rules]
    documents = list(loader.tests)
    snapshots: dict[str, dict[str, Any]] = {}
    notes = list(loader.notes)
    for folder, snapshot_folder in loader.test_folders:
        for document, place in loader.documents_in(snapshot_folder) if os.path.isdir(snapshot_folder) else ():
            snapshots[place.text(place.mapping(document, "a snapshot file"), "id")] = place.section(
                document, "snapshots"
            )
        for document, place in loader.documents_in(folder) if os.path.isdir(folder) else ():
            name = place.text(place.mapping(document, "a test"), "id")
            # The project's tests may be for rules other than the ones that were named, or passed over.
            if "snapshots" not in document and (name in known or (wanted.standing and name not in loader.passed_over)):
                documents.append((document, place))
    python = python_targets.version_for(repository.prefix, python_targets.in_worktree(repository, loader.files))
    cases: list[Case] = []
    for written, place in documents:
        document = Screen(notes).test(written, place)
        if (name := place.text(document, "id")) not in known:
            raise place.error(f"the test is for an unknown rule '{name}'", suggest(name, known))
        if name in chosen:
            tester = _Tester(rules.only([name]), wanted, document, place._replace(rule=name), python)
            cases += tester.run(snapshots.get(name, {}))
            notes += dict.fromkeys(tester.notes)
    if not cases:
        raise UsageError(
            "there are no rule tests",
            "add a document with the rule's 'id' and 'cases: [{before: ..., after: ...}]'",
        )
    tested = {case.rule for case in cases}
    if untested := [name for name in chosen if name not in tested]:
        notes.append(f"no tests for: {', '.join(untested)}")
    return TestRun(tuple(cases), tuple(notes))


class _Tester:
    """Runs the cases of one test document."""

    def __init__(self, rules: RuleSet, wanted: Rules, document: dict[str, Any], place: Place, python: str) -> None:
        self.python = python
        self.rule = rules.rules[0]
        self.rewriter = Rewriter(rules, wanted.repeat, wanted.allow)
        self.document = document
        self.place = place
        self.notes: list[str] = []
        named = place.languages(document, "language") or self.rule.languages or filter(None, [wanted.language])
        self.languages = [language_named(name) for name in named]
        if not self.languages:
            raise place.error("neither the rule nor its test names a language", "add 'language' to the test")

    def run(self, snapshots: dict[str, Any]) -> Iterator[Case]:
        """A case has to pass in each of the rule's languages."""
        place, document = self.place, self.document

        def first_failure(results: Iterator[Case]) -> Case:
            return max(results, key=lambda case: bool(case.problem))

        for key in ("valid", "invalid"):
            for text in place.texts(document, key):
                case = Case(self.rule.id, str(place.at(document, key)), text)
                snapshot = place.section(snapshots, text)
                yield first_failure(self._matching(case, name, key == "invalid", snapshot) for name in self.languages)
        for item in place.items(document, "cases"):
            here = place.at(item)
            before = here.text(here.mapping(item, "a case", keys.CASE), "before")
            case = Case(self.rule.id, str(here), before, expected=here.text(item, "after"))
            yield first_failure(self._rewriting(case, name) for name in self.languages)

    def _target(self, language: str) -> Target:
        return Target(language, (0,), named=True, python=self.python)

    def _outcome(self, text: str, language: str, selection: MatchFilter, search: bool = False) -> Outcome:
        run = self.rewriter.search if search else self.rewriter.rewrite
        return run(text.encode(), self._target(language), selection)

    def _rewriting(self, case: Case, language: str) -> Case:
        outcome = self._outcome(case.source, language, MatchFilter())
        actual = _edited(case.source, outcome)
        if _is_expected(actual, case):
            return case
        if hold := _first_hold(outcome):
            return case._replace(problem=f"the match was held: {hold}", actual=actual)
        return case._replace(problem="the result differs", actual=actual)

    def _matching(self, case: Case, language: str, should_match: bool, snapshot: dict[str, Any]) -> Case:
        try:
            # As in `ast-grep test`, a suppression comment hides no match.
            matches = self.rewriter.plain_matches(case.source, self._target(language))
            if matches and not should_match:
                return case._replace(problem="valid code was matched")
            if should_match and not matches:
                return case._replace(problem="invalid code was not matched")
            if should_match and snapshot:
                return self._against_snapshot(case, language, matches, snapshot)
        except TooDeep:
            return case._replace(problem="the code is nested too deeply")
        return case

    def _against_snapshot(self, case: Case, language: str, matches: list[PlainMatch], snapshot: dict[str, Any]) -> Case:
        """A snapshot holds ast-grep's own text for the first match alone, without our repairs and holds."""
        first = matches[0]
        labels = [self.place.mapping(label, "a label") for label in self.place.items(snapshot, "labels")]
        if labels and not self.rule.labels:
            label = str(labels[0].get("source")).strip()
            if label != first.text.strip():
                return case._replace(problem="the match differs from the snapshot", expected=label, actual=first.text)
        if ("fixed" in snapshot) != (self.rule.fix is not None):
            return case._replace(problem="only one of the rule and its snapshot has a fix")
        if self.rule.fix is None:
            return case

        case = case._replace(expected=self.place.text(snapshot, "fixed", ""))
        outcome = self._rewrite_first_match(case.source, language)
        ours = _edited(case.source, outcome)
        theirs = first.unrepaired
        hold = _first_hold(outcome)
        if not _is_expected(ours, case) and not any(_is_expected_but_for_space(text, case) for text in theirs):
            return case._replace(problem="the result differs", actual=max(theirs, key=len) if hold else ours)
        if hold:
            self.notes.append(f"{case.place}: rule '{case.rule}': the match would be held: {hold}")
        return case

    def _rewrite_first_match(self, text: str, language: str) -> Outcome:
        found = self._outcome(text, language, MatchFilter(), search=True).matches
        spans = [match.key for match in found]
        later = frozenset(spans).difference(spans[:1])
        return self._outcome(text, language, MatchFilter(declined=later))


def _edited(text: str, outcome: Outcome) -> str:
    return Source(text.encode()).edited(outcome.edits).decode()


def _first_hold(outcome: Outcome) -> str:
    """Why the first held match is held; empty if none is."""
    return next((match.message for match in outcome.matches if match.status == "held"), "")


def _is_expected(text: str, case: Case) -> bool:
    return text.rstrip("\n") == (case.expected or "").rstrip("\n")


def _is_expected_but_for_space(text: str, case: Case) -> bool:
    return "".join(text.split()) == "".join((case.expected or "").split())
