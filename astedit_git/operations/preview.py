"""Builds a plan, lets someone pick its matches, and saves it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ..plans.plan import Located, Plan, State, plan_id
from .context import Context, Event
from .scope import Request, list_files
from .survey import Survey


class Question(NamedTuple):
    """One rewrite to accept or decline, with the file before it and after it alone."""

    located: Located
    before: bytes
    after: bytes


Chooser = Callable[[Question], bool]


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
        from .explain import pattern_notes

        notes += pattern_notes(context.repository, request, listing, matched)
    if choose:
        from .review import review

        plan = review(survey, plan, lambda *question: choose(Question(*question)))
    return Draft(plan._replace(notes=tuple(notes)), survey.contents)


def save(context: Context, found: Draft, remember: bool) -> Plan:
    """With `remember`, it becomes the plan that commands without an id mean."""
    plan = found.plan
    if plan.files:
        plan = plan._replace(id=plan_id(plan.files), state=State(time=time.time()))
        with context.store.folder.exclusive():
            context.store.save(plan, found.contents)
            if remember:
                context.store.set_last(plan.id)
        context.emit(Event("previewed", plan.id))
    return plan
