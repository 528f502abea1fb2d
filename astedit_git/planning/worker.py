"""Runs the rules on one file at a time, in this process or in another. A failure on a file becomes its skip."""

import gc
from collections.abc import Mapping
from typing import NamedTuple

from ..errors import describe_bug
from ..git.repository import Repository, blob_id
from ..git.worktree import Unreadable, Worktree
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

    def __call__(self, job: Job | WorktreeJob) -> Reply:
        if isinstance(job, Job):
            return self._answer(job)
        try:
            data = self._worktree.read(job.path)
        except Unreadable as error:
            return Reply(Outcome(skipped=Skip.GENERATED if job.target.generated is Generated.YES else error.reason))
        if data is None:
            return Reply(NOTHING)
        reply = self._answer(Job(job.path, job.target, data))
        if job.needs_bytes(reply.outcome):
            return reply._replace(data=data)
        return reply

    def _answer(self, job: Job) -> Reply:
        if self._cached is None or job.wanted != EVERY_MATCH:
            return Reply(self._run(job))
        key = key_for(job.target, blob_id(job.data, self._algorithm))
        if key in self._cached:
            is_more_than_nothing = self._cached[key]
            if is_more_than_nothing:
                return Reply(outcome=None, key=key)
            return Reply(NOTHING, key)
        outcome = self._run(job)
        if outcome.skipped in FAILURES:
            return Reply(outcome)
        return Reply(outcome, key)

    def _run(self, job: Job) -> Outcome:
        self._free_old_trees(len(job.data))
        try:
            if self._search:
                return self._rewriter.search(job.data, job.target, job.wanted)
            return self._rewriter.rewrite(job.data, job.target, job.wanted)
        except KeyboardInterrupt:
            raise
        except MemoryError:
            return CRASHED
        except ParserCrashed as error:
            return CRASHED._replace(detail=str(error))
        except Exception as error:
            return Outcome(skipped=Skip.INTERNAL_ERROR, detail=describe_bug(error))
        except BaseException:  # A panic in the parser is no Exception.
            return CRASHED

    def _free_old_trees(self, size: int) -> None:
        """Collect garbage now and then. The collector counts objects, so it does not know how large a tree is."""
        self._bytes_since_collection += size
        if self._bytes_since_collection > _BYTES_BETWEEN_COLLECTIONS:
            self._bytes_since_collection = 0
            gc.collect(1)
