"""Commits a plan's index side, and nothing else, with a record that `verify` can check."""

from ..errors import CommitError, GitError
from ..git import commits, index
from ..git.index import Entry
from ..plans import record
from ..plans.plan import Plan
from .context import Context
from .scope import Request, list_files

#: `verify` skips these files by itself, so the record need not name them.
_ALWAYS_SKIPPED = ("unknown-language", "submodule")


class Committer:
    """Making one checks, before anything is written, that the commit can be made."""

    def __init__(self, context: Context, plan: Plan, request: Request, whole: bool) -> None:
        self._repository = repository = context.repository
        self._plan = plan
        self._files = [file for file in plan.files if file.index]
        by_hand = "leave out --commit, and commit the staged rewrite yourself"
        if commits.merging(repository) or any(map(repository.commit_named, ("CHERRY_PICK_HEAD", "REVERT_HEAD"))):
            raise CommitError("cannot commit during a merge; nothing was written", f"conclude it first, or {by_hand}")
        self._head = repository.commit_named("HEAD")
        staged = index.staged(repository, self._head or "HEAD")
        if mixed := [file.path for file in self._files if file.path in staged]:
            problem = "planned files have other staged changes; nothing was written"
            raise CommitError(problem, f"commit or unstage those first, or {by_hand}", mixed)
        if opaque := [file.path for file in self._files if file.filtered]:
            raise CommitError("a commit of filtered files could not be verified; nothing was written", by_hand, opaque)

        recipe = plan.recipe
        paths = tuple(file.path for file in self._files)
        # Where the scan did not see HEAD's version of a file, the record has to leave that file out.
        listing = list_files(repository, recipe, request.rewriter())
        unseen = {path for path, reason in (*plan.skipped, *listing.skipped) if reason not in _ALWAYS_SKIPPED}
        unseen |= {candidate.path for candidate in listing.candidates if candidate.filtered}
        unseen |= {path for path, change in staged.items() if change.old and request.rules.language_of(path)}
        unseen -= set(paths)
        subset = not whole or recipe.base or recipe.only is not None or len(unseen) > max(20, len(paths))
        self._record = record.Record(
            recipe.rules,
            recipe.repeat,
            recipe.allow,
            recipe.pathspecs,
            recipe.protected,
            only=paths if subset else None,
            omitted=() if subset else tuple(sorted(unseen)),
            lines={file.path: file.lines for file in self._files if file.lines is not None},
            declined={path: keys for path, keys in recipe.declined.items() if not subset or path in paths},
        )

    def commit(self, text: str | None) -> str | None:
        """None if the plan reached only the worktree."""
        if not self._files or self._head is None:
            return None
        repository, plan = self._repository, self._plan
        changed = {
            file.path: Entry(repository.blob_id(plan.read(file.index.after)), file.entry.mode)
            for file in self._files
            if file.index and file.entry
        }
        try:
            return commits.commit_entries(
                repository, self._head, changed, record.message(text, plan.counts(), self._record)
            )
        except GitError as error:
            hint = "run 'git commit' once that is corrected, or 'git astedit undo'"
            raise CommitError("the rewrite is staged, but git could not commit it", hint, error.details) from None
