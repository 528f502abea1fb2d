"""Reverses an applied plan, as one more write through the same transaction.

Each side of each file is merged, so later edits stay. If a plan made `new(1)` of `old(1)` and a line has been added
further down since, the file gets `old(1)` back and keeps that line. An edit to the rewritten line is a conflict.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import ConflictError, DamagedError, PlanError, Stale, StaleError
from ..git import commits, filters, index
from ..git.index import Entry
from ..git.repository import Repository
from ..git.worktree import Unreadable, Worktree, sha256
from ..planning.context import Context, Event, EventKind
from ..planning.saved import find
from ..plans.new_objects import NewObjects
from ..plans.plan import FileChange, Plan, State, StateName, Versions
from ..rewrite.results import Status
from ..text.diffs import merge
from ..text.source import with_lf
from ..transaction.failures import Changed, what_was_written
from ..transaction.write import transact

_FILES_AT_ONCE = 1_000


def undo(context: Context, prefix: str | None, reason: str = "") -> Plan:
    """Reverse a plan, or else the last applied one. Returns it with only the files that it had written."""
    with context.writing():
        plan = find(context, _last_applied(context) if prefix is None else prefix)
        assert plan.id is not None
        application = plan.state.last_applied
        if application is None:
            raise PlanError(f"plan {plan.id} is {plan.state.name}, not applied", "run 'git astedit list'")
        applied = set(application.applied)
        files = tuple(file for file in plan.files if file.path in applied)
        reverser = _Reverser(context.repository, plan, files, was_staged=application.staged)
        changes = reverser.changes()
        state = _undone(plan.state, reason or application.reason)
        if not changes:
            return _mark_as_taken_back(context, plan, application, state)

        context.store.objects.write(reverser.objects)
        try:
            transact(context.repository, context.store, changes, reverser.objects.__getitem__, (plan.id, state))
        except Changed as changed:
            problem = f"files changed during the undo; {what_was_written(changed.kept, 'its reversal')}"
            raise StaleError(problem, changed.stale, "run it again", changed.kept) from None
    context.emit(Event(EventKind.UNDONE, plan.id))
    matches = tuple(located for located in plan.with_status(Status.REWRITTEN) if located.path in applied)
    return plan._replace(files=files, matches=matches, state=state)


def _last_applied(context: Context) -> str:
    times = {}
    for name in context.store.ids():
        try:
            application = context.store.state(name).last_applied
        except DamagedError as error:
            hint = f"name the plan to undo, or drop the damaged one with 'git astedit discard {name}'"
            raise DamagedError(f"{error.message}, so it is not known which plan was applied last", hint) from None
        if application:
            times[name] = application.time
    if not times:
        raise PlanError("no plan is applied, so there is nothing to undo", "run 'git astedit list'")
    return max(times, key=lambda name: (times[name], name))


def _undone(state: State, reason: str) -> State:
    """The state once the latest application is reversed."""
    if not state.applied:
        # It was previewed again, so that application is the last of the earlier ones.
        return State(StateName.UNDONE, reason=reason, time=time.time(), earlier=state.earlier[:-1])
    # A plan that was applied in part stays pending, or discarded.
    name = state.name
    if name is StateName.APPLIED:
        name = StateName.UNDONE
    return State(name, reason=reason, time=time.time(), earlier=state.earlier)


def _mark_as_taken_back(context: Context, plan: Plan, application: State, undone: State) -> Plan:
    """Store the state of a plan whose rewrite the files no longer have, since it was taken back by other means."""
    assert plan.id is not None
    if application.branch not in ("", commits.current_branch(context.repository)):
        problem = f"plan {plan.id} was applied on {application.branch}, and the files here do not have its rewrite"
        raise PlanError(problem, "switch to that branch, or name another plan from 'git astedit list'")
    state = undone
    if not plan.state.applied:
        # A preview that was made since then is still good.
        state = plan.state._replace(earlier=undone.earlier)
    context.store.set_state(plan.id, state)
    return plan._replace(files=(), matches=(), state=state)


@dataclass(frozen=True, slots=True)
class _Reversal:
    """One side of a file as it is, and as it would be without the rewrite."""

    current: bytes
    restored: bytes


class _Conflict(Exception):
    """A side was edited where it had been rewritten."""


class _Reverser:
    """Works out the changes that take a plan's rewrite out of these files as they are now."""

    def __init__(self, repository: Repository, plan: Plan, files: Sequence[FileChange], *, was_staged: bool) -> None:
        self._repository = repository
        self._plan = plan
        self._files = files
        self._was_staged = was_staged
        self._worktree = Worktree(repository.root)
        self._entries = index.entries(repository, index.narrowing([file.path for file in files]))
        #: What is staged of the files that are being worked on.
        self._blobs: dict[str, bytes] = {}
        self._conflicts: list[Stale] = []
        #: Every version that the changes name.
        self.objects = NewObjects()

    def changes(self) -> list[FileChange]:
        """A change for each file that still has the rewrite. Any conflict is an error."""
        changes: list[FileChange] = []
        for start in range(0, len(self._files), _FILES_AT_ONCE):
            files = self._files[start : start + _FILES_AT_ONCE]
            entries = [self._entries[file.path] for file in files if file.path in self._entries]
            self._blobs = self._repository.read_objects(entry.blob for entry in entries if not entry.is_submodule)
            changes += filter(None, map(self._change_for, files))
        if self._conflicts:
            hint = "revert the later edits to the rewritten lines, or reverse the rewrite by hand"
            raise ConflictError(f"plan {self._plan.id} cannot be undone; nothing was written", self._conflicts, hint)
        return changes

    def _change_for(self, file: FileChange) -> FileChange | None:
        entry = self._entries.get(file.path)
        data = None
        in_worktree = None
        try:
            data = self._worktree.read(file.path)
            if file.worktree:
                in_worktree = self._merged(file.worktree, data)
        except (Unreadable, _Conflict):
            self._conflicts.append(Stale(file.path, "worktree", "edited since"))

        in_index = None
        try:
            in_index = self._index_side(file, entry, data, in_worktree)
        except _Conflict:
            self._conflicts.append(Stale(file.path, "index", "edited since"))

        if in_worktree is None and in_index is None:
            return None
        clean = False
        if in_worktree and in_index:
            clean = with_lf(in_index.restored) == with_lf(in_worktree.restored)
        return FileChange(
            path=file.path,
            entry=entry,
            sha256=sha256(data),
            index=self._versions(in_index),
            worktree=self._versions(in_worktree),
            clean=clean,
        )

    def _index_side(
        self, file: FileChange, entry: Entry | None, data: bytes | None, in_worktree: _Reversal | None
    ) -> _Reversal | None:
        blob = None
        if entry:
            if entry.flag or not entry.is_regular_file:
                raise _Conflict
            blob = self._blobs[entry.blob]
        if file.index is None or not self._was_staged:
            return self._if_staged_since(file, blob)
        if file.filtered and blob is not None and not self._is_one_of(file.index, blob):
            return self._through_filter(file.path, blob, data, in_worktree)
        return self._merged(file.index, blob)

    def _if_staged_since(self, file: FileChange, blob: bytes | None) -> _Reversal | None:
        """The reversal for a file that the plan did not stage, if exactly its rewrite was staged or committed since."""
        versions = file.index or file.worktree
        assert versions is not None
        before = self._plan.read(versions.before)
        after = self._plan.read(versions.after)
        if not blob:
            return None
        if blob == after:
            return _Reversal(blob, before)
        # git may have converted the line endings on the way into the index.
        if blob == with_lf(after):
            return _Reversal(blob, with_lf(before))
        return None

    def _is_one_of(self, versions: Versions, blob: bytes) -> bool:
        return blob == self._plan.read(versions.before) or blob == self._plan.read(versions.after)

    def _through_filter(
        self, path: str, blob: bytes, data: bytes | None, in_worktree: _Reversal | None
    ) -> _Reversal | None:
        """The reversal for a blob that cannot be merged. The worktree stands in, if the blob was made of it."""
        if data is None or filters.clean(self._repository, path, data) != blob:
            raise _Conflict
        if in_worktree is None:
            return None
        return _Reversal(blob, filters.clean(self._repository, path, in_worktree.restored))

    def _merged(self, versions: Versions, current: bytes | None) -> _Reversal | None:
        """None if the side does not have the rewrite."""
        before = self._plan.read(versions.before)
        after = self._plan.read(versions.after)
        if current is None:
            raise _Conflict
        restored = merge(base=after, ours=current, theirs=before)
        if restored is None:
            raise _Conflict
        if restored == current:
            return None
        return _Reversal(current, restored)

    def _versions(self, reversal: _Reversal | None) -> Versions | None:
        if reversal is None:
            return None
        return self.objects.add_versions(reversal.current, reversal.restored)
