"""The compiler of Go. It is run without the `go` command, which would stop at the first unknown import."""

from tests.compilers.base import Compiler, ask_for_each, installed

IGNORED = (
    r"^undefined: ",
    r" undefined \(",
    r"^could not import ",
    r"^cannot (use|convert|infer) .* (as|to|in) ",
    r"mismatched types",
    r"^(not enough|too many) (arguments|return values)",
)


def errors(files):
    # Never the null device: after an error the compiler deletes its output, and root may delete a device.
    output = files[0].with_name("output.o")
    command = [installed("go/go/pkg/tool/*/compile"), "-e", "-p", "p", "-o", output]
    return ask_for_each(command, files, r"^\S+:\d+:\d+: (.*)")


def in_package(text):
    return f"package p\n{text}\n"


def in_function(text):
    return in_package(f"func wrapper() {{\n{text}\n}}")


GO = Compiler("go", (".go",), errors, IGNORED, (in_package, in_function))
