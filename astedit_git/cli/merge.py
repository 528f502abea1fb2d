"""Runs the merge strategy for its entry point, and reports on it."""

import contextlib
import signal
from collections.abc import Callable, Sequence

from ..api import Workspace
from ..errors import AsteditError, InternalError
from ..report import merges
from . import process
from .terminal import Terminal


def run(arguments: Sequence[str], on_merged: Callable[[], None]) -> bool | None:
    """Whether the merge stops for the user. None if it was not made. `on_merged` is called as soon as it is."""
    process.prepare()
    terminal = Terminal(wants_json=False)
    try:
        workspace = Workspace(on_event=terminal.on_event)
        terminal.attach(workspace.repository, "auto")
        # This starts git, which could fail, so it comes before the merge.
        style = terminal.style
        account = workspace.merge(arguments)
    except KeyboardInterrupt:
        terminal.say("interrupted")
        return None
    except Exception as error:
        terminal.fail(error if isinstance(error, AsteditError) else InternalError(error))
        return None

    # The result is in the index, so from here on nothing may pass for a failure to merge.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    on_merged()
    with contextlib.suppress(OSError):
        terminal.print(merges.lines(account, style))
    return account.stops
