"""Relates module specifiers to files, by their paths alone.

In `src/a/b.ts`, the specifiers `../log`, `../log.js` and `../log/index` all name the module `./src/log`.
"""

import posixpath
import re

from ..base import Home
from ..names import Meaning

_EXTENSION = re.compile(r"\.[cm]?[jt]sx?$")
#: Node's modules that have another meaning without their prefix.
_ONLY_WITH_PREFIX = ("node:test", "node:sea", "node:sqlite")


def is_relative(specifier: str) -> bool:
    return specifier in (".", "..") or specifier.startswith(("./", "../"))


def resolved(specifier: str, home: Home) -> Meaning:
    if is_relative(specifier):
        return module_at(path_from_root(specifier, home))
    return (specifier if specifier in _ONLY_WITH_PREFIX else specifier.removeprefix("node:"),)


def module_at(path: str) -> Meaning:
    """The module of the file or folder at a path from the root."""
    return (f"./{_EXTENSION.sub('', path)}".removesuffix("/index").removesuffix("/."),)


def path_from_root(specifier: str, home: Home) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(home.path), specifier))


def specifier_for(path: str, home: Home) -> str:
    """The relative specifier with which a file reaches a path from the root."""
    start = [part for part in posixpath.dirname(home.path).split("/") if part]
    goal = [part for part in path.split("/") if part != "."]
    shared = 0
    # The goal's last part is a file, even if the start has a folder of that name.
    while shared < min(len(start), len(goal) - 1) and start[shared] == goal[shared]:
        shared += 1
    return "/".join([*([".."] * (len(start) - shared) or ["."]), *goal[shared:]])
