"""Proves that a commit is exactly its recorded recipe applied to its parent."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .. import __version__
from ..config import versions
from ..errors import DamagedError, RuleError, ScopeError
from ..git import commits, index
from ..git.commits import Commit
from ..git.index import Difference, Entry
from ..git.repository import Repository
from ..languages.catalog import LANGUAGES
from ..planning.context import Context
from ..planning.rewriting import BuiltRecipe, Rewritten
from ..planning.worker import FAILURES
from ..plans.recipe import Declined
from ..rewrite.results import Status
from . import record
from .message import Totals, claimed_totals
from .record import Record
from .tree import RewrittenTree, rewrite_tree

#: The first format whose rewrites take the comments between captures along.
_FIRST_TO_MOVE_COMMENTS = 4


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


def verify_commit(context: Context, repository: Repository, commit: Commit) -> Verdict:
    """Judge a commit. Objects are read through `repository`, which may be another view than the context's."""
    subject, _, _ = commit.message.partition("\n")
    verdict = Verdict(commit.id, subject)
    try:
        recorded = record.find(commit.message)
    except DamagedError as error:
        return replace(verdict, problem=error.message)
    if recorded is None:
        return replace(verdict, problem="it has no record of rules")

    verdict = replace(verdict, record=recorded)
    if len(commit.parents) != 1:
        return replace(verdict, problem="it does not have exactly one parent")
    (parent,) = commit.parents
    if not repository.commit_named(parent):
        raise ScopeError(f"the parent of {commit.id[:12]} is not in this clone", "run 'git fetch --deepen=1'")

    try:
        replay = _replay(context, repository, parent, recorded)
    except (DamagedError, RuleError, ScopeError) as error:
        return replace(verdict, problem=_with_release(error.message, recorded))
    deviations = tuple(_deviations(repository, parent, commit.id, replay.changes))
    left = _held_by_its_format(recorded, replay) if deviations else {}
    if left:
        replay = _replay(context, repository, parent, _declining(recorded, left))
        deviations = tuple(_deviations(repository, parent, commit.id, replay.changes))
    claimed = claimed_totals(commit.message)
    counted = Totals(replacements=replay.counts.total(), files=len(replay.changes))
    return replace(
        verdict,
        problem=_problem(recorded, replay, deviations),
        replay=replay,
        deviations=deviations,
        has_other_counts=claimed is not None and claimed != counted,
        left_by_its_release=left,
    )


def _held_by_its_format(recorded: Record, replay: RewrittenTree) -> Declined:
    """The matches of a replay that the record's format holds as `drops-comment`. A record lists no held matches."""
    if recorded.format >= _FIRST_TO_MOVE_COMMENTS:
        return {}
    held = {
        path: [match.key for match in file.matches if match.status is Status.REWRITTEN and match.has_loose_comments]
        for path, file in replay.changes.items()
    }
    return {path: keys for path, keys in held.items() if keys}


def _declining(recorded: Record, matches: Declined) -> Record:
    declined = dict(recorded.selection.declined)
    for path, keys in matches.items():
        declined[path] = [*declined.get(path, ()), *keys]
    return replace(recorded, selection=replace(recorded.selection, declined=declined))


def _problem(recorded: Record, replay: RewrittenTree, deviations: Sequence[Deviation]) -> str:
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


def _replay(context: Context, repository: Repository, parent: str, recorded: Record) -> RewrittenTree:
    built = BuiltRecipe.of(recorded.recipe, origin="its record")
    _refuse_protected_source(built)
    with commits.index_of(repository, parent) as tree:
        if recorded.format == 1:
            # That format does not say which release of a language the result was judged for.
            built = BuiltRecipe(built.recipe._replace(versions=versions.in_index(tree)), built.rules)
        return rewrite_tree(context, tree, built, recorded.selection)


def _refuse_protected_source(built: BuiltRecipe) -> None:
    """Refuse a record that keeps source code from its rewrite by calling it a rule file."""
    for path in built.recipe.protected:
        language = built.rules.language_of(path)
        if language and LANGUAGES[language].programming:
            raise DamagedError(f"its record calls {path} a rule file, but that is source code")


def _deviations(
    repository: Repository, parent: str, commit: str, expected: Mapping[str, Rewritten]
) -> Iterator[Deviation]:
    options = ("-r", "--no-renames", "--ignore-submodules=none")
    actual = index.differences(repository, "diff-tree", *options, parent, commit)
    for path in sorted(expected.keys() | actual.keys()):
        if path in actual:
            yield from _deviations_in(repository, path, actual[path], expected.get(path))
        else:
            yield Deviation(path, "was not rewritten", expected=expected[path].after, actual=expected[path].before)


def _deviations_in(
    repository: Repository, path: str, actual: Difference, rewritten: Rewritten | None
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


def _expected_contents(repository: Repository, old: Entry, rewritten: Rewritten | None) -> bytes:
    if rewritten:
        return rewritten.after
    return _contents(repository, old)


def _contents(repository: Repository, entry: Entry | None) -> bytes:
    if entry is None or entry.is_submodule:
        return b""
    return repository.read_objects([entry.blob])[entry.blob]
