"""The expected results of all the tables of `Rewritten` and `Held` cases in the test suite.

A table is found if it is a dict at the top level of a test module, or is written inside `@each(...)`.
"""

import importlib
import inspect
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

import pytest

from tests.rewrite.tables import Held, Rewritten, block
from tests.support import PROJECT

#: How `each` names the copies that it makes of a case.
COPIES = (", padded", ", on Windows")


@dataclass(frozen=True)
class Expectation:
    """One text that a case accepts as the result of rewriting `before`."""

    name: str
    path: str
    before: str
    result: str

    @property
    def suffix(self):
        return PurePosixPath(self.path).suffix


@cache
def all_expectations():
    found = []
    for file in sorted(PROJECT.glob("tests/**/test_*.py")):
        relative = file.relative_to(PROJECT)
        found += expectations_in(_globals_of(relative), relative.as_posix())
    return found


def _globals_of(file):
    """A module that skips itself, for want of an optional package, has none. It must not skip our test too."""
    try:
        module = importlib.import_module(".".join(file.with_suffix("").parts))
    except pytest.skip.Exception:
        return {}
    return vars(module)


def expectations_in(namespace, file):
    """The expectations among the globals of one module. One that is written twice keeps its first name."""
    found = {}
    for name, case in [*_cases_in_dicts(namespace), *_cases_in_decorators(namespace)]:
        for result in _results_of(case):
            expectation = Expectation(f"{file}::{name}", case.path, case.before, result)
            found.setdefault((case.path, case.before, result), expectation)
    return list(found.values())


def _cases_in_dicts(namespace):
    tables = {name: value for name, value in namespace.items() if isinstance(value, dict)}
    for table_name, table in tables.items():
        for name, case in table.items():
            if isinstance(case, Rewritten | Held):
                yield f"{table_name}[{name}]", case.with_texts(block)


def _cases_in_decorators(namespace):
    for test in filter(inspect.isfunction, namespace.values()):
        for mark in getattr(test, "pytestmark", ()):
            for name, case in _runs_of(mark):
                if isinstance(case, Rewritten | Held) and not name.endswith(COPIES):
                    yield f"{test.__name__}[{name}]", case


def _runs_of(mark):
    """The names and cases in a mark that `each` made."""
    names = mark.kwargs.get("ids")
    if not isinstance(names, dict):
        return []
    _, cases = mark.args
    return zip(names, cases, strict=True)


def _results_of(case):
    if isinstance(case, Rewritten):
        return [case.after]
    return case.or_repaired
