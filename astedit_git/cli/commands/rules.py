"""`git astedit rules`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ...api import Rule, pack_names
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
    except NoRulesError as error:
        if not wanted.standing:
            raise
        rules, notes = (), [*error.details, "the repository has no rules; 'git astedit init' starts a rule file"]
    terminal.notes(notes)
    if options.format == "json":
        rows = [json.rule_row(rule) for rule in rules]
        terminal.write(json.dumps(json.envelope(rules=rows, packs=pack_names())))
        return 0
    lines = _aligned([_cells(rule) for rule in rules])
    if wanted.standing:
        lines.append(f"Packs, for --pack: {', '.join(pack_names())}")
    terminal.print(lines, paged=True)
    return 0


def _cells(rule: Rule) -> list[str]:
    languages = ",".join(rule.languages) or "any"
    effect = "fix" if rule.fix else "report"
    origin = rule.origin if rule.origin.startswith(rule.governs) else f"{rule.origin}, for {rule.governs}"
    return [safe(cell) for cell in (rule.id, languages, rule.severity, effect, origin)]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    columns = zip(*rows, strict=True)
    widths = [max(map(len, column)) for column in columns]
    lines = []
    for row in rows:
        padded = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(padded).rstrip())
    return lines
