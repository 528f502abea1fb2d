"""Prism, the parser of Ruby itself."""

from tests.compilers.base import DRIVERS, Compiler, ask_driver, installed


def errors(files):
    return ask_driver([installed("ruby/bin/ruby"), DRIVERS / "errors.rb"], files)


def in_loop(text):
    return f"def wrapper\nloop do\n{text}\nend\nend\n"


RUBY = Compiler("ruby", (".rb",), errors, wrappers=(in_loop,))
