"""`git astedit test`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from ...api import Case
from ...errors import plural
from ...report import json
from ...report.diff import change_lines
from ...report.style import Style, safe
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
    terminal.notes(tested.notes)
    if options.format == "json":
        rows = [json.failure_row(case) for case in failures]
        body = json.envelope(rules=_count_rules(tested.cases), cases=len(tested.cases), failures=rows)
        terminal.write(json.dumps(body))
    else:
        lines: list[str] = []
        for case in failures:
            lines += _failure_lines(case, terminal.style)
        terminal.print([*lines, _summary(tested.cases, failures)])
    return int(bool(failures))


def _failure_lines(case: Case, style: Style) -> Iterator[str]:
    yield f"{style('red', 'FAIL')} {safe(case.rule)} ({safe(case.place)}): {safe(case.problem)}"
    for line in case.source.splitlines():
        yield f"    {safe(line)}"
    if case.expected is not None and case.actual is not None:
        yield "--- expected"
        yield "+++ actual"
        yield from change_lines(_as_file(case.expected), _as_file(case.actual), style)
    yield ""


def _as_file(code: str) -> bytes:
    return code.rstrip("\n").encode() + b"\n"


def _summary(cases: Sequence[Case], failures: Sequence[Case]) -> str:
    failed_rules = _count_rules(failures)
    passed_rules = _count_rules(cases) - failed_rules
    said = f"{plural(passed_rules, 'rule')} and {plural(len(cases) - len(failures), 'case')} passed"
    if failures:
        said += f"; {plural(failed_rules, 'rule')} and {plural(len(failures), 'case')} failed"
    return f"{said}."


def _count_rules(cases: Sequence[Case]) -> int:
    return len({case.rule for case in cases})
