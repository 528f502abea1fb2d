"""What an import path tells about its package.

A package declares its own name, so a file that imports it without an alias does not say what that name is.
"""

import re

_STANDARD_FOLDERS = """
    archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt go
    hash html image index internal io iter log maps math mime net os path plugin reflect regexp runtime slices sort
    strconv strings structs sync syscall testing text time unicode unique unsafe weak
"""
_STANDARD = frozenset(_STANDARD_FOLDERS.split())
_VERSION = re.compile(r"[/.]v\d+$")


def is_standard(path: str) -> bool:
    return path.partition("/")[0] in _STANDARD


def conventional_names(path: str) -> list[str]:
    """The names that a path spells out: `yaml` for `gopkg.in/yaml.v3`, and `core` or `v1` for `k8s.io/api/core/v1`."""
    folders = [_last_folder(_VERSION.sub("", path))]
    if not is_standard(path):
        folders.append(_last_folder(path))
    return [folder for folder in dict.fromkeys(folders) if folder.isidentifier()]


def possible_names(path: str) -> list[str]:
    """The conventional names, and then guesses such as `isatty` for `github.com/mattn/go-isatty`."""
    words = re.findall(r"\w+", _last_folder(_VERSION.sub("", path)))
    own_words = [word for word in words if word not in ("go", "golang")]
    guesses = [guess for guess in (*own_words, "".join(own_words), "".join(words)) if guess.isidentifier()]
    return list(dict.fromkeys([*conventional_names(path), *guesses]))


def _last_folder(path: str) -> str:
    return path.rpartition("/")[2]
