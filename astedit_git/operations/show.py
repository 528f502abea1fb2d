"""Gives a saved plan, in the state that it has by now."""

from ..history.commit import can_finish
from ..planning.context import Context
from ..planning.saved import built_recipe, find
from ..planning.staleness import gained
from ..plans.plan import Plan, StateName
from ..transaction.write import stale_sides


def show(context: Context, prefix: str) -> Plan:
    return with_current_state(context, find(context, prefix))


def with_current_state(context: Context, plan: Plan) -> Plan:
    """The plan without commits that can no longer be made, and as stale if it can no longer be applied."""
    state = plan.state
    if not can_finish(context.repository, plan):
        state = state._replace(due=())
    if state.name is StateName.PENDING and _is_stale(context, plan):
        state = state._replace(name=StateName.STALE)
    return plan._replace(state=state)


def _is_stale(context: Context, plan: Plan) -> bool:
    if stale_sides(context.repository, plan.pending_files):
        return True
    return bool(gained(context, plan, built_recipe(plan)))
