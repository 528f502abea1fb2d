"""`git astedit rules`."""

from argparse import ArgumentParser, Namespace

from ...api import pack_names
from ...errors import NoRulesError
from ...report import json
from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = """\
git astedit rules
git astedit rules --pack python
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    wanted = shared.rules_of(options)
    try:
        rules, notes = shared.open_workspace(options, terminal).rules(wanted)
    except NoRulesError:
        if not wanted.standing:
            raise
        rules, notes = (), ["the repository has no rules; 'git astedit init' starts a rule file"]
    terminal.notes(notes)
    if options.format == "json":
        keys = ("id", "languages", "severity", "message", "origin")
        found = [{key: getattr(rule, key) for key in keys} | {"fix": rule.fix is not None} for rule in rules]
        terminal.write(json.dumps(json.envelope(rules=found, packs=pack_names())))
        return 0
    rows = [
        [
            safe(cell)
            for cell in (
                r.id,
                ",".join(r.languages) or "any",
                r.severity,
                "fix" if r.fix else "report",
                r.origin,
            )
        ]
        for r in rules
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    terminal.print(
        [*lines, *([f"Packs, for --pack: {', '.join(pack_names())}"] if wanted.standing else [])], paged=True
    )
    return 0
