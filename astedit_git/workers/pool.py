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
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ..errors import AsteditError
from . import process, reaper
from .process import Died, Work, Worker

Item = TypeVar("Item")
Result = TypeVar("Result")

_LARGEST_BATCH = 24
_SECONDS_BETWEEN_WAITS = 0.2


def run(
    work: Callable[[Item], Result], items: Sequence[Item], workers: int, on_wait: Callable[[], None] = lambda: None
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


class _Pool:
    def __init__(self, work: Work, items: Sequence[Any], workers: int) -> None:
        self._work = work
        self._items = items
        size = max(1, min(_LARGEST_BATCH, len(items) // (8 * workers)))
        self._batches = deque(range(at, min(at + size, len(items))) for at in range(0, len(items), size))
        self._size = min(workers, len(self._batches))
        self._results: queue.SimpleQueue[tuple[int, Any] | Exception] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        #: Guards the three below.
        self._lock = threading.Lock()
        self._running: set[Worker] = set()
        self._stopped = False
        self._reaper = subprocess.Popen(
            [sys.executable, "-I", "-S", reaper.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )

    def start(self) -> None:
        # All forking is done before the first thread starts.
        forks = process.can_fork()
        workers = [self._start_worker(forks) for _ in range(self._size)]
        for worker in workers:
            thread = threading.Thread(target=self._attend, args=(worker, forks), daemon=True)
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
        # It has nothing left to do, and may not even have finished starting.
        self._reaper.kill()
        self._reaper.communicate()

    def _start_worker(self, forks: bool) -> Worker:
        with self._lock:
            if self._stopped:
                raise Died
            worker = process.fork(self._work) if forks else process.spawn()
            self._running.add(worker)
            self._tell_reaper(f"+{worker.pid}\n")
        return worker

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            self._running.remove(worker)
            worker.kill()
            self._tell_reaper(f"-{worker.pid}\n")
        worker.close()

    def _tell_reaper(self, line: str) -> None:
        assert self._reaper.stdin is not None
        with contextlib.suppress(OSError):
            self._reaper.stdin.write(line.encode())

    def _attend(self, worker: Worker, has_work: bool) -> None:
        """A thread's whole job: keep one worker busy, and replace it whenever it dies."""
        try:
            while True:
                if not has_work:
                    worker.send(self._work)
                worker.receive()
                self._feed(worker)
                self._retire(worker)
                if not self._batches:
                    return
                worker, has_work = self._start_worker(forks=False), False
        except Died:
            self._results.put(AsteditError("a worker process could not start", "install git-astedit again"))
        except Exception as error:
            self._results.put(error)

    def _feed(self, worker: Worker) -> None:
        """Hand out batches until none is left or the worker dies. The items of a fatal batch are tried one by one."""
        while batch := self._take_batch():
            try:
                worker.send([self._items[number] for number in batch])
                results = worker.receive()
            except Died:
                if len(batch) == 1:
                    self._results.put((batch[0], None))
                else:
                    self._batches.extend(range(number, number + 1) for number in batch)
                return
            for pair in zip(batch, results, strict=True):
                self._results.put(pair)

    def _take_batch(self) -> range | None:
        try:
            return self._batches.popleft()
        except IndexError:
            return None
