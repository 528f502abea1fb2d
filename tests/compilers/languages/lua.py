"""The compiler of Lua."""

from tests.compilers.base import Compiler, ask_for_each, installed


def errors(files):
    return ask_for_each([installed("lua/bin/luac"), "-p"], files, r":\d+: (.*)")


LUA = Compiler("lua", (".lua",), errors)
