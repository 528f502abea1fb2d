"""Runs the rules on some files, in this process or in another. A failure on a file becomes its skip."""

import gc
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import describe_bug
from ..git.repository import Repository, blob_id
from ..git.worktree import Unreadable, Worktree
from ..rewrite.presumption import Presumption, Tentative, refuted
from ..rewrite.results import EVERY_MATCH, NOTHING, Outcome
from ..rewrite.rewriter import Rewriter, Target
from ..skips import Skip
from ..syntax.engine import ParserCrashed
from ..text.generated import Generated
from .cache import key_for
from .rewriting import Job

_BYTES_BETWEEN_COLLECTIONS = 500_000

CRASHED = Outcome(skipped=Skip.CRASHED)
#: Reasons to skip a file that say nothing about the file, so another run may not have them.
FAILURES = (Skip.CRASHED, Skip.INTERNAL_ERROR)


class WorktreeJob(NamedTuple):
    """A worktree file, which the worker reads itself, and of which every match counts."""

    path: str
    target: Target
    #: The blob that git takes the file to be, so that a cached outcome needs no reading.
    blob: str | None
    #: When the caller needs the bytes that were read.
    needs_bytes_of_a_match: bool
    needs_bytes_always: bool

    def needs_bytes(self, outcome: Outcome | None) -> bool:
        """Whether the bytes are to come with this outcome. None is one from the cache that is more than nothing."""
        if outcome is not None and outcome.skipped:
            return False
        return self.needs_bytes_always or (self.needs_bytes_of_a_match and outcome != NOTHING)


class Reply(NamedTuple):
    """A worker's answer to a job."""

    #: None if the cache has it under `key`.
    outcome: Outcome | None
    #: None if the outcome is not to be cached. It names the bytes that were really read, so a race cannot file an
    #: outcome under the wrong blob.
    key: str | None = None
    #: Those bytes, if the job needs them.
    data: bytes | None = None


class FileWorker:
    """What answers jobs. Each worker process has a copy.

    `cached` has the keys in the cache, each with whether its outcome is more than nothing. Without a cache it is
    None, and no file is hashed.
    """

    def __init__(
        self, repository: Repository, rewriter: Rewriter, cached: Mapping[str, bool] | None, *, search: bool
    ) -> None:
        self._worktree = Worktree(repository.root)
        self._algorithm = repository.object_format
        self._rewriter = rewriter
        self._cached = cached
        self._search = search
        self._bytes_since_collection = 0

    def __call__(self, jobs: Sequence[Job | WorktreeJob]) -> list[Reply]:
        replies: list[Reply] = []
        waiting: dict[int, tuple[Job, Presumption]] = {}
        for number, asked in enumerate(jobs):
            job = asked if isinstance(asked, Job) else self._read(asked)
            if isinstance(job, Reply):
                replies.append(job)
                continue
            reply, presumption = self._answer(job)
            replies.append(_as_asked(reply, asked, job.data))
            if presumption:
                waiting[number] = (job, presumption)

        for number in refuted({number: presumption for number, (_, presumption) in waiting.items()}):
            job, _ = waiting[number]
            outcome = self._run(job, with_judge=True).outcome
            replies[number] = _as_asked(Reply(outcome, replies[number].key), jobs[number], job.data)
        return replies

    def _read(self, job: WorktreeJob) -> Job | Reply:
        """The job with its file's bytes, or the reply for a file that has none."""
        try:
            data = self._worktree.read(job.path)
        except Unreadable as error:
            return Reply(Outcome(skipped=Skip.GENERATED if job.target.generated is Generated.YES else error.reason))
        return Reply(NOTHING) if data is None else Job(job.path, job.target, data)

    def _answer(self, job: Job) -> tuple[Reply, Presumption | None]:
        key = None
        if self._cached is not None and job.wanted == EVERY_MATCH:
            key = key_for(job.target, blob_id(job.data, self._algorithm))
            if key in self._cached:
                is_more_than_nothing = self._cached[key]
                return Reply(None if is_more_than_nothing else NOTHING, key), None
        outcome, presumption = self._run(job)
        return Reply(outcome, key), presumption

    def _run(self, job: Job, with_judge: bool = False) -> Tentative:
        self._free_old_trees(len(job.data))
        try:
            if self._search:
                return Tentative(self._rewriter.search(job.data, job.target, job.wanted))
            if with_judge:
                return Tentative(self._rewriter.rewrite_with_judge(job.data, job.target, job.wanted))
            return self._rewriter.rewrite_tentatively(job.data, job.target, job.wanted)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in the parser is no Exception.
            return Tentative(_failure(error))

    def _free_old_trees(self, size: int) -> None:
        """Collect garbage now and then. The collector counts objects, so it does not know how large a tree is."""
        self._bytes_since_collection += size
        if self._bytes_since_collection > _BYTES_BETWEEN_COLLECTIONS:
            self._bytes_since_collection = 0
            gc.collect(1)


def _failure(error: BaseException) -> Outcome:
    if isinstance(error, ParserCrashed):
        return CRASHED._replace(detail=str(error))
    if isinstance(error, MemoryError) or not isinstance(error, Exception):
        return CRASHED
    return Outcome(skipped=Skip.INTERNAL_ERROR, detail=describe_bug(error))


def _as_asked(reply: Reply, asked: Job | WorktreeJob, data: bytes) -> Reply:
    """The reply with the bytes if they are needed, and without a key if its outcome must not be cached."""
    if reply.outcome is not None and reply.outcome.skipped in FAILURES:
        return Reply(reply.outcome)
    if isinstance(asked, WorktreeJob) and asked.needs_bytes(reply.outcome):
        return reply._replace(data=data)
    return reply
