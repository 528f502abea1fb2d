"""What the tools return: the JSON of the command line, cut to a size that an agent can read."""

import json as stdlib_json
from typing import Any

from mcp.types import CallToolResult, TextContent

from ..api import Located, Plan, Search
from ..errors import AsteditError
from ..report import json
from ..report.json import Json
from ..report.patch import every_change
from ..report.style import valid_unicode

_MATCHES_A_PAGE = 50
_DIFF_CHARACTERS_A_PAGE = 20_000
_ROWS_A_LIST = 200
_CHARACTERS_A_TEXT = 2_000
_PLAN_LISTS = (
    "files",
    "worktree_only",
    "held",
    "findings",
    "unsearched",
    "leftovers",
    "skipped",
    "unformatted",
    "more",
    "notes",
)


def search_page(found: Search, start: int) -> Json:
    """The page of matches that begins with match number `start`."""
    end = start + _MATCHES_A_PAGE
    total = len(found.matches)
    without_matches = json.search(found._replace(matches=()))
    return {
        "matches": [_match_row(located) for located in found.matches[start:end]],
        "total": total,
        "nextSkip": _next_start(end, total),
        **_capped(without_matches, "unsearched", "skipped", "notes"),
    }


def preview_page(plan: Plan, start: int) -> Json:
    """The page of a plan's diff that begins at character `start`. Only the first page has the plan's lists."""
    page: Json = {"previewId": plan.id, "replacements": plan.replacements}
    if start == 0:
        page |= _capped(json.plan(plan), *_PLAN_LISTS)
    diff = every_change(plan)
    end = _end_of_page(diff, start)
    page["diff"] = diff[start:end]
    page["nextSkip"] = _next_start(end, len(diff))
    return page


def resolved(plan: Plan) -> Json:
    """A plan that has been applied or discarded."""
    lists = _capped(json.plan(plan), "files", "worktree_only", "held")
    return {"previewId": plan.id, "state": plan.state.name, "replacements": plan.replacements, **lists}


def success(body: Json) -> CallToolResult:
    return _result(body, is_error=False)


def failure(error: AsteditError) -> CallToolResult:
    body = json.error(error)
    stale = body["error"].pop("stale", None)
    if stale:
        body["details"] = {"stale": stale}
        body["error"]["hint"] = "call ast_edit again for a fresh preview"
    return _result(body, is_error=True)


def _match_row(located: Located) -> Json:
    row = json.match_row(located)
    return {
        "path": row["path"],
        "line": row["line"],
        "column": row["column"],
        "text": _shortened(row["text"]),
        "captures": {name: _shortened(text) for name, text in row["captures"].items()},
    }


def _end_of_page(diff: str, start: int) -> int:
    """A page ends after a whole line, unless one line fills it."""
    limit = start + _DIFF_CHARACTERS_A_PAGE
    if limit >= len(diff):
        return len(diff)
    last_newline = diff.rfind("\n", start, limit)
    if last_newline == -1:
        return limit
    return last_newline + 1


def _next_start(end: int, total: int) -> int | None:
    if end < total:
        return end
    return None


def _shortened(text: str) -> str:
    excess = len(text) - _CHARACTERS_A_TEXT
    if excess <= 0:
        return text
    return f"{text[:_CHARACTERS_A_TEXT]}... ({excess} more characters)"


def _capped(body: Json, *keys: str) -> Json:
    """The first rows of each list, and how long a list that was cut really is."""
    cut = {f"{key}Total": len(body[key]) for key in keys if len(body[key]) > _ROWS_A_LIST}
    return {key: body[key][:_ROWS_A_LIST] for key in keys} | cut


def _result(body: Json, *, is_error: bool) -> CallToolResult:
    body = _clean(body)
    text = TextContent(type="text", text=stdlib_json.dumps(body, ensure_ascii=False))
    return CallToolResult(content=[text], structured_content=body, is_error=is_error)


def _clean(value: Any) -> Any:
    """The value with bytes outside UTF-8 spelt out, since JSON on the wire cannot carry them."""
    if isinstance(value, dict):
        return {key: _clean(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_clean(item) for item in value]
    if isinstance(value, str):
        return valid_unicode(value)
    return value
