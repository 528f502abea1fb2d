"""Clang, for C and C++."""

import re
from functools import partial

from tests.compilers.base import Compiler, ask_for_each, installed

INCLUDE = re.compile(rb'#\s*include\s*[<"](\w[\w./-]*)[>"]')
IGNORED = (
    r"undeclared (identifier|function|library function)",
    r"^unknown type name",
    r"^no (member|type|template) named",
    r"^no (matching|viable) ",
    r"incomplete (definition of )?type",
    r"incompatible .*(type|conversion)",
    r"^cannot initialize ",
    r"^invalid operands ",
    r"^member reference ",
    r"^indirection requires pointer",
)


def errors(standard, files):
    headers = files[0].with_name("headers")
    for file in files:
        _write_empty_headers(file, headers)
    options = ["-fsyntax-only", "-w", "-ferror-limit=0", "-fno-spell-checking", "-idirafter", headers]
    command = [installed("clang/bin/clang++"), *standard, *options]
    return ask_for_each(command, files, r"^\S+:\d+:\d+: (?:fatal )?error: (.*)")


def _write_empty_headers(file, folder):
    """Clang gives up at a header that it cannot find. It reads these only where it has no real one."""
    for name in INCLUDE.findall(file.read_bytes()):
        header = folder / name.decode()
        header.parent.mkdir(parents=True, exist_ok=True)
        header.touch()


def in_function(text):
    return f"void wrapper() {{\n{text}\n}}\n"


C = Compiler("c", (".c", ".h"), partial(errors, ["-xc", "-std=gnu23"]), IGNORED, (in_function,))
CPP = Compiler("cpp", (".cpp", ".cc", ".hpp"), partial(errors, ["-xc++", "-std=gnu++23"]), IGNORED, (in_function,))
