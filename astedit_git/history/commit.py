"""Commits a plan's index side, and nothing else, with a record that `verify` can check.

A commit takes two steps. `Recorder` works it out before anything is written, and it is stored with the plan's new
state as due. `finish` makes it after the write, or on a later day if signing failed or was interrupted.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ..errors import CommitError, DamagedError, GitError, PlanError
from ..git import commits, index
from ..git.index import Entry
from ..git.repository import Repository
from ..planning.context import Context, Event
from ..planning.scope import Request, list_files
from ..plans.plan import DueCommit, FileChange, Plan
from ..text import diffs
from . import record

#: `verify` skips these files by itself, so the record need not name them.
_ALWAYS_SKIPPED = ("unknown-language", "submodule")
_BY_HAND = "leave out --commit, and commit the staged rewrite yourself"

Lines = Mapping[str, tuple[tuple[int, int], ...]]


class Recorder:
    """Works out the commits for a plan. Making one checks that they can be made."""

    def __init__(self, repository: Repository, plan: Plan) -> None:
        self._repository = repository
        self._plan = plan
        self._files = [file for file in plan.files if file.index]
        if _is_merging(repository):
            raise CommitError("cannot commit during a merge; nothing was written", f"conclude it first, or {_BY_HAND}")
        self._head = repository.commit_named("HEAD")
        self._staged = index.staged(repository, self._head or "HEAD")
        if mixed := [file.path for file in self._files if file.path in self._staged]:
            problem = "planned files have other staged changes; nothing was written"
            raise CommitError(problem, f"commit or unstage those first, or {_BY_HAND}", mixed)
        if opaque := [file.path for file in self._files if file.filtered]:
            raise CommitError("a commit of filtered files could not be verified; nothing was written", _BY_HAND, opaque)

    def single_commit(self, request: Request, text: str | None, is_whole_plan: bool) -> tuple[DueCommit, ...]:
        """Nothing if the plan reaches only the worktree."""
        if not self._files:
            return ()
        files = {file.path: file.index.after for file in self._files if file.index}
        lines = {file.path: file.lines for file in self._files if file.lines is not None}
        counts = sum(self._plan.counts().values(), Counter[str]())
        if not is_whole_plan:
            request = request._replace(recipe=request.recipe._replace(only=tuple(files)))
        return (self.commit(request, files, lines, counts)._replace(text=text),)

    def commit(self, request: Request, files: Mapping[str, str], lines: Lines, counts: Mapping[str, int]) -> DueCommit:
        """The commit in which the request's rules turn these files into these objects."""
        assert self._head is not None, "without a commit, every tracked file has staged changes"
        recipe = request.recipe
        unseen = self._unseen(request).difference(files)
        is_subset = bool(recipe.base) or recipe.only is not None or len(unseen) > max(20, len(files))
        made = record.Record(
            recipe.rules,
            recipe.repeat,
            recipe.allow,
            recipe.pathspecs,
            recipe.protected,
            only=tuple(files) if is_subset else None,
            omitted=() if is_subset else tuple(sorted(unseen)),
            lines=lines,
            declined={path: keys for path, keys in recipe.declined.items() if not is_subset or path in files},
            python=recipe.python,
        )
        return DueCommit(None, None, dict(counts), files, record.spell(made), self._head)

    def _unseen(self, request: Request) -> set[str]:
        """The files of which the scan did not see HEAD's version. The record has to leave them out."""
        listing = list_files(self._repository, request.recipe, request.rewriter())
        unseen = {path for path, reason in (*self._plan.skipped, *listing.skipped) if reason not in _ALWAYS_SKIPPED}
        unseen |= {candidate.path for candidate in listing.candidates if candidate.filtered}
        return unseen | {path for path, (old, _) in self._staged.items() if old and request.rules.language_of(path)}


def _is_merging(repository: Repository) -> bool:
    return bool(commits.merging(repository)) or any(map(repository.commit_named, ("CHERRY_PICK_HEAD", "REVERT_HEAD")))


def unfinished(context: Context) -> Iterator[Plan]:
    """The plans whose commits are due and can still be made."""
    for name in context.store.ids():
        with suppress(DamagedError, PlanError):
            if context.store.state(name).due and can_finish(context.repository, plan := context.store.load(name)):
                yield plan


def due_files(plan: Plan) -> list[FileChange]:
    paths = {path for commit in plan.state.due for path in commit.files}
    return [file for file in plan.files if file.path in paths]


def can_finish(repository: Repository, plan: Plan) -> bool:
    """Whether the rewrite is still staged, on its branch and on top of the same files. It may have been reset."""
    if not plan.state.due or plan.state.branch != commits.current_branch(repository):
        return False
    staged = index.staged(repository)
    for file in due_files(plan):
        assert file.entry is not None
        assert file.index is not None
        old, new = staged.get(file.path, (None, None))
        if old is None or new is None or (old.blob, old.mode) != (file.entry.blob, file.entry.mode):
            return False
        before, after = map(plan.read, file.index)
        if new.blob != repository.blob_id(after):
            edited = repository.read_objects([new.blob])[new.blob]
            if diffs.merge(before, edited, after) != edited:
                return False
    return True


def finish(context: Context, plan: Plan, text: str | None = None) -> tuple[Plan, list[str]]:
    """Make a plan's due commits, all or none. Returns the plan in its new state, and the commits."""
    assert plan.id is not None
    again = "correct that, then run 'git astedit recover' to commit it, or 'git astedit undo'"
    if _is_merging(context.repository):
        raise CommitError("the rewrite is staged, but cannot be committed during a merge", again)
    due = [commit._replace(text=text) if text else commit for commit in plan.state.due]
    try:
        made = _make(context.repository, plan, due)
    except GitError as error:
        raise CommitError("the rewrite is staged, but git could not commit it", again, error.details) from None
    except KeyboardInterrupt:
        context.emit(Event("commit-due", plan.id))
        raise
    state = plan.state._replace(due=())
    context.store.set_state(plan.id, state)
    return plan._replace(state=state), made


def _make(repository: Repository, plan: Plan, due: Sequence[DueCommit]) -> list[str]:
    head = commits.require_commit(repository, "HEAD")
    modes = {file.path: file.entry.mode for file in plan.files if file.entry}
    staged = {file.index.after for file in plan.files if file.index}
    made = [head]
    for commit in due:
        contents = {path: plan.read(oid) for path, oid in commit.files.items()}
        with tempfile.TemporaryDirectory() as scratch:
            in_between = [contents[path] for path, oid in commit.files.items() if oid not in staged]
            index.write_blobs(repository, in_between, scratch)
        entries = {path: Entry(repository.blob_id(data), modes[path]) for path, data in contents.items()}
        message = _message(commit, head)
        made.append(commits.make(repository, made[-1], entries, message))
    commits.move_head(repository, head, made[-1], message)
    return made[1:]


def _message(commit: DueCommit, head: str) -> str:
    recorded = record.read(commit.record)
    if head != commit.head:
        # Other files may have changed since, so the record can speak only for the committed ones.
        recorded = recorded._replace(only=tuple(commit.files), omitted=())
    text = commit.text
    if text and text.strip() and commit.rule is not None:
        subject, _, body = text.strip().partition("\n")
        text = f"{subject} ({record.rule_name(commit.rule)})\n{body}"
    return record.message(text, commit.counts, len(commit.files), recorded)
