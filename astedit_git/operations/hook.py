"""One run of the pre-commit hook: what to fix, on which side, and whether the commit may go on.

It is started in one of three ways:

    by git, in a commit             the staged matches of the files that are being committed
    by a runner, outside a commit   the worktree files that it names, whatever is staged ("by hand")
    by anything else                the staged matches of the named files, or of all staged files

Most runs find nothing, so what only a fix needs is imported when there is one.
"""

import os
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from ..config.staged_files import list_edited_settings
from ..config.wanted import Rules
from ..git import commits, index, pathspec
from ..git.index import Difference
from ..planning.context import Context
from ..planning.planner import Planner, UnsavedPlan
from ..planning.request import Request, Scope, commits_before, first_questions, resolve
from ..planning.survey import survey
from ..plans.plan import FailOn, Plan, fails_a_check
from ..plans.recipe import Selection
from ..rewrite.results import Status

#: With these, a runner passes files whether they are staged or not.
_FILE_OPTIONS = frozenset({"-a", "--all-files", "--files", "--directory", "-d"})


class HookOptions(NamedTuple):
    """What a run is asked for, by the hook's own options or by an entry in a runner's configuration."""

    rules: Rules = Rules()
    #: Let the commit go on with the fix in it.
    proceed: bool = False
    #: Only report.
    check: bool = False
    changed_lines: bool = False
    #: Only matches that the commit brings.
    new: bool = False
    fail_on: FailOn | None = None


#: Reads the options of the `hook` command. Only the command line knows their spelling.
OptionsParser = Callable[[Sequence[str]], HookOptions]


class HookAction(StrEnum):
    """What a run did."""

    NOTHING = "nothing"
    #: It found something, and wrote nothing.
    REPORTED = "reported"
    STAGED = "staged"
    #: It fixed only the worktree.
    WORKTREE = "worktree"
    #: It wrote nothing, because a runner may have hidden edits.
    REFUSED = "refused"
    #: It would have refused, but the installed hook will do the same work later in this commit.
    DEFERRED = "deferred"


class HookResult(NamedTuple):
    """What one run of the hook did, and whether the commit goes on."""

    options: HookOptions
    plan: Plan
    action: HookAction
    #: The commit must not go on.
    stops: bool
    #: A finding or a held match is severe enough to fail, or a file could not be checked.
    blocked: bool
    in_commit: bool
    #: What the hook sees as staged will not be staged once the commit has stopped.
    is_index_provisional: bool
    #: The fix cancels every staged change.
    emptied: bool = False
    #: The files that were the reason to refuse.
    hidden: Sequence[str] = ()


def hook(context: Context, options: HookOptions, files: Sequence[str], parse: OptionsParser) -> HookResult:
    """Run the hook for a runner, a script or a person. `installed_hook` is for the script that `install` writes."""
    result = HookRun(context, options, is_installed=False).run(files)
    if result.action is HookAction.REFUSED and result.in_commit:
        from .installed_hook import will_do_the_same

        if will_do_the_same(context.repository, result, parse):
            return result._replace(action=HookAction.DEFERRED, stops=False)
    return result


class HookRun:
    """One run, with what the environment says about how it was started."""

    def __init__(self, context: Context, options: HookOptions, *, is_installed: bool) -> None:
        self._context = context
        self._repository = context.repository
        self._options = options
        self._is_installed = is_installed
        self._compares = options.changed_lines or options.new
        # git sets this only for the hooks of a real commit.
        self._in_commit = "GIT_INDEX_FILE" in os.environ
        self._by_hand = os.environ.get("PRE_COMMIT") == "1" and not self._in_commit
        index_name = os.path.basename(self._repository.index_path)
        # `commit PATH` uses an index that is thrown away; `commit -a` and `-p` use one that is kept only on success.
        self._is_index_temporary = index_name.startswith("next-index-")
        self._is_index_provisional = index_name.endswith(".lock")

    def run(self, files: Sequence[str], covers: Callable[[str], bool] | None = None) -> HookResult:
        """Check and fix the named files, or else the staged ones. `covers` narrows them further."""
        if self._options.check:
            self._context.warn_if_recovery_is_due()
        else:
            self._context.recover_if_due()
        named = {pathspec.path_from_root(self._repository, name) for name in files}
        rules = self._options.rules._replace(repeat=True)
        staged = {}
        about_staged_rules = [] if self._by_hand else [list_edited_settings(self._repository, rules.files)]
        with self._repository.asking_ahead(*about_staged_rules, *first_questions()):
            if self._in_commit or self._compares or not named:
                staged = index.staged(self._repository)
            near = named | staged.keys()
            request = resolve(self._repository, rules, Scope(), staged_rules=not self._by_hand, near=near)
        request, listing = survey(self._context, self._narrowed(request, named, staged, covers))
        unsaved = Planner(self._context, request, listing).plan()
        result = self._without_writing(unsaved.plan)
        if not unsaved.plan.files:
            return result
        if self._options.check:
            due = (located.match for located in unsaved.plan.with_status(Status.REWRITTEN))
            return result._replace(
                stops=result.stops or any(fails_a_check(match, self._options.fail_on) for match in due)
            )
        return self._fix(request, unsaved, staged, result)

    # What to look at

    def _narrowed(
        self, request: Request, named: set[str], staged: dict[str, Difference], covers: Callable[[str], bool] | None
    ) -> Request:
        selection = Selection(staged=not self._by_hand, worktree_only=self._by_hand)
        # None where there is nothing to compare with, so that every line has changed and every match is new.
        comparing: Selection | None = selection
        if self._in_commit or not named:
            paths = self._being_committed(named, staged)
        else:
            paths = named
            if self._compares:
                comparing = self._with_base_outside_a_commit(selection, are_all_staged=named <= staged.keys())
        if covers:
            paths = {path for path in paths if covers(path)}
        if comparing is None:
            return request._replace(selection=selection._replace(paths=tuple(sorted(paths))))
        selection = comparing._replace(paths=tuple(sorted(paths)), changed_lines=self._options.changed_lines)
        old_in = commits_before(self._repository, selection) if self._options.new else ()
        return request._replace(selection=selection, old_in=old_in)

    def _being_committed(self, named: set[str], staged: dict[str, Difference]) -> set[str]:
        paths = set(staged)
        if named:
            paths &= named
        # In a merge, a file that equals one of the parents is not the committer's work.
        for parent in commits.merging(self._repository):
            paths.intersection_update(index.staged(self._repository, parent))
        return paths

    def _with_base_outside_a_commit(self, selection: Selection, are_all_staged: bool) -> Selection | None:
        """Choose what to compare with when run by hand or in CI, where nothing need be staged."""
        start = os.environ.get("PRE_COMMIT_FROM_REF")
        if start:
            end = os.environ.get("PRE_COMMIT_TO_REF") or "HEAD"
            return selection._replace(base=commits.merge_base(self._repository, start, end), staged=False)
        rehearses_a_commit = are_all_staged and not _runner_chose_the_files()
        if not rehearses_a_commit:
            return None
        head = self._repository.commit_named("HEAD")
        if head is None:
            return None
        if selection.staged:
            return selection
        return selection._replace(base=head)

    # What to do about it

    def _without_writing(self, plan: Plan) -> HookResult:
        problems = [located for located in plan.problems if self._by_hand or not located.unstaged]
        level = self._options.fail_on or FailOn.ERROR
        blocked = bool(plan.unchecked) or any(fails_a_check(located.match, level) for located in problems)
        action = HookAction.NOTHING
        if problems or blocked or plan.files:
            action = HookAction.REPORTED
        return HookResult(
            options=self._options,
            plan=plan,
            action=action,
            stops=blocked,
            blocked=blocked,
            in_commit=self._in_commit,
            is_index_provisional=self._is_index_provisional,
        )

    def _fix(
        self, request: Request, unsaved: UnsavedPlan, staged: dict[str, Difference], unwritten: HookResult
    ) -> HookResult:
        from ..planning.saved import save
        from ..precommit.hidden_edits import possibly_hidden, remember_own_writes
        from .apply import ApplyOptions, apply_new

        paths = [file.path for file in unsaved.plan.files]
        hidden = possibly_hidden(self._context, paths, self._is_installed)
        if hidden:
            return unwritten._replace(action=HookAction.REFUSED, stops=True, hidden=hidden)

        emptied = not self._by_hand and self._cancels_everything(unsaved.plan, staged)
        may_go_on = self._options.proceed or self._repository.is_enabled("astedit.proceed")
        must_stop = unwritten.blocked or emptied or self._is_index_temporary or self._by_hand
        stops = must_stop or not may_go_on
        would_lose_the_index = stops and self._is_index_provisional
        stage = not (self._by_hand or would_lose_the_index)

        saved = save(self._context, unsaved, remember=False)
        written = apply_new(self._context, saved, ApplyOptions(reason="pre-commit hook", stage=stage), request.built)
        remember_own_writes(self._context, paths)
        action = HookAction.STAGED if stage else HookAction.WORKTREE
        return unwritten._replace(plan=written.applied.plan, action=action, stops=stops, emptied=emptied)

    def _cancels_everything(self, plan: Plan, staged: dict[str, Difference]) -> bool:
        """Whether the fix puts every staged file back as HEAD has it."""
        if not staged or commits.merging(self._repository):
            return False
        fixed = {file.path: self._repository.blob_id(plan.read(file.index.after)) for file in plan.files if file.index}
        for path, change in staged.items():
            if change.old is None or change.new is None:
                return False
            if change.old.blob != fixed.get(path) or change.old.mode != change.new.mode:
                return False
        return True


def _runner_chose_the_files() -> bool:
    from ..precommit.callers import outermost_runner

    runner = outermost_runner()
    if runner is None:
        return False
    options = {word.partition("=")[0] for word in runner.words}
    return not options.isdisjoint(_FILE_OPTIONS)
