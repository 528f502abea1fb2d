"""The errors of a write that did not go through. Each tells the truth about what is in the files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..errors import AsteditError, Stale, WriteError, describe


class Changed(Exception):
    """Something is not as it was planned. Everything but the `kept` files has been rolled back."""

    def __init__(self, stale: Iterable[Stale], kept: Sequence[str] = ()) -> None:
        self.stale = list(stale)
        self.kept = tuple(kept)


def changed_in_worktree(*paths: str) -> Changed:
    return Changed(Stale(path, "worktree") for path in paths)


def what_was_written(kept: Sequence[str], change: str = "the rewrite") -> str:
    """The truth about a write that was rolled back. A file that someone saved meanwhile is never overwritten."""
    if not kept:
        return "nothing was written"
    return f"it was rolled back, but {change} may remain in what was saved meanwhile: {', '.join(kept)}"


def after_rollback(error: BaseException, kept: Sequence[str]) -> BaseException:
    """What to raise for a write that this error stopped, and that was rolled back."""
    written = what_was_written(kept)
    if isinstance(error, Changed):
        return Changed(error.stale, kept)
    if isinstance(error, OSError):
        hint = "free some space or correct the permissions, then run the command again"
        return WriteError(f"cannot write {describe(error)}; {written}", hint)
    if isinstance(error, AsteditError):
        return type(error)(f"{error.message}; {written}", error.hint, error.details)
    if kept:
        return WriteError(f"the write was interrupted; {written}", "look at 'git diff'")
    return error


def unsettled(error: OSError | AsteditError) -> WriteError:
    """What to raise for a write that could be neither kept nor rolled back."""
    problem = describe(error) if isinstance(error, OSError) else error.message
    return WriteError(
        f"the write could not be settled, so files may hold the rewrite: {problem}",
        "correct that, then run 'git astedit recover'",
    )


@contextmanager
def as_problem_of(path: str) -> Iterator[None]:
    """Make errors name the user's file, not the companion that they came from."""
    try:
        yield
    except FileNotFoundError:
        raise changed_in_worktree(path) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
