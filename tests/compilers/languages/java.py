"""javac, the compiler of Java. It misses the redeclaration of a variable whose type is unknown."""

from tests.compilers.base import DRIVERS, Compiler, ask_driver, installed

IGNORED = (
    r"^compiler\.err\.(cant\.resolve|doesnt\.exist|import\.static\.not\.found|static\.imp\.only)",
    r"^compiler\.err\.(prob\.found\.req|cant\.apply|cant\.deref|operator\.cant\.be\.applied|incomparable\.types)",
    r"^compiler\.err\.class\.public\.should\.be\.in\.file",
)


def errors(files):
    # The process is too short-lived to gain from the optimizing JIT.
    return ask_driver([installed("java/bin/java"), "-XX:TieredStopAtLevel=1", DRIVERS / "Errors.java"], files)


def in_class(text):
    return f"class Wrapper {{\n{text}\n}}\n"


def in_method(text):
    return in_class(f"void wrapper() {{\n{text}\n}}")


JAVA = Compiler("java", (".java",), errors, IGNORED, (in_method, in_class))
