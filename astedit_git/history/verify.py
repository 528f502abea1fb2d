"""Proves that a commit is exactly its recorded recipe applied to its parent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from .. import __version__
from ..errors import DamagedError, FormatterError, NoFormatterError, RuleError, ScopeError
from ..git import index
from ..git.commits import Commit
from ..git.index import Difference, Entry
from ..git.repository import Repository
from ..planning.context import Context
from ..planning.worker import FAILURES
from ..plans import record
from ..plans.recipe import Declined
from ..plans.record import Record
from ..rewrite.results import Status
from .message import Totals, claimed_totals
from .replay import replay_on, require_parent
from .tree import RewrittenFile, RewrittenTree

#: The first format whose rewrites take the comments between captures along.
_FIRST_TO_MOVE_COMMENTS = 4


class Standing(StrEnum):
    """What a verdict comes to. The value is its name in JSON."""

    VERIFIED = "verified"
    #: Nothing can be proved here, as of a commit by hand.
    NEEDS_REVIEW = "needs-review"
    #: It has a record, and is not what that says.
    MISMATCH = "mismatch"


@dataclass(frozen=True, slots=True)
class Deviation:
    """A file that is not what the rules make of it."""

    path: str
    problem: str
    expected: bytes = b""
    actual: bytes = b""


@dataclass(frozen=True, slots=True)
class Verdict:
    """What was proved about one commit."""

    commit: str
    subject: str
    #: Why the commit is not verified; empty if it is.
    problem: str = ""
    record: Record | None = None
    #: What the record makes of the parent; empty if it could not be run.
    replay: RewrittenTree = field(default_factory=RewrittenTree)
    deviations: tuple[Deviation, ...] = ()
    #: The message gives other numbers of replacements and files than the replay.
    has_other_counts: bool = False
    #: The matches that its release held for a comment, and that this one can rewrite.
    left_by_its_release: Declined = field(default_factory=dict)
    standing: Standing = Standing.VERIFIED

    def refuted(self, problem: str) -> "Verdict":
        return replace(self, standing=Standing.MISMATCH, problem=problem)

    def for_review(self, problem: str) -> "Verdict":
        return replace(self, standing=Standing.NEEDS_REVIEW, problem=problem)


def verify_commit(context: Context, repository: Repository, commit: Commit, *, formatter: bool = True) -> Verdict:
    """Judge a commit. Objects are read through `repository`, which may be another view than the context's.

    Without `formatter`, none is run.
    """
    verdict = Verdict(commit.id, commit.subject)
    try:
        recorded = record.find(commit.message)
    except DamagedError as error:
        return verdict.refuted(error.message)
    if recorded is None:
        return verdict.for_review("it has no record of rules")

    verdict = replace(verdict, record=recorded)
    if len(commit.parents) != 1:
        return verdict.refuted("it does not have exactly one parent")
    if recorded.recipe.formatted and not formatter:
        return verdict.for_review("the rewrite is formatted, and formatters are turned off")
    try:
        return _compared(context, repository, commit, verdict, recorded)
    except NoFormatterError as error:
        return verdict.for_review(f"{error.message}; {error.hint}")
    except FormatterError as error:
        raise FormatterError(f"{commit.id[:12]}: {error.message}", error.hint, error.details) from None


def _compared(context: Context, repository: Repository, commit: Commit, verdict: Verdict, recorded: Record) -> Verdict:
    parent = require_parent(repository, commit)
    try:
        replay = replay_on(context, repository, parent, recorded)
    except (DamagedError, RuleError, ScopeError) as error:
        return _mismatch(verdict, error.message, recorded)
    deviations = tuple(_deviations(repository, parent, commit.id, replay.changes))
    left = _held_by_its_format(recorded, replay) if deviations else {}
    if left:
        replay = replay_on(context, repository, parent, recorded.declining(left))
        deviations = tuple(_deviations(repository, parent, commit.id, replay.changes))
    claimed = claimed_totals(commit.message)
    counted = Totals(replacements=replay.counts.total(), files=len(replay.changes))
    verdict = replace(
        verdict,
        replay=replay,
        deviations=deviations,
        has_other_counts=claimed is not None and claimed != counted,
        left_by_its_release=left,
    )
    if any(file.reason in FAILURES for file in replay.skipped):
        return verdict.refuted("its rules could not be run on every file")
    if deviations:
        return _mismatch(verdict, "it is not exactly what its rules make of its parent", recorded)
    if not replay.changes:
        return verdict.refuted("its rules change nothing")
    return verdict


def _held_by_its_format(recorded: Record, replay: RewrittenTree) -> Declined:
    """The matches of a replay that the record's format holds as `drops-comment`. A record lists no held matches."""
    if recorded.format >= _FIRST_TO_MOVE_COMMENTS:
        return {}
    held = {
        path: [match.key for match in file.matches if match.status is Status.REWRITTEN and match.has_loose_comments]
        for path, file in replay.changes.items()
    }
    return {path: keys for path, keys in held.items() if keys}


def _mismatch(verdict: Verdict, problem: str, recorded: Record) -> Verdict:
    """The verdict on a commit that this release does not make from its record."""
    if recorded.version != __version__:
        advice = f"another release may rewrite differently, so try git-astedit {recorded.version}, which made it"
        return verdict.for_review(f"{problem}; {advice}")
    deviating = {found.path for found in verdict.deviations}
    for file in verdict.replay.files:
        if file.why_unformatted and file.path in deviating:
            return verdict.refuted(f"{problem}; here {file.path} is unformatted: {file.why_unformatted}")
    if recorded.recipe.formatted and deviating:
        return verdict.refuted(
            f"{problem}; if only the layout differs, your formatter or its set-up is not the author's"
        )
    return verdict.refuted(problem)


def _deviations(
    repository: Repository, parent: str, commit: str, expected: Mapping[str, RewrittenFile]
) -> Iterator[Deviation]:
    actual = index.between(repository, parent, commit)
    for path in sorted(expected.keys() | actual.keys()):
        if path in actual:
            yield from _deviations_in(repository, path, actual[path], expected.get(path))
        else:
            yield Deviation(path, "was not rewritten", expected=expected[path].after, actual=expected[path].before)


def _deviations_in(
    repository: Repository, path: str, actual: Difference, rewritten: RewrittenFile | None
) -> Iterator[Deviation]:
    """How the commit's change to a file differs from its rewrite, if it has one."""
    old, new = actual.old, actual.new
    if old is None:
        yield Deviation(path, "was added", actual=_contents(repository, new))
        return
    if new is None:
        yield Deviation(path, "was deleted", expected=_expected_contents(repository, old, rewritten))
        return
    if old.mode != new.mode:
        yield Deviation(path, f"changed its mode from {old.mode} to {new.mode}")
    expected_blob = old.blob
    if rewritten:
        expected_blob = repository.blob_id(rewritten.after)
    if new.blob != expected_blob:
        expected = _expected_contents(repository, old, rewritten)
        yield Deviation(path, "has other changes", expected=expected, actual=_contents(repository, new))


def _expected_contents(repository: Repository, old: Entry, rewritten: RewrittenFile | None) -> bytes:
    if rewritten:
        return rewritten.after
    return _contents(repository, old)


def _contents(repository: Repository, entry: Entry | None) -> bytes:
    if entry is None or entry.is_submodule:
        return b""
    return repository.read_objects([entry.blob])[entry.blob]
