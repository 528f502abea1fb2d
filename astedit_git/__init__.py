"""Structural code rewrites that are safe to run and easy to review. The API is in `astedit_git.api`."""

__version__ = "0.5.0"
