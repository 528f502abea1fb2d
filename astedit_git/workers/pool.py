"""Shares items among worker processes. One that dies costs only the item it was on, and none outlives its parent.

Each worker has a thread that talks to it, which works the same on every system and for any number of workers. The
calling thread only waits for results, so it can always be interrupted.
"""

import contextlib
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from ..errors import AsteditError
from . import process, reaper
from .process import Died, Work, Worker

Item = TypeVar("Item")
Result = TypeVar("Result")

_LARGEST_BATCH = 400
#: A batch is this part of a worker's share of what is left, so that none finishes long after the others.
_PART_OF_SHARE = 2
_SECONDS_BETWEEN_WAITS = 0.2


def run(
    work: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    workers: int,
    on_wait: Callable[[], None] = lambda: None,
) -> Iterator[tuple[int, Result | None]]:
    """Each item's position and result, in any order. None means that the item killed its worker.

    `on_wait` is called now and then while no result comes, and may raise to stop the work.
    """
    pool = _Pool(work, items, workers)
    try:
        pool.start()
        for _ in items:
            yield pool.next_result(on_wait)
    finally:
        pool.stop()


def _batches(count: int, workers: int) -> list[range]:
    """The positions of `count` items, in the runs that a worker is given at once."""
    batches = []
    start = 0
    while start < count:
        size = (count - start) // (_PART_OF_SHARE * workers)
        batches.append(range(start, start + max(1, min(size, _LARGEST_BATCH))))
        start = batches[-1].stop
    return batches


class _Reaper:
    """The parent's end of the program in `reaper`, which kills the workers if the parent dies."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", reaper.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )

    def watch(self, worker: Worker) -> None:
        self._tell(f"+{worker.pid}\n")

    def forget(self, worker: Worker) -> None:
        self._tell(f"-{worker.pid}\n")

    def stop(self) -> None:
        # It has nothing left to do, and may not even have finished starting.
        self._process.kill()
        self._process.communicate()

    def _tell(self, line: str) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):
            self._process.stdin.write(line.encode())


class _Pool:
    """The workers of one run, their threads, and the queues of batches and results between them."""

    def __init__(self, work: Work, items: Sequence[Any], workers: int) -> None:
        self._work = work
        self._items = items
        self._batches = deque(_batches(len(items), workers))
        self._size = min(workers, len(self._batches))
        self._results: queue.SimpleQueue[tuple[int, Any] | Exception] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        #: Guards the three below.
        self._lock = threading.Lock()
        self._running: set[Worker] = set()
        self._stopped = False
        self._reaper = _Reaper()

    def start(self) -> None:
        # All forking is done before the first thread starts.
        start_process = process.fork if process.can_fork() else process.spawn
        workers = [self._start_worker(start_process) for _ in range(self._size)]
        for worker in workers:
            thread = threading.Thread(target=self._attend, args=(worker,), daemon=True)
            thread.start()
            self._threads.append(thread)

    def next_result(self, on_wait: Callable[[], None]) -> tuple[int, Any]:
        while True:
            try:
                result = self._results.get(timeout=_SECONDS_BETWEEN_WAITS)
            except queue.Empty:
                on_wait()
                continue
            if isinstance(result, Exception):
                raise result
            return result

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for worker in self._running:
                worker.kill()
        for thread in self._threads:
            thread.join()
        for worker in list(self._running):
            self._retire(worker)
        self._reaper.stop()

    def _start_worker(self, start_process: Callable[[Work], Worker]) -> Worker:
        with self._lock:
            if self._stopped:
                raise Died
            worker = start_process(self._work)
            self._running.add(worker)
            self._reaper.watch(worker)
        return worker

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            self._running.remove(worker)
            worker.kill()
            self._reaper.forget(worker)
        worker.close()

    def _attend(self, worker: Worker) -> None:
        """A thread's whole job: keep one worker busy, and replace it whenever it dies."""
        try:
            while True:
                worker.wait_until_ready()
                self._feed(worker)
                self._retire(worker)
                if not self._batches:
                    return
                # With threads running, it is not safe to fork.
                worker = self._start_worker(process.spawn)
        except Died:
            self._results.put(AsteditError("a worker process could not start", "install git-astedit again"))
        except Exception as error:
            self._results.put(error)

    def _feed(self, worker: Worker) -> None:
        """Hand out batches until none is left or the worker dies."""
        while batch := self._take_batch():
            try:
                results = worker.results_for([self._items[position] for position in batch])
            except Died:
                self._narrow_down(batch)
                return
            for position, result in zip(batch, results, strict=True):
                self._results.put((position, result))

    def _narrow_down(self, fatal: range) -> None:
        """Find the item that killed a worker, by having the items of its batch tried one by one."""
        if len(fatal) == 1:
            self._results.put((fatal.start, None))
        else:
            self._batches.extend(range(position, position + 1) for position in fatal)

    def _take_batch(self) -> range | None:
        try:
            return self._batches.popleft()
        except IndexError:
            return None
