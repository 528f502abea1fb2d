"""The order of imports, and of the names within one, as isort and ruff have it by default."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from . import stdlib

_IMPORT = re.compile(r"(from|import)[\s\\]*([\w.]*)(?:[\s\\]+(?:as|import)[\s\\(]*(?:#.*\s*)*(\w*))?")


class Group(IntEnum):
    """The groups of imports, in the order in which they stand."""

    FUTURE = auto()
    STANDARD = auto()
    #: Other people's packages, and any of the project's that the file's path does not show to be its own.
    PACKAGE = auto()
    OWN = auto()
    RELATIVE = auto()


class Order(NamedTuple):
    """What statements are sorted by."""

    group: Group
    is_from: bool
    #: More dots come first.
    nearness: int
    module: str
    #: The first member, or the module's alias.
    item: tuple[int, str, str]

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]

    def by_module(self) -> "Order":
        """The order in a file that mixes `import` and `from` statements."""
        return self._replace(is_from=False, item=self.item if self.is_from else (-2, "", ""))


def order_of(statement: str, own_package: str) -> Order:
    found = _IMPORT.match(statement)
    keyword, module, item = found.groups("") if found else ("import", "", "")
    dots = len(module) - len(module.lstrip("."))
    group = _group_of(module.partition(".")[0], own_package)
    return Order(group, keyword == "from", -dots, _natural(module.lstrip(".").lower()), order_of_item(item))


def _group_of(package: str, own_package: str) -> Group:
    if not package:
        return Group.RELATIVE
    if package == "__future__":
        return Group.FUTURE
    if package in stdlib.MODULES:
        return Group.STANDARD
    return Group.OWN if package == own_package else Group.PACKAGE


def order_of_item(text: str) -> tuple[int, str, str]:
    """A `*`, then constants, then classes, then the rest."""
    name = text.partition(" ")[0]
    if not name:
        rank = -1
    elif name.isupper() and len(name) > 1:
        rank = 0
    elif name[0].isupper():
        rank = 1
    else:
        rank = 2
    return rank, _natural(name.lower()), text


def _natural(name: str) -> str:
    """A key by which `int8` comes before `int16`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
