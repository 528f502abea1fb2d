"""Serves coding agents three tools, on the same plans as the command line."""

import json as stdlib_json
import threading
from collections.abc import Callable
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field

from . import __version__
from .api import Plan, Rules, Scope, Workspace
from .errors import AsteditError, PlanError, UsageError, from_os_error
from .plans.diffs import patch
from .report import json
from .report.json import Json
from .report.style import valid_unicode

MATCHES_A_PAGE = 50
DIFF_CHARACTERS_A_PAGE = 20_000
_ROWS = 200
_TEXT = 2_000
_INSTRUCTIONS = """\
Structural search and rewrite for this git repository. Patterns are code in which $NAME stands for one \
node and $$$NAME for any number. Search with ast_grep, preview a rewrite with ast_edit, read its diff, \
then call resolve to apply or discard it. Nothing is written before resolve."""
_LOOKS = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
_WRITES = ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=False, open_world_hint=False)

Paths = Annotated[list[str] | None, Field(description="Files, folders or globs from the repository root; default: all")]
Language = Annotated[str | None, Field(description="Default: each file's own, from its extension")]
Skip = Annotated[int, Field(ge=0, description="Where the page starts: the nextSkip of the page before")]


class Op(BaseModel):
    model_config = ConfigDict(extra="forbid")
    pat: str = Field(description="The pattern to match")
    out: str = Field(description="What replaces it; an empty string deletes")


class Extra(BaseModel):
    # A misspelt key must not fall back to the newest preview.
    model_config = ConfigDict(extra="forbid")
    previewId: str | None = None


def _clean(value: Any) -> Any:
    """JSON on the wire cannot carry bytes outside UTF-8."""
    if isinstance(value, dict):
        return {key: _clean(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_clean(item) for item in value]
    return valid_unicode(value) if isinstance(value, str) else value


def _short(text: str) -> str:
    return text if len(text) <= _TEXT else f"{text[:_TEXT]}... ({len(text) - _TEXT} more characters)"


def _capped(body: Json, *keys: str) -> Json:
    """The first rows of each list, and how long a list that was cut really is."""
    cut = {f"{key}Total": len(body[key]) for key in keys if len(body[key]) > _ROWS}
    return {key: body[key][:_ROWS] for key in keys} | cut


def _diff(plan: Plan) -> str:
    """Every change: what is staged, then what the worktree gets where that is more."""
    unstaged = plan.counts(unstaged=True)
    text = b"".join(patch(f.path, *map(plan.read, f.readable)) for f in plan.files if f.readable)
    apart = b"".join(
        patch(f.path, *map(plan.read, f.worktree)) for f in plan.files if f.worktree and f.path in unstaged
    )
    heading = b"# In the worktree, where these files have code that is not staged:\n" if apart else b""
    return (text + heading + apart).decode("utf-8", "surrogateescape")


class _Tools:
    def __init__(self, root: str) -> None:
        self._root = root
        #: The previews that this server made, oldest first.
        self._previews: list[str] = []
        self._busy = threading.Lock()

    def _answer(self, work: Callable[[Workspace], Json]) -> CallToolResult:
        failure = None
        try:
            with self._busy:
                body = work(Workspace(self._root))
        except AsteditError as error:
            failure = error
        except OSError as error:
            failure = from_os_error(error)
        if failure:
            body = json.error(failure)
            if stale := body["error"].pop("stale", None):
                body["details"] = {"stale": stale}
                body["error"]["hint"] = "call ast_edit again for a fresh preview"
        body = _clean(body)
        text = TextContent(type="text", text=stdlib_json.dumps(body, ensure_ascii=False))
        return CallToolResult(content=[text], structured_content=body, is_error=failure is not None)

    def ast_grep(
        self,
        pat: Annotated[str, Field(description="Code to match, such as old($A, $$$REST)")],
        paths: Paths = None,
        language: Language = None,
        skip: Skip = 0,
    ) -> CallToolResult:
        """Search the worktree by syntax. Returns matches with their captures, a page at a time."""

        def work(workspace: Workspace) -> Json:
            found = workspace.search(Rules([(pat, None)], language), Scope(paths or ()))
            end = skip + MATCHES_A_PAGE
            body = json.search(found.matches[skip:end], found.skipped, found.notes)
            matches = [
                {key: row[key] for key in ("path", "line", "column")}
                | {
                    "text": _short(row["text"]),
                    "captures": {name: _short(v) for name, v in row["captures"].items()},
                }
                for row in body["matches"]
            ]
            paging = {"total": len(found.matches), "nextSkip": end if end < len(found.matches) else None}
            return {"matches": matches, **paging, **_capped(body, "skipped", "notes")}

        return self._answer(work)

    def ast_edit(
        self,
        ops: Annotated[list[Op] | None, Field(description="Rewrites; each sees the output of the one before")] = None,
        paths: Paths = None,
        language: Language = None,
        rules: Annotated[str | None, Field(description="ast-grep rules as YAML, in place of ops")] = None,
        previewId: Annotated[
            str | None, Field(description="With skip and no rules: read on in that preview's diff")
        ] = None,
        skip: Skip = 0,
    ) -> CallToolResult:
        """Preview a rewrite. It never writes files: read the diff, then call resolve with the previewId.

        Matches that could not be rewritten safely are listed under held, and left as they are.
        """

        def work(workspace: Workspace) -> Json:
            if [bool(ops), rules is not None, previewId is not None].count(True) != 1:
                raise UsageError("give exactly one of ops, rules and previewId", "for example ops: [{pat, out}]")
            if previewId is not None:
                plan = workspace.show(previewId)
            else:
                plan = workspace.preview(
                    Rules([(op.pat, op.out) for op in ops or ()], language, yaml=rules), Scope(paths or ())
                )
                self._previews += [plan.id] if plan.id else []
            body, diff = json.plan(plan), _diff(plan)
            end = skip + DIFF_CHARACTERS_A_PAGE
            end = (diff.rfind("\n", skip, end) + 1 or end) if end < len(diff) else len(diff)
            lists = (
                _capped(body, "files", "worktree_only", "held", "findings", "skipped", "more", "notes")
                if skip == 0
                else {}
            )
            paging = {"diff": diff[skip:end], "nextSkip": end if end < len(diff) else None}
            return {"previewId": plan.id, "replacements": plan.replacements, **lists, **paging}

        return self._answer(work)

    def resolve(
        self,
        action: Literal["apply", "discard"],
        reason: Annotated[str, Field(description="Why; it is recorded with the plan")],
        extra: Annotated[Extra | None, Field(description="Default: this server's newest pending preview")] = None,
    ) -> CallToolResult:
        """Apply a preview, which writes and stages its files, or discard it.

        If a file changed since the preview, nothing is written and details.stale lists the files.
        """

        def work(workspace: Workspace) -> Json:
            name = (
                extra.previewId
                if extra and extra.previewId is not None
                else workspace.first_pending(self._previews[::-1])
            )
            if name is None:
                raise PlanError("this server has no pending preview", "call ast_edit first")
            plan = (
                workspace.apply(name, reason=reason).plan
                if action == "apply"
                else workspace.discard(name, reason=reason)
            )
            self._previews = [other for other in self._previews if other != plan.id]
            files = _capped(json.plan(plan), "files", "worktree_only")
            return {
                "previewId": plan.id,
                "state": plan.state.name,
                "replacements": plan.replacements,
                **files,
            }

        return self._answer(work)


def build_server(root: str) -> MCPServer:
    server = MCPServer("git-astedit", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    tools = _Tools(root)
    server.tool(annotations=_LOOKS)(tools.ast_grep)
    server.tool(annotations=_LOOKS)(tools.ast_edit)
    server.tool(annotations=_WRITES)(tools.resolve)
    return server
