"""`git astedit discard`."""

from argparse import ArgumentParser, Namespace

from ...errors import UsageError
from ...report import json
from .. import options as shared
from ..terminal import Terminal

EXAMPLES = """\
git astedit discard --reason 'too broad'
git astedit discard --all
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_plan(parser)
    shared.add_reason(parser)
    parser.add_argument("--all", action="store_true", help="every pending plan")
    shared.add_output(parser)


def run(options: Namespace, terminal: Terminal) -> int:
    if options.all and options.id is not None:
        raise UsageError("--all cannot be combined with an id", "choose one")
    workspace = shared.open_workspace(options, terminal)
    if options.all:
        plans = workspace.discard_all(reason=options.reason)
    else:
        plans = [workspace.discard(shared.plan_of(options), reason=options.reason)]
    if options.format == "json":
        body = json.envelope(discarded=[plan.id for plan in plans])
        if not options.all:
            body |= json.plan(plans[0])
        terminal.write(json.dumps(body))
    else:
        terminal.print([f"Discarded plan {plan.id}." for plan in plans] or ["No plan is pending."])
    return 0
