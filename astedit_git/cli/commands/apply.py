"""`git astedit apply`."""

from argparse import ArgumentParser, Namespace

from ...api import Applied
from ...errors import UsageError, plural
from ...report import formats
from .. import options as shared
from ..output import headline, print_plan
from ..terminal import Terminal

EXAMPLES = """\
git astedit apply
git astedit apply 3f2a --reason 'old() is deprecated' -- src/core
git astedit apply --commit -m 'Replace old() with new()'
"""
HOW_BRANCHES_FOLLOW = "Open branches follow with 'git rebase -s astedit BASE' or 'git merge -s astedit BASE'."


def configure(parser: ArgumentParser) -> None:
    shared.add_plan(parser)
    parser.add_argument("paths", nargs="*", metavar="PATHSPEC", help="after --: apply only these files of the plan")
    shared.add_reason(parser)
    shared.add_commit(parser)
    shared.add_output(parser, formats.FOR_PLANS)


def require_commit_for_message(options: Namespace, commits: bool) -> None:
    if options.message is not None and not commits:
        raise UsageError("-m is the message of a commit", "add --commit, or use --reason")


def print_applied(options: Namespace, terminal: Terminal, applied: Applied, *, with_diff: bool = False) -> None:
    plan = applied.plan
    remaining = applied.remaining
    commit = applied.commit
    closing = [headline(plan, "Applied plan")]
    if remaining:
        closing.append(f"The plan is still pending for {plural(remaining, 'file')}.")
    if commit:
        closing.append(f"Committed as {commit[:12]}. Check it with: git astedit verify {commit[:12]}")
        closing.append(HOW_BRANCHES_FOLLOW)
    elif plan.id and plan.replacements:
        closing.append("Review it with 'git diff --cached', or reverse it with 'git astedit undo'.")
    elif plan.id:
        closing.append("Reverse it with 'git astedit undo'.")
    print_plan(terminal, options.format, plan, closing, with_diff=with_diff, commit=commit, remaining=remaining)


def run(options: Namespace, terminal: Terminal) -> int:
    require_commit_for_message(options, options.commit)
    applied = shared.open_workspace(options, terminal).apply(
        shared.plan_of(options),
        reason=options.reason,
        paths=options.paths,
        commit=options.commit,
        message=options.message,
    )
    print_applied(options, terminal, applied)
    return 0
