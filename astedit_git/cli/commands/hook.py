"""`git astedit hook`."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial

from ...api import FailOn, HookAction, HookOptions, HookResult, Match, Skip, Status, fails_a_check
from ...report import formats
from .. import options as shared
from .. import parser as parsers
from ..terminal import Terminal

EXAMPLES = """\
git astedit hook
git astedit hook --proceed --pack python
"""


def add_behaviour(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    parser.add_argument("--proceed", action="store_true", help="let the commit go on with the fix in it")
    parser.add_argument("--check", action="store_true", help="only report; write nothing")
    parser.add_argument("--changed-lines", action="store_true", help="only matches on lines that the commit changes")
    parser.add_argument("--new", action="store_true", help="only matches that the commit brings")
    shared.add_fail_on(parser)


def configure(parser: ArgumentParser) -> None:
    add_behaviour(parser)
    parser.add_argument(
        "paths", nargs="*", metavar="FILE", help="file names, not pathspecs (default: the staged files)"
    )
    parser.add_argument("--installed", action="store_true", help=argparse.SUPPRESS)
    shared.add_output(parser, formats.FOR_PLANS)
    shared.add_work(parser)


def options_of(options: Namespace) -> HookOptions:
    """What the options of `add_behaviour` ask for."""
    rules = shared.rules_of(options)
    return HookOptions(
        rules,
        proceed=options.proceed,
        check=options.check,
        changed_lines=options.changed_lines,
        new=options.new,
        fail_on=shared.fail_on_of(options),
    )


def parse_options(words: Sequence[str]) -> HookOptions:
    _, options = parsers.parse(["hook", *words])
    return options_of(options)


def spell_options(options: HookOptions) -> list[str]:
    flags = {
        "--proceed": options.proceed,
        "--check": options.check,
        "--changed-lines": options.changed_lines,
        "--new": options.new,
    }
    given = [flag for flag, is_set in flags.items() if is_set]
    if options.fail_on:
        given.append(f"--fail-on={options.fail_on}")
    return [*given, *shared.rule_arguments(options.rules, "")]


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)

    def show(result: HookResult) -> None:
        _print(terminal, options.format, result, workspace.repository.cwd)

    if options.installed:
        stops = workspace.installed_hook(options_of(options), options.paths, parse=parse_options, on_result=show)
        return int(stops)
    result = workspace.hook(options_of(options), options.paths, parse=parse_options)
    show(result)
    return int(result.stops)


def _print(terminal: Terminal, form: str, result: HookResult, cwd: str) -> None:
    if result.action is HookAction.DEFERRED:
        return
    if form != "text":
        from ..output import print_plan

        print_plan(terminal, form, result.plan, [], fails=partial(_fails, result))
    elif result.action is not HookAction.NOTHING:
        from ..hook_report import print_result

        print_result(terminal, result, shared.rule_arguments(result.options.rules, cwd))
    else:
        _print_skipped(terminal, result)


def _fails(result: HookResult, match: Match) -> bool:
    """Whether a match is a reason why the hook fails."""
    if match.status is Status.REWRITTEN:
        return result.stops and (not result.options.check or fails_a_check(match, result.options.fail_on))
    return fails_a_check(match, result.options.fail_on or FailOn.ERROR)


def _print_skipped(terminal: Terminal, result: HookResult) -> None:
    skipped = [file for file in result.plan.skipped if file.reason not in (Skip.BINARY, Skip.SYMLINK)]
    if skipped:
        from ...report import text

        terminal.say(*text.skipped(skipped))
