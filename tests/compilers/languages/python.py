"""The compiler of the newest CPython."""

from textwrap import indent

from tests.compilers.base import DRIVERS, Compiler, ask_driver, installed


def errors(files):
    return ask_driver([installed("python/bin/python"), "-I", DRIVERS / "cpython.py"], files)


def in_function(text):
    return "def wrapper():\n" + indent(text, " ")


def in_async_loop(text):
    return "async def wrapper():\n while True:\n" + indent(text, "  ")


PYTHON = Compiler("python", (".py", ".pyi"), errors, wrappers=(in_function, in_async_loop))
