"""What a language provides so that its real compiler can judge code, and the two ways to run a compiler."""

import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support import PROJECT

DRIVERS = Path(__file__).with_name("drivers")


@dataclass(frozen=True)
class Compiler:
    """The real compiler of a language."""

    language: str
    suffixes: tuple[str, ...]
    #: From files to the errors in each. An error has no position, so that it stays equal when its code moves.
    errors: Callable[[list[Path]], dict[Path, list[str]]]
    #: Patterns for the errors about unknown names, modules and types, which do not count.
    ignored: tuple[str, ...] = ()
    #: Functions that put a fragment, such as a lone statement, where the compiler can read it.
    wrappers: tuple[Callable[[str], str], ...] = ()

    def counts(self, error):
        return not any(re.search(pattern, error) for pattern in self.ignored)


def installed(pattern):
    """A path below .tools. The test is skipped without it.

    The PATH is not searched: it may hold a release that is too old for the cases, or a shim that needs the real HOME.
    """
    found = sorted(PROJECT.glob(f".tools/{pattern}"))
    if not found:
        pytest.skip(f".tools/{pattern} is not installed; .ci/run provides it")
    return found[-1]


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=300)


def ask_driver(command, files):
    """The errors that one process finds in all the files. It prints a line for each: the file, a tab, the error."""
    done = run(*command, *files)
    assert done.returncode == 0, done.stdout + done.stderr

    errors = {file: [] for file in files}
    for line in done.stdout.splitlines():
        file, _, error = line.partition("\t")
        errors[Path(file)].append(error)
    return errors


def ask_for_each(command, files, error_pattern):
    """The errors that a process for each file finds. The group of the pattern picks them from its output."""
    errors = {}
    for file in files:
        done = run(*command, file)
        output = done.stdout + done.stderr
        errors[file] = re.findall(error_pattern, output.replace(str(file), file.name), re.MULTILINE)
        assert done.returncode == 0 or errors[file], f"the compiler failed and named no error:\n{output}"
    return errors
