"""`git astedit verify`."""

from argparse import ArgumentParser, Namespace

from ...report import json, verdicts
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = """\
git astedit verify HEAD
git astedit verify origin/main..HEAD
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("revisions", nargs="+", metavar="REV", help="commits, or ranges of them")
    shared.add_output(parser)
    shared.add_work(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    found = shared.open_workspace(options, terminal, bare=True).verify(options.revisions)
    if options.format == "json":
        terminal.write(json.dumps(verdicts.as_json(found)))
    else:
        lines: list[str] = []
        for verdict in found:
            lines += verdicts.lines(verdict, terminal.style)
        terminal.print(lines, paged=True)
    return int(any(verdict.problem for verdict in found))
