"""Relates Python's modules to files, by their paths alone.

Seen from the folder that a rule governs, `src/shop/cart.py` is the module `shop.cart`. So in that file
`from .util import save` imports from `shop.util`.
"""

from ..base import Home
from ..names import BUILTINS, Meaning


def package_of(home: Home) -> Meaning:
    """The package that a file's relative imports start from."""
    folders = home.path.removeprefix(home.folder).split("/")[:-1]
    return _without_src(tuple(folders))


def module_of(home: Home) -> Meaning:
    stem = home.path.rpartition("/")[2].partition(".")[0]
    return package_of(home) if stem == "__init__" else (*package_of(home), stem)


def resolved(spelling: str, home: Home) -> Meaning:
    """The module that an import statement in a file names."""
    dots = len(spelling) - len(spelling.lstrip("."))
    parts = tuple(part for part in spelling.split(".") if part)
    if not dots:
        return (BUILTINS,) if parts == ("builtins",) else parts
    package = package_of(home)
    levels_up = dots - 1
    if levels_up > len(package):
        return ("..",) * (levels_up - len(package)) + parts
    start = package[: len(package) - levels_up]
    return (*start, *parts) if start else _without_src(parts)


def absolute_spelling(module: Meaning) -> str:
    return "builtins" if module == (BUILTINS,) else ".".join(module)


def relative_spelling(module: Meaning, home: Home) -> str:
    """A module as a relative import in a file spells it. That takes a package that both are in; else it is absolute."""
    package = package_of(home)
    shared = 0
    while shared < min(len(package), len(module)) and package[shared] == module[shared]:
        shared += 1
    if shared == 0 and module:
        return absolute_spelling(module)
    return "." * (len(package) - shared + 1) + ".".join(module[shared:])


def _without_src(parts: Meaning) -> Meaning:
    return parts[1:] if parts[:1] == ("src",) else parts
