"""Finds, lists and discards saved plans."""

import time
from contextlib import suppress

from ..errors import AsteditError, DamagedError, PlanError
from ..planning.context import Context, Event
from ..planning.staleness import gained, pending_files, request_of
from ..plans.plan import Plan, Recipe, State
from ..transaction.write import stale_sides


def find(context: Context, prefix: str) -> Plan:
    return context.store.load(context.store.resolve(prefix))


def last_previewed(context: Context) -> str:
    if (name := context.store.last()) is None:
        hint = "run 'git astedit preview', or give an id from 'git astedit list'"
        raise PlanError("there is no plan from the last preview", hint)
    return name


def require_pending(plan: Plan) -> Plan:
    if plan.state.name != "pending":
        raise PlanError(f"plan {plan.id} was already {plan.state.name}", "run 'git astedit preview' again")
    return plan


def list_plans(context: Context) -> list[Plan]:
    """Newest first. One that cannot be read is listed as `unreadable`, with the cause as its reason."""
    context = context.for_one_look()
    plans = []
    for name in context.store.ids():
        try:
            plans.append(with_current_state(context, context.store.load(name)))
        except AsteditError as error:
            state = State("unreadable", error.message)
            plans.append(Plan(Recipe({}), (), (), (), context.store.objects.read, name, state))
    return sorted(plans, key=lambda plan: -plan.state.time)


def discard(context: Context, prefix: str, reason: str) -> Plan:
    """A plan whose state is damaged is removed, since nothing else can be done with it."""
    store = context.store
    with context.writing():
        name = store.resolve(prefix)
        try:
            store.state(name)
        except DamagedError:
            store.remove(name)
            return Plan(Recipe({}), (), (), (), store.objects.read, name, State("discarded", reason))
        return _discard(context, require_pending(store.load(name)), reason)


def discard_all(context: Context, reason: str) -> list[Plan]:
    with context.writing():
        pending = []
        for name in context.store.ids():
            with suppress(DamagedError, PlanError):
                pending.append(require_pending(context.store.load(name)))
        return [_discard(context, plan, reason) for plan in pending]


def _discard(context: Context, plan: Plan, reason: str) -> Plan:
    assert plan.id is not None
    # The time of a plan that was applied in part says when, and so which plan `undo` means.
    when = plan.state.time if plan.state.applied else time.time()
    state = plan.state._replace(name="discarded", reason=reason, time=when)
    context.store.set_state(plan.id, state)
    context.emit(Event("discarded", plan.id))
    return plan._replace(state=state)


def with_current_state(context: Context, plan: Plan) -> Plan:
    if plan.state.due:
        from ..history.commit import can_finish

        if not can_finish(context.repository, plan):
            plan = plan._replace(state=plan.state._replace(due=()))
    if plan.state.name == "pending" and (
        stale_sides(context.repository, pending_files(plan)) or gained(context, plan, request_of(plan))
    ):
        return plan._replace(state=plan.state._replace(name="stale"))
    return plan
