"""Relates module specifiers to files, by their paths alone.

In `src/a/b.ts`, the specifiers `../log`, `../log.js` and `../log/index` all name the module `./src/log`.
"""

import posixpath
import re
from enum import IntEnum, auto

from ..base import Home
from ..names import Meaning

_EXTENSION = re.compile(r"\.[cm]?[jt]sx?$")
#: Node's modules that have another meaning without their prefix.
_ONLY_WITH_PREFIX = ("node:test", "node:sea", "node:sqlite")
#: Packages that throw when they are required.
ONLY_FOR_ES_MODULES = (("vitest",),)
_NODE_NAMES = """
    assert async_hooks buffer child_process cluster crypto dgram dns events fs http http2 https module net os path
    perf_hooks process querystring readline stream string_decoder timers tls tty url util v8 vm worker_threads zlib
"""
_NODE_MODULES = frozenset(_NODE_NAMES.split())


class Group(IntEnum):
    """Where a module comes from. Imports are usually sorted in this order."""

    NODE = auto()
    PACKAGE = auto()
    PROJECT = auto()


def group_of(specifier: str) -> Group:
    if specifier.startswith("node:") or specifier.split("/")[0] in _NODE_MODULES:
        return Group.NODE
    is_an_alias = specifier.startswith(("@/", "~", "#"))
    return Group.PROJECT if is_relative(specifier) or is_an_alias else Group.PACKAGE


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
