"""One worker process: how it is started, and both ends of the conversation with it.

The multiprocessing module is not used, because a process that it spawns imports from the current folder, which is
the repository, and runs the caller's main module again.
"""

import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any, NoReturn

#: It gives a result for each of some items.
Work = Callable[[list[Any]], Iterable[Any]]

_HERE = os.path.dirname(os.path.abspath(__file__))
_PACKAGES = ("astedit_git", "ast_grep_py", "yaml", "ruff", "wcmatch")
_BOOTSTRAP = f"import sys; sys.path += sys.argv[1:]; from {__name__} import serve_parent; serve_parent()"


class Died(Exception):
    """The worker ended without answering."""


class Worker:
    """The parent's end. The process says once that it is ready, then answers each list of items with its results."""

    def __init__(
        self, pid: int, *, requests: IO[bytes], answers: IO[bytes], wait: Callable[[], object], unsent: Work | None
    ) -> None:
        self.pid = pid
        self._requests = requests
        self._answers = answers
        self._wait = wait
        #: The work, for a spawned process. A forked one has it already.
        self._unsent = unsent

    def wait_until_ready(self) -> None:
        if self._unsent is not None:
            self._send(self._unsent)
        self._receive()

    def results_for(self, items: list[Any]) -> list[Any]:
        self._send(items)
        return list(self._receive())

    def _send(self, message: object) -> None:
        try:
            _send(self._requests, message)
        except OSError:
            raise Died from None

    def _receive(self) -> Any:
        try:
            return pickle.load(self._answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise Died from None

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.kill(self.pid, signal.SIGTERM)

    def close(self) -> None:
        """Wait for the process to end. Until then its id cannot be given to another."""
        for stream in (self._requests, self._answers):
            with contextlib.suppress(OSError):
                stream.close()
        with contextlib.suppress(ChildProcessError):
            self._wait()


def can_fork() -> bool:
    """Forking saves a tenth of a second, but is safe only on Linux and without other threads."""
    if os.environ.get("ASTEDIT_WORKERS") == "spawn":
        return False
    return sys.platform == "linux" and threading.active_count() == 1


def fork(work: Work) -> Worker:
    """A copy of this process."""
    if sys.platform != "linux":
        raise NotImplementedError
    their_requests, requests = os.pipe()
    answers, their_answers = os.pipe()
    pid = os.fork()
    if pid == 0:
        _serve_as_fork(work, their_requests, their_answers)
    os.close(their_requests)
    os.close(their_answers)
    return Worker(
        pid,
        requests=os.fdopen(requests, "wb"),
        answers=os.fdopen(answers, "rb"),
        wait=lambda: os.waitpid(pid, 0),
        unsent=None,
    )


def spawn(work: Work) -> Worker:
    """A new interpreter."""
    # -P and a folder of ours keep the repository off the module path, even with `.` in PYTHONPATH.
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _BOOTSTRAP, *_package_homes()],
        cwd=_HERE,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdin is not None
    assert process.stdout is not None
    return Worker(process.pid, requests=process.stdin, answers=process.stdout, wait=process.wait, unsent=work)


def _package_homes() -> Sequence[str]:
    """The folders that hold our packages, for a caller that put them on its path by itself."""
    from importlib.util import find_spec

    homes = set()
    for package in _PACKAGES:
        spec = find_spec(package)
        if spec is not None and spec.origin:
            package_folder = os.path.dirname(os.path.abspath(spec.origin))
            homes.add(os.path.dirname(package_folder))
    return sorted(homes)


def _serve_as_fork(work: Work, requests: int, answers: int) -> NoReturn:
    """The main function of a forked worker. It must never return into the parent's code."""
    try:
        # A collection would otherwise go through all of the parent's objects, and so copy its memory.
        gc.freeze()
        os.dup2(requests, 0)
        os.dup2(answers, 1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        # An inherited file would keep the store's mutex locked, or a pipe open, after the parent's death.
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        _serve(work, os.fdopen(0, "rb"), _take_standard_output())
    finally:
        os._exit(1)


def serve_parent() -> None:
    """The main function of a spawned worker. The first message to it is the work."""
    answers = _take_standard_output()
    work = pickle.load(sys.stdin.buffer)
    _serve(work, sys.stdin.buffer, answers)


def _take_standard_output() -> IO[bytes]:
    """The pipe to the parent, moved to where nothing else can print into it."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return answers


def _serve(work: Work, requests: IO[bytes], answers: IO[bytes]) -> NoReturn:
    """Answer requests until the parent closes the pipe."""
    # Ctrl-C reaches every process in the terminal. The parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    try:
        _send(answers, "ready")
        while True:
            items = pickle.load(requests)
            _send(answers, list(work(items)))
    finally:
        os._exit(0)


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()
