"""Prints a plan in the format that was asked for."""

from collections.abc import Callable, Sequence
from itertools import chain

from ..api import Match, Plan
from ..report import formats, json
from .terminal import Terminal


def print_plan(
    terminal: Terminal,
    form: str,
    plan: Plan,
    closing: Sequence[str],
    *,
    with_diff: bool = True,
    fails: Callable[[Match], bool] | None = None,
    **extra: object,
) -> None:
    """Print a plan and its notes. `closing` ends the text format, and `extra` adds keys to the JSON.

    `fails` says which matches make the command fail, if it is one that can.
    """
    terminal.notes(plan.notes)
    closing = [terminal.spell(line) for line in closing]
    if form == "json":
        terminal.write(json.dumps(json.plan(plan) | extra))
        return
    from ..report import text
    from ..report.style import Style

    if form == "text":
        terminal.print(chain(text.report(plan, terminal.style, with_diff=with_diff), closing), paged=with_diff)
        return
    chosen = formats.BY_NAME[form]
    terminal.write(chosen.render_plan(plan, fails))
    # What the format has no place for goes to standard error.
    if chosen.shows is formats.Shows.PLAN:
        terminal.say(*text.problems([*plan.problems, *plan.leftovers], Style(color=False)))
    terminal.say(*text.skipped(plan.skipped), *text.unformatted(plan.unformatted), *closing)


def headline(plan: Plan, verb: str) -> str:
    """A plan in one sentence. `verb` stands before its id, if it has one."""
    from ..report.text import summary

    said = summary(plan)
    if plan.id:
        return f"{verb} {plan.id}: {said}."
    return f"{said[0].upper()}{said[1:]}."
