"""The compiler of Rust, which checks a library without generating code."""

from tests.compilers.base import Compiler, ask_for_each, installed

UNKNOWN_NAMES = r"^error\[E0(405|412|422|425|432|433|463|531|583)\]|^error: cannot find |^error: couldn't read "
WRONG_TYPES = r"^error\[E0(061|277|282|283|308|369|599|600|604|605|606|608|609|610|614|618|689)\]"


def errors(files):
    options = ["--edition=2021", "--crate-type=lib", "--emit=metadata", "--cap-lints=allow", "--error-format=short"]
    command = [installed("rust/bin/rustc"), *options, "--out-dir", files[0].parent]
    return ask_for_each(command, files, r"^\S+:\d+:\d+: (error.*)")


def in_function(text):
    return f"fn wrapper() {{\n{text}\n}}\n"


RUST = Compiler("rust", (".rs",), errors, (UNKNOWN_NAMES, WRONG_TYPES), (in_function,))
