"""`git astedit recover`."""

from argparse import ArgumentParser, Namespace

from ...report import json
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit recover"


def configure(parser: ArgumentParser) -> None:
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    settled = shared.open_workspace(options, terminal).recover()
    if options.format == "json":
        terminal.write(json.dumps(json.envelope(recovered=settled and settled._asdict())))
    elif settled is None:
        terminal.print(["Nothing to recover."])
    else:
        terminal.print(f"Committed as {commit[:12]}." for commit in settled.commits)
    return 1 if settled and settled.kept else 0
