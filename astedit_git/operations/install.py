"""Installs the pre-commit hook, once it is clear that the hook could do what is asked."""

import os
from collections.abc import Callable, Sequence

from ..config.wanted import Rules
from ..errors import HookError, NoRulesError
from ..git import commits
from ..git.repository import Repository
from ..planning.context import Context, Event, EventKind
from ..planning.sources import load_whole
from ..precommit import install as script
from .hook import HookOptions
from .installed_hook import staged_runner_entries


def install(context: Context, options: HookOptions, spell: Callable[[HookOptions], Sequence[str]]) -> str:
    """Write the hook, and return its path. `spell` gives the words with which the `hook` command takes options."""
    repository = context.repository
    _check_rules(context, options.rules)
    staged_runner_entries(repository)  # It refuses a configuration that the hook could not follow.
    files = [_from_root(repository, path) for path in options.rules.files]
    rules = options.rules._replace(files=files)
    if rules.commit is not None:
        # A name such as HEAD would mean another commit by the time that the hook runs.
        rules = rules._replace(commit=commits.require_commit(repository, rules.commit))
    return script.install(repository, spell(options._replace(rules=rules)))


def _check_rules(context: Context, rules: Rules) -> None:
    repository = context.repository
    try:
        loaded = load_whole(repository, rules)
    except NoRulesError:
        context.emit(
            Event(EventKind.NOTE, note="the repository has no rules yet; 'git astedit init' starts a rule file")
        )
        return
    if loaded.project_is_named and repository.prefix:
        problem = "here the project's rules cover only this folder, but git runs a hook at the root"
        raise HookError(problem, "install from the root to cover everything, or give the rules 'files'")


def _from_root(repository: Repository, path: str) -> str:
    """A rule file's path as the hook needs it, since git runs a hook at the root of whichever worktree commits."""
    folder, name = os.path.split(os.path.join(repository.cwd, path))
    real = os.path.join(os.path.realpath(folder), name)
    return real.removeprefix(os.path.join(repository.root, "")).replace(os.sep, "/")
