"""Finds the formatters that a project uses, from the files at its root. It only suggests them, and runs none."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..git import index
from ..git.repository import Repository
from ..git.worktree import Unreadable, Worktree
from ..languages.base import KnownFormatter
from ..languages.catalog import language_by_extension, load_language
from ..programs import find_program
from . import settings

#: Where a project may keep a formatter that is not on the PATH.
_PROGRAM_FOLDERS = ("node_modules/.bin", ".venv/bin")


class FormatterSetting(NamedTuple):
    """What to put in git's configuration, so that rewrites get a project's formatter."""

    name: str
    key: str
    command: str
    #: The command's program is a file in the worktree.
    is_in_the_checkout: bool = False


def useful_formatters(repository: Repository) -> list[FormatterSetting]:
    paths = index.paths(repository, (), "--cached", "--others", "--exclude-standard")
    at_the_root = [path for path in paths if "/" not in path]
    already_set = settings.commands(repository)
    found = {}
    for language in sorted({*filter(None, map(language_by_extension, paths))}):
        if settings.covering(language, already_set):
            continue
        known = load_language(language).formatters
        used = next((formatter for formatter in known if _is_used(repository, formatter, at_the_root)), None)
        if used:
            key = settings.key_for(language)
            found[key] = _setting(repository, used, key)
    return list(found.values())


def _is_used(repository: Repository, formatter: KnownFormatter, paths: Sequence[str]) -> bool:
    for glob, sign in formatter.signs.items():
        for path in paths:
            if fnmatchcase(path, glob) and re.search(sign, _text_of(repository, path)):
                return True
    return False


def _text_of(repository: Repository, path: str) -> str:
    try:
        return os.fsdecode(Worktree(repository.root).read(path) or b"")
    except Unreadable:
        return ""


def _setting(repository: Repository, formatter: KnownFormatter, key: str) -> FormatterSetting:
    """The setting for a formatter: with the program on the PATH, or failing that with the project's own copy."""
    if not find_program(formatter.name):
        for folder in _PROGRAM_FOLDERS:
            if os.path.isfile(os.path.join(repository.root, folder, formatter.name)):
                return FormatterSetting(formatter.name, key, f"{folder}/{formatter.command}", is_in_the_checkout=True)
    return FormatterSetting(formatter.name, key, formatter.command)
