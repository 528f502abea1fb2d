"""The hook that `install` writes, and how it shares the work with pre-commit or prek.

It runs while no edits are hidden, so it can fix what the runner's own entry would have to refuse. It therefore does
what that entry says, as well as what it was installed with. Where it cannot tell what that is, it does nothing.
"""

from collections.abc import Callable, Sequence
from functools import partial

from ..config.staged_files import staged_files
from ..config.wanted import Rules
from ..errors import NoRulesError
from ..git.repository import Repository
from ..planning.context import Context, Event, EventKind
from ..precommit.install import follows_runner
from ..precommit.runner_config import CannotFollow, RunnerEntry, runner_entries
from .hook import HookOptions, HookResult, HookRun, OptionsParser


def installed_hook(
    context: Context,
    own: HookOptions,
    files: Sequence[str],
    parse: OptionsParser,
    on_result: Callable[[HookResult], None],
) -> bool:
    """Make each run that is due, and say whether any stops the commit.

    `on_result` hears of a run as soon as it ends, since a later one may fail after it has written.
    """
    repository = context.repository
    try:
        entries = staged_runner_entries(repository)
    except CannotFollow as error:
        context.emit(Event(EventKind.NOTE, note=f"{error.message}, so it leaves this commit to the runner"))
        return False
    stops = False
    for entry in entries:
        covers = partial(entry.covers, repository.root)
        for options in _runs_for(own, entry, parse):
            try:
                result = HookRun(context, options, is_installed=True).run(files, covers)
            except NoRulesError:
                continue  # One hook serves every branch, and not all of them have rules.
            on_result(result)
            stops = stops or result.stops
    return stops


def staged_runner_entries(repository: Repository) -> list[RunnerEntry]:
    """What the configuration of pre-commit or prek asks of the hook, as it is staged."""
    return runner_entries(repository, staged_files(repository))


def will_do_the_same(repository: Repository, refused: HookResult, parse: OptionsParser) -> bool:
    """Whether the installed hook will do a refused run's work once the runner has put the hidden edits back."""
    if not follows_runner(repository):
        return False
    try:
        entries = staged_runner_entries(repository)
    except CannotFollow:
        return False
    for entry in entries:
        if entry.skipped or entry.is_for_another_stage:
            continue
        covers_all = all(entry.covers(repository.root, file.path) for file in refused.plan.files)
        if covers_all and parse(entry.args or ()).rules == refused.options.rules:
            return True
    return False


def _runs_for(own: HookOptions, entry: RunnerEntry, parse: OptionsParser) -> list[HookOptions]:
    """The runs that do both what the installed hook was given and what the entry says."""
    if entry.skipped:
        return []
    if entry.is_for_another_stage and own.rules.standing:
        return []
    if entry.is_for_another_stage or entry.args is None:
        return [own]
    theirs = parse(entry.args)
    return [
        HookOptions(
            rules=rules,
            proceed=own.proceed or theirs.proceed,
            check=own.check or theirs.check,
            changed_lines=own.changed_lines or theirs.changed_lines,
            new=own.new or theirs.new,
            fail_on=theirs.fail_on or own.fail_on,
        )
        for rules in _rules_of_both(own.rules, theirs.rules)
    ]


def _rules_of_both(own: Rules, theirs: Rules) -> list[Rules]:
    """The rules for each run. If the hook names rules of its own and the entry has others, both run."""
    if own.standing:
        combined = theirs._replace(
            language=theirs.language or own.language,
            only=[*own.only, *theirs.only],
            skip=[*own.skip, *theirs.skip],
            allow=[*own.allow, *theirs.allow],
            formatter=own.formatter and theirs.formatter,
        )
        return [combined]
    if own == theirs:
        return [own]
    return [own, theirs]
