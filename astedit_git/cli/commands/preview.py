"""`git astedit preview`."""

from argparse import ArgumentParser, Namespace

from ...api import Chooser
from ...report import formats
from .. import options as shared
from ..output import headline, print_plan
from ..terminal import Terminal

EXAMPLES = """\
git astedit preview -p 'old($$$ARGS)' -r 'new($$$ARGS)'
git astedit preview --rules migration.yml src ':!src/vendor'
git astedit preview --pack python --interactive
"""


def configure(parser: ArgumentParser) -> None:
    shared.add_rules(parser)
    shared.add_scope(parser)
    shared.add_interactive(parser)
    shared.add_output(parser, formats.FOR_PLANS)
    shared.add_work(parser)


def chooser(options: Namespace, terminal: Terminal) -> Chooser | None:
    if not options.interactive:
        return None
    from ..interactive import Prompt

    return Prompt(terminal)


def run(options: Namespace, terminal: Terminal) -> int:
    workspace = shared.open_workspace(options, terminal)
    rules, scope = shared.rules_of(options, needs_rewrite=True), shared.scope_of(options)
    plan = workspace.preview(rules, scope, choose=chooser(options, terminal), remember=True)
    closing = [headline(plan, "Plan")]
    if plan.id:
        closing.append(f"Write and stage it with: git astedit apply {plan.id}")
    print_plan(terminal, options.format, plan, closing)
    return 0
