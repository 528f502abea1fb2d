"""How this program can be started, from a hook script or by the person who reads its advice."""

import os
import sys
from functools import cache

from ..programs import find_program


def own_command() -> list[str]:
    """This program, by a path that works without its virtual environment on the PATH."""
    beside = os.path.join(os.path.dirname(sys.executable), "git-astedit.exe" if os.name == "nt" else "git-astedit")
    for path in (os.path.abspath(sys.argv[0]), beside):
        if os.path.basename(path) == os.path.basename(beside) and os.path.isfile(path):
            return [path.replace(os.sep, "/")]
    # -P keeps the repository's own modules from being imported in place of ours.
    return [sys.executable.replace(os.sep, "/"), "-P", "-m", "astedit_git"]


@cache
def command_for_user() -> list[str]:
    """`git astedit` if that works in the user's shell. It does not for a copy that only a hook runner has."""
    search_path = None
    if os.environ.get("PRE_COMMIT") == "1":
        from .callers import path_of_user

        search_path = path_of_user()
    return ["git", "astedit"] if find_program("git-astedit", search_path) else own_command()
