"""Structural code rewrites that are safe to run and easy to review. The API is in `astedit_git.api`."""

import sys

__version__ = "0.5.2"

# Any other module would fail on its syntax first.
if sys.version_info < (3, 11):  # noqa: UP036
    _found = ".".join(map(str, sys.version_info[:3]))
    sys.stderr.write(f"error: git astedit needs Python 3.11 or later, but {sys.executable} is {_found}\n")
    sys.stderr.write("hint: install it with a newer one; under pre-commit, set the hook's language_version\n")
    sys.exit(2)
