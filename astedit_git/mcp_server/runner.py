"""Does the work of tool calls in a thread, one at a time, with progress and cancellation."""

import time
from collections.abc import Callable

import anyio
from mcp.server.mcpserver import Context

from ..api import Event, EventKind, Workspace
from ..report.json import Json

_SECONDS_BETWEEN_PROGRESS = 0.25


class Runner:
    """The queue of calls for one repository."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._busy = anyio.Lock()

    async def run(self, call: Context, work: Callable[[Workspace], Json]) -> Json:
        """Do the work in a thread, after the calls before it. A call that is cancelled while it waits never runs."""

        def in_thread() -> Json:
            anyio.from_thread.check_cancelled()
            return work(Workspace(self._root, on_event=_Progress(call)))

        async with self._busy:
            body = await anyio.to_thread.run_sync(in_thread)
        await anyio.lowlevel.checkpoint()
        return body


class _Progress:
    """Runs in the thread that does a call's work. It tells the client how far that is, and stops it if cancelled."""

    def __init__(self, call: Context) -> None:
        self._call = call
        self._steps = 0
        self._next_report = 0.0

    def __call__(self, event: Event) -> None:
        if event.kind is not EventKind.PROGRESS:
            return
        anyio.from_thread.check_cancelled()
        # The number has to rise with every report, and files are counted anew in each phase of the work.
        self._steps += 1
        if event.total and time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_PROGRESS
            verb = "formatted" if event.is_formatting else "searched"
            message = f"{verb} {event.done} of {event.total} files"
            anyio.from_thread.run(self._call.report_progress, self._steps, None, message)
