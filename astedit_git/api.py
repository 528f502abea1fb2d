"""`Workspace`, and every name that the command line, the server and the reports need. It never prints or exits.

This is the boundary of lazy imports. Each method imports its own operation, and a name that only some commands use
is imported when it is asked for, so that the hook starts fast.
"""

from __future__ import annotations

import enum
import functools
import importlib
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from .config.packs import names as pack_names
from .config.wanted import Rules
from .errors import AsteditError, PlanError, StaleError, from_os_error
from .git.repository import Repository
from .planning.context import Context, Event, EventKind
from .planning.request import Scope, require_list
from .plans.plan import FailOn, Located, Plan, Skipped, StateName, fails_a_check
from .rewrite.results import Match, Status, Suggestion
from .skips import Skip
from .text.source import Region

if TYPE_CHECKING:
    from .formatting.discovery import FormatterSetting
    from .history.verify import Standing, Verdict
    from .merging.account import Account, Ignored, Replayed
    from .operations.apply import Applied
    from .operations.hook import HookAction, HookOptions, HookResult, OptionsParser
    from .operations.init import UsefulPack
    from .operations.recover import Recovery
    from .operations.rule_tests import Case, TestRun
    from .operations.search import Search
    from .planning.review import Chooser, Question
    from .plans.record import Record
    from .precommit.invocation import command_for_user, own_command
    from .rules.model import Rule

__all__ = [
    "LAST",
    "Account",
    "Applied",
    "AsteditError",
    "Case",
    "Chooser",
    "Event",
    "EventKind",
    "FailOn",
    "HookAction",
    "HookOptions",
    "HookResult",
    "Ignored",
    "Last",
    "Located",
    "Match",
    "Plan",
    "Question",
    "Record",
    "Recovery",
    "Region",
    "Replayed",
    "Repository",
    "Rule",
    "Rules",
    "Scope",
    "Search",
    "Skip",
    "Skipped",
    "StaleError",
    "Standing",
    "StateName",
    "Status",
    "Suggestion",
    "Verdict",
    "Workspace",
    "command_for_user",
    "fails_a_check",
    "own_command",
    "pack_names",
]

#: The module of each exported name that is imported only when it is asked for.
_LAZY_NAMES = {
    "Account": ".merging.account",
    "Applied": ".operations.apply",
    "Case": ".operations.rule_tests",
    "Chooser": ".planning.review",
    "HookAction": ".operations.hook",
    "HookOptions": ".operations.hook",
    "HookResult": ".operations.hook",
    "Ignored": ".merging.account",
    "Question": ".planning.review",
    "Record": ".plans.record",
    "Recovery": ".operations.recover",
    "Replayed": ".merging.account",
    "Rule": ".rules.model",
    "Search": ".operations.search",
    "Standing": ".history.verify",
    "Verdict": ".history.verify",
    "command_for_user": ".precommit.invocation",
    "own_command": ".precommit.invocation",
}

# A type checker that saw this function would accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY_NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY_NAMES[name], __package__), name)


_OWN_RULES = Rules()
_ALL_FILES = Scope()

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class Last(enum.Enum):
    """In place of an id: the plan of the last preview on the command line, or for `undo` the last applied one.

    None never means this, since it is also the id of a preview that found nothing.
    """

    LAST = enum.auto()


LAST = Last.LAST


def _public(method: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Makes what the operating system refuses an `AsteditError`, like every other failure."""

    @functools.wraps(method)
    def guarded(*arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Result:
        try:
            return method(*arguments, **named)
        except OSError as error:
            raise from_os_error(error) from error

    return guarded


def _require_id(plan: str | None) -> str:
    if not isinstance(plan, str):
        raise PlanError("no plan was named", "give a plan's id; a preview that would change nothing has none")
    return plan


class Workspace:
    """The worktree that holds `path`. Relative paths in rules and scopes start from `path`.

    Every failure is an `AsteditError`. `jobs` limits the worker processes, `cache=False` skips the
    result cache, and `bare=True` also opens a repository without a worktree, for `verify`.
    """

    @_public
    def __init__(
        self,
        path: str | os.PathLike[str] = ".",
        *,
        on_event: Callable[[Event], None] | None = None,
        jobs: int | None = None,
        cache: bool = True,
        bare: bool = False,
    ) -> None:
        self.repository = Repository(os.fspath(path), allow_bare=bare)
        self._context = Context(self.repository, jobs=jobs, uses_cache=cache, on_event=on_event)

    def _id_of(self, plan: str | Last | None) -> str:
        from .planning.saved import last_previewed

        if plan is LAST:
            return last_previewed(self._context)
        return _require_id(plan)

    # Looking

    @_public
    def search(self, rules: Rules = _OWN_RULES, scope: Scope = _ALL_FILES) -> Search:
        """The matches in the worktree, with their captures."""
        from .operations.search import search

        return search(self._context, rules, scope)

    @_public
    def check(self, rules: Rules = _OWN_RULES, scope: Scope = _ALL_FILES) -> Plan:
        """What repeating the rules would change. The plan is not saved, and has no id."""
        from .operations.check import check

        return check(self._context, rules, scope)

    @_public
    def preview(
        self,
        rules: Rules = _OWN_RULES,
        scope: Scope = _ALL_FILES,
        *,
        choose: Chooser | None = None,
        remember: bool = False,
    ) -> Plan:
        """Build and save a plan. Its id is None if nothing would change.

        `choose` is asked about each rewrite. With `remember`, this becomes the plan that the command
        line means when it is given no id.
        """
        from .operations.preview import preview

        return preview(self._context, rules, scope, choose, remember=remember)

    @_public
    def forget_preview(self) -> None:
        """Leave no plan remembered."""
        from .operations.preview import forget_preview

        forget_preview(self._context)

    @_public
    def plans(self) -> list[Plan]:
        """Every saved plan, newest first."""
        from .operations.list_plans import list_plans

        return list_plans(self._context)

    @_public
    def show(self, plan: str | Last | None) -> Plan:
        """A saved plan, by a unique prefix of its id."""
        from .operations.show import show

        # The warning is due even if there is no such plan.
        self._context.warn_if_recovery_is_due()
        return show(self._context, self._id_of(plan))

    @_public
    def verify(self, revisions: Sequence[str], *, recorded: bool = False, formatter: bool = True) -> list[Verdict]:
        """Whether each commit is exactly what its record makes of its parent. A revision may be a range.

        With `recorded`, a record of a newer format needs review and is no error. Without `formatter`, so does one
        that was formatted.
        """
        from .operations.verify import verify

        require_list(revisions, "revisions")
        return verify(self._context, revisions, recorded=recorded, formatter=formatter)

    # Writing

    @_public
    def apply(
        self,
        plan: str | Last | None,
        *,
        reason: str = "",
        paths: Sequence[str] = (),
        commit: bool = False,
        message: str | None = None,
    ) -> Applied:
        """Write and stage a plan, or raise `StaleError` and write nothing. `paths` picks a part of it."""
        from .operations.apply import ApplyOptions, Committing, apply

        require_list(paths, "paths")
        committing = Committing.if_asked(commit, message)
        options = ApplyOptions(reason, paths=[os.fspath(path) for path in paths], committing=committing)
        return apply(self._context, self._id_of(plan), options).applied

    @_public
    def fix(
        self,
        rules: Rules = _OWN_RULES,
        scope: Scope = _ALL_FILES,
        *,
        choose: Chooser | None = None,
        remember: bool = False,
        reason: str = "",
        commit: bool = False,
        message: str | None = None,
    ) -> Applied:
        """`preview`, then `apply`."""
        from .operations.apply import ApplyOptions, Committing
        from .operations.fix import fix

        options = ApplyOptions(reason, committing=Committing.if_asked(commit, message))
        return fix(self._context, rules, scope, options, choose=choose, remember=remember).applied

    @_public
    def fix_per_rule(
        self,
        rules: Rules = _OWN_RULES,
        scope: Scope = _ALL_FILES,
        *,
        remember: bool = False,
        reason: str = "",
        message: str | None = None,
    ) -> tuple[Plan, Sequence[str]]:
        """`fix`, with one commit for each rule. Returns the plan and the commits."""
        from .operations.apply import ApplyOptions, Committing
        from .operations.fix import fix

        options = ApplyOptions(reason, committing=Committing(message, per_rule=True))
        written = fix(self._context, rules, scope, options, choose=None, remember=remember)
        return written.applied.plan, written.commits

    @_public
    def discard(self, plan: str | Last | None, *, reason: str = "") -> Plan:
        """Drop a pending plan."""
        from .operations.discard import discard

        return discard(self._context, self._id_of(plan), reason)

    @_public
    def discard_all(self, *, reason: str = "") -> list[Plan]:
        """Drop every pending plan."""
        from .operations.discard import discard_all

        return discard_all(self._context, reason)

    @_public
    def undo(self, plan: str | Last | None = LAST, *, reason: str = "") -> Plan:
        """Reverse an applied plan; by default, the last one."""
        from .operations.undo import undo

        if plan is LAST:
            return undo(self._context, None, reason)
        return undo(self._context, _require_id(plan), reason)

    @_public
    def recover(self) -> Recovery | None:
        """Settle an interrupted write, and make the commits that are due. None if there was nothing to do."""
        from .operations.recover import recover

        return recover(self._context)

    @_public
    def merge(self, arguments: Sequence[str]) -> Account:
        """Do the work of the merge strategy, for the arguments that git gives one."""
        from .operations.merge import merge

        return merge(self._context, arguments)

    # The pre-commit hook. A runner's configuration and the hook's script hold options as the command line spells
    # them, so the caller gives the functions that read and write those.

    @_public
    def hook(self, options: HookOptions, files: Sequence[str], *, parse: OptionsParser) -> HookResult:
        """Do the hook's work on the named files, or else on the staged ones."""
        from .operations.hook import hook

        return hook(self._context, options, files, parse)

    @_public
    def installed_hook(
        self,
        options: HookOptions,
        files: Sequence[str],
        *,
        parse: OptionsParser,
        on_result: Callable[[HookResult], None],
    ) -> bool:
        """Do the work of the hook that `install` wrote, which may take several runs. True if the commit must stop."""
        from .operations.installed_hook import installed_hook

        return installed_hook(self._context, options, files, parse, on_result)

    @_public
    def install(self, options: HookOptions, *, spell: Callable[[HookOptions], Sequence[str]]) -> str:
        """Install the hook, and return its path."""
        from .operations.install import install

        return install(self._context, options, spell)

    @_public
    def uninstall(self) -> list[str]:
        """Remove the hook, and return the paths that it had."""
        from .operations.uninstall import uninstall

        return uninstall(self._context)

    # Rules

    @_public
    def init(self) -> str:
        """Write a first rule file, and return its path."""
        from .operations.init import init

        return init(self.repository)

    @_public
    def useful_packs(self) -> list[UsefulPack]:
        """The built-in packs that would change something here."""
        from .operations.init import useful_packs

        return useful_packs(self._context)

    @_public
    def useful_formatters(self) -> list[FormatterSetting]:
        """The settings for formatters that the project uses, where none is set yet."""
        from .formatting.discovery import useful_formatters

        return useful_formatters(self.repository)

    @_public
    def rules(self, rules: Rules = _OWN_RULES) -> tuple[tuple[Rule, ...], list[str]]:
        """The rules that would run or are switched off, and notes on those that were passed over."""
        from .operations.list_rules import list_rules

        return list_rules(self.repository, rules)

    @_public
    def test(self, rules: Rules = _OWN_RULES) -> TestRun:
        """Run the rules' own tests."""
        from .operations.rule_tests import run_tests

        return run_tests(self.repository, rules)
