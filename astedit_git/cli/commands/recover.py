"""`git astedit recover`."""

from argparse import ArgumentParser, Namespace

from ...report import json
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit recover"


def configure(parser: ArgumentParser) -> None:
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    recovery = shared.open_workspace(options, terminal).recover()
    if options.format == "json":
        terminal.write(json.dumps(json.recovery(recovery)))
    elif recovery is None:
        terminal.print(["Nothing to recover."])
    else:
        terminal.print(f"Committed as {commit[:12]}." for commit in recovery.commits)
    if recovery and recovery.kept:
        return 1
    return 0
