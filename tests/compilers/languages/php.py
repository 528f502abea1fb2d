"""PHP, which compiles a file without running it."""

from tests.compilers.base import Compiler, ask_for_each, installed


def errors(files):
    command = [installed("php/bin/php"), "--no-php-ini", "--syntax-check"]
    return ask_for_each(command, files, r"^(?:Parse|Fatal) error: (.*) in \S+ on line \d+$")


PHP = Compiler("php", (".php",), errors)
