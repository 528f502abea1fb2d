"""`git astedit install`."""

import os
from argparse import ArgumentParser, Namespace

from ...errors import HookError, NoRulesError
from ...precommit.install import install
from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal
from .hook import add_behaviour

EXAMPLES = """\
git astedit install
git astedit install --proceed --pack python
"""


def configure(parser: ArgumentParser) -> None:
    add_behaviour(parser)


def _from_root(root: str, path: str) -> str:
    """git runs a hook at the root of whichever worktree commits."""
    inside = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    return inside.removeprefix(os.path.join(root, "")).replace(os.sep, "/")


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)
    repository = workspace.repository
    rules = shared.rules_of(options)
    try:
        if workspace.is_confined_to_folder(rules):
            problem = "here the project's rules cover only this folder, but git runs a hook at the root"
            raise HookError(problem, "install from the root to cover everything, or give the rules 'files'")
    except NoRulesError:
        terminal.notes(["the repository has no rules yet; 'git astedit init' starts a rule file"])
    workspace.runner_entries()  # It refuses a configuration that the hook could not follow.
    from_root = [_from_root(repository.root, os.path.join(repository.cwd, path)) for path in rules.files]
    flags = [f"--{name.replace('_', '-')}" for name in ("proceed", "check", "changed_lines") if getattr(options, name)]
    path = install(repository, [*flags, *shared.rule_arguments(rules._replace(files=from_root), "")])
    terminal.print([f"Installed the hook at {safe(path)}"])
    return 0
