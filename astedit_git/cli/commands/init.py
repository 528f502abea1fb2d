"""`git astedit init`."""

from argparse import ArgumentParser, Namespace

from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit init"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(options: Namespace, terminal: Terminal) -> int:
    path = shared.open_workspace(options, terminal).init()
    terminal.print([f"Wrote {safe(path)}", "Edit it, then run 'git astedit test' and 'git astedit preview'."])
    return 0
