"""Formats many rewritten files at once. A thread waits for each formatter, and the first failure stops them all."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from ..formatting.processes import Formatters
from .context import Context, Event, EventKind
from .rewriting import BuiltRecipe, Job, Rewritten, rewrite_file

_SECONDS_BETWEEN_REPORTS = 0.2


def rewrite_and_format(context: Context, built: BuiltRecipe, jobs: Sequence[Job]) -> list[Rewritten]:
    """`rewrite_file` for jobs that have their outcomes already."""
    formatters = Formatters(context.repository)
    threads = ThreadPoolExecutor(context.workers)
    try:
        futures = [threads.submit(_in_turn, built, job, formatters) for job in jobs]
        return [_result(context, future, done, len(jobs)) for done, future in enumerate(futures)]
    finally:
        formatters.stop()
        threads.shutdown(cancel_futures=True)


def _in_turn(built: BuiltRecipe, job: Job, formatters: Formatters) -> Rewritten:
    with formatters.turn:
        return rewrite_file(built, job, formatters)


def _result(context: Context, future: Future[Rewritten], done: int, total: int) -> Rewritten:
    """Wait for one file. Files are waited for in order, so that of several failures the same one is always named."""
    while not future.done():
        context.emit(Event(EventKind.PROGRESS, done=done, total=total, is_formatting=True))
        wait([future], _SECONDS_BETWEEN_REPORTS)
    file = future.result()
    context.emit(Event(EventKind.PROGRESS, done=done + 1, total=total, is_formatting=True))
    return file
