"""Keeps rule files, their tests and their snapshots from being rewritten. A rule for YAML could match its own text."""

import os
from collections.abc import Iterable, Sequence

from . import discovery
from .files import Files


def protected_names(paths: Iterable[str], root: str, files: Files) -> tuple[str, ...]:
    """The names from the root of those files and folders that are in the repository, in order."""
    names: set[str] = set()
    for path in paths:
        name = discovery.name_from_root(path, root)
        is_below_root = not os.path.isabs(name) and not name.startswith("..")
        if is_below_root:
            names.add(name)
        elif os.path.realpath(path) == root:
            # The root has no name, so its files are listed in its place.
            names.update(discovery.name_from_root(file, root) for file in discovery.files_at(path, files))
    return tuple(sorted(names))


def is_protected(path: str, protected: Sequence[str]) -> bool:
    """Whether a path is a rule file, or a YAML file in a folder of rules, tests or snapshots."""
    if path in protected:
        return True
    return discovery.is_yaml(path) and any(path.startswith(f"{folder}/") for folder in protected)
