"""Writes and stages a saved plan, or a part of it, and commits it if that is asked for.

The hook commits nothing, so what only a commit needs is imported when there is one.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import CommitError, ScopeError, StaleError, UsageError
from ..git import commits, index, pathspec
from ..git.repository import Repository
from ..planning.context import Context, Event, EventKind
from ..planning.rewriting import BuiltRecipe
from ..planning.saved import as_stored, built_recipe, find, require_pending
from ..planning.staleness import gained
from ..plans.plan import DueCommit, FileChange, Plan, State, StateName
from ..rewrite.results import Status
from ..transaction.failures import Changed, what_was_written
from ..transaction.write import stale_sides, transact


class Committing(NamedTuple):
    """How the write is to be committed."""

    message: str | None = None
    per_rule: bool = False

    @classmethod
    def if_asked(cls, commit: bool, message: str | None) -> "Committing | None":
        if commit:
            return cls(message)
        if message is not None:
            raise UsageError("a message is for a commit", "add commit=True, or give it as the reason")
        return None


class ApplyOptions(NamedTuple):
    """How a plan is to be applied."""

    reason: str = ""
    #: Pathspecs from the current folder, which pick a part of the plan.
    paths: Sequence[str] = ()
    committing: Committing | None = None
    #: If False, only the worktree is written.
    stage: bool = True


class Applied(NamedTuple):
    """What the API says of a write."""

    #: Only the files and rewrites that were written now, with the plan's new state.
    plan: Plan
    #: Files of the plan that are still pending.
    remaining: int = 0
    #: The last commit that was made.
    commit: str | None = None


class Written(NamedTuple):
    """What `apply` did, with every commit that it made."""

    applied: Applied
    commits: Sequence[str] = ()


def apply(context: Context, prefix: str, options: ApplyOptions) -> Written:
    """Apply the plan whose id starts so."""
    with context.writing():
        return _apply(context, find(context, prefix), options, built=None)


def apply_new(context: Context, plan: Plan, options: ApplyOptions, built: BuiltRecipe) -> Written:
    """Apply a plan that was saved just now. It is not loaded again, nor are its rules built again."""
    with context.writing():
        return _apply(context, as_stored(context, plan), options, built)


def _apply(context: Context, plan: Plan, options: ApplyOptions, built: BuiltRecipe | None) -> Written:
    if options.committing is None:
        return _write(context, plan, options, built)
    from ..history.commit import can_finish

    if not can_finish(context.repository, plan):
        return _write(context, plan, options, built)

    # An earlier run wrote some or all of the plan, and could not commit it.
    finished = make_due_commits(context, plan, options.committing)
    plan = as_stored(context, plan)
    if not _asks_for_more(context.repository, plan, options.paths):
        return finished
    written = _write(context, plan, options, built)
    return Written(written.applied, commits=[*finished.commits, *written.commits])


def _asks_for_more(repository: Repository, plan: Plan, paths: Sequence[str]) -> bool:
    """Whether any pending file of the plan is among the paths. No paths stand for all."""
    pending = {file.path for file in plan.pending_files}
    if not pending:
        return False
    if not paths:
        return True
    specs = [pathspec.from_root(repository, spec) for spec in paths]
    return not pending.isdisjoint(index.paths(repository, specs, "--cached", "--others"))


def _write(context: Context, plan: Plan, options: ApplyOptions, built: BuiltRecipe | None) -> Written:
    require_pending(plan)
    built = built or built_recipe(plan)
    files = plan.pending_files
    chosen = None
    if options.paths:
        chosen = _matching_paths(context.repository, files, options.paths)
        files = [file for file in files if file.path in chosen]
        if not files:
            problem = "no pending file of the plan matches the pathspec"
            raise ScopeError(problem, "run 'git astedit show' to see its files")

    stale = gained(context, plan, built, within=chosen)
    # The transaction checks the planned files itself, but too late to be listed here or to come before a refusal
    # to commit.
    if stale or options.committing:
        stale += stale_sides(context.repository, files)
    if stale:
        raise _stale_error(plan, Changed(stale))

    due = plan.state.due
    if options.committing:
        due = _due_commits(context, plan, files, built, options.committing)
    plan = plan._replace(state=_next_state(context.repository, plan, files, options, due))
    _transact(context, plan, files)
    context.emit(Event(EventKind.APPLIED, plan.id))
    if options.committing and due:
        return make_due_commits(context, plan, options.committing, files)
    return Written(Applied(_as_written(plan, files), remaining=len(plan.pending_files)))


def _matching_paths(repository: Repository, pending: Sequence[FileChange], paths: Sequence[str]) -> set[str]:
    """The files that pathspecs match. Untracked ones count only if the plan has some."""
    specs = [pathspec.from_root(repository, spec) for spec in paths]
    has_untracked = any(file.entry is None for file in pending)
    index.require_matches(repository, specs, untracked=has_untracked)
    if has_untracked:
        return set(index.paths(repository, specs, "--cached", "--others"))
    return set(index.paths(repository, specs, "--cached"))


def _next_state(
    repository: Repository, plan: Plan, files: Sequence[FileChange], options: ApplyOptions, due: tuple[DueCommit, ...]
) -> State:
    written = (*plan.state.applied, *(file.path for file in files))
    is_complete = len(written) == len(plan.files)
    branch = commits.current_branch(repository)
    return State(
        name=StateName.APPLIED if is_complete else StateName.PENDING,
        reason=options.reason,
        time=time.time(),
        applied=written,
        staged=options.stage,
        branch=branch,
        due=due,
        # The files were as before, so an earlier application on this branch has been taken back by other means.
        earlier=tuple(state for state in plan.state.earlier if state.branch != branch),
    )


def _transact(context: Context, plan: Plan, files: Sequence[FileChange]) -> None:
    """Write the files and store the plan's state, both or neither."""
    assert plan.id is not None
    if not plan.state.staged:
        files = [file._replace(index=None) for file in files]

    def last_chance() -> None:
        context.emit(Event(EventKind.PROGRESS, done=len(files), total=len(files)))

    try:
        transact(context.repository, context.store, files, plan.read, (plan.id, plan.state), last_chance)
    except Changed as changed:
        raise _stale_error(plan, changed) from None


def _stale_error(plan: Plan, changed: Changed) -> StaleError:
    problem = f"plan {plan.id} is stale; {what_was_written(changed.kept)}"
    return StaleError(problem, changed.stale, "run 'git astedit preview' again", changed.kept)


# Commits


def _due_commits(
    context: Context, plan: Plan, files: Sequence[FileChange], built: BuiltRecipe, committing: Committing
) -> tuple[DueCommit, ...]:
    from ..history.per_rule import commits_per_rule
    from ..history.recorder import Recorder

    recorder = Recorder(context.repository, _part(plan, files), committing.message)
    if committing.per_rule:
        return commits_per_rule(context, recorder, built, plan)
    return recorder.single_commit(built, is_whole_plan=len(files) == len(plan.files))


def make_due_commits(
    context: Context, plan: Plan, committing: Committing, just_written: Sequence[FileChange] = ()
) -> Written:
    """Make a plan's due commits. The result shows the files that were just written, or else those committed."""
    from ..history.commit import due_files, finish

    is_due_per_rule = plan.state.due[0].rule is not None
    if committing.per_rule != is_due_per_rule:
        problem = f"plan {plan.id} has a commit due that was asked for in another way; nothing was written"
        raise CommitError(problem, "run 'git astedit recover' to make it, or undo it first")
    files = just_written or due_files(plan)
    plan, made = finish(context, plan, committing.message)
    applied = Applied(_as_written(plan, files), remaining=len(plan.pending_files), commit=made[-1])
    return Written(applied, made)


# The part of a plan


def _part(plan: Plan, files: Sequence[FileChange]) -> Plan:
    """The plan without the changes and the rewrites of any other file."""
    paths = {file.path for file in files}
    matches = [
        located for located in plan.matches if located.path in paths or located.match.status is not Status.REWRITTEN
    ]
    return plan._replace(files=tuple(files), matches=tuple(matches))


def _as_written(plan: Plan, files: Sequence[FileChange]) -> Plan:
    """The part that was written, with the matches that are left where they stand in the new text."""
    paths = {file.path for file in files}
    part = _part(plan, files)
    matches = []
    for located in part.matches:
        match = located.match
        if match.moved and located.path in paths:
            located = located._replace(match=match._replace(region=match.moved))
        matches.append(located)
    return part._replace(matches=tuple(matches))
