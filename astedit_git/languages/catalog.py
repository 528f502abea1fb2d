"""The languages that ast-grep-py ships, and how each spells a pattern."""

from typing import NamedTuple

from ..errors import RuleError, suggest


class Language(NamedTuple):
    extensions: str
    aliases: str = ""
    #: What ast-grep puts in place of `$` so that a variable parses as a name.
    sigil: str = "$"
    #: False where a pattern without a language needs the file to be named outright.
    programming: bool = True
    #: Surroundings for a fragment that the grammar misreads at the top of a file; `@` is the fragment.
    contexts: tuple[str, ...] = ()


_C_BODY = ("void f() { x = @; }", "void f() { @ }")

LANGUAGES = {
    "bash": Language("bash bats cgi command env fcgi ksh sh tmux tool zsh", "sh shell", programming=False),
    "c": Language("c h", sigil="\U00010000", contexts=_C_BODY),
    "cpp": Language("cc hpp cpp c++ hh cxx cu ino", "cc c++ cxx", "\U00010000", contexts=_C_BODY),
    "csharp": Language("cs", "cs c#", "µ"),
    "css": Language("css scss", sigil="_", programming=False, contexts=("x { @ }",)),
    "dart": Language("dart", contexts=_C_BODY),
    "elixir": Language("ex exs", "ex", "µ"),
    "go": Language("go", "golang", "µ", contexts=("var x = @\n",)),
    "haskell": Language("hs", "hs", "µ", contexts=("x = @",)),
    "hcl": Language("hcl nomad tf tfvars workflow", sigil="µ", contexts=("x = @",)),
    "html": Language("html htm xhtml", sigil="z", programming=False),
    "java": Language("java"),
    "javascript": Language("cjs js mjs jsx", "js jsx"),
    "json": Language("json", programming=False, contexts=("{@}",)),
    "kotlin": Language("kt ktm kts", "kt", "µ"),
    "lua": Language("lua", contexts=("x = @",)),
    "markdown": Language("markdown md", "md", programming=False, contexts=("@\n",)),
    "nix": Language("nix", sigil="_"),
    "php": Language("php", sigil="µ"),
    "python": Language("py py3 pyi bzl bazel", "py", "µ"),
    "ruby": Language("rb rbw gemspec", "rb", "µ"),
    "rust": Language("rs", "rs", "µ"),
    "scala": Language("scala sc sbt"),
    "solidity": Language("sol", "sol", contexts=("function f() { x = @; }", "function f() { @ }")),
    "swift": Language("swift", sigil="µ"),
    "tsx": Language("tsx"),
    "typescript": Language("ts cts mts", "ts"),
    "yaml": Language("yaml yml", "yml", programming=False),
    "zig": Language("zig", sigil="_"),
}

_BY_NAME = {alias: name for name, lang in LANGUAGES.items() for alias in (name, *lang.aliases.split())}
_BY_EXTENSION = {ext: name for name, lang in LANGUAGES.items() for ext in lang.extensions.split()}


def find_language(name: str) -> str | None:
    return _BY_NAME.get(name.lower())


def language_named(name: str) -> str:
    if found := find_language(name):
        return found
    raise RuleError(f"unknown language '{name}'", suggest(name, LANGUAGES))


def language_by_extension(path: str) -> str | None:
    return _BY_EXTENSION.get(path.rpartition(".")[2].lower()) if "." in path else None
