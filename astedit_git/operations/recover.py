"""Settles an interrupted write, and makes the commits that are due."""

from dataclasses import dataclass, replace

from ..history.commit import finish, unfinished
from ..planning.context import Context


@dataclass(frozen=True, slots=True)
class Recovery:
    """What `recover` did."""

    #: The plan whose write was settled, or else the first whose commits were made.
    plan: str
    #: False if the write was rolled back.
    completed: bool
    #: Files that had been replaced and were edited since, which a rollback leaves alone.
    kept: tuple[str, ...] = ()
    commits: tuple[str, ...] = ()


def recover(context: Context) -> Recovery | None:
    """None if there was nothing to do."""
    with context.writing() as settled:
        recovery = None
        if settled:
            recovery = Recovery(settled.plan, completed=settled.completed, kept=settled.kept)
        for plan in unfinished(context):
            assert plan.id is not None
            _, made = finish(context, plan)
            if recovery is None:
                recovery = Recovery(plan.id, completed=True)
            recovery = replace(recovery, commits=(*recovery.commits, *made))
        return recovery
