"""Runs the rewriter over many files: from the cache, in this process, or in workers."""

import gc
import hashlib
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cache
from typing import NamedTuple

from ..errors import describe_bug
from ..git.repository import blob_id
from ..git.worktree import Unreadable, Worktree
from ..rewrite.results import EVERY_MATCH, NOTHING, MatchFilter, Outcome
from ..rewrite.rewriter import Rewriter, Target
from ..skips import Skip
from ..syntax.engine import ParserCrashed
from .cache import Cache
from .context import Context, Event

#: Below these, starting workers costs more than it saves. A larger file gets one in any case, because
#: it could be nested deeply enough to overflow the parser's stack.
_FEW_FILES = 200
_LITTLE_TEXT = 400_000
_SMALL_FILE = 12_000
_BYTES_BETWEEN_COLLECTIONS = 500_000
_CRASHED = Outcome(skipped=Skip.CRASHED)
#: Reasons to skip a file that say nothing about the file, so another run may not have them.
FAILURES = ("crashed", "internal-error")


class Job(NamedTuple):
    path: str
    target: Target
    #: None means the worktree file.
    data: bytes | None = None
    selection: MatchFilter = EVERY_MATCH
    #: The blob that the worktree file is thought to be, so that a cached result needs no reading.
    blob: str | None = None


@cache
def _target_key(target: Target) -> str:
    return hashlib.sha256(repr(target).encode()).hexdigest()[:10]


class _Worker:
    def __init__(self, rewriter: Rewriter, root: str, algorithm: str, search: bool) -> None:
        self.rewriter = rewriter
        self.worktree = Worktree(root)
        self.algorithm = algorithm
        self.search = search
        self.known: frozenset[str] = frozenset()
        #: Without a lasting cache, a file with no match is not worth hashing.
        self.remembers = False
        self._bytes_since_collection = 0

    def load(self, job: Job) -> bytes | Outcome:
        try:
            data = self.worktree.read(job.path) if job.data is None else job.data
        except Unreadable as error:
            return Outcome(skipped=error.reason)
        return NOTHING if data is None else data

    def key(self, job: Job, data: bytes) -> str | None:
        """It names the bytes that were really read, so a race cannot file a result under the wrong blob."""
        return _target_key(job.target) + blob_id(data, self.algorithm) if job.selection == EVERY_MATCH else None

    def _free_old_trees(self, size: int) -> None:
        """The collector counts objects, so it does not know how much memory the trees of finished files hold."""
        self._bytes_since_collection += size
        if self._bytes_since_collection > _BYTES_BETWEEN_COLLECTIONS:
            self._bytes_since_collection = 0
            gc.collect(1)

    def __call__(self, job: Job) -> tuple[str | None, Outcome | bool]:
        """True stands for a result that the cache has, and False for no match."""
        if isinstance(data := self.load(job), Outcome):
            return None, data
        key = self.key(job, data) if self.remembers else None
        if key in self.known:
            return key, True
        self._free_old_trees(len(data))
        try:
            run = self.rewriter.search if self.search else self.rewriter.rewrite
            outcome = run(data, job.target, job.selection)
        except KeyboardInterrupt:
            raise
        except MemoryError:
            return None, _CRASHED
        except ParserCrashed as error:
            return None, _CRASHED._replace(detail=str(error))
        except Exception as error:
            return None, Outcome(skipped=Skip.INTERNAL_ERROR, detail=describe_bug(error))
        except BaseException:  # A panic in the parser is no Exception.
            return None, _CRASHED
        return (key, False) if outcome == NOTHING else (key or self.key(job, data), outcome)


class Scanner:
    def __init__(
        self, context: Context, rewriter: Rewriter, files: int, search: bool = False, cached: bool = True
    ) -> None:
        self._context = context
        repository = context.repository
        self._worker = _Worker(rewriter, repository.root, repository.object_format, search)
        # For a few files, reading the cache would cost more than it saves.
        if cached and context.cache and files > _FEW_FILES:
            settings = [rewriter.rules.record(), rewriter.repeat, sorted(rewriter.allow), search]
            self.cache = Cache(context.store.folder, settings)
            self._worker.remembers = True
        else:
            self.cache = Cache()

    def run(self, jobs: Sequence[Job]) -> list[Outcome]:
        outcomes = [self._cached(job) for job in jobs]
        todo = [number for number, outcome in enumerate(outcomes) if outcome is None]
        done = 0

        def report_progress() -> None:
            self._context.emit(Event("progress", done=done, total=len(todo)))

        # Closing the results stops the workers at once, whatever interrupts this loop.
        with closing(self._results([jobs[number] for number in todo], report_progress)) as results:
            for position, result in results:
                key, outcome = result or (None, _CRASHED)
                if isinstance(outcome, bool):
                    outcome = (self.cache.get(key or "") if outcome else None) or NOTHING
                if key:
                    self.cache.put(key, outcome)
                outcomes[todo[position]] = outcome
                done += 1
                report_progress()
        return [outcome or NOTHING for outcome in outcomes]

    def _cached(self, job: Job) -> Outcome | None:
        if job.data is not None:
            return self.cache.get(self._worker.key(job, job.data) or "")
        return self.cache.get(_target_key(job.target) + job.blob) if job.blob else None

    def _results(
        self, jobs: list[Job], on_wait: Callable[[], None]
    ) -> Generator[tuple[int, tuple[str | None, Outcome | bool] | None], None, None]:
        worker = self._worker
        worker.known = self.cache.known() if jobs else frozenset()
        if len(jobs) <= _FEW_FILES and self._is_light(jobs):
            yield from enumerate(map(worker, jobs))
            return
        from ..workers import pool

        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        yield from pool.run(worker, jobs, self._context.jobs or cores, on_wait)

    def _is_light(self, jobs: list[Job]) -> bool:
        """Whether the jobs are sure to be quick. Nothing can interrupt the parser in this process."""
        rewriter = self._worker.rewriter
        total = 0
        for job in jobs:
            data = self._worker.load(job)
            if not isinstance(data, bytes):
                continue
            if not rewriter.may_match(data, job.target):
                continue
            total += len(data)
            if len(data) > _SMALL_FILE or total > _LITTLE_TEXT or rewriter.may_be_slow(job.target):
                return False
        return True
