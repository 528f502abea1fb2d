"""What the hook tells the person who is committing: what it found or did, and what to do next."""

import re
from collections.abc import Sequence

from ..api import HookAction, HookResult, Plan, own_command
from ..report import text
from ..report.shell import shell_line
from ..report.style import safe
from .terminal import Terminal

_DIFF_LINES = 60


def print_result(terminal: Terminal, result: HookResult, rule_arguments: Sequence[str]) -> None:
    plan = result.plan
    lines = _short_diff(terminal, plan)
    lines += text.problems(plan.problems, terminal.style)
    lines += text.skipped(plan.skipped)
    lines += text.unformatted(plan.unformatted)
    if result.action in (HookAction.REFUSED, HookAction.REPORTED):
        lines += _how_to_fix(result, _fix_command(result, rule_arguments))
    else:
        lines += [*_what_next(result), terminal.spell(f"To reverse the fix: git astedit undo {plan.id}")]
    terminal.notes(plan.notes)
    terminal.print(lines)


def _short_diff(terminal: Terminal, plan: Plan) -> list[str]:
    diff = list(text.diff(plan, terminal.style))
    if len(diff) <= _DIFF_LINES:
        return diff
    rest = f"... and {len(diff) - _DIFF_LINES} more lines"
    if plan.id:
        rest += f": git astedit show {plan.id}"
    return [*diff[:_DIFF_LINES], terminal.spell(rest)]


def _obstacles(result: HookResult) -> list[str]:
    if result.plan.unchecked:
        return ["A file that was skipped stops the commit. Correct it, or add it to the rules' 'ignores'."]
    if result.blocked:
        return ["Correct the errors above before you commit."]
    return []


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
        return [f"{said}; nothing was staged.", *_advice_after_fix(result)]
    if result.emptied:
        return [f"{said}; staged.", "The fix cancels every staged change, so there is nothing to commit."]
    return [f"{said}; staged.", *_advice_after_fix(result)]


def _advice_after_fix(result: HookResult) -> list[str]:
    obstacles = _obstacles(result)
    if obstacles:
        return obstacles
    if result.action is HookAction.WORKTREE:
        if result.in_commit:
            return ["Review it, then run the same commit command again."]
        return ["Review it, then stage it."]
    if result.stops:
        return ["Review it, then commit again."]
    return ["The commit goes on with the fix in it."]


def _fix_command(result: HookResult, rule_arguments: Sequence[str]) -> str:
    """The command that makes the fix which the hook did not make."""
    paths = [_pathspec_from_root(file.path) for file in result.plan.files]
    return shell_line([*own_command(), "fix", *_scope_arguments(result), *rule_arguments, "--repeat", "--", *paths])


def _scope_arguments(result: HookResult) -> list[str]:
    selection = result.plan.selection
    words = []
    if selection.base:
        words.append(f"--since={selection.base}")
    elif result.is_index_provisional:
        if selection.changed_lines or result.options.new:
            words.append("--since=HEAD")
    elif selection.staged:
        words.append("--staged")
    if selection.changed_lines:
        words.append("--changed-lines")
    if result.options.new and words:
        words.append("--new")
    return words


def _pathspec_from_root(path: str) -> str:
    has_no_magic = re.fullmatch(r"\w[\w./-]*", path)
    if has_no_magic:
        return f":/{path}"
    return f":(top,literal){path}"
