"""`git astedit init`."""

from argparse import ArgumentParser, Namespace

from ...operations.init import init
from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit init"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(options: Namespace, terminal: Terminal) -> int:
    path = init(shared.open_workspace(options, terminal).repository)
    terminal.print([f"Wrote {safe(path)}", "Edit it, then run 'git astedit test' and 'git astedit preview'."])
    return 0
