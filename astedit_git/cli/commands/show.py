"""`git astedit show`."""

from argparse import ArgumentParser, Namespace

from ...api import Plan, StateName
from ...report import formats
from .. import options as shared
from ..output import headline, print_plan
from ..terminal import Terminal

EXAMPLES = """\
git astedit show
git astedit show 3f2a --format patch
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_plan(parser)
    shared.add_output(parser, formats.FOR_PLANS)


def run(options: Namespace, terminal: Terminal) -> int:
    plan = shared.open_workspace(options, terminal).show(shared.plan_of(options))
    closing = [headline(plan, "Plan"), _advice(plan)]
    if plan.state.due:
        closing.append("Its commit is still due. Make it with: git astedit recover")
    print_plan(terminal, options.format, plan, closing)
    return 0


def _advice(plan: Plan) -> str:
    state = plan.state.name
    if state is StateName.PENDING:
        return f"Write and stage it with: git astedit apply {plan.id}"
    if state is StateName.STALE:
        return "It is stale; run 'git astedit preview' again."
    if state is StateName.APPLIED:
        return f"It was applied. Reverse it with: git astedit undo {plan.id}"
    return f"It was {state}."
