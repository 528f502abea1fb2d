"""`git astedit check`."""

import os
from argparse import ArgumentParser, Namespace
from functools import partial

from ...api import Rules, Scope, fails_a_check
from ...report import formats
from ...report.shell import shell_line
from .. import options as shared
from ..output import headline, print_plan
from ..terminal import Terminal

EXAMPLES = """\
git astedit check
git astedit check --since origin/main --new --format github
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_scope(parser)
    shared.add_fail_on(parser)
    shared.add_output(parser, formats.FOR_PLANS)
    shared.add_work(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)
    rules, scope = shared.rules_of(options), shared.scope_of(options)
    plan = workspace.check(rules, scope)
    closing = [headline(plan, "")]
    if plan.files:
        closing.append(f"Fix it with: {_fix_command(rules, scope)}")
    if plan.unchecked:
        closing.append(
            "A file that was skipped fails the check. Correct it, or leave it out with a pathspec or 'ignores'."
        )
    fail_on = shared.fail_on_of(options)
    fails = partial(fails_a_check, fail_on=fail_on)
    print_plan(terminal, options.format, plan, closing, fails=fails)
    if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
        from ...report.job_summary import job_summary

        with open(summary_file, "ab") as file:
            file.write(job_summary(plan, fails, closing[0], _fix_command(rules, scope)))
    return int(plan.fails(fail_on))


def _fix_command(rules: Rules, scope: Scope) -> str:
    words = ["git", "astedit", "fix", *shared.rule_arguments(rules, "")]
    if not rules.standing:
        words.append("--repeat")
    return shell_line([*words, *shared.scope_arguments(scope)])
