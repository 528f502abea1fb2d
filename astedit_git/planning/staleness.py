"""Whether a pending plan still describes the repository. It never consults the cache."""

from collections.abc import Callable

from ..errors import Stale
from ..git.worktree import Worktree
from ..plans.plan import FileChange, Plan
from ..rules.ruleset import RuleSet
from .context import Context
from .scope import Listing, Request, fingerprint, fingerprints_in, list_files
from .survey import Survey


def request_of(plan: Plan) -> Request:
    return Request(RuleSet.from_record(plan.recipe.rules, f"plan {plan.id}"), plan.recipe)


def pending_files(plan: Plan) -> list[FileChange]:
    applied = set(plan.state.applied)
    return [file for file in plan.files if file.path not in applied]


def gained(context: Context, plan: Plan, request: Request, counts: Callable[[str], bool] | None = None) -> list[Stale]:
    """Files in scope, outside the plan, that now have something to rewrite."""
    repository = context.repository
    rewriter = request.rewriter()
    planned = {file.path for file in plan.files}
    untouched = set(fingerprints_in(plan.read(plan.snapshot))) if plan.snapshot else set()
    worktree = Worktree(repository.root)
    suspects = [
        candidate
        for candidate in list_files(repository, plan.recipe, rewriter).candidates
        if candidate.path not in planned
        and (counts is None or counts(candidate.path))
        and fingerprint(candidate, worktree.stamp(candidate.path)) not in untouched
    ]
    if not suspects:
        return []
    files = Survey(context, rewriter, plan.recipe, Listing(suspects, []), cached=False).plan(plan.recipe).files
    sides = ((file.path, side) for file in files for side in ("index", "worktree") if getattr(file, side))
    return [Stale(path, side, "gained a rewrite") for path, side in sides]
