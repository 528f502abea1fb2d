"""Builds a plan, lets someone pick its rewrites, and saves it."""

from ..config.wanted import Rules
from ..planning.context import Context
from ..planning.explain import pattern_notes, sibling_notes
from ..planning.planner import Planner, UnsavedPlan
from ..planning.request import Request, Scope, resolve
from ..planning.review import Chooser, review
from ..planning.saved import save
from ..planning.survey import survey
from ..plans.plan import Plan


def preview(context: Context, rules: Rules, scope: Scope, choose: Chooser | None, *, remember: bool) -> Plan:
    context.warn_if_recovery_is_due()
    if remember:
        forget_preview(context)
    request = resolve(context.repository, rules, scope)
    return save(context, make_plan(context, request, choose), remember=remember)


def forget_preview(context: Context) -> None:
    """Leave no plan remembered. Even a preview that fails must not let `apply` mean an earlier one."""
    context.store.set_last(None)


def make_plan(context: Context, request: Request, choose: Chooser | None = None) -> UnsavedPlan:
    """The plan for a request, with a note on each pattern that found nothing."""
    request, listing = survey(context, request)
    planner = Planner(context, request, listing, for_review=choose is not None)
    matched = planner.matched_rules
    notes = [*pattern_notes(context.repository, request, listing, matched), *sibling_notes(context, request, listing)]
    if choose:
        review(planner, choose)
    return planner.plan(notes)
