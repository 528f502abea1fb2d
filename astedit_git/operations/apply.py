"""Applies a plan, or a part of it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import CommitError, ScopeError, StaleError
from ..git import commits, index, pathspec
from ..planning.context import Context, Event
from ..planning.scope import Request
from ..planning.staleness import gained, pending_files, request_of
from ..plans.plan import DueCommit, FileChange, Located, Plan, Recipe, State
from ..transaction.write import Changed, stale_sides, transact, what_was_written
from . import plans


class Applied(NamedTuple):
    #: Only the files and rewrites that were written now, with the plan's new state.
    plan: Plan
    #: Files of the plan that are still pending.
    remaining: int = 0
    commit: str | None = None


class Written(NamedTuple):
    """What `apply` did, with every commit that it made."""

    applied: Applied
    commits: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Committing:
    """How the write is to be committed."""

    message: str | None = None
    per_rule: bool = False


def apply(
    context: Context,
    prefix: str,
    reason: str = "",
    paths: Sequence[str] = (),
    committing: Committing | None = None,
    stage: bool = True,
    request: Request | None = None,
) -> Written:
    """`request` saves building the rules again for a plan that was made just now."""
    with context.writing():
        plan = plans.find(context, prefix)
        if not (committing and _has_commit_due(context, plan)):
            return _write(context, plan, reason, paths, committing, stage, request)
        finished = _finish(context, plan, committing)
        plan = plans.find(context, prefix)
        if not _asks_for_more(context, plan, paths):
            return finished
        written = _write(context, plan, reason, paths, committing, stage, request)
        return written._replace(commits=[*finished.commits, *written.commits])


def _write(
    context: Context,
    plan: Plan,
    reason: str,
    paths: Sequence[str],
    committing: Committing | None,
    stage: bool,
    request: Request | None,
) -> Written:
    repository = context.repository
    assert plan.id is not None
    plans.require_pending(plan)
    request = request._replace(recipe=plan.recipe) if request else request_of(plan)
    pending = pending_files(plan)
    files, counts = _chosen(context, pending, paths) if paths else (pending, None)

    def last_chance() -> None:
        context.emit(Event("progress", done=len(files), total=len(files)))

    try:
        stale = gained(context, plan, request, counts)
        # The transaction checks the planned files itself, but too late to be listed here or to come before
        # a refusal to commit.
        if stale or committing:
            stale += stale_sides(repository, files)
        if stale:
            raise Changed(stale)
        due = _due_commits(context, plan, files, request, committing) if committing else plan.state.due
        state = _next_state(context, plan, files, reason, stage)._replace(due=due)
        steps = files if stage else [file._replace(index=None) for file in files]
        transact(repository, context.store, steps, plan.read, (plan.id, state), last_chance)
    except Changed as changed:
        problem = f"plan {plan.id} is stale; {what_was_written(changed.kept)}"
        raise StaleError(problem, changed.stale, "run 'git astedit preview' again", changed.kept) from None
    context.emit(Event("applied", plan.id))
    plan = plan._replace(state=state)
    if committing and due:
        return _finish(context, plan, committing, files)
    return Written(Applied(_as_written(plan, files), len(pending_files(plan))))


def finish_earlier_run(context: Context, recipe: Recipe, committing: Committing) -> Written | None:
    """Commit what the same command staged and could not commit. Running its rules again might rewrite twice."""
    from ..history.commit import unfinished

    with context.writing():
        for plan in unfinished(context):
            if plan.recipe._replace(declined={}, declined_in_worktree={}) == recipe:
                note = "this only made the commit that was due; what has changed since was not searched"
                return _finish(context, plan._replace(notes=(*plan.notes, note)), committing)
    return None


def _has_commit_due(context: Context, plan: Plan) -> bool:
    from ..history.commit import can_finish

    return can_finish(context.repository, plan)


def _asks_for_more(context: Context, plan: Plan, paths: Sequence[str]) -> bool:
    """Whether any pending file of the plan is among the paths."""
    pending = {file.path for file in pending_files(plan)}
    if not (pending and paths):
        return bool(pending)
    specs = [pathspec.from_root(context.repository, spec) for spec in paths]
    return not pending.isdisjoint(index.paths(context.repository, specs, "--cached", "--others"))


def _finish(context: Context, plan: Plan, committing: Committing, files: list[FileChange] | None = None) -> Written:
    from ..history.commit import due_files, finish

    if committing.per_rule != (plan.state.due[0].rule is not None):
        problem = f"plan {plan.id} has a commit due that was asked for in another way; nothing was written"
        raise CommitError(problem, "run 'git astedit recover' to make it, or undo it first")
    files = files or due_files(plan)
    plan, made = finish(context, plan, committing.message)
    return Written(Applied(_as_written(plan, files), len(pending_files(plan)), made[-1]), made)


def _due_commits(
    context: Context, plan: Plan, files: list[FileChange], request: Request, committing: Committing
) -> tuple[DueCommit, ...]:
    from ..history.commit import Recorder
    from ..history.per_rule import commits_per_rule

    recorder = Recorder(context.repository, _part(plan, files))
    if committing.per_rule:
        due = commits_per_rule(context, recorder, request, plan)
        return tuple(commit._replace(text=committing.message) for commit in due)
    return recorder.single_commit(request, committing.message, is_whole_plan=len(files) == len(plan.files))


def _next_state(context: Context, plan: Plan, files: list[FileChange], reason: str, stage: bool) -> State:
    written = (*plan.state.applied, *(file.path for file in files))
    name = "applied" if len(written) == len(plan.files) else "pending"
    branch = commits.current_branch(context.repository)
    # The files were as before, so an earlier application on this branch has been taken back by other means.
    earlier = tuple(state for state in plan.state.earlier if state.branch != branch)
    return State(name, reason, time.time(), written, stage, branch, earlier=earlier)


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


def _as_written(plan: Plan, files: list[FileChange]) -> Plan:
    """The part that was written, with the matches that are left where they stand now."""
    paths = {file.path for file in files}

    def placed(found: Located) -> Located:
        if found.path not in paths or found.match.moved is None:
            return found
        return found._replace(match=found.match._replace(region=found.match.moved))

    part = _part(plan, files)
    return part._replace(matches=tuple(map(placed, part.matches)))
