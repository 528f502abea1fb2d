"""Serves coding agents three tools, on the same plans as the command line.

arguments.py   the types of the tools' arguments, from which the SDK makes their schemas
results.py     what the tools return
pages.py       how that is cut into pages
wording.py     advice that names arguments, not flags
runner.py      does a call's work in a thread, with progress and cancellation
tools.py       the tools
server.py      the server, which checks calls and gives every failure a code
"""

from .server import build_server

__all__ = ["build_server"]
