"""Runs rule tests: ast-grep's `valid`, `invalid` and snapshots, and our `before` and `after` cases."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..config import versions
from ..config.files import Files
from ..config.loading import LoadedRules
from ..config.reader import Reader
from ..config.wanted import Rules
from ..errors import UsageError, suggest
from ..git.repository import Repository
from ..languages.catalog import language_named
from ..planning.rewriting import BuiltRecipe, Job, Rewritten, rewrite_file
from ..planning.sources import load_whole
from ..plans.recipe import Recipe
from ..rewrite.results import EVERY_MATCH, MatchFilter, PlainMatch, Status
from ..rewrite.rewriter import Target
from ..rules import keys
from ..rules.fields import Document
from ..rules.ruleset import RuleSet
from ..rules.screening import Screen
from ..syntax.depth import TooDeep

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Case:
    """One piece of code in a test, and how it fared."""

    rule: str
    place: str
    source: str
    #: Empty if it passed.
    problem: str = ""
    expected: str | None = None
    actual: str | None = None


@dataclass(frozen=True, slots=True)
class TestRun:
    """The results of all cases."""

    cases: tuple[Case, ...]
    notes: tuple[str, ...]

    @property
    def failures(self) -> list[Case]:
        return [case for case in self.cases if case.problem]


def run_tests(repository: Repository, wanted: Rules) -> TestRun:
    """Run the tests of the wanted rules, those that are switched off included."""
    # Every rule is loaded, so that a test for another rule is not taken for one with a misspelt id.
    loaded = load_whole(repository, wanted._replace(only=(), skip=(), language=None))
    rules = loaded.rules.switched_on()
    chosen = rules.without(wanted.skip)
    if wanted.only:
        chosen = chosen.only(wanted.only)
    project_tests, snapshots = _read_test_folders(repository, loaded, wanted)
    declared = versions.in_worktree(repository, Files())
    recipe = Recipe(rules.to_stored(), repeat=wanted.repeat, allow=tuple(wanted.allow), versions=declared)

    cases: list[Case] = []
    notes = list(loaded.notes)
    tested = set()
    for folder, written in (*loaded.tests, *(("", test) for test in project_tests)):
        body = Screen(notes).test(written.body, written.place)
        rule_id = written.place.text(body, "id")
        home = _nearest_folder_with(rules, rule_id, folder)
        if home is None:
            known = [rule.id for rule in rules.rules]
            raise written.place.error(f"the test is for an unknown rule '{rule_id}'", suggest(rule_id, known))
        single = _just(chosen, rule_id, home)
        if single.rules:
            tested.add((home, rule_id))
            test = Document(body, written.place.in_rule(rule_id))
            built = BuiltRecipe(recipe._replace(rules=single.to_stored()), single)
            tester = _Tester(built, test, wanted.language, folder or repository.prefix)
            cases += tester.run(snapshots.get(rule_id, {}))
            notes += dict.fromkeys(tester.notes)
    if not cases:
        hint = "add a document with the rule's 'id' and 'cases: [{before: ..., after: ...}]'"
        raise UsageError("there are no rule tests", hint)

    own = (rule for rule in chosen.rules if rule.origin.rpartition(":")[0] not in loaded.shared_origins)
    untested = [rule.id for rule in own if (rule.governs, rule.id) not in tested]
    if untested:
        notes.append(f"no tests for: {', '.join(untested)}")
    return TestRun(tuple(cases), tuple(notes))


def _nearest_folder_with(rules: RuleSet, rule_id: str, folder: str) -> str | None:
    """The folder of the rule that has an id for the files in a folder."""
    return max(
        (rule.governs for rule in rules.rules if rule.id == rule_id and folder.startswith(rule.governs)), default=None
    )


def _just(rules: RuleSet, rule_id: str, folder: str) -> RuleSet:
    return rules.keeping(lambda rule: (rule.governs, rule.id) == (folder, rule_id))


def _read_test_folders(
    repository: Repository, loaded: LoadedRules, wanted: Rules
) -> tuple[list[Document], dict[str, Json]]:
    """The tests of an ast-grep project, and its snapshots by rule and source."""
    reader = Reader(repository.root, Files())
    known = {rule.id for rule in loaded.rules.defined}
    tests = []
    snapshots = {}
    for folder in loaded.test_folders:
        for document in _documents_in(reader, folder.snapshots):
            rule_id = _rule_id(document, "a snapshot file")
            snapshots[rule_id] = document.place.section(document.body, "snapshots")
        for document in _documents_in(reader, folder.path):
            rule_id = _rule_id(document, "a test")
            if "snapshots" in document.body:
                continue
            # The project's tests may be for rules other than the ones that were named, or passed over.
            should_be_known = wanted.standing and rule_id not in loaded.passed_over_ids
            if rule_id in known or should_be_known:
                tests.append(document)
    return tests, snapshots


def _documents_in(reader: Reader, folder: str) -> Iterable[Document]:
    if not os.path.isdir(folder):
        return ()
    return reader.documents_at(folder)


def _rule_id(document: Document, what: str) -> str:
    body = document.place.mapping(document.body, what)
    return document.place.text(body, "id")


class _Tester:
    """Runs the cases of one test, with a recipe that has only its rule. A case has to pass in each language."""

    def __init__(self, built: BuiltRecipe, test: Document, default_language: str | None, folder: str) -> None:
        """`folder` is the current one, whose project says which release the results have to compile with."""
        self._built = built
        (self._rule,) = built.rules.rules
        self._body = test.body
        self._place = test.place
        self.notes: list[str] = []
        languages = test.place.languages(test.body, "language") or self._rule.languages
        if not languages and default_language:
            languages = (default_language,)
        if not languages:
            raise test.place.error("neither the rule nor its test names a language", "add 'language' to the test")
        self._targets = []
        for language in map(language_named, languages):
            version = versions.version_for(folder, language, built.recipe.versions)
            self._targets.append(Target(language, rules=(0,), named=True, version=version, path=self._rule.governs))

    def run(self, snapshots: Json) -> Iterator[Case]:
        """Each case with its result. `snapshots` are those of the rule, by source."""
        place = self._place
        for key in ("valid", "invalid"):
            for source in place.texts(self._body, key):
                case = Case(self._rule.id, str(place.at(self._body, key)), source)
                snapshot = place.section(snapshots, source)
                should_match = key == "invalid"
                yield _worst([self._matching(case, target, should_match, snapshot) for target in self._targets])
        for item in place.items(self._body, "cases"):
            here = place.at(item)
            here.mapping(item, "a case", keys.CASE)
            case = Case(self._rule.id, str(here), here.text(item, "before"), expected=here.text(item, "after"))
            yield _worst([self._rewriting(case, target) for target in self._targets])

    def _rewriting(self, case: Case, target: Target) -> Case:
        rewritten = self._rewrite(case, target)
        actual = rewritten.after.decode()
        if _is_expected(actual, case):
            return case
        hold = _first_hold(rewritten)
        if hold:
            return replace(case, problem=f"the match was held: {hold}", actual=actual)
        return replace(case, problem="the result differs", actual=actual)

    def _matching(self, case: Case, target: Target, should_match: bool, snapshot: Json) -> Case:
        try:
            # As in `ast-grep test`, a suppression comment hides no match.
            matches = self._built.rewriter.plain_matches(case.source, target)
        except TooDeep:
            return replace(case, problem="the code is nested too deeply")
        if matches and not should_match:
            return replace(case, problem="valid code was matched")
        if should_match and not matches:
            return replace(case, problem="invalid code was not matched")
        if should_match and snapshot:
            return self._against_snapshot(case, target, matches[0], snapshot)
        return case

    def _against_snapshot(self, case: Case, target: Target, first: PlainMatch, snapshot: Json) -> Case:
        """Compare with a snapshot, which holds ast-grep's own text for the first match alone."""
        labels = [self._place.mapping(label, "a label") for label in self._place.items(snapshot, "labels")]
        # Unless the rule has labels of its own, the snapshot's first label is the match.
        if labels and not self._rule.labels:
            expected = str(labels[0].get("source")).strip()
            if expected != first.text.strip():
                return replace(
                    case, problem="the match differs from the snapshot", expected=expected, actual=first.text
                )
        has_fix = self._rule.fix is not None
        if has_fix != ("fixed" in snapshot):
            return replace(case, problem="only one of the rule and its snapshot has a fix")
        if not has_fix:
            return case
        return self._fixing_first(replace(case, expected=self._place.text(snapshot, "fixed", "")), target, first)

    def _fixing_first(self, case: Case, target: Target, first: PlainMatch) -> Case:
        """Fix only the first match. The case passes with our result, or with ast-grep's, which has no repairs."""
        found = self._built.rewriter.search(case.source.encode(), target).matches
        later = frozenset(match.key for match in found if match.key != found[0].key)
        rewritten = self._rewrite(case, target, MatchFilter(declined=later))
        ours = rewritten.after.decode()
        hold = _first_hold(rewritten)
        passes = _is_expected(ours, case) or any(_is_expected_but_for_space(text, case) for text in first.unrepaired)
        if not passes:
            # A held match leaves the source as it is, which would not show what is wrong with the fix.
            actual = max(first.unrepaired, key=len) if hold else ours
            return replace(case, problem="the result differs", actual=actual)
        if hold:
            self.notes.append(f"{case.place}: rule '{case.rule}': the match would be held: {hold}")
        return case

    def _rewrite(self, case: Case, target: Target, wanted: MatchFilter = EVERY_MATCH) -> Rewritten:
        """Rewrite a case, which is in no file and so has no path."""
        return rewrite_file(self._built, Job(path="", target=target, data=case.source.encode(), wanted=wanted))


def _worst(results: list[Case]) -> Case:
    """The first result that failed, or else the first."""
    for case in results:
        if case.problem:
            return case
    return results[0]


def _first_hold(rewritten: Rewritten) -> str:
    """Why the first held match is held; empty if none is."""
    for match in rewritten.matches:
        if match.status is Status.HELD:
            return match.message
    return ""


def _is_expected(text: str, case: Case) -> bool:
    return text.rstrip("\n") == (case.expected or "").rstrip("\n")


def _is_expected_but_for_space(text: str, case: Case) -> bool:
    return "".join(text.split()) == "".join((case.expected or "").split())
