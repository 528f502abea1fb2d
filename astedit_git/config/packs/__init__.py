"""The built-in packs of rules. Each `.yml` file in this folder is one, and `--pack` takes its name."""

import os

from ...errors import UsageError, suggest

_FOLDER = os.path.dirname(__file__)
_EXTENSION = ".yml"


def names() -> list[str]:
    files = [file for file in os.listdir(_FOLDER) if file.endswith(_EXTENSION)]
    return sorted(file.removesuffix(_EXTENSION) for file in files)


def path_of(name: str) -> str:
    known = names()
    if name not in known:
        raise UsageError(f"unknown pack '{name}'", suggest(name, known))
    return os.path.join(_FOLDER, name + _EXTENSION)
