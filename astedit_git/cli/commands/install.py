"""`git astedit install`."""

from argparse import ArgumentParser, Namespace

from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal
from .hook import add_behaviour, options_of, spell_options

EXAMPLES = """\
git astedit install
git astedit install --proceed --pack python
"""


def configure(parser: ArgumentParser) -> None:
    add_behaviour(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    path = shared.open_workspace(options, terminal).install(options_of(options), spell=spell_options)
    terminal.print([f"Installed the hook at {safe(path)}"])
    return 0
