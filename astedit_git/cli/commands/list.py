"""`git astedit list`."""

import time
from argparse import ArgumentParser, Namespace

from ...api import Plan
from ...errors import plural
from ...report import json
from ...report.style import safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit list"
_COLORS = {"pending": "green", "stale": "yellow", "unreadable": "red"}


def configure(parser: ArgumentParser) -> None:
    shared.add_output(parser)


def _rules(plan: Plan) -> list[str]:
    return sorted({located.match.rule for located in plan.with_status("rewritten")})


def run(options: Namespace, terminal: Terminal) -> int:
    plans = shared.open_workspace(options, terminal).plans()
    if options.format == "json":
        rows = [
            {
                "id": plan.id,
                "state": plan.state.name,
                "reason": plan.state.reason,
                "time": int(plan.state.time),
                "replacements": plan.replacements,
                "rules": _rules(plan),
                "paths": [file.path for file in plan.files],
                "commit_due": bool(plan.state.due),
                "applied_paths": plan.state.applied,
            }
            for plan in plans
        ]
        terminal.write(json.dumps(json.envelope(plans=rows)))
        return 0
    lines = []
    for plan in plans:
        state, rules = plan.state, _rules(plan)
        size = f"{plural(plan.replacements, 'replacement')} in {plural(len(plan.files), 'file')}"
        size += f" ({len(state.applied)} applied)" if 0 < len(state.applied) < len(plan.files) else ""
        size += "" if state.staged else " (worktree only)"
        size += " (commit due)" if state.due else ""
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(state.time))
        named = ", ".join(rules) if len(rules) <= 3 else plural(len(rules), "rule")
        facts = [when, size, named] if plan.files else []
        name = terminal.style(_COLORS.get(state.name, "dim"), f"{state.name:<9}")
        lines.append("  ".join([f"{plan.id}", name, *map(safe, filter(None, [*facts, state.reason]))]))
    terminal.print(lines, paged=True)
    return 0
