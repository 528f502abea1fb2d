"""Installs and removes the plain git hook."""

import os
import shlex
from collections.abc import Sequence

from ..errors import HookError
from ..git.repository import Repository
from ..plans import disk
from . import runners
from .hook_files import PRE_COMMIT, pre_commit_path, read_script
from .invocation import own_command

_MARK = "# Installed by git astedit install"
# On Windows, pre-commit reads this first line itself, and there is no /bin/sh.
_HEADER = ("#!/usr/bin/env sh", f"{_MARK}; 'git astedit uninstall' removes it.")
#: Where a hook that is shared with others finds this user's copy of the program.
_PROGRAM_SETTING = "astedit.program"


def install(repository: Repository, arguments: Sequence[str] = ()) -> str:
    """Write the hook, and return its path. `arguments` are passed on to `git astedit hook`."""
    folder = repository.git_path("hooks")
    path = os.path.join(folder, PRE_COMMIT)
    if runners.author_of(read_script(path)) is not None:
        path = os.path.join(folder, runners.AHEAD_OF_RUNNER)
    command = own_command()
    if os.path.lexists(path) and not _is_ours(path):
        line = shlex.join([*command, "hook", *arguments])
        raise HookError(
            f"{path} is someone else's hook; it was left alone",
            f"add this as its first command: {line} || exit",
        )

    if _is_in_worktree(repository, folder):
        _write_script(path, _shared_commands(arguments))
        # The setting holds one program, so it cannot hold `python -m`.
        if len(command) == 1:
            repository.run("config", "--local", _PROGRAM_SETTING, command[0])
    else:
        _write_script(path, _private_commands(command, arguments))
    return path


def uninstall(repository: Repository) -> list[str]:
    """Remove the hooks that `install` wrote, and return their paths."""
    folder = repository.git_path("hooks")
    paths = [os.path.join(folder, name) for name in (PRE_COMMIT, runners.AHEAD_OF_RUNNER)]
    ours = [path for path in paths if _is_ours(path)]
    for path in ours:
        os.remove(path)
    repository.attempt("config", "--local", "--unset", _PROGRAM_SETTING)
    return ours


def follows_runner(repository: Repository) -> bool:
    """Whether our hook is still to run in a commit whose runner is running now."""
    if not runners.runs_before_the_script(repository):
        return False
    path = pre_commit_path(repository)
    return _is_ours(path) and os.access(path, os.X_OK)


def _is_ours(path: str) -> bool:
    return _MARK.encode() in read_script(path)


def _is_in_worktree(repository: Repository, folder: str) -> bool:
    """Whether the hooks are files that can be committed, as with `core.hooksPath=.githooks`."""
    if not folder.startswith(repository.root):
        return False
    from_root = os.path.relpath(os.path.realpath(folder), repository.root)
    top_folder, _, _ = from_root.partition(os.sep)
    return top_folder not in ("..", ".git")


def _private_commands(command: Sequence[str], arguments: Sequence[str]) -> list[str]:
    """The lines of a script that starts this very copy of the program."""
    program = command[0]
    gone = f"git astedit is no longer at {program}; run 'git astedit install' again, or remove"
    return [
        f"test -x {shlex.quote(program)} || {{ printf '%s %s\\n' {shlex.quote(gone)} \"$0\" >&2; exit 1; }}",
        f"exec {shlex.join([*command, 'hook', '--installed', *arguments])}",
    ]


def _shared_commands(arguments: Sequence[str]) -> list[str]:
    """The lines of a script that names no path of this machine."""
    missing = "this hook needs git-astedit: install it, and run 'git astedit install'"
    return [
        f'program=$(git config {_PROGRAM_SETTING}) && test -x "$program" || program=git-astedit',
        f'command -v "$program" >/dev/null || {{ echo "{missing}" >&2; exit 1; }}',
        f'exec "$program" {shlex.join(["hook", "--installed", *arguments])}',
    ]


def _write_script(path: str, commands: Sequence[str]) -> None:
    """Put an executable script in place in one step."""
    script = "".join(f"{line}\n" for line in (*_HEADER, *commands))
    os.makedirs(os.path.dirname(path), exist_ok=True)
    temporary = f"{path}.astedit-new"
    descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0), 0o777)
    with open(descriptor, "wb") as file:
        file.write(os.fsencode(script))
    disk.replace(temporary, path)
