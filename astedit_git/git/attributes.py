"""The git attributes that keep rules from a file."""

import contextlib
from collections.abc import Collection
from enum import Enum, auto

from .repository import Repository, join, split

_OURS = "astedit"
_GENERATED = "linguist-generated"


class Mark(Enum):
    """What a file's attributes say of it."""

    #: `-astedit`
    LEFT_OUT = auto()
    GENERATED = auto()
    #: `-linguist-generated`, which overrules what its first lines say.
    NOT_GENERATED = auto()


def marks(repository: Repository, paths: Collection[str]) -> dict[str, Mark]:
    """The mark of each path that has one."""
    if not paths:
        return {}
    # Each attribute that is specified gets three fields: the path, its name and its value.
    fields = split(repository.run("check-attr", "-z", "--all", "--stdin", stdin=join(paths)))
    found = {}
    for path, name, value in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        is_on = value not in ("unset", "false")
        if name == _OURS and not is_on:
            found[path] = Mark.LEFT_OUT
        elif name == _GENERATED:
            found.setdefault(path, Mark.GENERATED if is_on else Mark.NOT_GENERATED)
    return found


def has_private_marks(repository: Repository) -> bool:
    """Whether `info/attributes` may give any mark. No other clone has that file, and git always reads it."""
    with contextlib.suppress(OSError), open(repository.git_path("info/attributes"), "rb") as file:
        text = file.read()
        return any(name.encode() in text for name in (_OURS, _GENERATED))
    return False
