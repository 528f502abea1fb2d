"""Reads from a project's own files the oldest Python that it says it runs on."""

import re
import tomllib

from . import versions

_PYTHON_REQUIRES = {
    "setup.cfg": re.compile(r"(?m)^python_requires\s*[=:]\s*(.+)"),
    "setup.py": re.compile(r"""(?m)^[^#\n]*?\bpython_requires["']?\s*[=:][\s(]*["']([^"'\n]+)"""),
}
_BOUND = re.compile(r"(<=?|!=|[>=~^]*)\s*(\d{1,3})(?:\.(\d{1,3}))?[\w.*]*")


def declared_version(file_name: str, text: str) -> str | None:
    """The lower bound of a requirement such as `>=3.9,<4`, or the lowest one of Poetry's `~2.7 || ^3.8`."""
    lower_bounds = [_lower_bound(alternative) for alternative in _requirement(file_name, text).split("||")]
    lowest = min(filter(None, lower_bounds), default=None)
    return None if lowest is None else versions.nearest_known(*lowest)


def _requirement(file_name: str, text: str) -> str:
    if file_name in _PYTHON_REQUIRES:
        found = _PYTHON_REQUIRES[file_name].search(text)
        return found[1] if found else ""
    try:
        settings = tomllib.loads(text)
        for_poetry = settings.get("tool", {}).get("poetry", {}).get("dependencies", {}).get("python", "")
        return str(settings.get("project", {}).get("requires-python", for_poetry))
    except (ValueError, AttributeError, RecursionError):
        return ""  # Templates and test data hold such files too.


def _lower_bound(requirement: str) -> tuple[int, int] | None:
    bounds = _BOUND.findall(requirement)
    lower = [(int(major), int(minor or 0)) for sign, major, minor in bounds if not sign.startswith(("<", "!"))]
    return max(lower, default=None)
