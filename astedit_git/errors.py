"""Every error that reaches a user: a code, a message, a hint and an exit status."""

import os
from collections.abc import Iterable
from typing import NamedTuple


class AsteditError(Exception):
    """`message` names the problem, `details` are the lines under it, and `hint` gives the way out."""

    code = "error"
    status = 2

    def __init__(self, message: str, hint: str = "", details: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.details = tuple(details)


class UsageError(AsteditError):
    code = "usage"


class RepositoryError(AsteditError):
    code = "repository"


class GitError(AsteditError):
    code = "git"


class RuleError(AsteditError):
    code = "rule"


class NoRulesError(AsteditError):
    code = "no-rules"


class ScopeError(AsteditError):
    code = "scope"


class PlanError(AsteditError):
    code = "plan"


class DamagedError(AsteditError):
    code = "damaged"


class LockedError(AsteditError):
    code = "locked"


class WriteError(AsteditError):
    code = "write"


class CommitError(AsteditError):
    code = "commit"


class HookError(AsteditError):
    code = "hook"


class InternalError(AsteditError):
    """A bug of ours."""

    code = "internal"

    def __init__(self, cause: BaseException) -> None:
        super().__init__(f"a bug in git-astedit: {describe_bug(cause)}", "please report it, with the command")


class Stale(NamedTuple):
    path: str
    side: str
    why: str = "changed"


class StaleError(AsteditError):
    code = "stale"
    status = 3

    def __init__(self, message: str, stale: Iterable[Stale], hint: str, kept: Iterable[str] = ()) -> None:
        self.stale = tuple(sorted(set(stale)))
        #: Files that were saved during the write. They were left as they are, and may hold the rewrite.
        self.kept = tuple(kept)
        width = min(60, max(len(row.path) for row in self.stale))
        rows = (f"{row.path:<{width}}  {row.why} in the {row.side}" for row in self.stale)
        super().__init__(message, hint, rows)


class ConflictError(StaleError):
    code = "conflict"


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the closest choice."""
    import difflib

    known = {choice.lower(): choice for choice in sorted(choices)}
    if close := difflib.get_close_matches(word.lower(), known, n=1):
        return f"did you mean '{known[close[0]]}'?"
    return otherwise or (f"choose from: {', '.join(known.values())}" if known else "")


def describe(error: OSError) -> str:
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if isinstance(error.filename, str) else reason


def describe_bug(error: BaseException) -> str:
    """The exception and where it was raised, on one line."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:200]} ({os.path.basename(frame.filename)}:{frame.lineno})"


def from_os_error(error: OSError) -> WriteError:
    return WriteError(describe(error), "check the free space and the permissions")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
