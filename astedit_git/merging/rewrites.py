"""Checks the records in a commit's message against what the commit changes. A message alone is not trusted.

The rules are run on the parent, unformatted. A rule counts if the commit has taken more of its sites than it has
left, and one of them exactly. So a rewrite still counts when it was formatted, squashed with other work, or corrected
here and there by hand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..errors import AsteditError
from ..git import commits, index
from ..git.commits import Commit
from ..git.index import Entry
from ..git.repository import Repository
from ..history.replay import built_for, replay_on, require_parent
from ..history.tree import rewrite_tree
from ..planning.context import Context
from ..planning.worker import FAILURES
from ..plans.record import Record
from ..rewrite.results import MatchKey
from ..text.offsets import Layer, Replacement
from .evidence import Sign, Site, Witness, in_first_text, layer_of, majority, sites_of


@dataclass(frozen=True, slots=True)
class FileSites:
    """What a commit did with a record's matches in one file."""

    #: The file's blob in the parent, and its path and its blob in the commit.
    before: str
    path: str
    after: str
    #: Each `new` is a place in the commit's own text.
    taken: Sequence[Site] = ()
    #: Matches that were declined, or that the commit left as they were.
    left: Sequence[MatchKey] = ()
    #: Matches whose code the commit changed in some other way.
    edited: Sequence[MatchKey] = ()


@dataclass(frozen=True, slots=True)
class Findings:
    """What a commit holds of one record."""

    #: The record's position in the message.
    number: int
    #: The rules with a fix: those whose rewrites it holds, those whose rewrites it lacks, and those with none to make.
    rules: Sequence[str]
    absent: Sequence[str]
    idle: Sequence[str]
    #: The rules match their own result, as a swap does. So it matters that they run only once.
    rewrites_itself: bool
    #: By path in the parent.
    files: Mapping[str, FileSites]


@dataclass(frozen=True, eq=False, slots=True)
class Rewrite:
    """One record of one commit, with what has been found of it."""

    commit: Commit
    record: Record
    findings: Findings
    #: The rules that are to be replayed.
    rules: frozenset[str]

    @property
    def parent(self) -> str:
        return self.commit.parents[0]


@dataclass(slots=True)
class _Run:
    """One record's run in a series. Its sites and keys are those of the parent, and of the series' last text."""

    number: int
    fixing: list[str]
    rewrites_itself: bool
    sites: dict[str, list[Site]] = field(default_factory=dict)
    declined: dict[str, list[MatchKey]] = field(default_factory=dict)


def examine(
    context: Context, repository: Repository, commit: Commit, records: Sequence[Record], *, formatter: bool
) -> list[Findings]:
    """What a commit holds of each of its records, in the order in which they were run."""
    numbered = list(enumerate(records))
    # A squash lists the messages oldest first if `git rebase` made it, and newest first if `git merge` did.
    orders = [numbered, numbered[::-1]] if len(records) > 1 else [numbered]
    findings = max((_Series(context, repository, commit).examine(order) for order in orders), key=_sites_taken)
    if formatter and len(records) == 1 and records[0].recipe.formatted and findings[0].absent:
        # A formatter may change the very words of a fix, as `.5` to `0.5`. Only then is it worth running.
        formatted = replay_on(context, repository, commit.parents[0], records[0]).changes
        return _Series(context, repository, commit, {path: file.after for path, file in formatted.items()}).examine(
            numbered
        )
    return findings


def _sites_taken(findings: Iterable[Findings]) -> int:
    return sum(len(file.taken) for found in findings for file in found.files.values())


class _Series:
    """Runs records on a commit's parent, each on the result of the one before, and compares the end with the commit."""

    def __init__(
        self, context: Context, repository: Repository, commit: Commit, formatted: Mapping[str, bytes] | None = None
    ) -> None:
        """`formatted` has the files' final texts. One that the commit has too shows all its sites to be taken."""
        self._formatted = formatted or {}
        self._context = context
        self._repository = repository
        self._parent = require_parent(repository, commit)
        self._changes = index.between(repository, self._parent, commit.id, renames=True)
        self._new_names = index.new_names(self._changes)
        self._entries: dict[str, Entry] = {}
        #: By path: the latest text of each rewritten file, and the edits that led to it.
        self._texts: dict[str, bytes] = {}
        self._layers: dict[str, list[Layer[Replacement]]] = defaultdict(list)
        self._runs: list[_Run] = []

    def examine(self, records: Sequence[tuple[int, Record]]) -> list[Findings]:
        with commits.view_of(self._repository, self._parent) as view:
            self._entries = index.entries(view)
            for number, recorded in records:
                self._run(view, number, recorded)
        return [self._findings(run) for run in self._runs]

    def _run(self, view: Repository, number: int, recorded: Record) -> None:
        built = built_for(view, recorded).without_formatting()
        result = rewrite_tree(self._context, view, built, recorded.selection, in_place_of_blobs=self._texts)
        failed = [file.path for file in result.skipped if file.reason in FAILURES]
        if failed:
            raise AsteditError("the rules could not be run on every file", details=failed)
        fixing = [rule.id for rule in built.rules.rules if rule.fix]
        run = _Run(number, fixing, rewrites_itself=any(file.outcome.more for file in result.files))
        for path, keys in recorded.selection.declined.items():
            if path in self._entries:
                run.declined[path] = [in_first_text(key, self._layers[path]) for key in keys]
        for path, file in result.changes.items():
            layer = layer_of(file.outcome)
            for earlier in self._runs:
                sites = earlier.sites.get(path, [])
                sites[:] = [site._replace(new=layer.widened_forward(site.new)) for site in sites]
            run.sites[path] = [self._from_parent(site, path) for site in sites_of(file.outcome)]
            self._layers[path].append(layer)
            self._texts[path] = file.after
        self._runs.append(run)

    def _from_parent(self, site: Site, path: str) -> Site:
        layers = self._layers[path]
        old = in_first_text(MatchKey(site.key.rule, *site.old), layers).span
        return Site(in_first_text(site.key, layers), old, site.new)

    def _findings(self, run: _Run) -> Findings:
        files = {path: self._blobs_of(path) for path in {*run.sites, *run.declined}}
        contents = self._repository.read_objects(blob for file in files.values() for blob in (file.before, file.after))
        signs: dict[str, Counter[Sign]] = defaultdict(Counter)
        exact = set()
        for path, file in files.items():
            before = contents[file.before]
            witness = Witness(before, self._texts.get(path, before), contents[file.after])
            is_proved = self._formatted.get(path) == contents[file.after]
            by_sign: dict[Sign, list[Site]] = {sign: [] for sign in Sign}
            for site in run.sites.get(path, ()):
                sign = Sign.UNKNOWN if self._was_deleted(path) else witness.sign(site)
                if is_proved:
                    sign = Sign.TAKEN
                by_sign[sign].append(site)
                signs[site.key.rule][sign] += 1
                if sign is Sign.TAKEN and (is_proved or witness.has_exactly(site)):
                    exact.add(site.key.rule)
            files[path] = replace(
                file,
                taken=[site._replace(new=witness.place_of_taken(site)) for site in by_sign[Sign.TAKEN]],
                left=[*run.declined.get(path, ()), *(site.key for site in by_sign[Sign.LEFT])],
                edited=[site.key for site in by_sign[Sign.UNKNOWN]],
            )
        rules = [rule for rule in run.fixing if rule in exact and majority(signs[rule]) is Sign.TAKEN]
        idle = [rule for rule in run.fixing if not signs[rule]]
        absent = [rule for rule in run.fixing if rule not in rules and rule not in idle]
        return Findings(run.number, rules, absent, idle, run.rewrites_itself, files)

    def _blobs_of(self, path: str) -> FileSites:
        before = self._entries[path].blob
        new_path = self._new_names.get(path, path)
        change = self._changes.get(new_path)
        if change and change.new and change.new.is_regular_file:
            return FileSites(before, new_path, change.new.blob)
        return FileSites(before, new_path, before)

    def _was_deleted(self, path: str) -> bool:
        return path in self._changes and self._changes[path].new is None
