"""`Workspace`: what the command line, the hook and the server all call. It never prints or exits.

Operations are imported where they are used, so that the hook starts fast.
"""

from __future__ import annotations

import enum
import functools
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from .config.sources import Loader, Rules
from .errors import AsteditError, PlanError, StaleError, UsageError, from_os_error
from .git.repository import Repository
from .operations import preview as previews
from .planning.context import Context, Event
from .planning.review import Chooser, Question
from .planning.scope import Request, Scope, require_list, resolve
from .plans.plan import Plan

if TYPE_CHECKING:
    from .history.verify import Verdict
    from .operations.apply import Applied, Committing, Written
    from .operations.hook import HookResult
    from .operations.rule_tests import TestRun
    from .operations.search import Search
    from .precommit.runner_config import RunnerEntry
    from .rules.model import Rule
    from .transaction.journal import Settlement

__all__ = ["LAST", "AsteditError", "Event", "Plan", "Question", "Rules", "Scope", "StaleError", "Workspace"]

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


def _committing(commit: bool, message: str | None) -> Committing | None:
    from .operations.apply import Committing

    if message is not None and not commit:
        raise UsageError("a message is for a commit", "add commit=True, or give it as the reason")
    return Committing(message) if commit else None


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
        self._context = Context(self.repository, jobs, cache, on_event)

    @_public
    def search(self, rules: Rules = _OWN_RULES, scope: Scope = _ALL_FILES) -> Search:
        """The matches in the worktree, with their captures."""
        from .operations.search import search

        self._context.warn_if_recovery_is_due()
        return search(self._context, resolve(self.repository, rules, scope))

    @_public
    def check(self, rules: Rules = _OWN_RULES, scope: Scope = _ALL_FILES) -> Plan:
        """What repeating the rules would change. The plan is not saved, and has no id."""
        self._context.warn_if_recovery_is_due()
        return previews.draft(self._context, resolve(self.repository, rules, scope, repeat=True)).plan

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
        self._context.warn_if_recovery_is_due()
        request = self._start_preview(rules, scope, remember)
        return previews.save(self._context, previews.draft(self._context, request, choose), remember)

    def _start_preview(self, rules: Rules, scope: Scope, remember: bool) -> Request:
        if remember:
            self.forget_preview()
        return resolve(self.repository, rules, scope)

    @_public
    def forget_preview(self) -> None:
        """Leave no plan remembered. Even a preview that fails must not let `apply` mean an earlier one."""
        self._context.store.set_last(None)

    @_public
    def plans(self) -> list[Plan]:
        """Every saved plan, newest first."""
        from .operations.plans import list_plans

        self._context.warn_if_recovery_is_due()
        return list_plans(self._context)

    def _name(self, plan: str | Last | None) -> str:
        from .operations.plans import last_previewed

        return last_previewed(self._context) if plan is LAST else _require_id(plan)

    @_public
    def show(self, plan: str | Last | None) -> Plan:
        """A saved plan, by a unique prefix of its id."""
        from .operations.plans import find, with_current_state

        self._context.warn_if_recovery_is_due()
        return with_current_state(self._context, find(self._context, self._name(plan)))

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
        from .operations.apply import apply

        require_list(paths, "paths")
        committing = _committing(commit, message)
        return apply(self._context, self._name(plan), reason, list(map(os.fspath, paths)), committing).applied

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
        return self._fix(rules, scope, choose, remember, reason, _committing(commit, message)).applied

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
        from .operations.apply import Committing

        applied, commits = self._fix(rules, scope, None, remember, reason, Committing(message, per_rule=True))
        return applied.plan, commits

    def _fix(
        self,
        rules: Rules,
        scope: Scope,
        choose: Chooser | None,
        remember: bool,
        reason: str,
        committing: Committing | None,
    ) -> Written:
        from .operations.apply import Applied, Written, apply, finish_earlier_run

        self._context.recover_if_due()
        request = self._start_preview(rules, scope, remember)
        if committing and (finished := finish_earlier_run(self._context, request.recipe, committing)):
            return finished
        plan = previews.save(self._context, previews.draft(self._context, request, choose), remember)
        if plan.id is None:
            return Written(Applied(plan))
        return apply(self._context, plan.id, reason, committing=committing, request=request)

    @_public
    def discard(self, plan: str | Last | None, *, reason: str = "") -> Plan:
        from .operations.plans import discard

        return discard(self._context, self._name(plan), reason)

    @_public
    def discard_all(self, *, reason: str = "") -> list[Plan]:
        from .operations.plans import discard_all

        return discard_all(self._context, reason)

    @_public
    def undo(self, plan: str | Last | None = LAST, *, reason: str = "") -> Plan:
        """Reverse an applied plan; by default, the last one."""
        from .operations.undo import undo

        return undo(self._context, None if plan is LAST else _require_id(plan), reason)

    @_public
    def recover(self) -> Settlement | None:
        """Settle an interrupted write, and make the commits that are due. None if there was nothing to do."""
        from .history.commit import finish, unfinished
        from .transaction.journal import Settlement

        with self._context.writing() as settled:
            for plan in unfinished(self._context):
                _, commits = finish(self._context, plan)
                settled = settled or Settlement(plan.id or "", completed=True)
                settled = settled._replace(commits=(*settled.commits, *commits))
            return settled

    @_public
    def verify(self, revisions: Sequence[str]) -> list[Verdict]:
        from .history.verify import verify

        require_list(revisions, "revisions")
        return verify(self._context, revisions)

    @_public
    def hook(
        self,
        rules: Rules = _OWN_RULES,
        files: Sequence[str] = (),
        *,
        proceed: bool = False,
        check: bool = False,
        changed_lines: bool = False,
        covers: Callable[[str], bool] | None = None,
        is_installed: bool = False,
    ) -> HookResult:
        """Do the pre-commit hook's work. `covers` narrows the staged paths further."""
        from .operations.hook import run_hook

        return run_hook(self._context, rules, files, proceed, check, changed_lines, covers, is_installed)

    @_public
    def runner_entries(self) -> list[RunnerEntry]:
        """What the configuration of pre-commit or prek asks of the hook, as it is staged."""
        from .config.staged_files import staged_files
        from .precommit.runner_config import runner_entries

        return runner_entries(self.repository, staged_files(self.repository))

    @_public
    def rules(self, rules: Rules = _OWN_RULES) -> tuple[tuple[Rule, ...], list[str]]:
        """The rules that would run or are switched off, and notes on those that were passed over."""
        loader = Loader(self.repository.root, self.repository.cwd)
        return loader.load(rules).defined, loader.notes

    @_public
    def is_confined_to_folder(self, rules: Rules) -> bool:
        """Whether the rules are those of a named ast-grep project, which cover only the current sub-folder."""
        loader = Loader(self.repository.root, self.repository.cwd)
        loader.load(rules)
        return loader.names_project and bool(self.repository.prefix)

    @_public
    def test(self, rules: Rules = _OWN_RULES) -> TestRun:
        from .operations.rule_tests import run_tests

        return run_tests(self.repository, rules)
