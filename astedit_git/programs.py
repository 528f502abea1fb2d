"""Finds the programs that the tool runs, without ever picking one that the repository holds."""

import os


def find_program(name: str, search_path: str | None = None) -> str | None:
    """The absolute path of a program on the PATH.

    Left to itself, Windows looks in the current folder first, and any system does for a relative entry of the
    PATH. The current folder is usually the repository, so only absolute entries count here.
    """
    if search_path is None:
        search_path = os.environ.get("PATH", os.defpath)
    if os.name == "nt":
        name += ".exe"
    for folder in filter(os.path.isabs, search_path.split(os.pathsep)):
        path = os.path.join(folder, name)
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None
