"""Replays one rewrite on the base and on the side that lacks it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..planning.context import Context
from ..planning.rewriting import Job, Rewritten
from ..planning.scanner import Scanner
from ..plans.plan import Located
from ..rewrite.results import NOTHING, MatchFilter, MatchKey, Outcome, Status
from ..text.alignment import line_edits
from ..text.source import Source, why_unreadable
from . import pairs
from .account import Replayed
from .call import Role
from .declining import left_by_the_commit
from .files import File, read_versions
from .having import Having
from .owning import Owned
from .pairs import Half
from .scopes import Scope
from .situation import Situation


@dataclass(slots=True)
class _Work:
    """One version on its way through the step."""

    file: File
    role: Role
    #: The file's name in the rewrite's parent.
    name: str
    #: The rules that cover it, and those of them that are to run.
    rules: frozenset[str]
    to_run: frozenset[str]
    #: Matches to leave alone: those that keep the old code, and those that have the new already.
    declined: set[MatchKey] = field(default_factory=set)
    already_new: set[MatchKey] = field(default_factory=set)
    result: Rewritten | None = None

    @property
    def path(self) -> str:
        return self.file.versions[self.role].path

    @property
    def data(self) -> bytes:
        return self.file.versions[self.role].contents

    def as_half(self) -> Half:
        file = self.result or Rewritten(self.path, self.data, self.data, NOTHING)
        declined = self.declined
        if self.role is Role.BASE:
            # If the side has edited such code, it must not be rewritten there either.
            declined = self.declined | self.already_new
        return Half(file, self.rules, declined, has=self.rules - self.to_run, already_new=self.already_new)


class Step:
    """The replay of one rewrite, on the files that a side has changed."""

    def __init__(self, context: Context, situation: Situation, scope: Scope, side: Role, files: Sequence[File]) -> None:
        self._context = context
        self._repository = context.repository
        self._scope = scope
        self._rewrite = scope.rewrite
        self._side = side
        self._files = files
        names = {scope.name_in_parent(file) for file in files}
        self._having = Having(context.repository, situation, scope.rewrite, side.opposite, names)
        self._replayed = Replayed(scope.rewrite.commit, tuple(sorted(scope.rewrite.rules)))

    def run(self, owned: Owned, *, formatter: bool) -> Replayed:
        works = {file: self._works_for(file, owned) for file in self._files}
        works = {file: pair for file, pair in works.items() if any(work.rules for work in pair)}
        every_work = [work for pair in works.values() for work in pair]
        read_versions(self._repository, [work.file.versions[work.role] for work in every_work])
        for pair in works.values():
            self._drop_rules_run_without_a_record(pair)
        self._name_idle_rules([work for work in every_work if work.role is self._side and work.to_run])
        self._rewrite_all([work for work in every_work if work.to_run], formatter)

        out_of_scope = self._new_code_in([file for file in self._files if file not in works])
        for file, pair in works.items():
            halves = {work.role: work.as_half() for work in pair}
            base, side = halves.get(Role.BASE), halves.get(self._side)
            if base and side:
                file.obstacle = pairs.obstacle(base, side)
            if base and not file.obstacle and pairs.is_moved_to(base, side, out_of_scope):
                file.obstacle = "some of its code has moved out of scope"
            if not file.obstacle:
                self._keep(file, halves)
        return self._replayed

    def _works_for(self, file: File, owned: Owned) -> list[_Work]:
        works = []
        for role in (Role.BASE, self._side):
            version = file.versions.get(role)
            if version is None:
                continue
            rules = self._scope.rules_for(file, role)
            to_run = frozenset(rule for rule in rules if not owned.has(version, rules[rule], self._rewrite))
            for identity in rules.values():
                owned.add(version, identity, self._rewrite)
            works.append(_Work(file, role, self._scope.name_in_parent(file), frozenset(rules), to_run))
        return works

    def _drop_rules_run_without_a_record(self, pair: Sequence[_Work]) -> None:
        in_base = [work.data for work in pair if work.role is Role.BASE]
        for work in pair:
            if not work.to_run:
                continue
            already_run = work.to_run & self._having.rules_run(work.role, work.name, [work.data, *in_base])
            work.to_run -= already_run
            if already_run and work.role is self._side:
                self._replayed.left_alone.append(work.path)

    def _name_idle_rules(self, works: Sequence[_Work]) -> None:
        idle = frozenset(self._rewrite.findings.idle)
        targets = [(work, self._scope.target(work.file, work.role, idle)) for work in works]
        jobs = [Job(work.path, target, work.data) for work, target in targets if target]
        for job, outcome in zip(jobs, Scanner(self._context, self._scope.built).outcomes(jobs), strict=True):
            for rule in sorted({match.rule for match in outcome.matches if match.status is Status.REWRITTEN}):
                self._replayed.idle.setdefault(rule, []).append(job.path)

    def _rewrite_all(self, works: Sequence[_Work], formatter: bool) -> None:
        """Run the rules once to see the matches, and again where some are to be left alone."""
        built = self._scope.built if formatter else self._scope.built.without_formatting()
        scanner = Scanner(self._context, built)
        jobs = [self._job(work) for work in works]
        outcomes = scanner.outcomes(jobs)
        in_base = {work.file: outcome for work, outcome in zip(works, outcomes, strict=True) if work.role is Role.BASE}
        for number, (work, outcome) in enumerate(zip(works, outcomes, strict=True)):
            if left_alone := self._matches_to_leave(work, outcome, in_base.get(work.file, NOTHING)):
                jobs[number] = jobs[number]._replace(wanted=MatchFilter(declined=left_alone))
            else:
                jobs[number] = jobs[number]._replace(outcome=outcome)
        for work, result in zip(works, scanner.rewrite(jobs), strict=True):
            work.result = result

    def _job(self, work: _Work) -> Job:
        target = self._scope.target(work.file, work.role, work.to_run)
        assert target is not None
        return Job(work.path, target, work.data)

    def _matches_to_leave(self, work: _Work, outcome: Outcome, in_base: Outcome) -> frozenset[MatchKey]:
        original = work.file.versions[work.role].original
        work.already_new = self._having.changed_alike(work.name, work.data, outcome)
        work.already_new |= self._having.written_after(work.name, work.data, outcome, original)
        if work.role is self._side and in_base.edits:
            base = work.file.versions[Role.BASE].contents
            work.already_new |= self._having.changed_as_the_base_is(base, in_base, work.data, outcome)
        if work.role is self._side:
            taken_for_new = (match for match in outcome.matches if match.key in work.already_new)
            self._replayed.taken_for_new.extend(Located(work.path, match) for match in taken_for_new)
        left = left_by_the_commit(self._repository, self._rewrite, work.name, work.data, outcome.matches)
        work.declined = left - work.already_new
        return frozenset(work.declined | work.already_new)

    def _new_code_in(self, files: Sequence[File]) -> str:
        """What the side has added to files that the rules would cover if they stood elsewhere."""
        languages = {self._scope.built.rules.language_of(path) for path in self._rewrite.findings.files}
        on_the_side = [file for file in files if self._side in file.versions]
        alike = [file for file in on_the_side if self._scope.built.rules.language_of(file.path) in languages]
        read_versions(self._repository, [version for file in alike for version in file.versions.values()])
        added = []
        for file in alike:
            base = file.versions.get(Role.BASE)
            old, new = base.contents if base else b"", file.versions[self._side].contents
            if not why_unreadable(old) and not why_unreadable(new):
                added += [edit.text for edit in line_edits(Source(old), Source(new))]
        return "\n".join(map(pairs.spelt, added))

    def _keep(self, file: File, halves: dict[Role, Half]) -> None:
        """Make the results the file's latest versions, and account for that of the side."""
        for role, half in halves.items():
            version = file.versions[role]
            version.data = half.file.after
            version.is_rewritten = self._repository.blob_id(half.file.after) != version.entry.blob
        base, side = halves.get(Role.BASE), halves.get(self._side)
        if side:
            self._replayed.add(side.file, base.file if base else None)
        if side and base:
            self._replayed.escaped.extend(pairs.escaped(base, side))
