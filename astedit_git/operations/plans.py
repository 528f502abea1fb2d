"""Finds, lists and discards saved plans."""

import time
from contextlib import suppress

from ..errors import AsteditError, DamagedError, PlanError
from ..plans.plan import Plan, Recipe, State
from .context import Context, Event
from .staleness import with_current_state


def find(context: Context, prefix: str | None) -> Plan:
    store = context.store
    name = store.last() if prefix is None else store.resolve(prefix)
    if name is None:
        raise PlanError(
            "there is no plan from the last preview",
            "run 'git astedit preview', or give an id from 'git astedit list'",
        )
    return store.load(name)


def require_pending(plan: Plan) -> Plan:
    if plan.state.name != "pending":
        raise PlanError(f"plan {plan.id} was already {plan.state.name}", "run 'git astedit preview' again")
    return plan


def list_plans(context: Context) -> list[Plan]:
    """Newest first. One that cannot be read is listed as `unreadable`, with the cause as its reason."""
    plans = []
    for name in context.store.ids():
        try:
            plans.append(with_current_state(context, context.store.load(name)))
        except AsteditError as error:
            state = State("unreadable", error.message)
            plans.append(Plan(Recipe({}), (), (), (), context.store.objects.read, name, state))
    return sorted(plans, key=lambda plan: -plan.state.time)


def discard(context: Context, prefix: str | None, reason: str, every: bool = False) -> list[Plan]:
    with context.writing():
        if every:
            plans = []
            for name in context.store.ids():
                with suppress(DamagedError, PlanError):
                    plans.append(require_pending(context.store.load(name)))
        else:
            plans = [require_pending(find(context, prefix))]
        plans = [p._replace(state=p.state._replace(name="discarded", reason=reason, time=time.time())) for p in plans]
        for plan in plans:
            context.store.set_state(plan.id or "", plan.state)
    for plan in plans:
        context.emit(Event("discarded", plan.id))
    return plans
