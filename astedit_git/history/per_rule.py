"""One commit for each rule, with the same end result as one commit for all.

The plan for all the rules is applied as it was shown, in one write. Only the commits take a rule at a time.

Rules of one pass all see the same text, so `a` to `b` and `b` to `c` together turn `a b` into `b c`. In that order,
one at a time, they would give `c c`. So if their own order ends elsewhere than the plan, the reverse is tried.
"""

from ..errors import CommitError
from ..planning.context import Context
from ..planning.listing import list_files
from ..planning.rewriting import BuiltRecipe, Job
from ..planning.scanner import Scanner
from ..plans.new_objects import NewObjects
from ..plans.plan import DueCommit, Plan
from ..plans.recipe import Declined, Selection
from ..rewrite.results import MatchFilter, MatchKey, Status
from ..text.alignment import Alignment, changed_lines
from .recorder import CommitContent, Recorder


def commits_per_rule(context: Context, recorder: Recorder, built: BuiltRecipe, plan: Plan) -> tuple[DueCommit, ...]:
    """The commits that lead to the plan's index side. The texts between them are added to the store."""
    used = {located.match.rule for located in plan.with_status(Status.REWRITTEN) if not located.unstaged}
    own_order = list(dict.fromkeys(rule.id for rule in built.rules.rules if rule.id in used))
    planned = {file.path: plan.read(file.index.after) for file in plan.files if file.index}
    for order in (own_order, own_order[::-1]):
        series = _Series(context, recorder, built, plan)
        for rule_id in order:
            series.add_commit_for(rule_id)
        if series.texts == planned:
            context.store.objects.write(series.objects)
            context.store.objects.sync(series.objects)
            return tuple(series.commits)
    problem = "one rule at a time would give another result than all together; nothing was written"
    hint = "use --commit for one commit, or run each rule with --only"
    if built.recipe.formatted:
        hint += "; a formatter that runs after each rule can end in another layout"
    raise CommitError(problem, hint)


class _Series:
    """Takes the index side of a plan's files through one rule after another."""

    def __init__(self, context: Context, recorder: Recorder, built: BuiltRecipe, plan: Plan) -> None:
        self._context = context
        self._recorder = recorder
        self._built = built
        self._plan = plan
        self._originals = {file.path: plan.read(file.index.before) for file in plan.files if file.index}
        #: The latest text of each file.
        self.texts = dict(self._originals)
        #: Every text that a commit has.
        self.objects = NewObjects()
        self.commits: list[DueCommit] = []

    def add_commit_for(self, rule_id: str) -> None:
        """Run one rule on the latest texts. It gets no commit if it changes none."""
        single = self._built.with_only(rule_id)
        selection = self._selection_for(rule_id)
        jobs = self._jobs(single, selection)
        files = {}
        lines = {}
        formatted = []
        replacements = 0
        for job, rewritten in zip(jobs, Scanner(self._context, single).rewrite(jobs), strict=True):
            if rewritten.is_formatted:
                formatted.append(job.path)
            if not rewritten.is_changed:
                continue
            self.texts[job.path] = rewritten.after
            files[job.path] = self.objects.add(rewritten.after)
            if job.wanted.lines is not None:
                lines[job.path] = job.wanted.lines
            replacements += sum(match.status is Status.REWRITTEN for match in rewritten.matches)
        if files:
            content = CommitContent(
                files=files, lines=lines, counts={rule_id: replacements}, formatted=formatted, rule=rule_id
            )
            self.commits.append(self._recorder.commit(single, selection, content))

    def _selection_for(self, rule_id: str) -> Selection:
        plan = self._plan
        statuses = {located.match.status for located in plan.matches if located.match.rule == rule_id}
        # On its own, a rule could rewrite a match that is held, or superseded, beside the others.
        selection = plan.selection._replace(declined=self._declined_for(rule_id))
        if Status.HELD in statuses or Status.SUPERSEDED in statuses:
            return selection._replace(paths=tuple(file.path for file in plan.files))
        return selection

    def _declined_for(self, rule_id: str) -> Declined:
        """The rule's matches that were declined or may be overridden, where they stand in the latest texts."""
        declined = {path: set(keys) for path, keys in self._plan.selection.declined.items()}
        if any(rule_id in rule.overrides for rule in self._built.rules.rules):
            for located in self._plan.with_status(Status.SUPERSEDED):
                if not located.unstaged:
                    declined.setdefault(located.path, set()).add(located.match.key)
        own = {path: [key for key in keys if key.rule == rule_id] for path, keys in declined.items()}
        return {path: moved for path, keys in own.items() if (moved := self._moved(path, sorted(keys)))}

    def _moved(self, path: str, keys: list[MatchKey]) -> list[MatchKey]:
        if not keys or path not in self.texts:
            return keys
        alignment = Alignment(self._originals[path], self.texts[path])
        spans = ((key.rule, *alignment.span(key.start, key.end)) for key in keys)
        return [MatchKey(rule, start, end) for rule, start, end in spans if start is not None and end is not None]

    def _jobs(self, single: BuiltRecipe, selection: Selection) -> list[Job]:
        repository = self._context.repository
        listed = list_files(repository, single, selection).candidates
        candidates = [candidate for candidate in listed if candidate.path in self.texts]
        bases = {}
        if selection.changed_lines:
            bases = repository.read_objects(candidate.base for candidate in candidates if candidate.base)
        jobs = []
        for candidate in candidates:
            text = self.texts[candidate.path]
            lines = None
            if candidate.base in bases:
                lines = changed_lines(bases[candidate.base], text)
            wanted = MatchFilter(lines=lines, declined=frozenset(selection.declined.get(candidate.path, ())))
            jobs.append(Job(candidate.path, candidate.target, text, wanted))
        return jobs
