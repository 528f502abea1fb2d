"""`git astedit search`."""

from argparse import ArgumentParser, Namespace

from ...api import Search
from ...report import formats, json, text
from ...report.style import Style
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = """\
git astedit search -p 'requests.get($URL, $$$)'
git astedit search --rules rules/ --format json src
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_scope(parser)
    shared.add_output(parser, formats.FOR_MATCHES)
    shared.add_work(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)
    found = workspace.search(shared.rules_of(options), shared.scope_of(options))
    _print(terminal, options.format, found)
    return int(not found.matches)


def _print(terminal: Terminal, form: str, found: Search) -> None:
    terminal.notes(found.notes)
    if form == "json":
        terminal.write(json.dumps(json.search(found)))
        return
    if form == "text":
        terminal.print(text.matches(found.matches, terminal.style), paged=True)
    else:
        terminal.write(formats.BY_NAME[form].render_matches(found.matches))
    terminal.say(*text.problems(found.unsearched, Style(color=False)), *text.skipped(found.skipped))
