"""`git astedit hook`."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ...api import HookAction, HookOptions, HookResult, Skip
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
    return HookOptions(rules, proceed=options.proceed, check=options.check, changed_lines=options.changed_lines)


def parse_options(words: Sequence[str]) -> HookOptions:
    _, options = parsers.parse(["hook", *words])
    return options_of(options)


def spell_options(options: HookOptions) -> list[str]:
    flags = {"--proceed": options.proceed, "--check": options.check, "--changed-lines": options.changed_lines}
    given = [flag for flag, is_set in flags.items() if is_set]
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

        print_plan(terminal, form, result.plan, [])
    elif result.action is not HookAction.NOTHING:
        from ..hook_report import print_result

        print_result(terminal, result, shared.rule_arguments(result.rules, cwd))
    else:
        _print_skipped(terminal, result)


def _print_skipped(terminal: Terminal, result: HookResult) -> None:
    skipped = [file for file in result.plan.skipped if file.reason not in (Skip.BINARY, Skip.SYMLINK)]
    if skipped:
        from ...report import text

        terminal.say(*text.skipped(skipped))
