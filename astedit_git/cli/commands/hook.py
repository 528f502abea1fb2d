"""`git astedit hook`."""

import argparse
import contextlib
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from ...api import Rules, Workspace
from ...errors import NoRulesError
from ...operations.hook import HookResult
from .. import options as shared
from .. import parser as parsers
from ..terminal import Terminal

EXAMPLES = """\
git astedit hook
git astedit hook --proceed --pack python
"""
_DIFF_LINES = 60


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
        return _run(workspace, options, terminal, None)
    from ...operations.runner_config import runner_entries

    status = 0
    for entry in runner_entries(workspace.repository.root):
        merged = _with_arguments(options, entry.args)
        # One hook serves every branch, and not all of them have rules.
        with contextlib.suppress(NoRulesError):
            status |= 0 if entry.skipped else _run(workspace, merged, terminal, entry.covers)
    return status


def _with_arguments(options: Namespace, arguments: Sequence[str]) -> Namespace:
    merged = Namespace(**vars(options))
    for name, value in vars(parsers.parse(["hook", *arguments])[1]).items() if arguments else ():
        if value not in (None, False, "text", "auto", []):
            own = getattr(options, name)
            setattr(merged, name, own + [v for v in value if v not in own] if isinstance(own, list) else value)
    return merged


def _run(workspace: Workspace, options: Namespace, terminal: Terminal, covers: Callable[[str], bool] | None) -> int:
    rules = shared.rules_of(options)
    result = workspace.hook(
        rules,
        options.paths,
        proceed=options.proceed,
        check=options.check,
        changed_lines=options.changed_lines,
        covers=covers,
    )
    plan = result.plan
    if result.action == "refused" and not options.installed and _is_left_to_our_hook(workspace, rules, result):
        return 0
    if options.format != "text":
        from ..output import print_plan

        print_plan(terminal, options.format, plan, [])
    elif result.action != "nothing":
        from ...report import text

        diff = list(text.diff(plan, terminal.style))
        more = f"... and {len(diff) - _DIFF_LINES} more lines" + (f": git astedit show {plan.id}" if plan.id else "")
        diff[_DIFF_LINES:] = [more] if len(diff) > _DIFF_LINES else []
        problems = text.problems([*plan.held, *plan.findings], terminal.style)
        terminal.notes(plan.notes)
        terminal.print([*diff, *problems, *text.skipped(plan.skipped), *_advice(workspace, rules, result)])
    elif plan.skipped:
        from ...report import text

        terminal.say(*text.skipped([file for file in plan.skipped if file.reason not in ("binary", "symlink")]))
    return int(result.stops)


def _is_left_to_our_hook(workspace: Workspace, rules: Rules, result: HookResult) -> bool:
    """Whether the installed hook will do this same work once the runner has put the hidden edits back."""
    from ...operations.install import follows_runner
    from ...operations.runner_config import runner_entries

    return (
        result.in_commit
        and follows_runner(workspace.repository)
        and any(
            not entry.skipped
            and all(entry.covers(file.path) for file in result.plan.files)
            and shared.rules_of(parsers.parse(["hook", *entry.args])[1]) == rules
            for entry in runner_entries(workspace.repository.root)
        )
    )


def _advice(workspace: Workspace, rules: Rules, result: HookResult) -> list[str]:
    from ...report.text import summary

    plan = result.plan
    said = f"git astedit: {summary(plan)}"
    blocked = ["Correct the errors above before you commit."] if result.blocked else []
    undo = f"To reverse the fix: git astedit undo {plan.id}"
    if result.action == "refused":
        why = "Nothing was written, because the hook runner may have hidden unstaged edits in these files."
        return [
            f"{said}.",
            why,
            "Run this, then commit again:",
            f"  {_fix_command(workspace, rules, result)}",
            *blocked,
        ]
    if result.action == "reported":
        fix = ["Fix it with:", f"  {_fix_command(workspace, rules, result)}"] if plan.files else []
        return [f"{said}.", *fix, *blocked]
    if result.action == "worktree":
        again = (
            "Review it, then run the same commit command again." if result.in_commit else "Review it, then stage it."
        )
        return [f"{said}; nothing was staged.", *(blocked or [again]), undo]
    if result.emptied:
        return [
            f"{said}; staged.",
            "The fix cancels every staged change, so there is nothing to commit.",
            undo,
        ]
    again = "Review it, then commit again." if result.stops else "The commit goes on with the fix in it."
    return [f"{said}; staged.", *(blocked or [again]), undo]


def _fix_command(workspace: Workspace, rules: Rules, result: HookResult) -> str:
    from ...operations.install import own_command
    from ...report.shell import shell_line

    plan = result.plan
    flags = ["--staged", *(["--changed-lines"] if plan.recipe.changed_lines else [])] if plan.recipe.staged else []
    named = shared.rule_arguments(rules, workspace.repository.cwd)
    paths = [f":/{f.path}" if re.fullmatch(r"\w[\w./-]*", f.path) else f":(top,literal){f.path}" for f in plan.files]
    return shell_line([*own_command(), "fix", *flags, *named, "--repeat", "--", *paths])
