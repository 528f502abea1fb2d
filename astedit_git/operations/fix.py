"""Previews and applies in one go."""

from ..config.wanted import Rules
from ..history.commit import unfinished
from ..planning.context import Context
from ..planning.request import Request, Scope, resolve
from ..planning.review import Chooser
from ..planning.saved import save
from ..plans.plan import Plan
from .apply import Applied, ApplyOptions, Committing, Written, apply_new, make_due_commits
from .preview import forget_preview, make_plan


def fix(
    context: Context, rules: Rules, scope: Scope, options: ApplyOptions, *, choose: Chooser | None, remember: bool
) -> Written:
    context.recover_if_due()
    if remember:
        forget_preview(context)
    request = resolve(context.repository, rules, scope)
    if options.committing:
        finished = _finish_earlier_run(context, request, options.committing)
        if finished:
            return finished
    plan = save(context, make_plan(context, request, choose), remember=remember)
    if plan.id is None:
        return Written(Applied(plan))
    return apply_new(context, plan, options, request.built)


def _finish_earlier_run(context: Context, request: Request, committing: Committing) -> Written | None:
    """Commit what the same command staged and could not commit. Running its rules again might rewrite twice."""
    with context.writing():
        for plan in unfinished(context):
            if _was_made_by(plan, request):
                note = "this only made the commit that was due; what has changed since was not searched"
                return make_due_commits(context, plan._replace(notes=(*plan.notes, note)), committing)
    return None


def _was_made_by(plan: Plan, request: Request) -> bool:
    as_requested = plan.selection._replace(declined={}, declined_in_worktree={})
    return plan.recipe == request.built.recipe and as_requested == request.selection
