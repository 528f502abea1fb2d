"""The list of languages: how each is named, which files are in it, and where its module is.

A module is loaded only when its language is needed, so that the hook starts fast.
"""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ..errors import RuleError, suggest
from .base import Language


class CatalogLine(NamedTuple):
    """How to know a language. Its extensions and other names are those of ast-grep, parted by spaces."""

    #: The module of this package that has it as `LANGUAGE`.
    module: str
    extensions: str
    aliases: str = ""
    #: False where a pattern without a language needs the file to be named outright.
    programming: bool = True
    #: The programs that a shebang names for it, without their versions.
    interpreters: str = ""


LANGUAGES = {
    "bash": CatalogLine(
        "bash",
        "bash bats cgi command env fcgi ksh sh tmux tool zsh",
        "sh shell",
        programming=False,
        interpreters="bash dash ksh sh zsh",
    ),
    "c": CatalogLine("c", "c h"),
    "cpp": CatalogLine("cpp", "cc hpp cpp c++ hh cxx cu ino", "cc c++ cxx"),
    "csharp": CatalogLine("csharp", "cs", "cs c#"),
    "css": CatalogLine("css", "css scss", programming=False),
    "dart": CatalogLine("dart", "dart"),
    "elixir": CatalogLine("elixir", "ex exs", "ex", interpreters="elixir"),
    "go": CatalogLine("go.language", "go", "golang"),
    "haskell": CatalogLine("haskell", "hs", "hs"),
    "hcl": CatalogLine("hcl", "hcl nomad tf tfvars workflow"),
    "html": CatalogLine("html", "html htm xhtml", programming=False),
    "java": CatalogLine("java", "java"),
    "javascript": CatalogLine("ecmascript.javascript", "cjs js mjs jsx", "js jsx", interpreters="node nodejs"),
    "json": CatalogLine("json", "json", programming=False),
    "kotlin": CatalogLine("kotlin", "kt ktm kts", "kt"),
    "lua": CatalogLine("lua", "lua", interpreters="lua luajit"),
    "markdown": CatalogLine("markdown", "markdown md", "md", programming=False),
    "nix": CatalogLine("nix", "nix"),
    "php": CatalogLine("php", "php", interpreters="php"),
    "python": CatalogLine("python.language", "py py3 pyi bzl bazel", "py", interpreters="pypy python uv"),
    "ruby": CatalogLine("ruby", "rb rbw gemspec", "rb", interpreters="jruby ruby"),
    "rust": CatalogLine("rust", "rs", "rs"),
    "scala": CatalogLine("scala", "scala sc sbt"),
    "solidity": CatalogLine("solidity", "sol", "sol"),
    "swift": CatalogLine("swift", "swift", interpreters="swift"),
    "tsx": CatalogLine("ecmascript.tsx", "tsx"),
    "typescript": CatalogLine("ecmascript.typescript", "ts cts mts", "ts", interpreters="bun deno ts-node tsx"),
    "yaml": CatalogLine("yaml", "yaml yml", "yml", programming=False),
    "zig": CatalogLine("zig", "zig"),
}

#: Where nothing names a language, these are tried first.
COMMON = ("python", "javascript")
#: A pattern without a language has to parse in one of these. Any text parses in the others, so they prove nothing.
STRICT = (*COMMON, *(name for name, line in LANGUAGES.items() if line.programming), "css", "json", "html")
#: The languages that have a model of their names, and so take `given` and `imports`.
WITH_NAMES = ("python", "javascript", "typescript", "tsx", "go")
#: The languages whose projects can declare which release they need. Stored formats have a key for each.
WITH_VERSIONS = ("python",)
#: By dialect, the language that people take it for. It has that one's formatter, but not its rules.
DIALECTS = {"tsx": "typescript"}
#: The language whose native variables count in a pattern without a language, and in any fix.
WITH_NATIVE_VARIABLES = "php"

_BY_NAME = {alias: name for name, line in LANGUAGES.items() for alias in (name, *line.aliases.split())}
_BY_EXTENSION = {extension: name for name, line in LANGUAGES.items() for extension in line.extensions.split()}
_BY_INTERPRETER = {program: name for name, line in LANGUAGES.items() for program in line.interpreters.split()}


@cache
def load_language(name: str) -> Language:
    """The language of one of the names in `LANGUAGES`."""
    language: Language = import_module(f".{LANGUAGES[name].module}", __package__).LANGUAGE
    return language


def find_language(spelling: str) -> str | None:
    """The name in `LANGUAGES` for any spelling of a language."""
    return _BY_NAME.get(spelling.lower())


def language_named(spelling: str) -> str:
    """As `find_language`, but an unknown one is an error."""
    if name := find_language(spelling):
        return name
    raise RuleError(f"unknown language '{spelling}'", suggest(spelling, LANGUAGES))


def language_by_extension(path: str) -> str | None:
    _, dot, extension = path.rpartition(".")
    return _BY_EXTENSION.get(extension.lower()) if dot else None


def has_no_extension(path: str) -> bool:
    """As `bin/tool` and `.profile` have none."""
    return "." not in path.rpartition("/")[2][1:]


def language_by_shebang(head: bytes) -> str | None:
    """The language of a script that starts with these bytes."""
    line, _, _ = head.decode("utf-8-sig", "replace").partition("\n")
    if not line.startswith("#!"):
        return None
    # In `/usr/bin/env -S NAME=value python3 -u`, all that stands before the program is for `env`.
    programs = (word.rpartition("/")[2] for word in line[2:].split() if not word.startswith("-") and "=" not in word)
    program = next((name for name in programs if name != "env"), "")
    return _BY_INTERPRETER.get(program.rstrip("0123456789."))
