"""The text of a file while it is being rewritten.

Each step changes the text, and some run on code that is embedded in it. But a match is reported, selected and
declined by its place in the file as it was. This module keeps the two apart.
"""

import gc
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..languages.base import Judge, Language
from ..rules.reasons import Reason
from ..syntax.tree import Tree
from ..text.edits import Edit, Span, splice
from ..text.offsets import History, Part, side_by_side
from .check.growth import growth_limit
from .check.triage import NotRoutine
from .fates import as_leftover, as_match, as_unsearched
from .holds import Hold
from .match.hits import Hit, find_hits, mark_overridden
from .match.matcher import Matcher, Step, by_folder, folder_for_names
from .match.suppression import Suppressions
from .match.unsearched import unsearched_places
from .meaning.bindings import Watched
from .names.file import File
from .names.fitting import fitted
from .names.importer import ImportKey
from .names.leftovers import mentions_of
from .policy import Policy
from .results import EVERY_MATCH, Match, MatchKey, Status
from .routine.excerpt import Excerpt
from .routine.precedents import RoutineChanges
from .routine.second_pass import ChangedExpressions
from .step import StepResult, StepRunner, first_fates
from .task import Task, all_matchers
from .values import Values


class Care(NamedTuple):
    """What earlier attempts at a file have shown to be needed."""

    judges_each_step: bool = False
    #: Held matches inside which nothing may be rewritten.
    kept_whole: tuple[MatchKey, ...] = ()


class _Area(NamedTuple):
    """A tree that matchers run on: the file's own, or that of a piece of embedded code."""

    file: File
    matchers: Step
    #: Where it starts in the latest text.
    offset: int = 0
    is_embedded: bool = False
    #: The matchers, of any step, whose rules override one of the area's.
    winners: Sequence[Matcher] = ()
    takes_shortcuts: bool = False

    @property
    def tree(self) -> Tree:
        return self.file.tree

    def hits(self) -> list[Hit]:
        hits = self._hits_of(self.matchers)
        if hits and self.winners:
            mark_overridden(hits, self._hits_of(self.winners))
        return hits

    def _hits_of(self, matchers: Sequence[Matcher]) -> list[Hit]:
        return find_hits(self.tree, [fitted(matcher, self.file, self.takes_shortcuts) for matcher in matchers])


class _Done(NamedTuple):
    """An area that a step has run on."""

    area: _Area
    result: StepResult

    @property
    def edit(self) -> Edit:
        return Edit(self.area.offset, self.area.offset + len(self.area.tree.text), self.result.tree.text)


class WorkingText:
    """A file's latest text, and the history that leads there from its source."""

    def __init__(self, task: Task, care: Care, excerpt: Excerpt | None = None) -> None:
        """With an excerpt, that is the text that changes. Matches and edits are placed in the source all the same."""
        self._task = task
        self._care = care
        self._judges: dict[Language, Judge | None] = {}
        self._history = History()
        self._excerpt = excerpt
        first = excerpt.tree if excerpt else Tree(task.source.text, task.language.grammar)
        self._first_text = first.text
        #: The latest text.
        self._file = File(first, task.language, task.home)
        self._likely_steps: Sequence[Step] | None = task.likely_steps
        #: The rules whose changes work only together with those that were made to the imports.
        self.tied_to_imports: set[str] = set()
        #: Whether every change so far was routine.
        self.is_routine = True
        #: The names that routine changes have counted on.
        self.watched: set[Watched] = set()
        #: Where the text differs from the source, if that is by one layer of routine changes.
        self._changed: ChangedExpressions | None = None
        #: The steps that follow the one that is being run.
        self.later_steps: Sequence[Step] = ()
        self._suspect_imports: set[ImportKey] = set()
        #: Where the expressions that any match has dealt with start, in the file as it was.
        self._matched_references: set[int] = set()

    @property
    def tree(self) -> Tree:
        return self._file.tree

    @property
    def _top_of_file(self) -> str:
        """A text that starts as the file does by now."""
        return self._task.source.text if self._excerpt else self.tree.text

    def edits(self) -> list[Edit]:
        """The edits that turn the source into the latest text."""
        edits = self._history.edits(self._first_text, self.tree.text)
        if self._excerpt is None:
            return edits
        return [Edit(*self._excerpt.origin(Span(edit.start, edit.end)), edit.text) for edit in edits]

    def likely_steps(self) -> Sequence[Step]:
        """The steps, with only the matchers that may match in the latest text."""
        if self._likely_steps is None:
            self._likely_steps = self._task.likely_steps_for(self.tree.text.encode())
        return self._likely_steps

    def judge_of(self, language: Language) -> Judge | None:
        if language not in self._judges:
            version = self._task.version if language is self._task.language else None
            self._judges[language] = language.judge(version)
        return self._judges[language]

    def free_earlier_trees(self) -> None:
        """Nodes and their parents refer to each other, so only a collection frees a tree."""
        if self.tree.is_huge:
            gc.collect()

    def search(self, matchers: Step, with_unsearched: bool) -> list[Match]:
        """The matches in the latest text, as found or suppressed."""
        matches: list[Match] = []
        for areas in (self._islands(matchers), self._whole_file(matchers)):
            done = []
            for area in areas:
                hits = area.hits()
                if with_unsearched:
                    matches += self._unsearched(area, hits)
                done.append(_Done(area, StepResult(first_fates(area.tree, self._wanted(hits, area)), area.tree)))
            matches += self._reports(done)
        return matches

    def rewrite(self, step: Step, with_unsearched: bool) -> list[Match]:
        """Runs a step: first on the embedded code, and then on the text that this leaves."""
        in_islands = self._rewrite_areas(self._islands(step), with_unsearched)
        return in_islands + self._rewrite_areas(self._whole_file(step), with_unsearched)

    def can_rewrite(self, matchers: Step, ignored: frozenset[MatchKey]) -> bool:
        """Whether any match in the latest text, other than the ignored ones, could be rewritten."""
        if changed := self._changed:
            language = self._task.language
            matchers = [one for one in matchers if one.language is not language or changed.may_hold_a_match(one)]
        for area in (*self._islands(matchers), *self._whole_file(matchers)):
            hits = self._wanted(area.hits(), area)
            if ignored:
                hits = [hit for hit in hits if self._key(hit, area) not in ignored]
            if hits and self._excerpt:
                raise NotRoutine
            if self._runner(area, always_judges=True).would_change_anything(hits):
                return True
        return False

    def leftovers(self) -> list[Match]:
        """What the latest text still has of the things that the rules migrate, and no match has dealt with."""
        task = self._task
        migrating = [
            one for one in all_matchers(self.likely_steps()) if one.rule.given and one.language is task.language
        ]
        if not migrating:
            return []
        suppressions = Suppressions(self.tree)
        found: dict[int, Match] = {}
        for matcher in migrating:
            imports = self._file_for([matcher]).imports
            assert imports is not None, "a rule has names only in a language that has them"
            terms = matcher.vocabulary.migrated
            for mention in (one for term in terms for one in mentions_of(term, imports.names, self._suspect_imports)):
                key = MatchKey(matcher.rule.id, *self._history.origin(mention.span))
                is_from_a_fix = key.span.of(task.source.text) != mention.span.of(self.tree.text)
                if is_from_a_fix or key.start in self._matched_references or not task.wanted.admits(key, task.source):
                    continue
                if not suppressions.cover(key.rule, mention.span.start):
                    found.setdefault(key.start, as_leftover(matcher.rule, mention, task.source, key.span))
        return list(found.values())

    def _note_references(self, hits: list[Hit], done: _Done) -> None:
        """The hits that the step was not given count too."""
        known = {fate.hit: fate.values for fate in done.result.fates}
        for hit in (hit for hit in hits if hit.rule.given):
            for reference in (known.get(hit) or Values(hit)).references:
                origin = self._origin(Span(reference.start, reference.start + 1), done.area)
                self._matched_references.add(origin.start)

    def _whole_file(self, matchers: Step) -> list[_Area]:
        own = [matcher for matcher in matchers if matcher.language is self._task.language]
        takes_shortcuts = self._task.lessons is not None
        return [
            _Area(self._file_for(group), group, winners=self._winners_over(group), takes_shortcuts=takes_shortcuts)
            for group in by_folder(own)
        ]

    def _file_for(self, matchers: Step) -> File:
        """The latest text, as seen from the folder of these rules."""
        folder = next(filter(None, map(folder_for_names, matchers)), None)
        if folder is None:
            return self._file
        return File(self.tree, self._task.language, self._task.home._replace(folder=folder))

    def _winners_over(self, matchers: Step) -> Step:
        ids = {matcher.rule.id for matcher in matchers}
        overriding = (one for one in all_matchers(self._task.steps) if not ids.isdisjoint(one.rule.overrides))
        return [one for one in overriding if one.language is matchers[0].language]

    def _islands(self, matchers: Step) -> list[_Area]:
        guests = [matcher for matcher in matchers if matcher.language is not self._task.language]
        if not guests:
            return []
        areas = []
        for island in self._task.host.islands(self.tree):
            if own := [matcher for matcher in guests if matcher.language.name == island.language]:
                tree = Tree(island.span.of(self.tree.text), own[0].language.grammar)
                file = File(tree, own[0].language, self._task.home)
                areas.append(_Area(file, own, island.span.start, is_embedded=True, winners=self._winners_over(own)))
        return areas

    def _rewrite_areas(self, areas: list[_Area], with_unsearched: bool) -> list[Match]:
        matches: list[Match] = []
        done = []
        for area in areas:
            hits = area.hits()
            routine = self._routine_changes(area, hits)
            if with_unsearched:
                matches += self._unsearched(area, hits)
            done.append(_Done(area, self._runner(area).run(self._wanted(hits, area), routine)))
            self._note_references(hits, done[-1])
            if routine:
                self.watched |= routine.watched
        done = self._still_enclosed(done)
        matches += self._reports(done)
        self._take_over(done)
        return matches

    def _routine_changes(self, area: _Area, hits: list[Hit]) -> RoutineChanges | None:
        """None where every match has to be checked by itself."""
        known, routine = self._task.lessons, area.file.language.routine
        if known is None or routine is None or area.is_embedded or self._care.judges_each_step:
            return None
        if not any(hit.rule.fix for hit in hits) or area.tree.errors:
            return None
        return RoutineChanges(known, area.file, routine)

    def _take_over(self, done: list[_Done]) -> None:
        """Makes the results of a step the latest text."""
        if not any(one.result.layers for one in done):
            return
        self.tied_to_imports.update(*(one.result.tied_to_imports for one in done))
        self.is_routine &= all(one.result.is_routine for one in done if one.result.layers)
        self._history.layers += side_by_side([Part(one.area.offset, one.result.layers) for one in done])
        self._changed = self._changed_expressions(done[0].result)
        self._likely_steps = None
        if done[0].area.is_embedded:
            tree = self.tree.with_text(splice(self.tree.text, (one.edit for one in done)))
        else:
            tree = done[0].result.tree
        self._file = self._file.with_tree(tree)

    def _changed_expressions(self, result: StepResult) -> ChangedExpressions | None:
        routine = self._task.language.routine
        if routine is None or not self.is_routine or len(self._history.layers) > 1:
            return None
        hits = (fate.hit for fate in result.fates if fate.status is Status.REWRITTEN)
        return ChangedExpressions(hits, result.layers[0], result.tree.text, routine)

    def _still_enclosed(self, done: list[_Done]) -> list[_Done]:
        """Holds the rewrites of embedded code that would close the element or the string that holds it."""
        edits = [one.edit for one in done if one.area.is_embedded and one.result.layers]
        if not edits or self._task.host.still_encloses(self.tree, edits):
            return done
        if len(done) > 1:
            middle = len(done) // 2
            return self._still_enclosed(done[:middle]) + self._still_enclosed(done[middle:])
        culprit = done[0]
        hold = Hold(Reason.SYNTAX_ERROR, f"in the {self._task.language.name} around it")
        fates = [fate.held(hold) if fate.status is Status.REWRITTEN else fate for fate in culprit.result.fates]
        return [culprit._replace(result=StepResult(fates, culprit.area.tree))]

    def _runner(self, area: _Area, always_judges: bool = False) -> StepRunner:
        task = self._task
        # The final check sees only the file's own language, so embedded code is judged at once.
        is_judged = always_judges or area.is_embedded or self._care.judges_each_step
        policy = Policy(
            allow=task.allow,
            max_size=growth_limit(len(task.source.text)),
            judge=self.judge_of(area.matchers[0].language) if is_judged else None,
            is_ascii_only=not task.source.is_utf8 or task.language.accepts_only_ascii(self._top_of_file),
            is_embedded=area.is_embedded,
            is_excerpt=self._excerpt is not None,
            home=area.file.home,
            wants_owners_now=is_judged,
            later_words=frozenset(word for matcher in all_matchers(self.later_steps) for word in matcher.words),
        )
        suspects = set() if area.is_embedded else self._suspect_imports
        return StepRunner(area.file, policy, partial(self._hold_for_part_of_held, area=area), suspects)

    def _hold_for_part_of_held(self, hit: Hit, area: _Area) -> Hold | None:
        if not self._care.kept_whole:
            return None
        span = self._origin(hit.span, area)
        for held in self._care.kept_whole:
            if held.span.covers(span) and held.span != span:
                return Hold(Reason.CONFLICT, f"{hit.rule.id}, inside a held match of {held.rule}")
        return None

    def _origin(self, span: Span, area: _Area) -> Span:
        """Where a span of an area stood in the file as it was."""
        origin = self._history.origin(span.shifted(area.offset))
        return self._excerpt.origin(origin) if self._excerpt else origin

    def _key(self, hit: Hit, area: _Area) -> MatchKey:
        return MatchKey(hit.rule.id, *self._origin(hit.span, area))

    def _wanted(self, hits: list[Hit], area: _Area) -> list[Hit]:
        if self._task.wanted == EVERY_MATCH:
            return hits
        return [hit for hit in hits if self._task.wanted.admits(self._key(hit, area), self._task.source)]

    def _reports(self, done: list[_Done]) -> Iterator[Match]:
        for one in done:
            for fate in one.result.fates:
                yield as_match(fate, self._task.source, self._origin(fate.hit.span, one.area))

    def _unsearched(self, area: _Area, hits: list[Hit]) -> Iterator[Match]:
        task = self._task
        wary = [matcher for matcher in area.matchers if Reason.UNPARSED_CODE not in task.allow | matcher.rule.allow]
        places = list(unsearched_places(area.tree, wary, hits))
        if not places:
            return
        suppressions = Suppressions(area.tree)
        for matcher, span in places:
            key = MatchKey(matcher.rule.id, *self._origin(span, area))
            if task.wanted.admits(key, task.source) and not suppressions.cover(key.rule, span.start):
                yield as_unsearched(matcher.rule, task.source, key.span)
