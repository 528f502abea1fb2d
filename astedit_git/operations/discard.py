"""Drops pending plans."""

import time

from ..errors import DamagedError, PlanError
from ..planning.context import Context, Event, EventKind
from ..planning.saved import require_pending, stand_in
from ..plans.plan import Plan, State, StateName


def discard(context: Context, prefix: str, reason: str) -> Plan:
    """Discard one plan. If its state is damaged it is removed, since nothing else can be done with it."""
    store = context.store
    with context.writing():
        name = store.resolve(prefix)
        try:
            store.state(name)
        except DamagedError:
            store.remove(name)
            return stand_in(context, name, State(StateName.DISCARDED, reason=reason))
        plan = store.load(name)
        require_pending(plan)
        return _discard(context, plan, reason)


def discard_all(context: Context, reason: str) -> list[Plan]:
    """Discard every pending plan that can be read."""
    with context.writing():
        pending = []
        for name in context.store.ids():
            try:
                plan = context.store.load(name)
            except (DamagedError, PlanError):
                continue
            if plan.state.name is StateName.PENDING:
                pending.append(plan)
        return [_discard(context, plan, reason) for plan in pending]


def _discard(context: Context, plan: Plan, reason: str) -> Plan:
    assert plan.id is not None
    state = plan.state._replace(name=StateName.DISCARDED, reason=reason)
    # The time of a plan that was applied in part says when, and so which plan `undo` means.
    if not state.applied:
        state = state._replace(time=time.time())
    context.store.set_state(plan.id, state)
    context.emit(Event(EventKind.DISCARDED, plan.id))
    return plan._replace(state=state)
