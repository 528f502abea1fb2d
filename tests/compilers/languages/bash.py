"""Bash, which reads a script without running it."""

from tests.compilers.base import Compiler, ask_for_each
from tests.support import tool


def errors(files):
    # After an error it quotes the line, in a message that starts with a backtick.
    return ask_for_each([tool("bash"), "-n", "-O", "extglob"], files, r": line \d+: ([^`].*)")


BASH = Compiler("bash", (".sh", ".bash"), errors)
