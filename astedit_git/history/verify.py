"""Proves that a commit is exactly its recorded rules applied to its parent."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import __version__
from ..config import python_targets
from ..errors import DamagedError, RuleError, ScopeError
from ..git import commits, index
from ..git.commits import Commit
from ..git.index import Difference, Entry
from ..git.repository import Repository
from ..languages.catalog import LANGUAGES
from ..planning.context import Context
from ..planning.scanner import FAILURES, Job, Scanner
from ..planning.scope import Targets
from ..plans.plan import Located, Recipe, Skipped
from ..rewrite.results import MatchFilter, MatchKey, Outcome
from ..rewrite.rewriter import Rewriter
from ..rules.ruleset import RuleSet
from ..text.source import Source
from . import record
from .record import Record

#: Blobs are read this many at a time, to bound memory.
_BATCH = 4000


class Deviation(NamedTuple):
    """A file that is not what the rules make of it."""

    path: str
    problem: str
    expected: bytes = b""
    actual: bytes = b""


class Change(NamedTuple):
    before: bytes
    after: bytes


@dataclass(slots=True)
class Replay:
    """What a record's rules do to a tree."""

    changes: dict[str, Change] = field(default_factory=dict)
    #: Replacements by rule.
    counts: Counter[str] = field(default_factory=Counter)
    held: list[Located] = field(default_factory=list)
    unsearched: list[Located] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, path: str, data: bytes, outcome: Outcome) -> None:
        if outcome.skipped:
            self.skipped.append(Skipped(path, outcome.skipped))
        if outcome.edits:
            self.changes[path] = Change(data, Source(data).edited(outcome.edits))
        self.counts.update(match.rule for match in outcome.matches if match.status == "rewritten")
        for match in outcome.matches:
            in_the_commit = Located(path, match._replace(region=match.moved or match.region))
            if match.status == "held":
                self.held.append(in_the_commit)
            elif match.status == "unsearched":
                self.unsearched.append(in_the_commit)


class Verdict(NamedTuple):
    commit: str
    subject: str
    #: Why the commit is not verified; empty if it is.
    problem: str = ""
    record: Record | None = None
    replay: Replay | None = None
    deviations: tuple[Deviation, ...] = ()
    #: The message gives other numbers of replacements and files than the replay.
    has_other_counts: bool = False


def verify(context: Context, revisions: Sequence[str]) -> list[Verdict]:
    # A replacement ref could show other contents than those that are pushed and merged.
    repository = context.repository.with_env(GIT_NO_REPLACE_OBJECTS="1")
    wanted = dict.fromkeys(commit for revision in revisions for commit in commits.select(repository, revision))
    return [_verify(context, repository, commits.read(repository, commit)) for commit in wanted]


def _verify(context: Context, repository: Repository, commit: Commit) -> Verdict:
    verdict = Verdict(commit.id, commit.message.partition("\n")[0])
    try:
        recorded = record.parse(commit.message)
    except DamagedError as error:
        return verdict._replace(problem=error.message)
    if recorded is None:
        return verdict._replace(problem="it has no record of rules")
    verdict = verdict._replace(record=recorded)
    if len(commit.parents) != 1:
        return verdict._replace(problem="it does not have exactly one parent")
    (parent,) = commit.parents
    if not repository.commit_named(parent):
        raise ScopeError(f"the parent of {commit.id[:12]} is not in this clone", "run 'git fetch --deepen=1'")

    try:
        replay = _replay(context, repository, parent, recorded)
    except (DamagedError, RuleError, ScopeError) as error:
        return verdict._replace(problem=_with_release(error.message, recorded))
    deviations = tuple(_deviations(repository, parent, commit.id, replay.changes))
    counts = replay.counts.total(), len(replay.changes)
    return verdict._replace(
        problem=_problem(recorded, replay, deviations),
        replay=replay,
        deviations=deviations,
        has_other_counts=record.claimed_counts(commit.message) not in (None, counts),
    )


def _problem(recorded: Record, replay: Replay, deviations: Sequence[Deviation]) -> str:
    if any(file.reason in FAILURES for file in replay.skipped):
        return "its rules could not be run on every file"
    if deviations:
        return _with_release("it is not exactly what its rules make of its parent", recorded)
    if not replay.changes:
        return "its rules change nothing"
    return ""


def _with_release(problem: str, recorded: Record) -> str:
    if recorded.version == __version__:
        return problem
    return f"{problem}; another release may rewrite differently, so try git-astedit {recorded.version}, which made it"


def _replay(context: Context, repository: Repository, parent: str, recorded: Record) -> Replay:
    rules = RuleSet.from_record(recorded.rules, "its record")
    for path in recorded.protected:
        if (language := rules.language_of(path)) and LANGUAGES[language].programming:
            raise DamagedError(f"its record calls {path} a rule file, but that is source code")
    rewriter = Rewriter(rules, recorded.repeat, recorded.allow)
    jobs = _jobs(repository, parent, recorded, rewriter)
    replay = Replay()
    for batch in (jobs[at : at + _BATCH] for at in range(0, len(jobs), _BATCH)):
        blobs = repository.read_objects(blob for _, blob in batch)
        loaded = [job._replace(data=blobs[blob]) for job, blob in batch]
        outcomes = Scanner(context, rewriter, 0, cached=False).run(loaded)
        for (job, blob), outcome in zip(batch, outcomes, strict=True):
            replay.add(job.path, blobs[blob], outcome)
    return replay


def _jobs(repository: Repository, parent: str, recorded: Record, rewriter: Rewriter) -> list[tuple[Job, str]]:
    """A job, still without its data, and the blob for each file in the record's scope."""
    with commits.index_of(repository, parent) as aside:
        python = python_targets.in_index(aside) if recorded.format == 1 else recorded.python
        recipe = Recipe(recorded.rules, pathspecs=recorded.pathspecs, protected=recorded.protected, python=python)
        targets = Targets(aside, rewriter, recipe)
        entries = index.entries(aside, recorded.pathspecs)
    chosen = set(entries if recorded.only is None else recorded.only).difference(recorded.omitted)
    jobs = []
    for path, entry in entries.items():
        if path in chosen and entry.mode.startswith("100") and (target := targets.of(path)):
            selection = MatchFilter(
                recorded.lines.get(path), None, frozenset(MatchKey(*key) for key in recorded.declined.get(path, ()))
            )
            jobs.append((Job(path, target, selection=selection), entry.blob))
    return jobs


def _deviations(
    repository: Repository, parent: str, commit: str, expected: Mapping[str, Change]
) -> Iterator[Deviation]:
    options = ("-r", "--no-renames", "--ignore-submodules=none")
    actual = index.differences(repository, "diff-tree", *options, parent, commit)
    for path in sorted(expected.keys() | actual.keys()):
        if path in actual:
            yield from _differences(repository, path, actual[path], expected.get(path))
        else:
            yield Deviation(path, "was not rewritten", expected[path].after, expected[path].before)


def _differences(repository: Repository, path: str, actual: Difference, expected: Change | None) -> Iterator[Deviation]:
    def contents(entry: Entry | None) -> bytes:
        if entry is None or entry.mode == "160000":
            return b""
        return repository.read_objects([entry.blob])[entry.blob]

    old, new = actual
    if old is None:
        yield Deviation(path, "was added", b"", contents(new))
        return
    if new is None:
        yield Deviation(path, "was deleted", expected.after if expected else contents(old))
        return
    if old.mode != new.mode:
        yield Deviation(path, f"changed its mode from {old.mode} to {new.mode}")
    if new.blob != (repository.blob_id(expected.after) if expected else old.blob):
        yield Deviation(path, "has other changes", expected.after if expected else contents(old), contents(new))
