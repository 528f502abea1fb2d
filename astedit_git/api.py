"""`Workspace`: what the command line, the hook and the server all call. It never prints or exits.

Operations are imported where they are used, so that the hook starts fast.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from .errors import AsteditError, StaleError
from .git.repository import Repository
from .operations import preview as previews
from .operations.context import Context, Event
from .operations.review import Chooser, Question
from .operations.scope import Request, Scope, resolve
from .plans.plan import Plan
from .rules.sources import Loader, Rules

if TYPE_CHECKING:
    from .operations.apply import Applied
    from .operations.hook import HookResult
    from .operations.rule_tests import TestRun
    from .operations.search import Search
    from .operations.verify import Verdict
    from .plans.journal import Settlement
    from .rules.model import Rule

__all__ = ["AsteditError", "Event", "Plan", "Question", "Rules", "Scope", "StaleError", "Workspace"]

_OWN_RULES = Rules()
_ALL_FILES = Scope()


class Workspace:
    """The worktree that holds `path`. Relative paths in rules and scopes start from `path`.

    Every failure is an `AsteditError`. `jobs` limits the worker processes, `cache=False` skips the
    result cache, and `bare=True` also opens a repository without a worktree, for `verify`.
    """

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

    def search(self, rules: Rules = _OWN_RULES, scope: Scope = _ALL_FILES) -> Search:
        """The matches in the worktree, with their captures."""
        from .operations.search import search

        self._context.warn_if_recovery_is_due()
        return search(self._context, resolve(self.repository, rules, scope))

    def check(self, rules: Rules = _OWN_RULES, scope: Scope = _ALL_FILES) -> Plan:
        """What repeating the rules would change. The plan is not saved, and has no id."""
        self._context.warn_if_recovery_is_due()
        return previews.draft(self._context, resolve(self.repository, rules, scope, repeat=True)).plan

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
        return self._preview(rules, scope, choose, remember)[0]

    def _preview(self, rules: Rules, scope: Scope, choose: Chooser | None, remember: bool) -> tuple[Plan, Request]:
        if remember:
            self.forget_preview()
        request = resolve(self.repository, rules, scope)
        return previews.save(self._context, previews.draft(self._context, request, choose), remember), request

    def forget_preview(self) -> None:
        """Leave no plan remembered. Even a preview that fails must not let `apply` mean an earlier one."""
        self._context.store.set_last(None)

    def plans(self) -> list[Plan]:
        """Every saved plan, newest first."""
        from .operations.plans import list_plans

        self._context.warn_if_recovery_is_due()
        return list_plans(self._context)

    def first_pending(self, ids: Sequence[str]) -> str | None:
        """The first of these plans that was neither applied nor discarded. It may be stale."""
        store = self._context.store
        saved = set(store.ids())
        return next((name for name in ids if name in saved and store.state(name).name == "pending"), None)

    def show(self, plan: str | None = None) -> Plan:
        """A saved plan, by a unique prefix of its id. None means the remembered one."""
        from .operations.plans import find
        from .operations.staleness import with_current_state

        self._context.warn_if_recovery_is_due()
        return with_current_state(self._context, find(self._context, plan))

    def apply(
        self,
        plan: str | None,
        *,
        reason: str = "",
        paths: Sequence[str] = (),
        commit: bool = False,
        message: str | None = None,
    ) -> Applied:
        """Write and stage a plan, or raise `StaleError` and write nothing. `paths` picks a part of it."""
        from .operations.apply import apply

        return apply(self._context, plan, reason, paths, commit, message)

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
        from .operations.apply import Applied, apply

        self._context.recover_if_due()
        plan, request = self._preview(rules, scope, choose, remember)
        if plan.id is None:
            return Applied(plan)
        return apply(self._context, plan.id, reason, (), commit, message, request=request)

    def fix_per_rule(
        self,
        rules: Rules = _OWN_RULES,
        scope: Scope = _ALL_FILES,
        *,
        reason: str = "",
        message: str | None = None,
    ) -> tuple[Plan, list[Applied]]:
        """Make one commit for each rule. Returns the whole change, and the commits."""
        from .operations.per_rule import fix_per_rule

        self._context.recover_if_due()
        return fix_per_rule(self._context, resolve(self.repository, rules, scope), reason, message)

    def discard(self, plan: str | None, *, reason: str = "") -> Plan:
        from .operations.plans import discard

        return discard(self._context, plan, reason)[0]

    def discard_all(self, *, reason: str = "") -> list[Plan]:
        from .operations.plans import discard

        return discard(self._context, None, reason, every=True)

    def undo(self, plan: str | None = None, *, reason: str = "") -> Plan:
        """Reverse an applied plan; by default, the last one."""
        from .operations.undo import undo

        return undo(self._context, plan, reason)

    def recover(self) -> Settlement | None:
        """Settle an interrupted write. None if there was none."""
        with self._context.writing() as settled:
            return settled

    def verify(self, revisions: Sequence[str]) -> list[Verdict]:
        from .operations.verify import verify

        return verify(self._context, revisions)

    def hook(
        self,
        rules: Rules = _OWN_RULES,
        files: Sequence[str] = (),
        *,
        proceed: bool = False,
        check: bool = False,
        changed_lines: bool = False,
        covers: Callable[[str], bool] | None = None,
    ) -> HookResult:
        """Do the pre-commit hook's work. `covers` narrows the staged paths further."""
        from .operations.hook import run_hook

        return run_hook(self._context, rules, files, proceed, check, changed_lines, covers)

    def rules(self, rules: Rules = _OWN_RULES) -> tuple[tuple[Rule, ...], list[str]]:
        """The rules that would run or are switched off, and notes on those that were passed over."""
        loader = Loader(self.repository.root, self.repository.cwd)
        return loader.load(rules).defined, loader.notes

    def test(self, rules: Rules = _OWN_RULES) -> TestRun:
        from .operations.rule_tests import run_tests

        return run_tests(self.repository, rules)
