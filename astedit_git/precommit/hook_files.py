"""Finds and reads the scripts in a repository's folder of hooks."""

import os

from ..git.repository import Repository

PRE_COMMIT = "pre-commit"


def pre_commit_path(repository: Repository) -> str:
    """The script that git runs before a commit, whether it exists or not."""
    return os.path.join(repository.git_path("hooks"), PRE_COMMIT)


def read_script(path: str) -> bytes:
    """A hook's contents; empty if no file is there."""
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read()
