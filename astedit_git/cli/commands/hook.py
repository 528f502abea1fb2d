"""`git astedit hook`."""

import argparse
import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...api import Rules, Workspace
from ...errors import NoRulesError
from ...operations.hook import HookResult
from .. import options as shared
from .. import parser as parsers
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...precommit.runner_config import RunnerEntry

EXAMPLES = """\
git astedit hook
git astedit hook --proceed --pack python
"""


class _Run(NamedTuple):
    """One run of the hook, as its options or a runner's entry ask for it."""

    rules: Rules
    proceed: bool
    check: bool
    changed_lines: bool

    @classmethod
    def of(cls, options: Namespace) -> "_Run":
        return cls(shared.rules_of(options), options.proceed, options.check, options.changed_lines)

    @classmethod
    def of_entry(cls, arguments: Sequence[str]) -> "_Run":
        return cls.of(parsers.parse(["hook", *arguments])[1])


def add_behaviour(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    parser.add_argument("--proceed", action="store_true", help="let the commit go on with the fix in it")
    parser.add_argument("--check", action="store_true", help="only report; write nothing")
    parser.add_argument("--changed-lines", action="store_true", help="only matches on lines that the commit changes")


def configure(parser: ArgumentParser) -> None:
    add_behaviour(parser)
    parser.add_argument(
        "paths", nargs="*", metavar="FILE", help="file names, not pathspecs (default: the staged files)"
    )
    parser.add_argument("--installed", action="store_true", help=argparse.SUPPRESS)
    shared.add_output(parser, shared.PLAN_FORMATS)
    shared.add_work(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)
    if not options.installed:
        return _run(workspace, _Run.of(options), options, terminal, None)
    from ...precommit.runner_config import CannotFollow

    try:
        entries = workspace.runner_entries()
    except CannotFollow as error:
        terminal.notes([f"{error.message}, so it leaves this commit to the runner"])
        return 0
    status = 0
    for entry in entries:
        for one in _runs_for_entry(_Run.of(options), entry):
            # One hook serves every branch, and not all of them have rules.
            with contextlib.suppress(NoRulesError):
                status |= _run(workspace, one, options, terminal, partial(entry.covers, workspace.repository.root))
    return status


def _runs_for_entry(own: _Run, runner_entry: "RunnerEntry") -> list[_Run]:
    """What the installed hook was given and what the entry says. If both name rules, both sets run."""
    if runner_entry.skipped or (runner_entry.is_for_another_stage and own.rules.standing):
        return []
    if runner_entry.args is None or runner_entry.is_for_another_stage:
        return [own]
    entry = _Run.of_entry(runner_entry.args)
    if own.rules.standing:
        narrowed = entry.rules._replace(
            language=entry.rules.language or own.rules.language,
            only=[*own.rules.only, *entry.rules.only],
            allow=[*own.rules.allow, *entry.rules.allow],
        )
        rule_sets = [narrowed]
    elif own.rules == entry.rules:
        rule_sets = [own.rules]
    else:
        rule_sets = [own.rules, entry.rules]
    flags = own.proceed or entry.proceed, own.check or entry.check, own.changed_lines or entry.changed_lines
    return [_Run(rules, *flags) for rules in rule_sets]


def _run(
    workspace: Workspace, one: _Run, options: Namespace, terminal: Terminal, covers: Callable[[str], bool] | None
) -> int:
    result = workspace.hook(
        one.rules,
        options.paths,
        proceed=one.proceed,
        check=one.check,
        changed_lines=one.changed_lines,
        covers=covers,
        is_installed=options.installed,
    )
    if result.action == "refused" and not options.installed and _is_left_to_our_hook(workspace, one.rules, result):
        return 0
    if options.format != "text":
        from ..output import print_plan

        print_plan(terminal, options.format, result.plan, [])
    elif result.action != "nothing":
        from ..hook_report import print_result

        print_result(terminal, result, shared.rule_arguments(one.rules, workspace.repository.cwd))
    elif skipped := [file for file in result.plan.skipped if file.reason not in ("binary", "symlink")]:
        from ...report import text

        terminal.say(*text.skipped(skipped))
    return int(result.stops)


def _is_left_to_our_hook(workspace: Workspace, rules: Rules, result: HookResult) -> bool:
    """Whether the installed hook will do this same work once the runner has put the hidden edits back."""
    from ...precommit.install import follows_runner
    from ...precommit.runner_config import CannotFollow

    if not (result.in_commit and follows_runner(workspace.repository)):
        return False
    try:
        entries = workspace.runner_entries()
    except CannotFollow:
        return False
    return any(
        not (entry.skipped or entry.is_for_another_stage)
        and all(entry.covers(workspace.repository.root, file.path) for file in result.plan.files)
        and _Run.of_entry(entry.args or ()).rules == rules
        for entry in entries
    )
