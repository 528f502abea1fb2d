"""`git astedit fix`."""

from argparse import ArgumentParser, Namespace

from ...errors import UsageError
from .. import options as shared
from ..output import headline, print_plan
from ..terminal import Terminal
from . import preview
from .apply import HOW_BRANCHES_FOLLOW, print_applied, require_commit_for_message

EXAMPLES = """\
git astedit fix -p 'breakpoint()' -r ''
git astedit fix --since origin/main --changed-lines --commit
git astedit fix --pack python --commit-per-rule
"""


def configure(parser: ArgumentParser) -> None:
    preview.configure(parser)
    shared.add_reason(parser)
    shared.add_commit(parser)
    parser.add_argument("--commit-per-rule", action="store_true", help="make one commit for each rule")


def run(options: Namespace, terminal: Terminal) -> int:
    require_commit_for_message(options, options.commit or options.commit_per_rule)
    if options.commit_per_rule and options.interactive:
        raise UsageError("--commit-per-rule cannot be combined with --interactive", "use --only RULE_ID --commit")
    terminal.pages = False
    workspace = shared.open_workspace(options, terminal)
    rules, scope = shared.rules_of(options, needs_rewrite=True), shared.scope_of(options)
    if options.commit_per_rule:
        plan, commits = workspace.fix_per_rule(
            rules, scope, remember=True, reason=options.reason, message=options.message
        )
        closing = [headline(plan, "Applied plan"), *(f"Committed as {commit[:12]}." for commit in commits)]
        if commits:
            closing.append(HOW_BRANCHES_FOLLOW)
        print_plan(terminal, options.format, plan, closing, commits=commits)
        return 0
    applied = workspace.fix(
        rules,
        scope,
        choose=preview.chooser(options, terminal),
        remember=True,
        reason=options.reason,
        commit=options.commit,
        message=options.message,
    )
    print_applied(options, terminal, applied, with_diff=not options.interactive)
    return 0
