"""Results as JSON. docs/formats.md lists the keys."""

from __future__ import annotations

import json
from collections import Counter
from typing import TYPE_CHECKING, Any

from ..api import Status
from ..errors import AsteditError, StaleError

if TYPE_CHECKING:
    from ..api import Case, Located, Plan, Recovery, Rule, Search, Skipped

Json = dict[str, Any]


def dumps(body: Json | list[Any]) -> bytes:
    # In the log of GitHub Actions, `##[` starts a command wherever it stands.
    return json.dumps(body).encode().replace(b"##[", rb"#\u0023[") + b"\n"


def envelope(**body: object) -> Json:
    return {"format": 1, **body}


def match_row(located: Located) -> Json:
    match = located.match
    row: Json = {
        "path": located.path,
        "line": match.region.line,
        "column": match.region.column,
        "end_line": match.region.end_line,
        "end_column": match.region.end_column,
        "rule": match.rule,
        "severity": match.severity,
        "message": match.message,
        "text": match.text,
    }
    if match.reason:
        row["reason"] = match.reason
    if match.extra:
        row.update(match.extra)
    return row


def rule_row(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "languages": rule.languages,
        "severity": rule.severity,
        "message": rule.message,
        "origin": rule.origin,
        "fix": rule.fix is not None,
    }


def skipped_row(file: Skipped) -> Json:
    return {"path": file.path, "reason": file.reason}


def failure_row(case: Case) -> Json:
    return {
        "rule": case.rule,
        "place": case.place,
        "source": case.source,
        "problem": case.problem,
        "expected": case.expected,
        "actual": case.actual,
    }


def _files(counts: dict[str, Counter[str]]) -> list[Json]:
    return [
        {"path": path, "replacements": rules.total(), "rules": dict(sorted(rules.items()))}
        for path, rules in counts.items()
    ]


def plan(plan: Plan) -> Json:
    statuses = Counter(located.match.status for located in plan.matches)
    return envelope(
        id=plan.id,
        state=plan.state.name if plan.id else None,
        reason=plan.state.reason,
        staged=plan.state.staged,
        replacements=plan.replacements,
        files=_files(plan.counts()),
        worktree_only=_files(plan.counts(unstaged=True)),
        held=list(map(match_row, plan.held)),
        findings=list(map(match_row, plan.findings)),
        unsearched=list(map(match_row, plan.unsearched)),
        leftovers=list(map(match_row, plan.leftovers)),
        skipped=list(map(skipped_row, plan.skipped)),
        suppressed=statuses[Status.SUPPRESSED],
        superseded=statuses[Status.SUPERSEDED],
        unchanged=statuses[Status.UNCHANGED],
        more=list(plan.more),
        unformatted=list(plan.unformatted),
        notes=list(plan.notes),
    )


def search(found: Search) -> Json:
    return envelope(
        matches=list(map(match_row, found.matches)),
        unsearched=list(map(match_row, found.unsearched)),
        skipped=list(map(skipped_row, found.skipped)),
        notes=list(found.notes),
    )


def recovery(done: Recovery | None) -> Json:
    if done is None:
        return envelope(recovered=None)
    return envelope(
        recovered={"plan": done.plan, "completed": done.completed, "kept": done.kept, "commits": done.commits}
    )


def error(error: AsteditError) -> Json:
    body: Json = {"code": error.code, "message": error.message, "hint": error.hint}
    if isinstance(error, StaleError):
        body["stale"] = [{"path": row.path, "side": row.side} for row in error.stale]
        if error.kept:
            body["kept"] = list(error.kept)
    elif error.details:
        body["details"] = list(error.details)
    return {"error": body}
