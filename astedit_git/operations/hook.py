"""The pre-commit hook: what to fix, on which side, and whether the commit may go on."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..git import commits, index, pathspec
from ..git.index import Difference
from ..git.repository import Repository
from ..plans.plan import Plan
from ..rules.sources import Rules
from . import preview
from .context import Context
from .scope import Scope, resolve


class HookResult(NamedTuple):
    plan: Plan
    #: `nothing`, `reported`, `staged`, `worktree` (fixed there only) or `refused` (edits are hidden).
    action: str
    stops: bool
    #: A finding or a held match has severity `error`.
    blocked: bool = False
    #: The fix cancels every staged change.
    emptied: bool = False
    in_commit: bool = False


def run_hook(
    context: Context,
    rules: Rules,
    files: Sequence[str] = (),
    proceed: bool = False,
    check: bool = False,
    changed_lines: bool = False,
    covers: Callable[[str], bool] | None = None,
) -> HookResult:
    repository = context.repository
    if check:
        context.warn_if_recovery_is_due()
    else:
        context.recover_if_due()
    # git sets this only for the hooks of a real commit.
    in_commit = "GIT_INDEX_FILE" in os.environ
    by_hand = os.environ.get("PRE_COMMIT") == "1" and not in_commit
    request = resolve(repository, rules, Scope(), repeat=True)
    paths = {pathspec.path_from_root(repository, name) for name in files}
    from_index = in_commit or changed_lines or not files
    staged = index.staged(repository) if from_index else {}
    if from_index:
        paths = paths & staged.keys() if files else set(staged)
        for parent in commits.merging(repository):
            paths &= index.staged(repository, parent).keys()
    recipe = request.recipe._replace(
        only=tuple(sorted(filter(covers, paths))),
        staged=not by_hand,
        changed_lines=changed_lines,
        worktree_only=by_hand,
    )
    request = request._replace(recipe=recipe)
    draft = preview.draft(context, request, explain=False)
    plan = draft.plan

    counted = [found for found in (*plan.held, *plan.findings) if by_hand or not found.unstaged]
    blocked = any(found.match.severity == "error" for found in counted)
    result = HookResult(plan, "reported" if counted or plan.files else "nothing", blocked, blocked, in_commit=in_commit)
    if not plan.files:
        return result
    if check:
        return result._replace(stops=True)

    from .apply import apply
    from .runners import hidden_paths

    hidden = set() if by_hand else hidden_paths(repository)
    if hidden is None or any(file.path in hidden for file in plan.files):
        return result._replace(action="refused", stops=True)
    emptied = not by_hand and _cancels_everything(repository, plan, staged)
    name = os.path.basename(repository.index_path)
    # `commit PATH` uses an index that is thrown away; `commit -a` and `-p` use one that is kept only on success.
    temporary, provisional = name.startswith("next-index-"), name.endswith(".lock")
    goes_on = (proceed or repository.flag("astedit.proceed")) and not (blocked or emptied or temporary or by_hand)
    stage = not by_hand and (goes_on or not provisional)
    saved = preview.save(context, draft, remember=False)
    plan = apply(context, saved.id, "pre-commit hook", stage=stage, request=request).plan
    return HookResult(plan, "staged" if stage else "worktree", not goes_on, blocked, emptied, in_commit)


def _cancels_everything(repository: Repository, plan: Plan, staged: dict[str, Difference]) -> bool:
    fixed = {file.path: repository.blob_id(plan.read(file.index.after)) for file in plan.files if file.index}
    return bool(staged) and not commits.merging(repository) and all(
        old and new and (old.blob, old.mode) == (fixed.get(path), new.mode) for path, (old, new) in staged.items()
    )  # fmt: skip
