"""The list of languages: how each is named, which files are in it, and where its module is.

A module is loaded only when its language is needed, so that the hook starts fast.
"""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ..errors import RuleError, suggest
from .base import Language


class Listing(NamedTuple):
    """How to know a language. Its extensions and other names are those of ast-grep, parted by spaces."""

    #: The module of this package that has it as `LANGUAGE`.
    module: str
    extensions: str
    aliases: str = ""
    #: False where a pattern without a language needs the file to be named outright.
    programming: bool = True


LANGUAGES = {
    "bash": Listing("bash", "bash bats cgi command env fcgi ksh sh tmux tool zsh", "sh shell", programming=False),
    "c": Listing("c", "c h"),
    "cpp": Listing("cpp", "cc hpp cpp c++ hh cxx cu ino", "cc c++ cxx"),
    "csharp": Listing("csharp", "cs", "cs c#"),
    "css": Listing("css", "css scss", programming=False),
    "dart": Listing("dart", "dart"),
    "elixir": Listing("elixir", "ex exs", "ex"),
    "go": Listing("go", "go", "golang"),
    "haskell": Listing("haskell", "hs", "hs"),
    "hcl": Listing("hcl", "hcl nomad tf tfvars workflow"),
    "html": Listing("html", "html htm xhtml", programming=False),
    "java": Listing("java", "java"),
    "javascript": Listing("ecmascript.javascript", "cjs js mjs jsx", "js jsx"),
    "json": Listing("json", "json", programming=False),
    "kotlin": Listing("kotlin", "kt ktm kts", "kt"),
    "lua": Listing("lua", "lua"),
    "markdown": Listing("markdown", "markdown md", "md", programming=False),
    "nix": Listing("nix", "nix"),
    "php": Listing("php", "php"),
    "python": Listing("python.language", "py py3 pyi bzl bazel", "py"),
    "ruby": Listing("ruby", "rb rbw gemspec", "rb"),
    "rust": Listing("rust", "rs", "rs"),
    "scala": Listing("scala", "scala sc sbt"),
    "solidity": Listing("solidity", "sol", "sol"),
    "swift": Listing("swift", "swift"),
    "tsx": Listing("ecmascript.tsx", "tsx"),
    "typescript": Listing("ecmascript.typescript", "ts cts mts", "ts"),
    "yaml": Listing("yaml", "yaml yml", "yml", programming=False),
    "zig": Listing("zig", "zig"),
}

#: Where nothing names a language, these are tried first.
COMMON = ("python", "javascript")
#: A pattern without a language has to parse in one of these. Any text parses in the others, so they prove nothing.
STRICT = (*COMMON, *(name for name, listing in LANGUAGES.items() if listing.programming), "css", "json", "html")
#: The languages whose projects can declare which release they need.
WITH_VERSIONS = ("python",)
#: The language whose native variables count in a pattern without a language, and in any fix.
WITH_NATIVE_VARIABLES = "php"

_BY_NAME = {alias: name for name, listing in LANGUAGES.items() for alias in (name, *listing.aliases.split())}
_BY_EXTENSION = {extension: name for name, listing in LANGUAGES.items() for extension in listing.extensions.split()}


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
