"""One commit for each rule, with the same end result as one commit for all."""

from ..errors import CommitError
from ..plans.plan import Plan
from ..plans.record import rule_name
from ..rewrite.results import Selection
from ..rewrite.source import Source
from . import preview
from .alignment import changed_lines
from .apply import Applied, apply
from .commit import Committer
from .context import Context
from .scanner import Job, Scanner
from .scope import Request, list_files


def fix_per_rule(context: Context, request: Request, reason: str, message: str | None) -> tuple[Plan, list[Applied]]:
    """The plan for all the rules together, which is not saved, and each commit."""
    whole = preview.draft(context, request).plan
    if not whole.files:
        return whole, []
    Committer(context, whole, request, whole=True)
    used = {located.match.rule for located in whole.with_status("rewritten")}
    order = [rule.id for rule in request.rules.rules if rule.id in used]
    # Rules of one pass all see the same text. Going backwards keeps `a -> b` from feeding `b -> c`.
    ids = next((ids for ids in (order, order[::-1]) if _agrees(context, request, whole, ids)), None)
    if ids is None:
        problem = "one rule at a time would give another result than all together; nothing was written"
        raise CommitError(problem, "use --commit for one commit, or run each rule with --only")
    applied = []
    subject, _, body = (message or "").strip().partition("\n")
    for name in ids:
        single = _narrowed(request, name, whole)
        plan = preview.save(context, preview.draft(context, single, explain=False), remember=False)
        if plan.id:
            text = subject and f"{subject} ({rule_name(name)})\n{body}"
            applied.append(apply(context, plan.id, reason, commit=True, message=text, request=single))
    return whole, applied


def _narrowed(request: Request, name: str, whole: Plan) -> Request:
    rules = request.rules.only([name])
    # On its own, a rule could rewrite a match that is held, or superseded, beside the others.
    set_aside = any(m.rule == name and m.status in ("held", "superseded") for _, m, _ in whole.matches)
    only = tuple(file.path for file in whole.files) if set_aside else request.recipe.only
    return Request(rules, request.recipe._replace(rules=rules.record(), only=only))


def _agrees(context: Context, request: Request, whole: Plan, ids: list[str]) -> bool:
    files = {file.path: file.index for file in whole.files if file.index}
    texts = {path: whole.read(versions.before) for path, versions in files.items()}
    for name in ids:
        single = _narrowed(request, name, whole)
        rewriter = single.rewriter()
        candidates = [c for c in list_files(context.repository, single.recipe, rewriter).candidates if c.path in files]
        bases = context.repository.read_objects(c.base for c in candidates if c.base and single.recipe.changed_lines)
        jobs = [
            Job(
                c.path,
                c.target,
                texts[c.path],
                Selection(changed_lines(bases[c.base], texts[c.path]) if c.base in bases else None),
            )
            for c in candidates
        ]
        for job, outcome in zip(jobs, Scanner(context, rewriter, 0).run(jobs), strict=True):
            texts[job.path] = Source(texts[job.path]).edited(outcome.edits)
    return all(texts[path] == whole.read(versions.after) for path, versions in files.items())
