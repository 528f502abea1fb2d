"""Rewrites pathspecs so that they mean the same from the repository root as where they were given."""

import os
import posixpath
import re

from ..errors import ScopeError
from .repository import Repository

_MAGIC = re.compile(r":\(([^)]*)\)|:([/!^]*):?")
_SHORT = {"/": "top", "!": "exclude", "^": "exclude"}
_WILDCARD = re.compile(r"[*?\[\\]")


def _parse(pathspec: str) -> tuple[list[str], str]:
    if not (found := _MAGIC.match(pathspec)):
        return [], pathspec
    magic = found[1].split(",") if found[1] is not None else [_SHORT[sign] for sign in found[2]]
    return list(filter(None, magic)), pathspec[found.end() :]


def is_exclusion(pathspec: str) -> bool:
    return "exclude" in _parse(pathspec)[0]


def literal(path: str) -> str:
    return f":(literal){path}"


def path_from_root(repository: Repository, path: str, prefix: str | None = None) -> str:
    """A file name as the index spells it; the root itself is `.`."""
    given = path
    if os.path.isabs(path):
        # The last part stays as it is: a symlink in the repository is not the file that it points to.
        folder, name = os.path.split(os.path.normpath(path))
        real = os.path.realpath(path)
        path = real if real == repository.root else os.path.join(os.path.realpath(folder), name)
        same_drive = os.path.splitdrive(path)[0].lower() == os.path.splitdrive(repository.root)[0].lower()
        path, prefix = os.path.relpath(path, repository.root) if same_drive else "..", ""
    path = posixpath.normpath((repository.prefix if prefix is None else prefix) + path.replace(os.sep, "/"))
    if path == ".." or path.startswith("../") or "\0" in path:
        raise ScopeError(f"'{given}' is outside the repository", f"name a path under {repository.root}")
    return path


def from_root(repository: Repository, pathspec: str, prefix: str | None = None) -> str:
    if not pathspec:
        raise ScopeError("a pathspec is empty", "use '.' for the current folder")
    magic, path = (["literal"], pathspec) if repository.literal_pathspecs else _parse(pathspec)
    prefix = "" if "top" in magic else repository.prefix if prefix is None else prefix
    if _WILDCARD.search(prefix) and "literal" not in magic:
        prefix = _WILDCARD.sub(r"\\\g<0>", prefix) if _WILDCARD.search(path) else prefix
        magic += [] if _WILDCARD.search(path) else ["literal"]
    resolved = path_from_root(repository, path, prefix)
    resolved += "/" if path.endswith("/") and resolved != "." else ""
    if magic or resolved.startswith(":"):
        return f":({','.join(word for word in magic if word != 'top')}){resolved}"
    return resolved
