"""Applies a plan, or a part of it."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import ScopeError, StaleError
from ..git import index, pathspec
from ..plans.plan import FileChange, Plan, State
from ..plans.transaction import Changed, stale_sides, transact
from . import plans
from .context import Context, Event
from .scope import Request
from .staleness import gained, pending_files, request_of


class Applied(NamedTuple):
    #: Only the files and rewrites that were written now, with the plan's new state.
    plan: Plan
    #: Files of the plan that are still pending.
    remaining: int = 0
    commit: str | None = None


def apply(
    context: Context,
    prefix: str | None,
    reason: str = "",
    paths: Sequence[str] = (),
    commit: bool = False,
    message: str | None = None,
    stage: bool = True,
    request: Request | None = None,
) -> Applied:
    """`request` saves building the rules again for a plan that was made just now."""
    repository = context.repository
    with context.writing():
        plan = plans.require_pending(plans.find(context, prefix))
        assert plan.id is not None
        request = request or request_of(plan)
        pending = pending_files(plan)
        files, counts = _chosen(context, pending, paths) if paths else (pending, None)
        part = _part(plan, files)
        try:
            stale = gained(context, plan, request, counts)
            # The transaction checks the planned files itself, but too late to be listed here or to come before
            # a refusal to commit.
            if stale or commit:
                stale += stale_sides(repository, files)
            if stale:
                raise Changed(stale)
            committer = None
            if commit:
                from .commit import Committer

                committer = Committer(context, part, request, whole=len(files) == len(plan.files))
            written = (*plan.state.applied, *(file.path for file in files))
            state = State("applied" if len(files) == len(pending) else "pending", reason, time.time(), written, stage)
            steps = files if stage else [file._replace(index=None) for file in files]
            transact(repository, context.store, steps, plan.read, (plan.id, state))
        except Changed as changed:
            hint = "run 'git astedit preview' again"
            raise StaleError(f"plan {plan.id} is stale; nothing was written", changed.stale, hint) from None
        made = committer.commit(message) if committer else None
    context.emit(Event("applied", plan.id))
    return Applied(part._replace(state=state), len(pending) - len(files), made)


def _chosen(
    context: Context, pending: list[FileChange], paths: Sequence[str]
) -> tuple[list[FileChange], Callable[[str], bool]]:
    repository = context.repository
    specs = [pathspec.from_root(repository, spec) for spec in paths]
    others = ["--others"] if any(file.entry is None for file in pending) else []
    index.require_matches(repository, specs, untracked=bool(others))
    matched = set(index.paths(repository, specs, "--cached", *others))
    if not (files := [file for file in pending if file.path in matched]):
        raise ScopeError("no pending file of the plan matches the pathspec", "run 'git astedit show' to see its files")
    return files, matched.__contains__


def _part(plan: Plan, files: list[FileChange]) -> Plan:
    paths = {file.path for file in files}
    matches = tuple(found for found in plan.matches if found.path in paths or found.match.status != "rewritten")
    return plan._replace(files=tuple(files), matches=matches)
