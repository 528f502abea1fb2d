"""`git astedit init`."""

from argparse import ArgumentParser, Namespace

from ...errors import plural
from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit init"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)
    path = workspace.init()
    terminal.print([f"Wrote {safe(path)}", "Edit it, then run 'git astedit test' and 'git astedit preview'."])
    packs = workspace.useful_packs()
    if packs:
        terminal.print(["", "These built-in packs would change something here:"])
    width = max((len(pack.name) for pack in packs), default=0)
    for pack in packs:
        counts = f"{plural(pack.replacements, 'replacement')} in {plural(pack.files, 'file')}"
        terminal.print([f"  git astedit preview --pack {pack.name:<{width}}  # {counts}"])
    return 0
