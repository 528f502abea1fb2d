"""Builds a plan, lets someone pick its matches, and saves it."""

from typing import NamedTuple

from ..planning.context import Context, Event
from ..planning.review import Chooser, review
from ..planning.scope import Request, list_files
from ..planning.survey import Survey
from ..plans.plan import Plan, plan_id


class Draft(NamedTuple):
    plan: Plan
    contents: dict[str, bytes]


def draft(context: Context, request: Request, choose: Chooser | None = None, explain: bool = True) -> Draft:
    rewriter = request.rewriter()
    listing = list_files(context.repository, request.recipe, rewriter)
    survey = Survey(context, rewriter, request.recipe, listing)
    plan = survey.plan(request.recipe)
    notes = list(request.notes)
    matched = {located.match.rule for located in plan.matches}
    if explain and any(rule.is_op and rule.id not in matched for rule in request.rules.rules):
        from ..planning.explain import pattern_notes

        notes += pattern_notes(context.repository, request, listing, matched)
    if choose:
        plan = review(survey, plan, choose)
    return Draft(plan._replace(notes=(*notes, *plan.notes)), survey.contents)


def save(context: Context, found: Draft, remember: bool) -> Plan:
    """With `remember`, it becomes the plan that commands without an id mean."""
    plan = found.plan
    if plan.files:
        plan = plan._replace(id=plan_id(plan.files))
        with context.store.folder.exclusive():
            plan = plan._replace(state=context.store.save(plan, found.contents))
            if remember:
                context.store.set_last(plan.id)
        context.emit(Event("previewed", plan.id))
    return plan
