"""Every error that reaches a user: a code, a message, a hint and an exit status."""

import os
from collections.abc import Iterable
from typing import NamedTuple

_WIDEST_PATH_COLUMN = 60


class AsteditError(Exception):
    """A problem to report to the user.

    `message` names it, `details` are the lines under that, and `hint` gives the way out. `code` is its name in JSON,
    and `status` is the exit status.
    """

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


class FormatterError(AsteditError):
    code = "formatter"


class NoFormatterError(FormatterError):
    """A recipe was formatted, and this user has no formatter for it."""


class NewerFormatError(PlanError):
    """Something was stored by a later release."""


class HookError(AsteditError):
    code = "hook"


class InternalError(AsteditError):
    """A bug of ours."""

    code = "internal"

    def __init__(self, cause: BaseException) -> None:
        super().__init__(f"a bug in git-astedit: {describe_bug(cause)}", "please report it, with the command")


class Stale(NamedTuple):
    """One side of a file that is no longer what a plan needs."""

    path: str
    #: `index` or `worktree`.
    side: str
    why: str = "changed"


class StaleError(AsteditError):
    """Files have changed since the plan was made. The details are a table of them."""

    code = "stale"
    status = 3

    def __init__(self, message: str, stale: Iterable[Stale], hint: str, kept: Iterable[str] = ()) -> None:
        self.stale = tuple(sorted(set(stale)))
        #: Files that were saved during the write. They were left as they are, and may hold the rewrite.
        self.kept = tuple(kept)
        width = min(_WIDEST_PATH_COLUMN, max(len(row.path) for row in self.stale))
        rows = (f"{row.path:<{width}}  {row.why} in the {row.side}" for row in self.stale)
        super().__init__(message, hint, rows)


class ConflictError(StaleError):
    """Later edits stand in the way of an undo."""

    code = "conflict"


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint that names the closest choice. If none is close, it is `otherwise`, or lists them all."""
    import difflib

    known = {choice.lower(): choice for choice in sorted(choices)}
    close = difflib.get_close_matches(word.lower(), known, n=1)
    if close:
        return f"did you mean '{known[close[0]]}'?"
    if otherwise:
        return otherwise
    if known:
        return f"choose from: {', '.join(known.values())}"
    return ""


def describe(error: OSError) -> str:
    """The file and what went wrong with it, without Python's `[Errno 13]`."""
    reason = error.strerror or str(error)
    if isinstance(error.filename, str):
        return f"{error.filename}: {reason}"
    return reason


def describe_bug(error: BaseException) -> str:
    """The exception and where it was raised, on one line."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:200]} ({os.path.basename(frame.filename)}:{frame.lineno})"


def from_os_error(error: OSError) -> WriteError:
    return WriteError(describe(error), "check the free space and the permissions")


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun}s"
