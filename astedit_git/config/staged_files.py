"""Reads rules and settings as they are staged. What is committed must not depend on an edit that is not."""

import os
from collections.abc import Iterable
from functools import partial

from ..git import index, pathspec
from ..git.repository import Repository
from . import python_targets
from .files import Files

_SETTINGS = (":(icase)*.yml", ":(icase)*.yaml", "*prek.toml", *python_targets.PATHSPECS)


def staged_files(repository: Repository, named: Iterable[str] = ()) -> Files:
    """`named` are rule files from the current folder, which may have any extension."""
    root = os.path.join(repository.root, "")
    real_paths = (os.path.realpath(os.path.join(repository.cwd, path)) for path in named)
    inside = [pathspec.literal(path[len(root) :].replace(os.sep, "/")) for path in real_paths if path.startswith(root)]
    differing = index.differences(repository, "diff-files", "--ignore-submodules", "--", *_SETTINGS, *inside)
    readers = {
        os.path.normpath(root + path): partial(repository.run, "cat-file", "--filters", f"--path={path}", staged.blob)
        for path, (staged, _) in differing.items()
        if staged and staged.mode.startswith("100")
    }
    return Files(readers)
