"""`git astedit undo`."""

from argparse import ArgumentParser, Namespace

from .. import options as shared
from ..output import headline, print_plan
from ..terminal import Terminal

EXAMPLES = """\
git astedit undo
git astedit undo 3f2a
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_plan(parser, default="the last applied plan")
    shared.add_reason(parser)
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    plan = shared.open_workspace(options, terminal).undo(shared.plan_of(options), reason=options.reason)
    closing = headline(plan, "Reversed plan")
    if not plan.files:
        closing = f"The files no longer have the rewrite of plan {plan.id}, so nothing was written."
    print_plan(terminal, options.format, plan, [closing], with_diff=False)
    return 0
