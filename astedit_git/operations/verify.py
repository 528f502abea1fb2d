"""Proves that a commit is exactly its recorded rules applied to its parent."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import DamagedError, RuleError, ScopeError
from ..git import commits, index
from ..git.commits import Commit
from ..git.repository import Repository
from ..plans import record
from ..plans.record import Record
from ..rewrite.results import Selection
from ..rewrite.rewriter import Rewriter
from ..rewrite.source import Source
from ..rules.ruleset import RuleSet
from .context import Context
from .scanner import Job, Scanner
from .scope import Targets

#: Blobs are read this many at a time, to bound memory.
_BATCH = 4000


class Deviation(NamedTuple):
    """A file that is not what the rules make of it."""

    path: str
    problem: str
    expected: bytes = b""
    actual: bytes = b""


class Verdict(NamedTuple):
    commit: str
    subject: str
    #: Why the commit is not verified; empty if it is.
    problem: str = ""
    record: Record | None = None
    rules: tuple[str, ...] = ()
    files: int = 0
    replacements: int = 0
    deviations: tuple[Deviation, ...] = ()


def verify(context: Context, revisions: Sequence[str]) -> list[Verdict]:
    # A replacement ref could show other contents than those that are pushed and merged.
    repository = context.repository.with_env(GIT_NO_REPLACE_OBJECTS="1")
    wanted = dict.fromkeys(commit for revision in revisions for commit in commits.select(repository, revision))
    return [_verify(context, repository, commits.read(repository, commit)) for commit in wanted]


def _verify(context: Context, repository: Repository, commit: Commit) -> Verdict:
    verdict = Verdict(commit.id, commit.message.partition("\n")[0])
    try:
        if (found := record.parse(commit.message)) is None:
            return verdict._replace(problem="it has no record of rules")
        rules = RuleSet.from_record(found.rules, "its record")
    except (DamagedError, RuleError) as error:
        return verdict._replace(problem=error.message)
    if len(commit.parents) != 1:
        return verdict._replace(problem="it does not have exactly one parent", record=found)
    if not repository.commit_named(commit.parents[0]):
        raise ScopeError(f"the parent of {commit.id[:12]} is not in this clone", "run 'git fetch --deepen=1'")

    expected, replacements = _rewrite(context, repository, commit.parents[0], found, rules)
    actual = index.differences(
        repository,
        "diff-tree",
        "-r",
        "--no-renames",
        "--ignore-submodules=none",
        commit.parents[0],
        commit.id,
    )
    deviations = []
    for path in sorted(expected.keys() | actual.keys()):
        if path not in actual:
            deviations.append(Deviation(path, "was not rewritten", *reversed(expected[path])))
            continue
        old, new = actual[path]
        if old and new and old.mode != new.mode:
            deviations.append(Deviation(path, f"changed its mode from {old.mode} to {new.mode}"))
        if not (new and path in expected and new.blob == repository.blob_id(expected[path][1])) and (
            old and old.blob
        ) != (new and new.blob):
            blobs = repository.read_objects(entry.blob for entry in (old, new) if entry and entry.mode != "160000")
            before, after = (blobs.get(entry.blob, b"") if entry else b"" for entry in (old, new))
            problem = "was added" if not old else "was deleted" if not new else "has other changes"
            deviations.append(Deviation(path, problem, expected[path][1] if path in expected else before, after))
    problem = "it is not exactly what its rules make of its parent" if deviations else ""
    return Verdict(
        commit.id,
        verdict.subject,
        problem,
        found,
        tuple(rule.id for rule in rules.rules),
        len(expected),
        replacements,
        tuple(deviations),
    )


def _rewrite(
    context: Context, repository: Repository, parent: str, found: Record, rules: RuleSet
) -> tuple[dict[str, tuple[bytes, bytes]], int]:
    """Each file that the rules change, before and after, and the number of replacements."""
    rewriter = Rewriter(rules, bool(found.repeat), found.allow)
    only, omitted = None if found.only is None else set(found.only), set(found.omitted)
    with commits.index_of(repository, parent) as aside:
        targets = Targets(aside, rewriter, found.pathspecs, found.protected)
        files = [
            (path, target, entry.blob)
            for path, entry in index.entries(aside, found.pathspecs).items()
            if entry.mode.startswith("100") and (only is None or path in only) and path not in omitted
            if (target := targets.of(path))
        ]
    expected = {}
    replacements = 0
    for batch in (files[at : at + _BATCH] for at in range(0, len(files), _BATCH)):
        blobs = repository.read_objects(blob for _, _, blob in batch)
        jobs = [
            Job(
                path,
                target,
                blobs[blob],
                Selection(found.lines.get(path), None, frozenset(found.declined.get(path, ()))),
            )
            for path, target, blob in batch
        ]
        for job, outcome in zip(jobs, Scanner(context, rewriter, 0, cached=False).run(jobs), strict=True):
            if job.data is not None and outcome.edits:
                expected[job.path] = job.data, Source(job.data).edited(outcome.edits)
                replacements += sum(match.status == "rewritten" for match in outcome.matches)
    return expected, replacements
