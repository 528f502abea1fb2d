"""The three tools. Their signatures and docstrings are what an agent is shown."""

from typing import Annotated, Literal

from mcp.server.mcpserver import Context
from mcp.types import CallToolResult
from pydantic import Field

from ..api import Plan, Rules, Scope, StateName, Workspace
from ..errors import PlanError, UsageError
from ..report.json import Json
from . import results
from .arguments import Extra, Given, Imports, Language, Only, Op, Pack, PageStart, Paths, RepositoryRules, YamlRules
from .runner import Runner


class Tools:
    """The tools for one client, and the preview that it saw last."""

    def __init__(self, root: str) -> None:
        self._runner = Runner(root)
        #: What `resolve` means without an id: the preview of the latest `ast_edit`, once the client has been sent it.
        self._latest_preview: str | None = None
        self._preview_before: str | None = None
        self._edits_begun = 0
        #: What this client has applied and not undone, in order. `undo` without an id never means anyone else's work.
        self._applied: list[str] = []

    def begin_edit(self) -> None:
        """An `ast_edit` that fails, finds nothing or is cancelled must not leave the one before it as the default."""
        self._preview_before, self._latest_preview = self._latest_preview, None
        self._edits_begun += 1

    async def ast_grep(
        self,
        call: Context,
        pat: Annotated[str | None, Field(description="Code to match, such as old($A, $$$REST)")] = None,
        paths: Paths = None,
        language: Language = None,
        given: Given = None,
        rules: YamlRules = None,
        pack: Pack = None,
        repositoryRules: RepositoryRules = False,
        only: Only = None,
        countOnly: Annotated[bool, Field(description="true for only each file's number of matches, such as 3")] = False,
        skip: PageStart = 0,
    ) -> CallToolResult:
        """Search the worktree by syntax, new files included. Give one of pat, rules, pack and repositoryRules.

        Returns matches with their captures. While nextSkip is not null, repeat the call with it as skip.
        For a broad search, start with countOnly.
        Example: {"pat": "requests.get($URL, $$$REST)", "given": ["import requests"], "paths": ["src"]}
        """
        _require_one(
            pat=pat is not None, rules=rules is not None, pack=pack is not None, repositoryRules=repositoryRules
        )
        ops = [] if pat is None else [(pat, None)]
        wanted = Rules(ops, language, packs=_listed(pack), yaml=rules, only=only or (), given=given)

        def work(workspace: Workspace) -> Json:
            found = workspace.search(wanted, Scope(paths or (), untracked=True))
            return results.search_page(found, skip, count_only=countOnly, with_rules=pat is None)

        return results.success(await self._runner.run(call, work))

    async def ast_edit(
        self,
        call: Context,
        ops: Annotated[
            list[Op] | None,
            Field(
                description="Rewrites, such as [{pat: 'a($X)', out: 'b($X)'}]; each sees the output of the one before"
            ),
        ] = None,
        paths: Paths = None,
        language: Language = None,
        given: Given = None,
        imports: Imports = None,
        rules: YamlRules = None,
        pack: Pack = None,
        repositoryRules: RepositoryRules = False,
        only: Only = None,
        allow: Annotated[
            list[str] | None,
            Field(description="Rewrite matches that were held for these reasons, such as ['drops-comment']"),
        ] = None,
        previewId: Annotated[
            str | None, Field(description="In place of rules, to read on in a preview, such as 'd7d4395c66d6'")
        ] = None,
        skip: PageStart = 0,
    ) -> CallToolResult:
        """Preview a rewrite. It never writes files: read the diff, then call resolve with the previewId.

        Give one of ops, rules, pack and repositoryRules. What could not be rewritten safely is under held, and what
        still mentions the old name under leftovers; edit those yourself. While nextSkip is not null, call again with
        it as skip, and with the previewId or, if that is null, the same arguments.
        Example: {"ops": [{"pat": "os.path.exists($P)", "out": "Path($P).exists()"}], "given": ["import os"],
        "imports": ["from pathlib import Path"]}
        """
        sources = {"ops": bool(ops), "rules": rules is not None, "pack": pack is not None}
        _require_one(**sources, repositoryRules=repositoryRules, previewId=previewId is not None)
        if previewId is not None and (paths or language or given or imports or only or allow):
            raise UsageError("a preview that exists cannot be changed", "give its rules again with those arguments")
        wanted = Rules(
            ops=[(op.pat, op.out) for op in ops or ()],
            language=language,
            packs=_listed(pack),
            yaml=rules,
            only=only or (),
            allow=allow or (),
            given=given,
            imports=imports or (),
        )

        def plan_in(workspace: Workspace) -> Plan:
            if previewId is None:
                return workspace.preview(wanted, Scope(paths or (), untracked=True))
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
        action: Literal["apply", "discard", "undo"],
        reason: Annotated[str, Field(description="Why, such as 'old() is deprecated'; it is recorded with the plan")],
        previewId: Annotated[
            str | None,
            Field(
                description="Such as 'd7d4395c66d6'. Default: that of the latest ast_edit; for undo, the last applied"
            ),
        ] = None,
        paths: Annotated[
            list[str] | None, Field(description="Apply only these files, such as ['src/core']; the rest stay pending")
        ] = None,
        extra: Annotated[Extra | None, Field(description="Another place for it, such as {previewId: 'd7d4'}")] = None,
    ) -> CallToolResult:
        """Apply a preview, discard it, or undo one that was applied. Tracked files are staged; new files never are.

        If a file changed since the preview, nothing is written and details.stale lists the files.
        remaining is the number of files that can still be applied.
        Example: {"action": "apply", "reason": "move to pathlib", "paths": ["src"]}
        """
        if paths is not None and (action != "apply" or not paths):
            raise UsageError("paths chooses the files to apply", "leave it out, or give at least one with apply")
        name = _named(previewId, extra) or self._default_for(action)

        def work(workspace: Workspace) -> Json:
            if action == "apply":
                applied = workspace.apply(name, reason=reason, paths=paths or ())
                return results.resolved(applied.plan, applied.remaining)
            if action == "undo":
                undone = workspace.undo(name, reason=reason)
                is_pending = undone.state.name is StateName.PENDING
                return results.resolved(undone, len(workspace.show(name).pending_files) if is_pending else 0)
            return results.resolved(workspace.discard(name, reason=reason))

        body = await self._runner.run(call, work)
        self._applied = [other for other in self._applied if other != body["previewId"] or action == "discard"]
        if action == "apply":
            self._applied.append(body["previewId"])
        if body["previewId"] == self._latest_preview and body["state"] != StateName.PENDING:
            self._latest_preview = None
        return results.success(body)

    def _default_for(self, action: str) -> str:
        if action == "undo":
            if not self._applied:
                raise PlanError("no preview has been applied through this server", "give the previewId")
            return self._applied[-1]
        if self._latest_preview is None:
            hint = "give the previewId, or call ast_edit first"
            raise PlanError("there is no pending preview from the latest ast_edit", hint)
        return self._latest_preview


def _named(preview_id: str | None, extra: Extra | None) -> str | None:
    """The id that a call of `resolve` gives in either place."""
    given = {name for name in (preview_id, extra.previewId if extra else None) if name is not None}
    if len(given) > 1:
        raise UsageError("previewId and extra.previewId differ", "give only previewId")
    if "" in given:
        raise UsageError("previewId is empty", "give the id, or leave it out")
    return next(iter(given), None)


def _require_one(**is_given: bool) -> None:
    if sum(is_given.values()) != 1:
        *others, last = is_given
        raise UsageError(f"give exactly one of {', '.join(others)} and {last}", "see the example in the description")


def _listed(pack: str | None) -> list[str]:
    return [] if pack is None else [pack]
