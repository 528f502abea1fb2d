"""`git astedit test`."""

from argparse import ArgumentParser, Namespace

from ...errors import plural
from ...report import json
from ...report.diff import change_lines
from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = """\
git astedit test
git astedit test --rules migration.yml --only old-to-new
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    tested = shared.open_workspace(options, terminal).test(shared.rules_of(options))
    failures = tested.failures
    rules, failed_rules = len({case.rule for case in tested.cases}), len({case.rule for case in failures})
    terminal.notes(tested.notes)
    if options.format == "json":
        rows = [json.failure_row(case) for case in failures]
        terminal.write(json.dumps(json.envelope(rules=rules, cases=len(tested.cases), failures=rows)))
        return int(bool(failures))
    style = terminal.style
    lines = []
    for case in failures:
        lines.append(f"{style('red', 'FAIL')} {safe(case.rule)} ({safe(case.place)}): {safe(case.problem)}")
        lines += [f"    {safe(line)}" for line in case.source.splitlines()]
        if case.expected is not None and case.actual is not None:
            expected, actual = (text.rstrip("\n").encode() + b"\n" for text in (case.expected, case.actual))
            lines += ["--- expected", "+++ actual", *change_lines(expected, actual, style)]
        lines.append("")
    passed = f"{plural(rules - failed_rules, 'rule')} and {plural(len(tested.cases) - len(failures), 'case')} passed"
    failed = f"; {plural(failed_rules, 'rule')} and {plural(len(failures), 'case')} failed" if failures else ""
    terminal.print([*lines, f"{passed}{failed}."])
    return int(bool(failures))
