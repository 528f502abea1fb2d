"""Makes the commits that are due for a plan: its index side, and nothing else.

That is right after the write, or on a later day if signing failed or was interrupted.
"""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..errors import CommitError, DamagedError, GitError, PlanError
from ..git import commits, index
from ..git.index import Difference, Entry
from ..git.repository import Repository
from ..planning.context import Context, Event, EventKind
from ..plans import record
from ..plans.plan import DueCommit, FileChange, Plan
from ..text import diffs
from . import message

_AGAIN = "correct that, then run 'git astedit recover' to commit it, or 'git astedit undo'"


def is_merging(repository: Repository) -> bool:
    """Whether a merge, a cherry-pick or a revert is waiting for its commit."""
    if commits.merging(repository):
        return True
    return any(repository.commit_named(name) for name in ("CHERRY_PICK_HEAD", "REVERT_HEAD"))


def unfinished(context: Context) -> Iterator[Plan]:
    """The plans whose commits are due and can still be made."""
    for name in context.store.ids():
        try:
            if not context.store.state(name).due:
                continue
            plan = context.store.load(name)
            if can_finish(context.repository, plan):
                yield plan
        except (DamagedError, PlanError):
            continue


def due_files(plan: Plan) -> list[FileChange]:
    """The files that the plan's due commits change."""
    paths: set[str] = set()
    for commit in plan.state.due:
        paths.update(commit.files)
    return [file for file in plan.files if file.path in paths]


def can_finish(repository: Repository, plan: Plan) -> bool:
    """Whether a commit is due, and its rewrite is still staged, on its branch and on top of the same files."""
    if not plan.state.due or plan.state.branch != commits.current_branch(repository):
        return False
    staged = index.staged(repository)
    return all(_is_still_staged(repository, plan, file, staged.get(file.path)) for file in due_files(plan))


def _is_still_staged(repository: Repository, plan: Plan, file: FileChange, staged: Difference | None) -> bool:
    assert file.entry is not None
    assert file.index is not None
    if staged is None or staged.old is None or staged.new is None:
        return False
    if staged.old.blob != file.entry.blob or staged.old.mode != file.entry.mode:
        return False
    before = plan.read(file.index.before)
    after = plan.read(file.index.after)
    if staged.new.blob == repository.blob_id(after):
        return True
    # More has been staged since. It has the rewrite if merging the rewrite into it changes nothing.
    edited = repository.read_objects([staged.new.blob])[staged.new.blob]
    return diffs.merge(before, edited, after) == edited


def finish(context: Context, plan: Plan, text: str | None = None) -> tuple[Plan, list[str]]:
    """Make a plan's due commits, all or none. Returns the plan in its new state, and the commits.

    `text` takes the place of the start of the message that was stored.
    """
    assert plan.id is not None
    if is_merging(context.repository):
        raise CommitError("the rewrite is staged, but cannot be committed during a merge", _AGAIN)
    due = [commit._replace(text=text or commit.text) for commit in plan.state.due]
    try:
        made = _make(context.repository, plan, due)
    except GitError as error:
        raise CommitError("the rewrite is staged, but git could not commit it", _AGAIN, error.details) from None
    except KeyboardInterrupt:
        context.emit(Event(EventKind.COMMIT_DUE, plan.id))
        raise
    state = plan.state._replace(due=())
    context.store.set_state(plan.id, state)
    return plan._replace(state=state), made


def _make(repository: Repository, plan: Plan, due: Sequence[DueCommit]) -> list[str]:
    """Make each commit on top of the one before, and only then move HEAD."""
    head = commits.require_commit(repository, "HEAD")
    made = []
    tip = head
    messages = [_message(commit, head) for commit in due]
    for commit, text in zip(due, messages, strict=True):
        tip = commits.make(repository, tip, _write_entries(repository, plan, commit), text)
        made.append(tip)
    commits.move_head(repository, head, tip, messages[-1])
    return made


def _write_entries(repository: Repository, plan: Plan, commit: DueCommit) -> dict[str, Entry]:
    """The entries that a commit changes, with their blobs in the repository."""
    # Staging has written each file's last version. The versions between two rules are only in the plan's store.
    staged = {file.index.after for file in plan.files if file.index}
    in_between = (plan.read(oid) for oid in commit.files.values() if oid not in staged)
    with tempfile.TemporaryDirectory() as scratch:
        index.write_blobs(repository, in_between, scratch)
    modes = {file.path: file.entry.mode for file in plan.files if file.entry}
    return {path: Entry(repository.blob_id(plan.read(oid)), modes[path]) for path, oid in commit.files.items()}


def _message(commit: DueCommit, head: str) -> str:
    recorded = record.read(commit.record)
    if head != commit.head:
        # Other files may have changed since, so the record can speak only for the committed ones.
        selection = replace(recorded.selection, paths=tuple(commit.files), omitted=())
        recorded = replace(recorded, selection=selection)
    return message.compose(commit, recorded)
