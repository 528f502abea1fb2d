"""Replays one rewrite on the base and on the side that lacks it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..git import index
from ..planning.context import Context
from ..planning.rewriting import Job, Rewritten
from ..planning.scanner import Scanner
from ..plans.plan import Located
from ..rewrite.results import NOTHING, Match, MatchFilter, MatchKey
from . import pairs
from .account import Replayed
from .call import Role
from .declining import already_rewritten, left_by_the_commit
from .evidence import Sign, Witness, majority
from .files import File, read_versions
from .lineage import Lineage
from .owning import Owned
from .pairs import Half
from .rewrites import FileSites
from .scopes import Scope
from .situation import Situation


@dataclass(slots=True)
class _Work:
    """One version on its way through the step."""

    file: File
    role: Role
    #: The rules that cover it, and those of them that it does not have yet.
    rules: frozenset[str]
    lacking: frozenset[str]
    #: What the rewrite's commit did to the file, if anything.
    sites: FileSites | None
    is_limited_to_lines: bool
    #: Matches to leave alone: those that the commit left, and those that are already its result.
    left: set[MatchKey] = field(default_factory=set)
    done: set[MatchKey] = field(default_factory=set)
    #: The rules that its history has run without a record.
    unrecorded: set[str] = field(default_factory=set)
    result: Rewritten | None = None

    @property
    def path(self) -> str:
        return self.file.versions[self.role].path

    @property
    def data(self) -> bytes:
        data = self.file.versions[self.role].data
        assert data is not None
        return data

    def as_half(self) -> Half:
        file = self.result or Rewritten(self.path, self.data, self.data, NOTHING)
        # New code in the base must not meet the side's rewrite either. On the side, it is as good as rewritten.
        declined = self.left | self.done if self.role is Role.BASE else self.left
        return Half(file, self.rules, declined, has=self.rules - self.lacking)


class Step:
    """The replay of one rewrite."""

    def __init__(
        self, context: Context, lineage: Lineage, situation: Situation, scope: Scope, side: Role, owned: Owned
    ) -> None:
        self._context = context
        self._repository = context.repository
        self._lineage = lineage
        self._situation = situation
        self._scope = scope
        self._rewrite = scope.rewrite
        self._side = side
        self._owned = owned
        #: The files of the rewrite's commit, before and after it, by blob; and at the fork, by their paths there.
        self._blobs: dict[str, bytes] = {}
        self._at_fork: dict[str, bytes] = {}

    def run(self, files: Sequence[File], *, formatter: bool) -> Replayed:
        works = {file: self._works_for(file) for file in files}
        works = {file: pair for file, pair in works.items() if any(work.rules for work in pair)}
        every_work = [work for pair in works.values() for work in pair]
        self._read(every_work)
        for work in every_work:
            work.unrecorded = self._had_without_a_record(work)
            work.lacking -= work.unrecorded
        self._rewrite_all([work for work in every_work if work.lacking], formatter)

        replayed = Replayed(self._rewrite.commit, tuple(sorted(self._rewrite.rules)))
        for file, pair in works.items():
            halves = {work.role: work.as_half() for work in pair}
            if len(halves) == 2:
                file.obstacle = pairs.obstacle(halves[Role.BASE], halves[self._side])
            if not file.obstacle:
                self._keep(file, halves, replayed)
            replayed.had.extend(work.path for work in pair if work.unrecorded and work.role is self._side)
        return replayed

    def _works_for(self, file: File) -> list[_Work]:
        name = self._scope.name_in_parent(file)
        sites = self._rewrite.findings.files.get(name)
        is_limited = name in self._rewrite.record.selection.lines
        works = []
        for role in (Role.BASE, self._side):
            if role not in file.versions:
                continue
            rules = self._scope.rules_for(file, role)
            lacking = [
                rule
                for rule, identity in rules.items()
                if self._owned.add(file.versions[role], identity, self._rewrite)
            ]
            works.append(_Work(file, role, frozenset(rules), frozenset(lacking), sites, is_limited))
        return works

    def _read(self, works: Sequence[_Work]) -> None:
        read_versions(self._repository, [work.file.versions[work.role] for work in works])
        all_sites = [work.sites for work in works if work.sites]
        self._blobs = self._repository.read_objects(blob for sites in all_sites for blob in (sites.before, sites.after))
        if all_sites and self._rewrite.findings.rewrites_itself:
            since = index.between(self._repository, self._situation.fork, self._rewrite.commit.id, renames=True)
            blobs = {}
            for sites in all_sites:
                change = since.get(sites.path)
                if change is None:
                    blobs[sites.path] = sites.after
                elif change.old and change.old.is_regular_file:
                    blobs[sites.path] = change.old.blob
            contents = self._repository.read_objects(blobs.values())
            self._at_fork = {path: contents[blob] for path, blob in blobs.items()}

    # What a version has already. Only for rules that match their own result can that be overlooked.

    def _witness(self, sites: FileSites, data: bytes) -> Witness:
        return Witness(self._blobs[sites.before], self._blobs[sites.after], data)

    def _had_without_a_record(self, work: _Work) -> set[str]:
        """The rules that a version's history has run by other means, as `fix` without `--commit` does."""
        if not self._rewrite.findings.rewrites_itself or not work.lacking:
            return set()
        # A picked commit has what its parent has, even if it takes that back.
        trees = {self._situation.trees[Role.BASE], self._situation.trees[work.role]} - {self._situation.fork}
        gained = {rule for tree in trees for rule in self._taken_at(tree) if rule in work.lacking}
        if gained:
            gained -= self._taken_at(self._situation.fork)
        if work.sites is None or not gained:
            return gained
        # The run may have had a narrower scope.
        base = work.file.versions.get(Role.BASE)
        texts = [work.data, *([base.data] if base and base.data else [])]
        return {rule for rule in gained if not all(self._has_left(work.sites, rule, text) for text in texts)}

    def _taken_at(self, tree: str) -> set[str]:
        return {rule for rule, sign in self._lineage.signs_at(self._rewrite, tree).items() if sign is Sign.TAKEN}

    def _has_left(self, sites: FileSites, rule: str, data: bytes) -> bool:
        signs = self._witness(sites, data).signs(site for site in sites.taken if site.key.rule == rule)
        return signs[Sign.LEFT] > 0 and majority(signs) is not Sign.TAKEN

    # Running the rules

    def _rewrite_all(self, works: Sequence[_Work], formatter: bool) -> None:
        """Run the rules once to see the matches, and again where some are to be left alone."""
        built = self._scope.built if formatter else self._scope.built.without_formatting()
        scanner = Scanner(self._context, built)
        jobs = [self._job(work) for work in works]
        for number, outcome in enumerate(scanner.outcomes(jobs)):
            declined = self._declined(works[number], outcome.matches)
            if declined:
                jobs[number] = jobs[number]._replace(wanted=MatchFilter(declined=declined))
            else:
                jobs[number] = jobs[number]._replace(outcome=outcome)
        for work, result in zip(works, scanner.rewrite(jobs), strict=True):
            work.result = result

    def _job(self, work: _Work) -> Job:
        target = self._scope.target(work.file, work.role, work.lacking)
        assert target is not None
        return Job(work.path, target, work.data)

    def _declined(self, work: _Work, matches: Sequence[Match]) -> frozenset[MatchKey]:
        sites = work.sites
        if sites is None:
            if work.is_limited_to_lines:
                work.left = {match.key for match in matches}
            return frozenset(work.left)
        in_parent = self._blobs[sites.before]
        work.left = left_by_the_commit(sites, in_parent, work.data, matches, only_its_lines=work.is_limited_to_lines)
        if self._rewrite.findings.rewrites_itself:
            at_fork = self._witness(sites, self._at_fork.get(sites.path, in_parent))
            work.done = already_rewritten(sites, self._witness(sites, work.data), at_fork, matches)
            work.left -= work.done
        return frozenset(work.left | work.done)

    def _keep(self, file: File, halves: dict[Role, Half], replayed: Replayed) -> None:
        """Make the results the file's latest versions, and account for that of the side."""
        for role, half in halves.items():
            version = file.versions[role]
            version.data = half.file.after
            version.is_rewritten = self._repository.blob_id(half.file.after) != version.entry.blob
        side = halves.get(self._side)
        if side is None:
            return
        replayed.add(side.file)
        if Role.BASE in halves:
            replayed.escaped.extend(Located(side.file.path, match) for match in pairs.escaped(halves[Role.BASE], side))
