"""Prints plans and matches in the format that was asked for."""

import importlib
from collections.abc import Iterable, Sequence

from ..api import Located, Plan
from ..report import json
from .terminal import Terminal


def print_diagnostics(terminal: Terminal, form: str, matches: Iterable[Located]) -> None:
    from ..report.diagnostics import diagnostics

    terminal.write(importlib.import_module(f"..report.{form}", __package__).render(diagnostics(matches)))


def print_plan(
    terminal: Terminal, form: str, plan: Plan, closing: Sequence[str], with_diff: bool = True, **extra: object
) -> None:
    """`closing` ends the text format, and `extra` adds keys to the JSON."""
    terminal.notes(plan.notes)
    closing = [terminal.spell(line) for line in closing]
    if form == "json":
        terminal.write(json.dumps(json.plan(plan) | extra))
        return
    from ..report import text
    from ..report.style import Style

    if form == "text":
        terminal.print([*text.report(plan, terminal.style, with_diff), *closing], paged=with_diff)
    elif form == "patch":
        from ..report.patch import patch

        terminal.write(patch(plan))
        # A patch has no place for what was left out.
        terminal.say(*text.problems(plan.problems, Style(False)), *text.skipped(plan.skipped), *closing)
    else:
        print_diagnostics(terminal, form, plan.matches)
        terminal.say(*text.skipped(plan.skipped), *closing)


def headline(plan: Plan, verb: str) -> str:
    from ..report.text import summary

    said = summary(plan)
    return f"{verb} {plan.id}: {said}." if plan.id else f"{said[0].upper()}{said[1:]}."
