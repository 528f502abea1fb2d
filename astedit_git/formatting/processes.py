"""Runs formatters as git runs a filter: in a shell at the root, from standard input to standard output."""

import contextlib
import os
import re
import shlex
import subprocess
import tempfile
import threading
import time
from typing import IO

from ..errors import FormatterError, NoFormatterError, plural
from ..git.repository import Repository
from ..processes import kill_with_children
from ..programs import find_program
from ..text.source import MAX_BYTES
from . import settings

#: A shell's exit statuses for a command that it cannot run, and for one that it cannot find.
_CANNOT_START = (126, 127)
#: From here on, a shell's exit status says that a signal ended the command.
_KILLED = 129
_SECONDS_BETWEEN_LOOKS = 0.1
_COMPLAINT_BYTES = 2000
_COMPLAINT_LINES = 10
WAY_OUT = "correct the formatter, or add --no-formatter"


class Refused(Exception):
    """A formatter ran, and would not format its input."""

    def __init__(self, complaint: list[str]) -> None:
        super().__init__(complaint)
        self.complaint = complaint


class Formatters:
    """A repository's formatters, for several threads.

    The threads take turns, and each gives up its turn only while it waits for a formatter. So formatters run side by
    side, and no code of ours or of a library has to be safe for threads.
    """

    def __init__(self, repository: Repository) -> None:
        self._root = repository.root
        self._commands = settings.commands(repository)
        self._seconds = settings.seconds_allowed(repository)
        self._stopped = threading.Event()
        #: A thread has to hold this to call `run`.
        self.turn = threading.Lock()

    def run(self, language: str, path: str, data: bytes) -> bytes:
        """What the language's formatter makes of some bytes, as the contents of a path. It may raise `Refused`."""
        command = self._command_for(language, path)
        # With files in place of pipes, a server that the formatter leaves running cannot keep us waiting.
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as made, tempfile.TemporaryFile() as said:
            given.write(data)
            given.seek(0)
            process = subprocess.Popen(command, cwd=self._root, stdin=given, stdout=made, stderr=said)
            self.turn.release()
            try:
                status = self._wait(process, path, outputs=(made, said))
            finally:
                self.turn.acquire()
                kill_with_children(process)
            made.seek(0)
            if status == 0:
                return made.read()
            complaint = _first_lines(said) or _first_lines(made)
        if status in _CANNOT_START:
            raise FormatterError(f"the formatter could not start for {path}", WAY_OUT, complaint)
        if status < 0 or status >= _KILLED:
            raise FormatterError(f"the formatter was killed on {path}", WAY_OUT, complaint)
        raise Refused(complaint)

    def stop(self) -> None:
        """End every run, and any later one."""
        self._stopped.set()

    def _command_for(self, language: str, path: str) -> list[str]:
        serving = settings.covering(language, self._commands)
        if serving is None:
            hint = f"set yours with: git config {settings.key_for(language)} COMMAND"
            raise NoFormatterError(f"the rewrite is formatted, and no formatter is set for {language}", hint)
        shell = find_program("sh")
        if shell is None:
            raise FormatterError(f"the formatter could not start for {path}: there is no sh", "put sh on the PATH")
        values = {"%f": shlex.quote(f"./{path}"), "%%": "%"}
        return [shell, "-c", re.sub("%[f%]", lambda found: values[found[0]], self._commands[serving])]

    def _wait(self, process: subprocess.Popen[bytes], path: str, outputs: tuple[IO[bytes], ...]) -> int:
        """The exit status of a formatter that keeps to the limits."""
        deadline = time.monotonic() + self._seconds
        while not self._stopped.is_set():
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_LOOKS)
            if any(os.fstat(output.fileno()).st_size > MAX_BYTES for output in outputs):
                raise FormatterError(f"the formatter printed more than 20 MB for {path}", WAY_OUT)
            if process.returncode is not None:
                return process.returncode
            if time.monotonic() > deadline:
                problem = f"the formatter did not finish {path} in {plural(self._seconds, 'second')}"
                raise FormatterError(problem, f"raise {settings.TIME_LIMIT_KEY}, {WAY_OUT}")
        raise FormatterError(f"the formatter was stopped on {path}")


def _first_lines(output: IO[bytes]) -> list[str]:
    output.seek(0)
    lines = os.fsdecode(output.read(_COMPLAINT_BYTES)).splitlines()
    return [line for line in lines if line.strip()][:_COMPLAINT_LINES]
