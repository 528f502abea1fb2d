"""Saves a plan, and finds it again."""

from ..errors import PlanError, ScopeError
from ..git.worktree import is_safe
from ..plans.plan import Plan, State, StateName, plan_id
from ..plans.recipe import Recipe, Selection
from .context import Context, Event, EventKind
from .planner import UnsavedPlan
from .rewriting import BuiltRecipe


def save(context: Context, unsaved: UnsavedPlan, *, remember: bool) -> Plan:
    """The plan with its id and its state. One that changes nothing is not saved, and has no id.

    With `remember`, it becomes the plan that commands without an id mean.
    """
    if not unsaved.plan.files:
        return unsaved.plan
    if unsafe := [file.path for file in unsaved.plan.files if not is_safe(file.path)]:
        problem = "some systems would take these paths for a part of .git; nothing was written"
        raise ScopeError(problem, "rename them, or leave them out with a pathspec", unsafe)
    plan = unsaved.plan._replace(id=plan_id(unsaved.plan.files))
    with context.store.folder.exclusive():
        state = context.store.save(plan, unsaved.objects)
        if remember:
            context.store.set_last(plan.id)
    context.emit(Event(EventKind.PREVIEWED, plan.id))
    return plan._replace(state=state)


def find(context: Context, prefix: str) -> Plan:
    """The plan whose id starts so."""
    return context.store.load(context.store.resolve(prefix))


def as_stored(context: Context, plan: Plan) -> Plan:
    """A saved plan with its present state, and with the store's objects, which are those that `undo` will need."""
    assert plan.id is not None
    is_previewed_again = context.store.snapshot_of(plan.id) != plan.snapshot
    if is_previewed_again:
        return context.store.load(plan.id)
    return plan._replace(state=context.store.state(plan.id), read=context.store.objects.read)


def last_previewed(context: Context) -> str:
    """The id that commands mean when given none."""
    name = context.store.last()
    if name is None:
        hint = "run 'git astedit preview', or give an id from 'git astedit list'"
        raise PlanError("there is no plan from the last preview", hint)
    return name


def require_pending(plan: Plan) -> None:
    if plan.state.name is not StateName.PENDING:
        raise PlanError(f"plan {plan.id} was already {plan.state.name}", "run 'git astedit preview' again")


def built_recipe(plan: Plan) -> BuiltRecipe:
    return BuiltRecipe.of(plan.recipe, origin=f"plan {plan.id}")


def stand_in(context: Context, name: str, state: State) -> Plan:
    """An empty plan, to report on one that cannot be read."""
    return Plan(Recipe(rules={}), Selection(), context.store.objects.read, id=name, state=state)
