"""Reverses an applied plan, as one more plan for the same transaction."""

import time

from ..errors import ConflictError, DamagedError, PlanError, Stale, StaleError
from ..git import commits, filters, index
from ..git.index import Entry
from ..git.repository import blob_id
from ..git.worktree import Unreadable, Worktree, sha256
from ..planning.context import Context, Event
from ..plans.plan import FileChange, Plan, State, Versions
from ..text.diffs import merge
from ..text.source import with_lf
from ..transaction.write import Changed, transact, what_was_written


def undo(context: Context, prefix: str | None, reason: str = "") -> Plan:
    """The plan that was reversed, with only the files that it had written."""
    store = context.store
    with context.writing():
        plan = store.load(_last_applied(context) if prefix is None else store.resolve(prefix))
        assert plan.id is not None
        if (application := plan.state.last_applied) is None:
            raise PlanError(f"plan {plan.id} is {plan.state.name}, not applied", "run 'git astedit list'")
        applied = set(application.applied)
        files = tuple(file for file in plan.files if file.path in applied)
        reverser = _Reverser(context, plan._replace(state=application), files)
        steps = [step for file in files if (step := reverser.reverse(file))]
        if reverser.conflicts:
            hint = "revert the later edits to the rewritten lines, or reverse the rewrite by hand"
            raise ConflictError(f"plan {plan.id} cannot be undone; nothing was written", reverser.conflicts, hint)
        if not steps and application.branch not in ("", commits.current_branch(context.repository)):
            problem = f"plan {plan.id} was applied on {application.branch}, and the files here do not have its rewrite"
            raise PlanError(problem, "switch to that branch, or name another plan from 'git astedit list'")
        state = _undone(plan.state, reason or application.reason)
        if not steps:
            # It was taken back by other means. A preview that was made since then is still good.
            state = state if plan.state.applied else plan.state._replace(earlier=state.earlier)
            store.set_state(plan.id, state)
            return plan._replace(files=(), matches=(), state=state)
        store.objects.write(reverser.contents)
        try:
            transact(context.repository, store, steps, reverser.contents.__getitem__, (plan.id, state))
        except Changed as changed:
            problem = f"files changed during the undo; {what_was_written(changed.kept, 'its reversal')}"
            raise StaleError(problem, changed.stale, "run it again", changed.kept) from None
    context.emit(Event("undone", plan.id))
    matches = tuple(found for found in plan.with_status("rewritten") if found.path in applied)
    return plan._replace(files=files, matches=matches, state=state)


def _undone(state: State, reason: str) -> State:
    if not state.applied:
        return State("undone", reason, time.time(), earlier=state.earlier[:-1])
    # A plan that was applied in part stays pending, or discarded.
    name = "undone" if state.name == "applied" else state.name
    return State(name, reason, time.time(), earlier=state.earlier)


def _last_applied(context: Context) -> str:
    applied = []
    for name in context.store.ids():
        try:
            application = context.store.state(name).last_applied
        except DamagedError as error:
            hint = f"name the plan to undo, or drop the damaged one with 'git astedit discard {name}'"
            raise DamagedError(f"{error.message}, so it is not known which plan was applied last", hint) from None
        if application:
            applied.append((application.time, name))
    if not applied:
        raise PlanError("no plan is applied, so there is nothing to undo", "run 'git astedit list'")
    return max(applied)[1]


class _Conflict(Exception):
    pass


class _Reverser:
    def __init__(self, context: Context, plan: Plan, files: tuple[FileChange, ...]) -> None:
        self.repository = repository = context.repository
        self.plan = plan
        self.worktree = Worktree(repository.root)
        self.entries = index.entries(repository, index.narrowing([file.path for file in files]))
        current = (self.entries.get(file.path) for file in files)
        self.blobs = repository.read_objects(entry.blob for entry in current if entry and entry.mode != "160000")
        self.contents: dict[str, bytes] = {}
        self.conflicts: list[Stale] = []

    def reverse(self, file: FileChange) -> FileChange | None:
        entry = self.entries.get(file.path)
        data = worktree = staged = None
        try:
            data = self.worktree.read(file.path)
            worktree = self._merged(file.worktree, data) if file.worktree else None
        except (Unreadable, _Conflict):
            self.conflicts.append(Stale(file.path, "worktree", "edited since"))
        try:
            staged = self._index_side(file, entry, data, worktree)
        except _Conflict:
            self.conflicts.append(Stale(file.path, "index", "edited since"))
        if not (worktree or staged):
            return None
        clean = bool(worktree and staged and with_lf(staged[1]) == with_lf(worktree[1]))
        return FileChange(file.path, entry, sha256(data), self._keep(staged), self._keep(worktree), clean)

    def _index_side(
        self, file: FileChange, entry: Entry | None, data: bytes | None, worktree: tuple[bytes, bytes] | None
    ) -> tuple[bytes, bytes] | None:
        if entry and (entry.flag or not entry.mode.startswith("100")):
            raise _Conflict
        blob = self.blobs[entry.blob] if entry else None
        if not (file.index and self.plan.state.staged):
            # The plan did not stage this file, but its rewrite may have been staged or committed since.
            versions = file.index or file.worktree
            before, after = map(self.plan.read, versions) if versions else (b"", b"")
            for convert in (bytes, with_lf):
                if blob and blob == convert(after):
                    return blob, convert(before)
            return None
        if file.filtered and blob is not None and blob not in map(self.plan.read, file.index):
            # Its blobs cannot be merged, so the worktree stands in for them if it is what they were made of.
            if data is None or filters.clean(self.repository, file.path, data) != blob:
                raise _Conflict
            return worktree and (blob, filters.clean(self.repository, file.path, worktree[1]))
        return self._merged(file.index, blob)

    def _merged(self, versions: Versions, current: bytes | None) -> tuple[bytes, bytes] | None:
        before, after = map(self.plan.read, versions)
        if current is None or (merged := merge(after, current, before)) is None:
            raise _Conflict
        return None if merged == current else (current, merged)

    def _keep(self, pair: tuple[bytes, bytes] | None) -> Versions | None:
        if pair is None:
            return None
        versions = Versions(*map(blob_id, pair))
        self.contents |= zip(versions, pair, strict=True)
        return versions
