"""The pre-commit hook: what to fix, on which side, and whether the commit may go on."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..config.sources import Rules
from ..git import commits, index, pathspec
from ..git.index import Difference
from ..git.repository import Repository
from ..planning.context import Context
from ..planning.scope import Scope, resolve
from ..plans.plan import Plan, Recipe
from . import preview

#: With these, a runner passes files whether they are staged or not.
_FILE_OPTIONS = frozenset({"-a", "--all-files", "--files", "--directory", "-d"})


class HookResult(NamedTuple):
    plan: Plan
    #: `nothing`, `reported`, `staged`, `worktree` (fixed there only) or `refused` (edits may be hidden).
    action: str
    stops: bool
    #: A finding or a held match has severity `error`, or a file could not be checked.
    blocked: bool = False
    #: The fix cancels every staged change.
    emptied: bool = False
    in_commit: bool = False
    #: The files that were the reason to refuse.
    hidden: Sequence[str] = ()
    #: What the hook sees as staged will not be staged once the commit has stopped.
    is_index_provisional: bool = False


def run_hook(
    context: Context,
    rules: Rules,
    files: Sequence[str] = (),
    proceed: bool = False,
    check: bool = False,
    changed_lines: bool = False,
    covers: Callable[[str], bool] | None = None,
    is_installed: bool = False,
) -> HookResult:
    repository = context.repository
    if check:
        context.warn_if_recovery_is_due()
    else:
        context.recover_if_due()
    # git sets this only for the hooks of a real commit.
    in_commit = "GIT_INDEX_FILE" in os.environ
    by_hand = os.environ.get("PRE_COMMIT") == "1" and not in_commit
    request = resolve(repository, rules, Scope(), repeat=True, staged_rules=not by_hand)
    recipe = request.recipe._replace(staged=not by_hand, changed_lines=changed_lines, worktree_only=by_hand)
    named = {pathspec.path_from_root(repository, name) for name in files}
    staged = index.staged(repository) if in_commit or changed_lines or not named else {}
    if in_commit or not named:
        paths = _being_committed(repository, staged, named)
    else:
        paths = named
        recipe = _with_lines_outside_a_commit(repository, recipe, named <= staged.keys()) if changed_lines else recipe
    request = request._replace(recipe=recipe._replace(only=tuple(sorted(filter(covers, paths)))))
    draft = preview.draft(context, request, explain=False)
    plan = draft.plan

    counted = [found for found in plan.problems if by_hand or not found.unstaged]
    blocked = bool(plan.unchecked) or any(found.match.severity == "error" for found in counted)
    action = "reported" if counted or blocked or plan.files else "nothing"
    name = os.path.basename(repository.index_path)
    # `commit PATH` uses an index that is thrown away; `commit -a` and `-p` use one that is kept only on success.
    temporary, provisional = name.startswith("next-index-"), name.endswith(".lock")
    result = HookResult(plan, action, blocked, blocked, in_commit=in_commit, is_index_provisional=provisional)
    if not plan.files:
        return result
    if check:
        return result._replace(stops=True)

    from ..precommit.hidden_edits import possibly_hidden, remember_own_writes
    from .apply import apply

    if hidden := possibly_hidden(context, [file.path for file in plan.files], is_installed):
        return result._replace(action="refused", stops=True, hidden=hidden)
    emptied = not by_hand and _cancels_everything(repository, plan, staged)
    goes_on = (proceed or repository.flag("astedit.proceed")) and not (blocked or emptied or temporary or by_hand)
    stage = not by_hand and (goes_on or not provisional)
    saved = preview.save(context, draft, remember=False)
    assert saved.id is not None
    plan = apply(context, saved.id, "pre-commit hook", stage=stage, request=request).applied.plan
    remember_own_writes(context, [file.path for file in plan.files])
    return HookResult(plan, "staged" if stage else "worktree", not goes_on, blocked, emptied, in_commit)


def _being_committed(repository: Repository, staged: dict[str, Difference], named: set[str]) -> set[str]:
    paths = named & staged.keys() if named else set(staged)
    for parent in commits.merging(repository):
        paths &= index.staged(repository, parent).keys()
    return paths


def _with_lines_outside_a_commit(repository: Repository, recipe: Recipe, are_all_staged: bool) -> Recipe:
    """What `--changed-lines` compares with when a runner is run by hand or in CI, where nothing need be staged."""
    if start := os.environ.get("PRE_COMMIT_FROM_REF"):
        base = commits.merge_base(repository, start, os.environ.get("PRE_COMMIT_TO_REF") or "HEAD")
        return recipe._replace(base=base, staged=False)
    from ..precommit.callers import outermost_runner

    runner = outermost_runner()
    options = {word.partition("=")[0] for word in runner.words} if runner else set()
    rehearses_a_commit = are_all_staged and options.isdisjoint(_FILE_OPTIONS)
    if not rehearses_a_commit or (head := repository.commit_named("HEAD")) is None:
        return recipe._replace(changed_lines=False)
    return recipe if recipe.staged else recipe._replace(base=head)


def _cancels_everything(repository: Repository, plan: Plan, staged: dict[str, Difference]) -> bool:
    fixed = {file.path: repository.blob_id(plan.read(file.index.after)) for file in plan.files if file.index}
    return bool(staged) and not commits.merging(repository) and all(
        old and new and (old.blob, old.mode) == (fixed.get(path), new.mode) for path, (old, new) in staged.items()
    )  # fmt: skip
