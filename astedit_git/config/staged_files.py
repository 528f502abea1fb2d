"""Reads rules and settings as they are staged. What is committed must not depend on an edit that is not."""

import os
from collections.abc import Callable, Iterable
from functools import partial

from ..git import index, pathspec
from ..git.repository import Command, Repository
from . import versions
from .files import Files

_SETTINGS = (":(icase)*.yml", ":(icase)*.yaml", "*prek.toml")


def staged_files(repository: Repository, named: Iterable[str] = ()) -> Files:
    """The disk, with the staged version of each file of rules or settings that has unstaged edits.

    `named` are rule files from the current folder, which may have any extension.
    """
    unstaged = index.differences_in(repository.run(*list_edited_settings(repository, named)))
    readers: dict[str, Callable[[], bytes]] = {}
    for path, difference in unstaged.items():
        staged = difference.old
        if staged is None or not staged.is_regular_file:
            continue
        on_disk = os.path.normpath(os.path.join(repository.root, path))
        readers[on_disk] = partial(repository.run, "cat-file", "--filters", f"--path={path}", staged.blob)
    return Files(readers)


def list_edited_settings(repository: Repository, named: Iterable[str]) -> Command:
    """The command with which `staged_files` finds those files."""
    pathspecs = [*_SETTINGS, *versions.pathspecs(), *_pathspecs_for(repository, named)]
    return *index.FOR_FEW_FILES, *index.diff_command("diff-files", "--ignore-submodules", "--", *pathspecs)


def _pathspecs_for(repository: Repository, named: Iterable[str]) -> list[str]:
    """A pathspec for each of these paths that is in the repository."""
    root = os.path.join(repository.root, "")
    pathspecs = []
    for path in named:
        real = os.path.realpath(os.path.join(repository.cwd, path))
        if real.startswith(root):
            pathspecs.append(pathspec.literal(real.removeprefix(root).replace(os.sep, "/")))
    return pathspecs
