"""Lists matches."""

from typing import NamedTuple

from ..git.worktree import Worktree
from ..planning.context import Context
from ..planning.explain import pattern_notes
from ..planning.scanner import Job, Scanner
from ..planning.scope import Candidate, Request, list_files
from ..planning.sides import Sides, read_blobs
from ..planning.survey import skip_notes, worktree_job
from ..plans.plan import Located, Skipped


class Search(NamedTuple):
    matches: tuple[Located, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    #: Places with a rule's words in code that could not be parsed.
    unsearched: tuple[Located, ...]


def search(context: Context, request: Request) -> Search:
    rewriter = request.rewriter()
    listing = list_files(context.repository, request.recipe, rewriter)
    scanner = Scanner(context, rewriter, len(listing.candidates), search=True)
    found = dict(zip(listing.candidates, scanner.run([worktree_job(c) for c in listing.candidates]), strict=True))
    scanner.cache.save()
    matched = {match.rule for outcome in found.values() for match in outcome.matches}
    if request.recipe.staged or request.recipe.changed_lines:
        narrowed = [candidate for candidate, outcome in found.items() if outcome.matches]
        found |= zip(narrowed, scanner.run(_narrow(context, request, scanner, narrowed)), strict=True)
    skipped = [
        *listing.skipped,
        *(Skipped(c.path, outcome.skipped) for c, outcome in found.items() if outcome.skipped),
    ]
    located = [Located(candidate.path, match) for candidate, outcome in found.items() for match in outcome.matches]
    about_skips = [note for candidate, outcome in found.items() for note in skip_notes(candidate.path, outcome)]
    return Search(
        tuple(one for one in located if one.match.status == "found"),
        tuple(sorted(skipped)),
        (*request.notes, *pattern_notes(context.repository, request, listing, matched), *about_skips),
        tuple(one for one in located if one.match.status == "unsearched"),
    )


def _narrow(context: Context, request: Request, scanner: Scanner, candidates: list[Candidate]) -> list[Job]:
    """Jobs for only the worktree matches that are staged, or that touch changed lines."""
    recipe = request.recipe
    worktree = Worktree(context.repository.root)
    files = [Sides(candidate, worktree.read(candidate.path) or b"") for candidate in candidates]
    read_blobs(context.repository, files, recipe)
    jobs = {sides: job for sides in files if recipe.staged and (job := sides.index_job(recipe))}
    for sides, outcome in zip(jobs, scanner.run(list(jobs.values())), strict=True):
        sides.index_outcome = outcome
    return [s.worktree_job(recipe) or s.index_job(recipe) or worktree_job(s.candidate) for s in files]
