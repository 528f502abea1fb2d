"""`git astedit verify`."""

from argparse import ArgumentParser, Namespace

from ...api import Standing
from ...report import json, verdicts
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = """\
git astedit verify HEAD
git astedit verify origin/main..HEAD
git astedit verify --recorded origin/main..HEAD
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("revisions", nargs="+", metavar="REV", help="commits, or ranges of them")
    parser.add_argument(
        "--recorded", action="store_true", help="fail only for a commit that has a record and does not match it"
    )
    shared.add_no_formatter(parser)
    shared.add_output(parser)
    shared.add_work(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal, bare=True)
    found = workspace.verify(options.revisions, recorded=options.recorded, formatter=not options.no_formatter)
    if options.format == "json":
        terminal.write(json.dumps(verdicts.as_json(found)))
    else:
        lines: list[str] = []
        for verdict in found:
            lines += verdicts.lines(verdict, terminal.style)
        if len(found) > 1:
            lines += verdicts.summary(found, terminal.style)
        terminal.print(lines, paged=True)
    if options.recorded:
        return int(any(verdict.standing is Standing.MISMATCH for verdict in found))
    return int(any(verdict.problem for verdict in found))
