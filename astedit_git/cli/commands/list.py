"""`git astedit list`."""

import time
from argparse import ArgumentParser, Namespace

from ...api import Plan, StateName, Status
from ...errors import plural
from ...report import json
from ...report.style import Style, safe
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = "git astedit list"
_COLORS = {StateName.PENDING: "green", StateName.STALE: "yellow", StateName.UNREADABLE: "red"}
_RULES_NAMED = 3


def configure(parser: ArgumentParser) -> None:
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    plans = shared.open_workspace(options, terminal).plans()
    if options.format == "json":
        rows = [_row(plan) for plan in plans]
        terminal.write(json.dumps(json.envelope(plans=rows)))
    else:
        terminal.print([_line(plan, terminal.style) for plan in plans], paged=True)
    return 0


def _row(plan: Plan) -> json.Json:
    return {
        "id": plan.id,
        "state": plan.state.name,
        "reason": plan.state.reason,
        "time": int(plan.state.time),
        "replacements": plan.replacements,
        "rules": _rule_ids(plan),
        "paths": [file.path for file in plan.files],
        "commit_due": bool(plan.state.due),
        "applied_paths": plan.state.applied,
    }


def _line(plan: Plan, style: Style) -> str:
    state = plan.state
    facts = []
    if plan.files:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(state.time))
        facts += [when, _size(plan), _named_rules(plan)]
    facts.append(state.reason)
    cells = [str(plan.id), style(_COLORS.get(state.name, "dim"), f"{state.name:<9}")]
    cells += [safe(fact) for fact in facts if fact]
    return "  ".join(cells)


def _size(plan: Plan) -> str:
    state = plan.state
    size = f"{plural(plan.replacements, 'replacement')} in {plural(len(plan.files), 'file')}"
    if 0 < len(state.applied) < len(plan.files):
        size += f" ({len(state.applied)} applied)"
    if not state.staged:
        size += " (worktree only)"
    if state.due:
        size += " (commit due)"
    return size


def _named_rules(plan: Plan) -> str:
    ids = _rule_ids(plan)
    if len(ids) > _RULES_NAMED:
        return plural(len(ids), "rule")
    return ", ".join(ids)


def _rule_ids(plan: Plan) -> list[str]:
    return sorted({located.match.rule for located in plan.with_status(Status.REWRITTEN)})
