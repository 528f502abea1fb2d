"""`git astedit uninstall`."""

from argparse import ArgumentParser, Namespace

from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit uninstall"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(options: Namespace, terminal: Terminal) -> int:
    removed = shared.open_workspace(options, terminal).uninstall()
    terminal.print([f"Removed {safe(path)}" for path in removed] or ["The hook is not installed."])
    return 0
