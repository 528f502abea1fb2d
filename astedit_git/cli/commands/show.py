"""`git astedit show`."""

from argparse import ArgumentParser, Namespace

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
    advice = {
        "pending": f"Write and stage it with: git astedit apply {plan.id}",
        "stale": "It is stale; run 'git astedit preview' again.",
        "applied": f"It was applied. Reverse it with: git astedit undo {plan.id}",
    }
    closing = [headline(plan, "Plan"), advice.get(plan.state.name, f"It was {plan.state.name}.")]
    if plan.state.due:
        closing.append("Its commit is still due. Make it with: git astedit recover")
    print_plan(terminal, options.format, plan, closing)
    return 0
