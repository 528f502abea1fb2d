"""Removes the pre-commit hook."""

from ..planning.context import Context
from ..precommit import install as script


def uninstall(context: Context) -> list[str]:
    """The paths that were removed. Someone else's hook is left alone."""
    return script.uninstall(context.repository)
