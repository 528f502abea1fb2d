"""Rewrites pathspecs so that they mean the same from the repository root as where they were given.

A pathspec is a path or a pattern, perhaps after what git calls magic: `:(exclude,icase)a.py`, or in short `:!a.py`.
"""

import os
import posixpath
import re

from ..errors import ScopeError
from .repository import Repository

_MAGIC = re.compile(r":\((?P<words>[^)]*)\)|:(?P<signs>[/!^]*):?")
_WORD_FOR_SIGN = {"/": "top", "!": "exclude", "^": "exclude"}
_WILDCARD = re.compile(r"[*?\[\\]")


def is_exclusion(pathspec: str) -> bool:
    magic, _ = _parse(pathspec)
    return "exclude" in magic


def named_path(pathspec: str) -> str | None:
    """The path that a pathspec from the root spells, if it has no magic that would make it mean any other."""
    magic, path = _parse(pathspec)
    return path if set(magic) <= {"literal"} else None


def literal(path: str) -> str:
    """The pathspec for exactly this path, whatever characters it has."""
    return f":(literal){path}"


def from_root(repository: Repository, pathspec: str, prefix: str | None = None) -> str:
    """A pathspec as it is spelt at the root. `prefix` is the folder where it was given, by default the current one.

    In `src/`, `*.py` becomes `src/*.py`, `:!old/` becomes `:(exclude)src/old/`, and `:/a.py` becomes `:()a.py`.
    """
    if not pathspec:
        raise ScopeError("a pathspec is empty", "use '.' for the current folder")
    if repository.literal_pathspecs:
        magic, path = ["literal"], pathspec
    else:
        magic, path = _parse(pathspec)

    if "top" in magic:
        prefix = ""
    elif prefix is None:
        prefix = repository.prefix
    # The folder's name, such as `[id]/`, must not turn into a pattern.
    if _WILDCARD.search(prefix) and "literal" not in magic:
        if _WILDCARD.search(path):
            prefix = _WILDCARD.sub(r"\\\g<0>", prefix)
        else:
            magic.append("literal")

    resolved = path_from_root(repository, path, prefix)
    if path.endswith("/") and resolved != ".":
        resolved += "/"
    return _spell(magic, resolved)


def path_from_root(repository: Repository, path: str, prefix: str | None = None) -> str:
    """A file name as the index spells it; the root itself is `.`."""
    if prefix is None:
        prefix = repository.prefix
    if os.path.isabs(path):
        joined = _relative_to(repository.root, path).replace(os.sep, "/")
    else:
        joined = prefix + path.replace(os.sep, "/")
    resolved = posixpath.normpath(joined)
    if resolved == ".." or resolved.startswith("../") or "\0" in resolved:
        raise ScopeError(f"'{path}' is outside the repository", f"name a path under {repository.root}")
    return resolved


def _relative_to(root: str, absolute: str) -> str:
    """The way from the root to a path. It starts with `..` if the path is outside."""
    if os.path.realpath(absolute) == root:
        return "."
    # The last part stays as it is: a symlink in the repository is not the file that it points to.
    folder, name = os.path.split(os.path.normpath(absolute))
    real = os.path.join(os.path.realpath(folder), name)
    if _drive(real) != _drive(root):
        return ".."
    return os.path.relpath(real, root)


def _drive(path: str) -> str:
    drive, _ = os.path.splitdrive(path)
    return drive.lower()


def _parse(pathspec: str) -> tuple[list[str], str]:
    """The words of a pathspec's magic, and its path."""
    found = _MAGIC.match(pathspec)
    if found is None:
        return [], pathspec
    path = pathspec[found.end() :]
    if found["words"] is None:
        return [_WORD_FOR_SIGN[sign] for sign in found["signs"]], path
    return [word for word in found["words"].split(",") if word], path


def _spell(magic: list[str], path: str) -> str:
    """The pathspec for a path from the root, where `top` goes without saying."""
    if not magic and not path.startswith(":"):
        return path
    words = ",".join(word for word in magic if word != "top")
    return f":({words}){path}"
