"""Runs rule tests: ast-grep's `valid`, `invalid` and snapshots, and our `before` and `after` cases."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..errors import UsageError, suggest
from ..git.repository import Repository
from ..rewrite.binding import Bound
from ..rewrite.matching import Matcher, find_matches
from ..rewrite.results import Outcome, Selection
from ..rewrite.rewriter import Rewriter, Target
from ..rewrite.source import Source
from ..rewrite.tree import Tree
from ..rewrite.unrepaired import unrepaired
from ..rules.fields import Place
from ..rules.languages import language_named
from ..rules.ruleset import RuleSet
from ..rules.sources import Loader, Rules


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
    cases: list[Case] = []
    for document, place in documents:
        place.mapping(document, "a test", ("id", "language", "valid", "invalid", "cases"))
        if (name := place.text(document, "id")) not in known:
            raise place.error(f"the test is for an unknown rule '{name}'", suggest(name, known))
        if name in chosen:
            tester = _Tester(rules.only([name]), wanted, document, place._replace(rule=name))
            cases += tester.run(snapshots.get(name, {}))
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
    def __init__(self, rules: RuleSet, wanted: Rules, document: dict[str, Any], place: Place) -> None:
        self.rule = rules.rules[0]
        self.rewriter = Rewriter(rules, wanted.repeat, wanted.allow)
        self.document = document
        self.place = place
        named = place.texts(document, "language") or self.rule.languages or filter(None, [wanted.language])
        self.languages = [language_named(name) for name in named]
        if not self.languages:
            raise place.error("neither the rule nor its test names a language", "add 'language' to the test")

    def run(self, snapshots: dict[str, Any]) -> Iterator[Case]:
        """A case has to pass in each of the rule's languages."""
        place, document = self.place, self.document

        def first_failure(results: Iterator[Case]) -> Case:
            return max(results, key=lambda case: bool(case.problem))

        for key in ("valid", "invalid"):
            for text in map(str, place.items(document, key)):
                case = Case(self.rule.id, str(place.at(document, key)), text)
                snapshot = place.section(snapshots, text)
                yield first_failure(self._matching(case, name, key == "invalid", snapshot) for name in self.languages)
        for item in place.items(document, "cases"):
            here = place.at(item)
            before = here.text(here.mapping(item, "a case", ("before", "after")), "before")
            case = Case(self.rule.id, str(here), before, expected=here.text(item, "after"))
            yield first_failure(self._rewriting(case, name, Selection()) for name in self.languages)

    def _outcome(self, text: str, language: str, selection: Selection, search: bool = False) -> Outcome:
        return self.rewriter.run(text.encode(), Target(language, (0,), named=True), selection, search)

    def _rewriting(self, case: Case, language: str, selection: Selection) -> Case:
        outcome = self._outcome(case.source, language, selection)
        actual = Source(case.source.encode()).edited(outcome.edits).decode()
        if actual.rstrip("\n") == (case.expected or "").rstrip("\n"):
            return case
        held = [f"the match was held: {match.message}" for match in outcome.matches if match.status == "held"]
        return case._replace(problem=held[0] if held else "the result differs", actual=actual)

    def _matching(self, case: Case, language: str, should_match: bool, snapshot: dict[str, Any]) -> Case:
        matches = self._outcome(case.source, language, Selection(), search=True).matches
        if bool(matches) != should_match:
            return case._replace(problem="valid code was matched" if matches else "invalid code was not matched")
        if not (should_match and snapshot):
            return case
        labels = [self.place.mapping(label, "a label") for label in self.place.items(snapshot, "labels")]
        if (
            labels
            and not self.rule.labels
            and (label := str(labels[0].get("source")).strip()) != matches[0].text.strip()
        ):
            return case._replace(problem="the match differs from the snapshot", expected=label, actual=matches[0].text)
        if ("fixed" in snapshot) != (self.rule.fix is not None):
            return case._replace(problem="only one of the rule and its snapshot has a fix")
        if self.rule.fix is None:
            return case
        # A snapshot holds ast-grep's own text for the first match alone.
        others = frozenset(
            (m.rule, m.start, m.end) for m in matches[1:] if (m.start, m.end) != (matches[0].start, matches[0].end)
        )
        result = self._rewriting(case._replace(expected=str(snapshot["fixed"])), language, Selection(declined=others))
        return case if result.problem == "the result differs" and self._only_repaired(result, language) else result

    def _only_repaired(self, case: Case, language: str) -> bool:
        tree = Tree(case.source, language)
        matcher = Matcher.of(self.rule, language)
        found = find_matches(tree.root.sg, [matcher]) if matcher else []
        versions = unrepaired(Bound(tree, *found[0])) if found else []
        return any("".join(version.split()) == "".join((case.expected or "").split()) for version in versions)
