"""`git astedit mcp`."""

import importlib.util
from argparse import ArgumentParser, Namespace

from ...errors import UsageError
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git -C path/to/repository astedit mcp"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(options: Namespace, terminal: Terminal) -> int:
    root = shared.open_workspace(options, terminal).repository.root
    if importlib.util.find_spec("mcp") is None:
        raise UsageError("the MCP SDK is not installed", "install git-astedit with its extra: pip install '.[mcp]'")
    from ...mcp_server import build_server

    build_server(root).run()
    return 0
