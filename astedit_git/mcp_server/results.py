"""What the tools return: the JSON of the command line, in pages, and worded for an agent."""

import json as stdlib_json
from collections import Counter

from mcp.types import CallToolResult, TextContent

from ..api import Located, Plan, Search, Status
from ..errors import AsteditError
from ..report import json
from ..report.json import Json
from ..report.patch import every_change
from .pages import Pages, cleaned, shortened
from .wording import for_an_agent

_CHARACTERS_OF_A_MATCH = 500
_CHARACTERS_OF_A_CAPTURE = 200
#: In the order in which an agent should see them.
_PLAN_LISTS = (
    "held",
    "leftovers",
    "findings",
    "unsearched",
    "skipped",
    "unformatted",
    "notes",
    "more",
    "files",
    "worktree_only",
)
#: Without these counts, matches that change nothing would look like no matches.
_OTHER_MATCHES = ("unchanged", "suppressed", "superseded")
#: The messages in these lists are the tool's own, not a rule's.
_WITH_ADVICE = ("held", "unsearched")


def search_page(found: Search, skip: int, *, count_only: bool, with_rules: bool) -> Json:
    others = _lists(json.search(found._replace(matches=())), "unsearched", "skipped", "notes")
    if count_only:
        counts = Counter(located.path for located in found.matches)
        pages = Pages("files", [{"path": path, "count": count} for path, count in counts.most_common()], others)
    else:
        pages = Pages("matches", [_match_row(located, with_rules) for located in found.matches], others)
    return {"total": len(found.matches), **pages.page(skip)}


def preview_page(plan: Plan, skip: int) -> Json:
    body = json.plan(plan)
    lists = _lists(body, *_PLAN_LISTS)
    if plan.state.applied:
        lists["applied"] = list(plan.state.applied)
    others = {name: body[name] for name in _OTHER_MATCHES if body[name]}
    page = Pages("diff", every_change(plan), lists).page(skip)
    return {"previewId": plan.id, "replacements": _replacements(plan), **others, **page}


def resolved(plan: Plan, remaining: int = 0) -> Json:
    """A plan that has been applied, discarded or undone, with the first rows of its lists."""
    page = Pages("diff", "", _lists(json.plan(plan), "held", "leftovers", "files", "worktree_only")).page(0)
    del page["diff"]
    if page.pop("nextSkip"):
        page["hint"] = "to read these lists to their ends, call ast_edit with this previewId"
    return {
        "previewId": plan.id,
        "state": plan.state.name,
        "replacements": _replacements(plan),
        "remaining": remaining,
        **page,
    }


def success(body: Json) -> CallToolResult:
    return _result(body, is_error=False)


def failure(error: AsteditError) -> CallToolResult:
    described = json.error(error)["error"]
    lists = {name: described.pop(name) for name in ("stale", "kept", "details") if name in described}
    page = Pages("diff", "", lists).page(0) if lists else {}
    shown = {name: value for name, value in page.items() if name not in ("diff", "nextSkip")}
    stale = {name: shown.pop(name) for name in ("stale", "staleTotal") if name in shown}
    described |= {key: shortened(for_an_agent(described[key]), _CHARACTERS_OF_A_MATCH) for key in ("message", "hint")}
    body = {"error": described | shown}
    if stale:
        body["details"] = stale
    return _result(body, is_error=True)


def _replacements(plan: Plan) -> int:
    """An agent's new files are untracked, so rewrites count whether or not they are staged."""
    return sum(1 for _ in plan.with_status(Status.REWRITTEN))


def _lists(body: Json, *names: str) -> Json:
    lists = {name: body[name] for name in names}
    for name in lists.keys() & _WITH_ADVICE:
        lists[name] = [row | {"message": for_an_agent(row["message"])} for row in lists[name]]
    if "notes" in lists:
        lists["notes"] = list(map(for_an_agent, lists["notes"]))
    return lists


def _match_row(located: Located, with_rule: bool) -> Json:
    row = json.match_row(located)
    shown = {
        "path": row["path"],
        "line": row["line"],
        "column": row["column"],
        "text": shortened(row["text"], _CHARACTERS_OF_A_MATCH),
        "captures": {name: shortened(text, _CHARACTERS_OF_A_CAPTURE) for name, text in row["captures"].items()},
    }
    if with_rule:
        shown["rule"] = row["rule"]
    return shown


def _result(body: Json, *, is_error: bool) -> CallToolResult:
    body = cleaned(body)
    text = TextContent(type="text", text=stdlib_json.dumps(body, ensure_ascii=False))
    return CallToolResult(content=[text], structured_content=body, is_error=is_error)
