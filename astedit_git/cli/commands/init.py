"""`git astedit init`."""

from argparse import ArgumentParser, Namespace

from ...api import Workspace
from ...errors import plural
from ...report.shell import shell_line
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
    _suggest_formatters(workspace, terminal)
    packs = workspace.useful_packs()
    if packs:
        terminal.print(["", "These built-in packs would change something here:"])
    width = max((len(pack.name) for pack in packs), default=0)
    for pack in packs:
        counts = f"{plural(pack.replacements, 'replacement')} in {plural(pack.files, 'file')}"
        terminal.print([f"  git astedit preview --pack {pack.name:<{width}}  # {counts}"])
    return 0


def _suggest_formatters(workspace: Workspace, terminal: Terminal) -> None:
    settings = workspace.useful_formatters()
    if not settings:
        return
    names = " and ".join(dict.fromkeys(setting.name for setting in settings))
    terminal.print(["", f"This project uses {names}. To have each rewrite formatted:"])
    terminal.print(f"  {shell_line(['git', 'config', setting.key, setting.command])}" for setting in settings)
    terminal.print(
        ["A formatter will run the checkout's own set-up, such as its plugins, on any branch that you check out."]
    )
    if any(setting.is_in_the_checkout for setting in settings):
        terminal.print(
            ["A branch can also replace a program in the checkout. To rule that out, install it on the PATH."]
        )
