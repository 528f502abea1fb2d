"""Standard output and error: colour, the pager, progress, and errors."""

from __future__ import annotations

import codecs
import contextlib
import os
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..errors import AsteditError
from ..programs import find_program
from ..report.style import Style, safe, without_workflow_commands

if TYPE_CHECKING:
    from ..api import Event, Repository

_PROGRESS_DELAY = 1.0
_LINES_AT_ONCE = 10_000
_COMMAND_NOT_FOUND = 127


class Terminal:
    """All that a command says to its user goes through this."""

    def __init__(self, wants_json: bool) -> None:
        self._wants_json = wants_json
        self._repository: Repository | None = None
        self._color = "auto"
        #: A command that writes, or that has been asking questions, does not end in a pager.
        self.pages = True
        self._started = time.monotonic()
        self._bar: Any = None
        self._shows_progress = sys.stderr is not None and sys.stderr.isatty()

    def attach(self, repository: Repository, color: str) -> None:
        self._repository = repository
        self._color = color

    @cached_property
    def style(self) -> Style:
        if self._color != "auto" or os.environ.get("NO_COLOR") or self._repository is None:
            return Style(self._color == "always")
        return Style(self._repository.wants_color(sys.stdout.isatty()))

    def write(self, data: bytes) -> None:
        self.end_progress()
        try:
            view = memoryview(data)
            while view:
                view = view[sys.stdout.buffer.write(view) :]
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            # Python would complain once more when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def print(self, lines: Iterable[str], paged: bool = False) -> None:
        pieces: Iterable[bytes] = _encoded(lines)
        pager = self._pager() if paged else ""
        self.end_progress()
        if pager:
            data = b"".join(pieces)
            if not data or _page(pager, data):
                return
            pieces = [data]
        for piece in pieces:
            self.write(piece)

    def _pager(self) -> str:
        """The pager's command; empty if there is to be none."""
        if not self.pages or self._repository is None or not sys.stdout.isatty():
            return ""
        return self._repository.pager()

    def say(self, *lines: str) -> None:
        self.end_progress()
        with contextlib.suppress(OSError):
            sys.stderr.write(without_workflow_commands("".join(f"{safe(line)}\n" for line in lines)))
            sys.stderr.flush()

    def spell(self, advice: str) -> str:
        """Advice with the first `git astedit` command in it spelt so that this user can run it."""
        if "git astedit " not in advice:
            return advice
        from ..api import command_for_user
        from ..report.shell import shell_line

        return advice.replace("git astedit ", f"{shell_line(command_for_user())} ", 1)

    def notes(self, notes: Iterable[str]) -> None:
        self.say(*(f"note: {note}" for note in notes))

    def fail(self, error: AsteditError) -> None:
        if self._wants_json:
            from ..report import json

            self.write(json.dumps(json.error(error)))
            return
        lines = [f"error: {error.message}"]
        lines += [f"  {line}" for line in error.details]
        if error.hint:
            lines.append(self.spell(f"hint: {error.hint}"))
        self.say(*lines)

    def on_event(self, event: Event) -> None:
        # Help and usage errors need a terminal too, and should not wait for the API to load.
        from ..api import EventKind

        if event.kind is EventKind.PROGRESS:
            if self._shows_progress and time.monotonic() - self._started > _PROGRESS_DELAY:
                self._progress("Formatting" if event.is_formatting else "Searching", event.done, event.total)
        elif event.kind is EventKind.NOTE:
            self.notes([event.note])
        elif event.kind is EventKind.RECOVERY_DUE:
            self._ask_for_recovery("a write was interrupted, so files may be half rewritten")
        elif event.kind is EventKind.COMMIT_DUE:
            self._ask_for_recovery("the rewrite is staged, but not committed")
        elif event.kind is EventKind.RECOVERED:
            self._report_recovery(event)

    def _ask_for_recovery(self, warning: str) -> None:
        self.say(f"warning: {warning}", self.spell("hint: run 'git astedit recover'"))

    def _report_recovery(self, event: Event) -> None:
        outcome = "completed" if event.completed else "rolled back"
        self.say(f"An interrupted write of plan {event.plan} was {outcome}.")
        for path in event.kept:
            self.say(f"warning: {path} was edited since and left as it is; it may hold the rewrite")

    def _progress(self, title: str, done: int, total: int) -> None:
        if done == total:
            self.end_progress()
        elif self._bar is None:
            from tqdm import tqdm

            # Its monitor thread would keep later workers from being forked.
            tqdm.monitor_interval = 0
            self._bar = tqdm(desc=title, total=total, initial=done, unit=" files", leave=False)
        else:
            self._bar.update(done - self._bar.n)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _encoded(lines: Iterable[str]) -> Iterator[bytes]:
    """The bytes for standard output, piece by piece. A large diff would take much memory as a whole."""
    encoder = codecs.getincrementalencoder(sys.stdout.encoding)("backslashreplace")
    remaining = iter(lines)
    while some := list(islice(remaining, _LINES_AT_ONCE)):
        yield encoder.encode(without_workflow_commands("".join(f"{line}\n" for line in some)))


def _page(command: str, data: bytes) -> bool:
    """Show the data in a pager. False if there is no such pager."""
    import signal
    import subprocess

    # git runs its pager through sh on every system, with these defaults.
    shell = find_program("sh")
    if shell is None:
        return False
    process = subprocess.Popen(
        [shell, "-c", command], stdin=subprocess.PIPE, env={"LESS": "FRX", "LV": "-c", **os.environ}
    )
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.communicate(data)
    finally:
        signal.signal(signal.SIGINT, previous)
    return process.returncode != _COMMAND_NOT_FOUND
