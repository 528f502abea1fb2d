"""Worker processes. One that dies costs only the item it was on, and none outlives its parent."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from ..errors import AsteditError

Item = TypeVar("Item")
Result = TypeVar("Result")


def _serve(work: Callable[[Any], Any], items: Sequence[Any], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # With the parent's ends closed here, its death shows as the end of the pipe.
    for other in inherited:
        other.close()
    try:
        pipe.send(None)
        while True:
            pipe.send([work(items[number]) for number in pipe.recv()])
    except (EOFError, ConnectionError):
        os._exit(0)
    except BaseException:
        os._exit(1)


def run(work: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[tuple[int, Result | None]]:
    """Each item's position and result, in any order. None means that it killed its worker."""
    forks = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    size = max(1, min(24, len(items) // (8 * workers)))
    waiting = deque(range(at, min(at + size, len(items))) for at in range(0, len(items), size))
    processes: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, range | None] = {}

    def retire(pipe: Connection) -> None:
        process = processes.pop(pipe)
        busy.pop(pipe, None)
        pipe.close()
        process.kill()
        process.join()

    try:
        while waiting or busy:
            while len(processes) < min(workers, len(waiting) + sum(map(bool, busy.values()))):
                ours, theirs = context.Pipe()
                process = context.Process(
                    target=_serve, args=(work, items, theirs, [ours, *processes] if forks else [])
                )
                process.start()
                theirs.close()
                processes[ours], busy[ours] = process, None
            ready = wait(list(busy))
            for pipe in [pipe for pipe in busy if pipe in ready]:
                batch = busy.pop(pipe)
                try:
                    results = pipe.recv()
                except (EOFError, OSError):
                    retire(pipe)
                    if batch is None:
                        hint = "in a script, call the workspace under 'if __name__ == \"__main__\":'"
                        raise AsteditError("a worker process could not start", hint) from None
                    if len(batch) == 1:
                        yield batch[0], None
                    waiting.extend(range(number, number + 1) for number in batch if len(batch) > 1)
                    continue
                if waiting:
                    busy[pipe] = waiting.popleft()
                    with contextlib.suppress(OSError):  # Its death shows at the next read.
                        pipe.send(busy[pipe])
                else:
                    retire(pipe)
                yield from zip(batch or (), results or (), strict=True)
    finally:
        for pipe in list(processes):
            retire(pipe)
