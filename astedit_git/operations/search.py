"""Lists the matches in the worktree."""

from collections.abc import Sequence
from typing import NamedTuple

from ..config.wanted import Rules
from ..git.repository import Repository
from ..planning.context import Context
from ..planning.explain import pattern_notes, sibling_notes
from ..planning.reading import read_other_versions
from ..planning.request import Scope, resolve
from ..planning.rewriting import Job
from ..planning.scanner import Scan, Scanner, notes_on_skip
from ..planning.survey import survey
from ..plans.plan import Located, Skipped
from ..plans.recipe import Selection
from ..rewrite.results import NOTHING, Outcome, Status


class Search(NamedTuple):
    """What a search found, and what it could not look at."""

    matches: tuple[Located, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    #: Places with a rule's words in code that could not be parsed.
    unsearched: tuple[Located, ...]


def search(context: Context, rules: Rules, scope: Scope) -> Search:
    context.warn_if_recovery_is_due()
    repository = context.repository
    request, listing = survey(context, resolve(repository, rules._replace(formatter=False), scope))
    picks_matches = request.selection.staged or request.selection.changed_lines or bool(request.old_in)

    scanner = Scanner(context, request.built, search=True)
    scanner.open_cache_for(len(listing.candidates))
    scans = scanner.scan(listing.candidates, keep_bytes=picks_matches)
    scanner.save_cache()

    outcomes = {scan.candidate.path: scan.outcome for scan in scans}
    with_matches = [scan for scan in scans if scan.outcome.matches]
    if picks_matches:
        outcomes |= _selected_outcomes(repository, scanner, with_matches, request.selection)
    matched: set[str] = set()
    for scan in with_matches:
        matched.update(match.rule for match in scan.outcome.matches)
    notes = [
        *request.notes,
        *pattern_notes(repository, request, listing, matched),
        *sibling_notes(context, request, listing),
    ]
    return _gathered(outcomes, listing.skipped, notes)


def _selected_outcomes(
    repository: Repository, scanner: Scanner, scans: Sequence[Scan], selection: Selection
) -> dict[str, Outcome]:
    """By path, only the worktree's matches that are staged, or that touch changed lines."""
    readings = read_other_versions(repository, scans, selection)
    index_jobs = [reading.index_job(selection) for reading in readings if selection.staged or reading.has_one_text]
    in_index = _outcomes(scanner, index_jobs)
    worktree_jobs = []
    for reading in readings:
        index_matches = in_index.get(reading.path, NOTHING).matches
        worktree_jobs.append(reading.worktree_job(selection, index_matches))
    # A file has no job for its worktree side if its index side stands for both.
    return in_index | _outcomes(scanner, worktree_jobs)


def _outcomes(scanner: Scanner, jobs: Sequence[Job | None]) -> dict[str, Outcome]:
    present = [job for job in jobs if job]
    return {job.path: outcome for job, outcome in zip(present, scanner.outcomes(present), strict=True)}


def _gathered(outcomes: dict[str, Outcome], skipped_before: Sequence[Skipped], first_notes: Sequence[str]) -> Search:
    found: list[Located] = []
    skipped = list(skipped_before)
    notes = list(first_notes)
    for path, outcome in outcomes.items():
        found += [Located(path, match) for match in outcome.matches]
        if outcome.skipped:
            skipped.append(Skipped(path, outcome.skipped))
            notes += notes_on_skip(path, outcome)
    return Search(
        matches=tuple(located for located in found if located.match.status is Status.FOUND),
        skipped=tuple(sorted(skipped)),
        notes=tuple(notes),
        unsearched=tuple(located for located in found if located.match.status is Status.UNSEARCHED),
    )
