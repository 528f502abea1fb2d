"""What the hook tells the person who is committing: what it found or did, and what to do next."""

import re
from collections.abc import Sequence

from ..api import HookAction, HookResult, own_command
from ..report import text
from ..report.shell import shell_line
from ..report.style import safe
from .terminal import Terminal

_DIFF_LINES = 60


def print_result(terminal: Terminal, result: HookResult, rule_arguments: Sequence[str]) -> None:
    plan = result.plan
    diff = list(text.diff(plan, terminal.style))
    if len(diff) > _DIFF_LINES:
        where = f": git astedit show {plan.id}" if plan.id else ""
        diff[_DIFF_LINES:] = [terminal.spell(f"... and {len(diff) - _DIFF_LINES} more lines{where}")]
    lines = [*diff, *text.problems(plan.problems, terminal.style), *text.skipped(plan.skipped)]
    if result.action in (HookAction.REFUSED, HookAction.REPORTED):
        lines += _how_to_fix(result, _fix_command(result, rule_arguments))
    else:
        lines += [*_what_next(result), terminal.spell(f"To reverse the fix: git astedit undo {plan.id}")]
    terminal.notes(plan.notes)
    terminal.print(lines)


def _obstacles(result: HookResult) -> list[str]:
    if result.plan.unchecked:
        return ["A file that was skipped stops the commit. Correct it, or add it to the rules' 'ignores'."]
    return ["Correct the errors above before you commit."] if result.blocked else []


def _how_to_fix(result: HookResult, command: str) -> list[str]:
    lines = [f"git astedit: {text.summary(result.plan)}."]
    if result.action is HookAction.REFUSED:
        lines += [
            "Nothing was written. By their dates, a hook runner may have changed these files and hidden edits in them:",
            *(f"  {safe(path)}" for path in result.hidden),
            "Run this, then commit again:",
            f"  {command}",
        ]
    elif result.plan.files:
        lines += ["Fix it with:", f"  {command}"]
    return [*lines, *_obstacles(result)]


def _what_next(result: HookResult) -> list[str]:
    said = f"git astedit: {text.summary(result.plan)}"
    if result.action is HookAction.WORKTREE:
        again = "run the same commit command again" if result.in_commit else "stage it"
        return [f"{said}; nothing was staged.", *(_obstacles(result) or [f"Review it, then {again}."])]
    if result.emptied:
        return [f"{said}; staged.", "The fix cancels every staged change, so there is nothing to commit."]
    again = "Review it, then commit again." if result.stops else "The commit goes on with the fix in it."
    return [f"{said}; staged.", *(_obstacles(result) or [again])]


def _fix_command(result: HookResult, rule_arguments: Sequence[str]) -> str:
    plan = result.plan
    selection = plan.selection
    scope = []
    if selection.base:
        scope.append(f"--since={selection.base}")
    elif result.is_index_provisional:
        scope += ["--since=HEAD"] if selection.changed_lines else []
    elif selection.staged:
        scope.append("--staged")
    if selection.changed_lines:
        scope.append("--changed-lines")
    paths = [f":/{f.path}" if re.fullmatch(r"\w[\w./-]*", f.path) else f":(top,literal){f.path}" for f in plan.files]
    return shell_line([*own_command(), "fix", *scope, *rule_arguments, "--repeat", "--", *paths])
