"""How this program can be started, from a hook script or by the person who reads its advice."""

import os
import sys
from functools import cache

from ..programs import find_program


def own_command() -> list[str]:
    """This program, by a path that works without its virtual environment on the PATH."""
    name = "git-astedit.exe" if os.name == "nt" else "git-astedit"
    as_started = os.path.abspath(sys.argv[0])
    beside_python = os.path.join(os.path.dirname(sys.executable), name)
    for path in (as_started, beside_python):
        if os.path.basename(path) == name and os.path.isfile(path):
            return [path.replace(os.sep, "/")]
    # -P keeps the repository's own modules from being imported in place of ours.
    return [sys.executable.replace(os.sep, "/"), "-P", "-m", "astedit_git"]


@cache
def command_for_user() -> list[str]:
    """The command to put in advice: `git astedit`, unless the user's shell lacks it, as when only a runner has it."""
    search_path = None
    if os.environ.get("PRE_COMMIT") == "1":
        # It imports psutil, which is slow.
        from .callers import path_of_user

        search_path = path_of_user()
    if find_program("git-astedit", search_path):
        return ["git", "astedit"]
    return own_command()
