"""The three tools. Their signatures and docstrings are what an agent is shown."""

from typing import Annotated, Literal

from mcp.server.mcpserver import Context
from mcp.types import CallToolResult
from pydantic import Field

from ..api import Plan, Rules, Scope, Workspace
from ..errors import PlanError, UsageError
from ..report.json import Json
from . import results
from .arguments import Extra, Given, Imports, Language, Op, PageStart, Paths
from .runner import Runner


class Tools:
    """The tools for one client, and the preview that it saw last."""

    def __init__(self, root: str) -> None:
        self._runner = Runner(root)
        #: What `resolve` means without an id: the preview of the latest `ast_edit`, once the client has been sent it.
        self._latest_preview: str | None = None
        self._preview_before: str | None = None
        self._edits_begun = 0

    def begin_edit(self) -> None:
        """An `ast_edit` that fails, finds nothing or is cancelled must not leave the one before it as the default."""
        self._preview_before, self._latest_preview = self._latest_preview, None
        self._edits_begun += 1

    async def ast_grep(
        self,
        call: Context,
        pat: Annotated[str, Field(description="Code to match, such as old($A, $$$REST)")],
        paths: Paths = None,
        language: Language = None,
        given: Given = None,
        skip: PageStart = 0,
    ) -> CallToolResult:
        """Search the worktree by syntax. Returns matches with their captures, a page at a time."""

        def work(workspace: Workspace) -> Json:
            found = workspace.search(Rules([(pat, None)], language, given=given), Scope(paths or ()))
            return results.search_page(found, skip)

        return results.success(await self._runner.run(call, work))

    async def ast_edit(
        self,
        call: Context,
        ops: Annotated[list[Op] | None, Field(description="Rewrites; each sees the output of the one before")] = None,
        paths: Paths = None,
        language: Language = None,
        given: Given = None,
        imports: Imports = None,
        rules: Annotated[str | None, Field(description="ast-grep rules as YAML, in place of ops")] = None,
        previewId: Annotated[
            str | None, Field(description="With skip and no rules: read on in that preview's diff")
        ] = None,
        skip: PageStart = 0,
    ) -> CallToolResult:
        """Preview a rewrite. It never writes files: read the diff, then call resolve with the previewId.

        Matches that could not be rewritten safely are listed under held, and left as they are.
        """

        def plan_in(workspace: Workspace) -> Plan:
            sources = [bool(ops), rules is not None, previewId is not None]
            if sources.count(True) != 1:
                raise UsageError("give exactly one of ops, rules and previewId", "for example ops: [{pat, out}]")
            if previewId is None:
                pairs = [(op.pat, op.out) for op in ops or ()]
                wanted = Rules(pairs, language, yaml=rules, given=given, imports=imports or ())
                return workspace.preview(wanted, Scope(paths or ()))
            if paths or language or given or imports:
                hint = "give ops or rules with paths and language"
                raise UsageError("a preview that exists cannot be narrowed", hint)
            return workspace.show(previewId)

        def work(workspace: Workspace) -> Json:
            return results.preview_page(plan_in(workspace), skip)

        number = self._edits_begun
        body = await self._runner.run(call, work)
        is_latest_edit = number == self._edits_begun
        # Reading on in the default keeps it. After a look at another plan, it is unclear which one is meant.
        shows_another_plan = previewId is not None and body["previewId"] != self._preview_before
        if is_latest_edit and not shows_another_plan:
            self._latest_preview = body["previewId"]
        return results.success(body)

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
        name = self._preview_meant(previewId, extra)

        def work(workspace: Workspace) -> Json:
            if action == "apply":
                plan = workspace.apply(name, reason=reason).plan
            else:
                plan = workspace.discard(name, reason=reason)
            return results.resolved(plan)

        body = await self._runner.run(call, work)
        if body["previewId"] == self._latest_preview:
            self._latest_preview = None
        return results.success(body)

    def _preview_meant(self, named: str | None, extra: Extra | None) -> str:
        """The id that a call of `resolve` gives in either place, or else the default."""
        if extra is not None and extra.previewId is not None:
            if named is not None and named != extra.previewId:
                raise UsageError("previewId and extra.previewId differ", "give only previewId")
            return extra.previewId
        if named is not None:
            return named
        if self._latest_preview is None:
            hint = "give the previewId, or call ast_edit first"
            raise PlanError("there is no pending preview from the latest ast_edit", hint)
        return self._latest_preview
