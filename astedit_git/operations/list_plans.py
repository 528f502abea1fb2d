"""Lists the saved plans."""

from ..errors import AsteditError
from ..planning.context import Context
from ..planning.saved import stand_in
from ..plans.plan import Plan, State, StateName
from .show import with_current_state


def list_plans(context: Context) -> list[Plan]:
    """Every plan, newest first. One that cannot be read is `unreadable`, with the cause as its reason."""
    context.warn_if_recovery_is_due()
    context = context.for_one_look()
    plans = []
    for name in context.store.ids():
        try:
            plan = with_current_state(context, context.store.load(name))
        except AsteditError as error:
            plan = stand_in(context, name, State(StateName.UNREADABLE, reason=error.message))
        plans.append(plan)
    return sorted(plans, key=lambda plan: plan.state.time, reverse=True)
