"""`git astedit search`."""

from argparse import ArgumentParser, Namespace

from ...report import json, text
from ...report.style import Style
from .. import options as shared
from ..output import print_diagnostics
from ..terminal import Terminal

EXAMPLES = """\
git astedit search -p 'requests.get($URL, $$$)'
git astedit search --rules rules/ --format json src
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_scope(parser)
    shared.add_output(parser, (*shared.PLAIN_FORMATS, *shared.REVIEW_FORMATS))
    shared.add_work(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    found = shared.open_workspace(options, terminal).search(shared.rules_of(options), shared.scope_of(options))
    terminal.notes(found.notes)
    if options.format == "json":
        terminal.write(json.dumps(json.search(found)))
    else:
        if options.format == "text":
            terminal.print(text.matches(found.matches, terminal.style), paged=True)
        else:
            print_diagnostics(terminal, options.format, found.matches)
        terminal.say(*text.problems(found.unsearched, Style(False)), *text.skipped(found.skipped))
    return 0 if found.matches else 1
