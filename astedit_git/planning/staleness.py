"""Finds the files outside a saved plan that have gained a rewrite since, and so make it stale.

It never consults the cache. The plan's own files are checked by the transaction.
"""

from collections.abc import Collection

from ..errors import Stale
from ..git.worktree import Worktree
from ..plans.plan import Plan
from .context import Context
from .listing import Candidate, Listing, list_files
from .planner import Planner
from .request import Request
from .rewriting import BuiltRecipe
from .snapshot import fingerprint, fingerprints_in, sort_of_fingerprints

_WHY = "gained a rewrite"


def gained(context: Context, plan: Plan, built: BuiltRecipe, within: Collection[str] | None = None) -> list[Stale]:
    """The sides that now have something to rewrite. With `within`, only those paths count."""
    suspects = _touched_outside(context, plan, built)
    if within is not None:
        suspects = [candidate for candidate in suspects if candidate.path in within]
    if not suspects:
        return []
    planner = Planner(context, Request(built, plan.selection), Listing(suspects, []), cached=False)
    stale = []
    for file in planner.plan().plan.files:
        if file.index:
            stale.append(Stale(file.path, "index", _WHY))
        if file.worktree:
            stale.append(Stale(file.path, "worktree", _WHY))
    return stale


def _touched_outside(context: Context, plan: Plan, built: BuiltRecipe) -> list[Candidate]:
    """The files in scope, other than the plan's own, that are not as its snapshot has them."""
    untouched = fingerprints_in(plan.read(plan.snapshot)) if plan.snapshot else set()
    selection = plan.selection
    seen = context.fingerprints(sort_of_fingerprints(selection))
    settled = {file.path for file in plan.files}.union(path for path, mark in seen.items() if mark in untouched)
    if selection.paths is not None and settled.issuperset(selection.paths):
        return []
    worktree = Worktree(context.repository.root)
    touched = []
    for candidate in list_files(context.repository, built, selection, without=settled).candidates:
        seen[candidate.path] = fingerprint(candidate, worktree)
        if seen[candidate.path] not in untouched:
            touched.append(candidate)
    return touched
