"""`git astedit verify`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ... import __version__
from ...errors import plural
from ...operations.verify import Verdict
from ...plans.diffs import hunks
from ...report import json
from ...report.diff import diff_lines
from ...report.style import Style, safe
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


def _lines(verdict: Verdict, style: Style) -> Iterator[str]:
    title = f"{style('yellow', verdict.commit[:12])} {safe(verdict.subject)}"
    if verdict.problem:
        yield f"{title}\n  {style('red', 'not verified')}: {safe(verdict.problem)}"
    else:
        size = f"{plural(verdict.replacements, 'replacement')} in {plural(verdict.files, 'file')}"
        yield f"{title}\n  {style('green', 'verified')}: {size}"
    if record := verdict.record:
        yield f"  rules: {safe(', '.join(verdict.rules))}"
        limits = {
            "paths": record.only is not None or record.omitted,
            "lines": record.lines,
            "matches": record.declined,
        }
        if any(limits.values()):
            yield f"  limited to chosen {' and '.join(name for name, given in limits.items() if given)}"
        if verdict.problem and record.version != __version__:
            yield f"  made with git-astedit {safe(record.version)}; that release may rewrite differently"
    for path, problem, expected, actual in verdict.deviations:
        yield f"  {safe(path)} {problem}"
        if expected != actual and b"\0" not in expected + actual:
            yield from diff_lines(path, hunks(expected, actual), style)


def run(options: Namespace, terminal: Terminal) -> int:
    verdicts = shared.open_workspace(options, terminal, bare=True).verify(options.revisions)
    if options.format == "json":
        rows = [
            {
                "commit": verdict.commit,
                "verified": not verdict.problem,
                "problem": verdict.problem,
                "replacements": verdict.replacements,
                "record": verdict.record and verdict.record._asdict(),
                "deviations": [{"path": found.path, "problem": found.problem} for found in verdict.deviations],
            }
            for verdict in verdicts
        ]
        terminal.write(json.dumps(json.envelope(commits=rows)))
    else:
        lines = [line for verdict in verdicts for line in _lines(verdict, terminal.style)]
        terminal.print(lines or ["The range has no commits."], paged=True)
    return int(any(verdict.problem for verdict in verdicts))
