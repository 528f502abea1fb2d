"""Finds the oldest Python that each project in a repository says it runs on."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping

from ..git import index
from ..git.repository import Repository
from ..rewrite.python import versions
from .files import Files

#: A folder's first file that declares a version counts.
FILE_NAMES = ("pyproject.toml", "setup.cfg", "setup.py")
PATHSPECS = tuple(f":(glob)**/{name}" for name in FILE_NAMES)

_PYTHON_REQUIRES = {
    "setup.cfg": re.compile(r"(?m)^python_requires\s*[=:]\s*(.+)"),
    "setup.py": re.compile(r"""(?m)^[^#\n]*?\bpython_requires["']?\s*[=:][\s(]*["']([^"'\n]+)"""),
}
_BOUND = re.compile(r"(<=?|!=|[>=~^]*)\s*(\d{1,3})(?:\.(\d{1,3}))?[\w.*]*")


def declared(paths: Iterable[str], read: Callable[[str], bytes]) -> dict[str, str]:
    """The version for each folder that declares one. A folder ends in a slash, and the root is empty."""
    found: dict[str, str] = {}
    for path in sorted(paths):
        name = posixpath.basename(path)
        text = read(path).decode("utf-8-sig", "replace")
        if version := _oldest(_requirement(name, text)):
            found.setdefault(path.removesuffix(name), version)
    return found


def in_worktree(repository: Repository, files: Files) -> dict[str, str]:
    locations = {path: os.path.join(repository.root, path) for path in index.paths(repository, PATHSPECS)}
    present = [path for path, location in locations.items() if files.is_file(location)]
    return declared(present, lambda path: files.read(locations[path]))


def in_index(repository: Repository) -> dict[str, str]:
    entries = {path: e for path, e in index.entries(repository, PATHSPECS).items() if e.mode.startswith("100")}
    blobs = repository.read_objects(entry.blob for entry in entries.values())
    return declared(entries, lambda path: blobs[entries[path].blob])


def version_for(path: str, by_folder: Mapping[str, str]) -> str:
    """The version of the nearest folder above the path that declares one."""
    end = len(path)
    while by_folder and end >= 0:
        end = path.rfind("/", 0, end)
        if (folder := path[: end + 1]) in by_folder:
            return by_folder[folder]
    return versions.DEFAULT


def _requirement(name: str, text: str) -> str:
    if name != "pyproject.toml":
        found = _PYTHON_REQUIRES[name].search(text)
        return found[1] if found else ""
    import tomllib

    try:
        settings = tomllib.loads(text)
        poetry = settings.get("tool", {}).get("poetry", {}).get("dependencies", {}).get("python", "")
        return str(settings.get("project", {}).get("requires-python", poetry))
    except (ValueError, AttributeError, RecursionError):
        return ""  # Templates and test data hold such files too.


def _oldest(requirement: str) -> str | None:
    """The lower bound of `>=3.9,<4`, or the lowest one of Poetry's `~2.7 || ^3.8`."""
    lower_bounds = []
    for alternative in requirement.split("||"):
        bounds = [
            (int(major), int(minor or 0)) for sign, major, minor in _BOUND.findall(alternative) if _is_lower(sign)
        ]
        if bounds:
            lower_bounds.append(max(bounds))
    return versions.nearest_known(*min(lower_bounds)) if lower_bounds else None


def _is_lower(sign: str) -> bool:
    return not sign.startswith(("<", "!"))
