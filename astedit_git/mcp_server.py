"""Serves coding agents three tools, on the same plans as the command line."""

import json as stdlib_json
import time
from collections.abc import Callable
from typing import Annotated, Any, Literal

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool, ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from . import __version__
from .api import Event, EventKind, Rules, Scope, Workspace
from .errors import AsteditError, InternalError, PlanError, UsageError, suggest
from .report import json
from .report.json import Json
from .report.patch import every_change
from .report.style import valid_unicode

MATCHES_A_PAGE = 50
DIFF_CHARACTERS_A_PAGE = 20_000
_ROWS = 200
_TEXT = 2_000
_SECONDS_BETWEEN_PROGRESS = 0.25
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


def _result(body: Json, is_error: bool = False) -> CallToolResult:
    body = _clean(body)
    text = TextContent(type="text", text=stdlib_json.dumps(body, ensure_ascii=False))
    return CallToolResult(content=[text], structured_content=body, is_error=is_error)


def _failure(error: AsteditError) -> CallToolResult:
    body = json.error(error)
    if stale := body["error"].pop("stale", None):
        body["details"] = {"stale": stale}
        body["error"]["hint"] = "call ast_edit again for a fresh preview"
    return _result(body, is_error=True)


class _Progress:
    """Runs in the thread that does a call's work. It tells the client how far that is, and stops it if cancelled."""

    def __init__(self, call: Context) -> None:
        self._call = call
        self._steps = 0
        self._next_report = 0.0

    def __call__(self, event: Event) -> None:
        if event.kind is not EventKind.PROGRESS:
            return
        anyio.from_thread.check_cancelled()
        # The number has to rise with every report, and files are counted anew in each stage of the work.
        self._steps += 1
        if event.total and time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_PROGRESS
            message = f"searched {event.done} of {event.total} files"
            anyio.from_thread.run(self._call.report_progress, self._steps, None, message)


class _Tools:
    def __init__(self, root: str) -> None:
        self._root = root
        self._busy = anyio.Lock()
        #: What `resolve` means without an id: the preview of the latest `ast_edit`, once the client has been sent it.
        self._latest_preview: str | None = None
        self._preview_before: str | None = None
        self._edits_begun = 0

    def begin_edit(self) -> None:
        """An `ast_edit` that fails, finds nothing or is cancelled must not leave the one before it as the default."""
        self._preview_before, self._latest_preview = self._latest_preview, None
        self._edits_begun += 1

    async def _run(self, call: Context, work: Callable[[Workspace], Json]) -> Json:
        """Do the work in a thread, after the calls before it. A call that is cancelled while it waits never runs."""

        def in_thread() -> Json:
            anyio.from_thread.check_cancelled()
            return work(Workspace(self._root, on_event=_Progress(call)))

        async with self._busy:
            body = await anyio.to_thread.run_sync(in_thread)
        await anyio.lowlevel.checkpoint()
        return body

    async def ast_grep(
        self,
        call: Context,
        pat: Annotated[str, Field(description="Code to match, such as old($A, $$$REST)")],
        paths: Paths = None,
        language: Language = None,
        skip: Skip = 0,
    ) -> CallToolResult:
        """Search the worktree by syntax. Returns matches with their captures, a page at a time."""

        def work(workspace: Workspace) -> Json:
            found = workspace.search(Rules([(pat, None)], language), Scope(paths or ()))
            end = skip + MATCHES_A_PAGE
            body = json.search(found._replace(matches=found.matches[skip:end]))
            matches = [
                {key: row[key] for key in ("path", "line", "column")}
                | {
                    "text": _short(row["text"]),
                    "captures": {name: _short(v) for name, v in row["captures"].items()},
                }
                for row in body["matches"]
            ]
            paging = {"total": len(found.matches), "nextSkip": end if end < len(found.matches) else None}
            return {"matches": matches, **paging, **_capped(body, "unsearched", "skipped", "notes")}

        return _result(await self._run(call, work))

    async def ast_edit(
        self,
        call: Context,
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
            if previewId is not None and (paths or language):
                raise UsageError(
                    "a preview that exists cannot be narrowed", "give ops or rules with paths and language"
                )
            if previewId is not None:
                plan = workspace.show(previewId)
            else:
                plan = workspace.preview(
                    Rules([(op.pat, op.out) for op in ops or ()], language, yaml=rules), Scope(paths or ())
                )
            body, diff = json.plan(plan), every_change(plan)
            end = skip + DIFF_CHARACTERS_A_PAGE
            end = (diff.rfind("\n", skip, end) + 1 or end) if end < len(diff) else len(diff)
            lists = (
                _capped(body, "files", "worktree_only", "held", "findings", "unsearched", "skipped", "more", "notes")
                if skip == 0
                else {}
            )
            paging = {"diff": diff[skip:end], "nextSkip": end if end < len(diff) else None}
            return {"previewId": plan.id, "replacements": plan.replacements, **lists, **paging}

        number = self._edits_begun
        body = await self._run(call, work)
        # Reading on in the default keeps it. After a look at another plan, it is unclear which one is meant.
        if number == self._edits_begun and (previewId is None or body["previewId"] == self._preview_before):
            self._latest_preview = body["previewId"]
        return _result(body)

    async def resolve(
        self,
        call: Context,
        action: Literal["apply", "discard"],
        reason: Annotated[str, Field(description="Why; it is recorded with the plan")],
        previewId: Annotated[str | None, Field(description="Default: that of the latest ast_edit")] = None,
        extra: Annotated[Extra | None, Field(description="Another place for previewId")] = None,
    ) -> CallToolResult:
        """Apply a preview, which writes and stages its files, or discard it.

        If a file changed since the preview, nothing is written and details.stale lists the files.
        """
        named = {name for name in (previewId, extra.previewId if extra else None) if name is not None}
        if len(named) > 1:
            raise UsageError("previewId and extra.previewId differ", "give only previewId")
        name = named.pop() if named else self._latest_preview
        if name is None:
            hint = "give the previewId, or call ast_edit first"
            raise PlanError("there is no pending preview from the latest ast_edit", hint)

        def work(workspace: Workspace) -> Json:
            if action == "apply":
                plan = workspace.apply(name, reason=reason).plan
            else:
                plan = workspace.discard(name, reason=reason)
            files = _capped(json.plan(plan), "files", "worktree_only", "held")
            return {"previewId": plan.id, "state": plan.state.name, "replacements": plan.replacements, **files}

        body = await self._run(call, work)
        if body["previewId"] == self._latest_preview:
            self._latest_preview = None
        return _result(body)


class _Server(MCPServer):
    """Refuses an argument that a tool does not have, which the SDK would drop, and gives every failure a code."""

    def __init__(self, tools: _Tools) -> None:
        super().__init__("git-astedit", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
        self._tools = tools

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema = tool.input_schema | {"additionalProperties": False}
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        if name == "ast_edit":
            self._tools.begin_edit()
        known = {tool.name: list(tool.input_schema["properties"]) for tool in await self.list_tools()}
        if name not in known:
            return _failure(UsageError(f"there is no tool '{name}'", suggest(name, known)))
        if unknown := [key for key in arguments if key not in known[name]]:
            return _failure(UsageError(f"{name} has no argument '{unknown[0]}'", suggest(unknown[0], known[name])))
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            return _failure(_explained(name, error.__cause__ or error))


def _explained(tool: str, cause: BaseException) -> AsteditError:
    if isinstance(cause, AsteditError):
        return cause
    if isinstance(cause, ValidationError):
        problems = [f"{'.'.join(map(str, found['loc']))}: {found['msg']}" for found in cause.errors()]
        return UsageError(f"bad arguments for {tool}: {'; '.join(problems)}", "see the tool's input schema")
    return InternalError(cause)


def build_server(root: str) -> MCPServer:
    tools = _Tools(root)
    server = _Server(tools)
    server.tool(annotations=_LOOKS)(tools.ast_grep)
    server.tool(annotations=_LOOKS)(tools.ast_edit)
    server.tool(annotations=_WRITES)(tools.resolve)
    return server
