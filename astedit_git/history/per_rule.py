"""One commit for each rule, with the same end result as one commit for all.

The plan for all the rules is applied as it was shown, in one write. Only the commits take a rule at a time.
"""

from ..errors import CommitError
from ..git.repository import blob_id
from ..planning.context import Context
from ..planning.scanner import Job, Scanner
from ..planning.scope import Request, list_files
from ..plans.plan import DueCommit, Plan
from ..rewrite.results import MatchFilter
from ..text.alignment import changed_lines
from ..text.source import Source
from .commit import Recorder


def commits_per_rule(context: Context, recorder: Recorder, request: Request, plan: Plan) -> tuple[DueCommit, ...]:
    """The commits that lead to the plan's index side. The texts between them are added to the store."""
    used = {located.match.rule for located in plan.with_status("rewritten") if not located.unstaged}
    order = [rule.id for rule in request.rules.rules if rule.id in used]
    planned = {file.path: plan.read(file.index.after) for file in plan.files if file.index}
    # Rules of one pass all see the same text. Going backwards keeps `a -> b` from feeding `b -> c`.
    for names in (order, order[::-1]):
        steps = _Steps(context, recorder, plan)
        due = [steps.take(_narrowed(request, name, plan), name) for name in names]
        if steps.texts == planned:
            context.store.objects.write(steps.contents)
            context.store.objects.sync(steps.contents)
            return tuple(commit for commit in due if commit.files)
    problem = "one rule at a time would give another result than all together; nothing was written"
    raise CommitError(problem, "use --commit for one commit, or run each rule with --only")


def _narrowed(request: Request, name: str, plan: Plan) -> Request:
    rules = request.rules.only([name])
    # On its own, a rule could rewrite a match that is held, or superseded, beside the others.
    set_aside = any(m.rule == name and m.status in ("held", "superseded") for _, m, _ in plan.matches)
    only = tuple(file.path for file in plan.files) if set_aside else request.recipe.only
    return Request(rules, request.recipe._replace(rules=rules.record(), only=only))


class _Steps:
    """Takes the index side of a plan's files through one rule after another."""

    def __init__(self, context: Context, recorder: Recorder, plan: Plan) -> None:
        self._context = context
        self._recorder = recorder
        #: The latest text of each file.
        self.texts = {file.path: plan.read(file.index.before) for file in plan.files if file.index}
        #: Every text so far, by id.
        self.contents: dict[str, bytes] = {}

    def take(self, single: Request, name: str) -> DueCommit:
        jobs = self._jobs(single)
        files, lines, replacements = {}, {}, 0
        for job, outcome in zip(jobs, Scanner(self._context, single.rewriter(), 0).run(jobs), strict=True):
            if job.selection.lines is not None:
                lines[job.path] = job.selection.lines
            if outcome.edits:
                text = self.texts[job.path] = Source(self.texts[job.path]).edited(outcome.edits)
                files[job.path] = blob_id(text)
                self.contents[files[job.path]] = text
                replacements += sum(match.status == "rewritten" for match in outcome.matches)
        lines = {path: ranges for path, ranges in lines.items() if path in files}
        return self._recorder.commit(single, files, lines, {name: replacements})._replace(rule=name)

    def _jobs(self, single: Request) -> list[Job]:
        repository = self._context.repository
        listed = list_files(repository, single.recipe, single.rewriter()).candidates
        candidates = [candidate for candidate in listed if candidate.path in self.texts]
        bases = repository.read_objects(c.base for c in candidates if c.base and single.recipe.changed_lines)
        jobs = []
        for candidate in candidates:
            text = self.texts[candidate.path]
            lines = changed_lines(bases[candidate.base], text) if candidate.base in bases else None
            jobs.append(Job(candidate.path, candidate.target, text, MatchFilter(lines)))
        return jobs
