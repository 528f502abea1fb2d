"""Finds the outcomes of many files, each by the cheapest way: from the cache, in this process, or in workers."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import NamedTuple

from ..git.worktree import Unreadable, Worktree
from ..rewrite.results import EVERY_MATCH, Outcome
from .cache import Cache, key_for
from .context import Context, Event, EventKind
from .listing import Candidate
from .rewriting import BuiltRecipe, Job, Rewritten, rewrite_file
from .worker import CRASHED, FileWorker, Reply, WorktreeJob

#: Up to this many files, reading the cache or starting workers costs more than it saves.
_FEW_FILES = 200
#: Few files get workers all the same if they have more text than this to parse.
_LITTLE_TEXT = 400_000
#: A larger file gets one in any case, because it could be nested deeply enough to overflow the parser's stack.
_SMALL_FILE = 12_000


class Scan(NamedTuple):
    """What the rules make of a whole worktree file."""

    candidate: Candidate
    outcome: Outcome
    #: The very bytes that the outcome is for. None if they were not asked for, or if the file is absent or skipped.
    data: bytes | None


class Progress(NamedTuple):
    """How many files were scanned before some others, and how many are to follow them."""

    done: int = 0
    to_follow: int = 0


_BY_THEMSELVES = Progress()


class Scanner:
    """Runs one recipe over many files. With `search` it only finds matches."""

    def __init__(self, context: Context, built: BuiltRecipe, *, search: bool = False) -> None:
        self._context = context
        self._built = built
        self._search = search
        self._worktree = Worktree(context.repository.root)
        self._cache: Cache | None = None

    def open_cache_for(self, files: int) -> None:
        """Use the cache from here on, if it is switched on and worth reading for so many files."""
        if self._context.uses_cache and files > _FEW_FILES:
            self._cache = Cache(self._context.store.folder, self._built.recipe, search=self._search)

    def save_cache(self) -> None:
        if self._cache:
            self._cache.save()

    def scan(
        self, candidates: Sequence[Candidate], *, keep_bytes: bool, progress: Progress = _BY_THEMSELVES
    ) -> list[Scan]:
        """Run the rules on each worktree file.

        With `keep_bytes`, a file that has a match or may differ from the index comes with its bytes.
        """
        replies = self._replies([_worktree_job(candidate, keep_bytes) for candidate in candidates], progress)
        return [
            Scan(candidate, self._outcome_in(reply), reply.data)
            for candidate, reply in zip(candidates, replies, strict=True)
        ]

    def outcomes(self, jobs: Sequence[Job]) -> list[Outcome]:
        """The outcome of each job. One that has its outcome already is not run."""
        return [self._outcome_in(reply) for reply in self._replies(jobs, _BY_THEMSELVES)]

    def rewrite(self, jobs: Sequence[Job]) -> list[Rewritten]:
        """`rewrite_file` for each job."""
        outcomes = self.outcomes(jobs)
        solved = [job._replace(outcome=outcome) for job, outcome in zip(jobs, outcomes, strict=True)]
        to_format = [
            number for number, job in enumerate(jobs) if outcomes[number].edits and self._built.formats(job.target)
        ]
        formatted = {}
        if to_format:
            from .side_by_side import rewrite_and_format  # Most hooks format nothing.

            files = rewrite_and_format(self._context, self._built, [solved[number] for number in to_format])
            formatted = dict(zip(to_format, files, strict=True))
        return [formatted.get(number) or rewrite_file(self._built, job) for number, job in enumerate(solved)]

    def _replies(self, jobs: Sequence[Job | WorktreeJob], progress: Progress) -> list[Reply]:
        replies = {}
        unknown = []
        for number, job in enumerate(jobs):
            reply = self._known(job)
            if reply is None:
                unknown.append(number)
            else:
                replies[number] = reply
        if unknown:
            worked_out = self._work_out([jobs[number] for number in unknown], progress)
            replies.update(zip(unknown, worked_out, strict=True))
        return [replies[number] for number in range(len(jobs))]

    def _outcome_in(self, reply: Reply) -> Outcome:
        if reply.outcome is not None:
            return reply.outcome
        assert self._cache is not None
        assert reply.key is not None
        outcome = self._cache.get(reply.key)
        assert outcome is not None
        return outcome

    # What is known without running a rule

    def _known(self, job: Job | WorktreeJob) -> Reply | None:
        if isinstance(job, WorktreeJob):
            return self._known_by_blob(job)
        outcome = job.outcome
        if outcome is None:
            outcome = self._cached_by_content(job)
        if outcome is None:
            return None
        return Reply(outcome)

    def _known_by_blob(self, job: WorktreeJob) -> Reply | None:
        if self._cache is None or job.blob is None:
            return None
        outcome = self._cache.get(key_for(job.target, job.blob))
        if outcome is None:
            return None
        if not job.needs_bytes(outcome):
            return Reply(outcome)
        # git's word is not enough to plan on. The file may have other line endings, or have been saved just now.
        data = self._bytes_of(job)
        if data is None:
            return None
        outcome = self._cached_by_content(Job(job.path, job.target, data))
        if outcome is None:
            return None
        return Reply(outcome, data=data)

    def _cached_by_content(self, job: Job) -> Outcome | None:
        if self._cache is None or job.wanted != EVERY_MATCH:
            return None
        return self._cache.get(key_for(job.target, self._context.repository.blob_id(job.data)))

    def _bytes_of(self, job: Job | WorktreeJob) -> bytes | None:
        """None if the file cannot be read, which is left for the worker to report."""
        if isinstance(job, Job):
            return job.data
        try:
            return self._worktree.read(job.path)
        except Unreadable:
            return None

    # Running the rules

    def _work_out(self, jobs: list[Job | WorktreeJob], progress: Progress) -> list[Reply]:
        replies: dict[int, Reply] = {}

        total = progress.done + len(jobs) + progress.to_follow

        def report_progress() -> None:
            self._context.emit(Event(EventKind.PROGRESS, done=progress.done + len(replies), total=total))

        # Closing the results stops the workers at once, whatever interrupts this loop.
        with closing(self._results(jobs, report_progress)) as results:
            for number, reply in results:
                if reply is None:  # The job killed its worker.
                    reply = Reply(CRASHED)
                if self._cache and reply.key:
                    self._cache.put(reply.key, self._outcome_in(reply))
                replies[number] = reply
                report_progress()
        return [replies[number] for number in range(len(jobs))]

    def _results(
        self, jobs: list[Job | WorktreeJob], on_wait: Callable[[], None]
    ) -> Generator[tuple[int, Reply | None], None, None]:
        """Each job's position and reply, in any order."""
        cached = None
        if self._cache:
            cached = self._cache.stored_keys()
        worker = FileWorker(self._context.repository, self._built.rewriter, cached, search=self._search)
        if self._is_light(jobs):
            yield from enumerate(worker(jobs))
            return
        from ..workers import pool  # Most hooks need no workers.

        yield from pool.run(worker, jobs, self._context.workers, on_wait)

    def _is_light(self, jobs: list[Job | WorktreeJob]) -> bool:
        """Whether the jobs are sure to be quick. Nothing can interrupt the parser in this process."""
        if len(jobs) > _FEW_FILES:
            return False
        rewriter = self._built.rewriter
        total = 0
        for job in jobs:
            data = self._bytes_of(job)
            if data is None or not rewriter.may_match(data, job.target):
                continue
            total += len(data)
            if len(data) > _SMALL_FILE or total > _LITTLE_TEXT or rewriter.may_be_slow(job.target):
                return False
        return True


def notes_on_skip(path: str, outcome: Outcome) -> list[str]:
    """A note if more is known about a skip than its reason."""
    if not outcome.detail:
        return []
    return [f"{path} was skipped ({outcome.skipped}): {outcome.detail}"]


def _worktree_job(candidate: Candidate, keep_bytes: bool) -> WorktreeJob:
    blob = None
    if candidate.entry and not candidate.maybe_modified and not candidate.filtered:
        blob = candidate.entry.blob
    return WorktreeJob(
        path=candidate.path,
        target=candidate.target,
        blob=blob,
        needs_bytes_of_a_match=keep_bytes,
        needs_bytes_always=keep_bytes and candidate.maybe_modified,
    )
