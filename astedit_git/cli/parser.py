"""The command table, and reading a command line."""

import argparse
import importlib
import os
import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from types import ModuleType
from typing import Any, NoReturn

from .. import __version__
from ..errors import UsageError, suggest

COMMANDS = {
    "search": "list matches with their captures",
    "preview": "build a plan and show its diff",
    "list": "list plans and their states",
    "show": "show a plan's diff",
    "apply": "check a plan, then write and stage it",
    "discard": "drop a pending plan",
    "fix": "preview, then apply",
    "undo": "reverse an applied plan",
    "recover": "settle an interrupted write, and make a commit that is due",
    "check": "exit 1 for a due or held rewrite, an error, or code that could not be checked",
    "hook": "fix the staged files, as a pre-commit hook",
    "install": "install the pre-commit hook",
    "uninstall": "remove the pre-commit hook",
    "verify": "prove that a commit is exactly its recorded rules",
    "init": "write a starter .astedit.yaml",
    "test": "run the tests of rules",
    "rules": "list the rules that would run, and the packs",
    "mcp": "serve coding agents over standard input and output",
}
DESCRIPTION = "Preview a structural rewrite, check that nothing changed since, and stage it as one changeset."
EXAMPLES = """\
git astedit preview -p 'old($$$ARGS)' -r 'new($$$ARGS)' src
git astedit apply
git astedit fix --pack python --commit
git astedit undo
git astedit help preview
"""
_DEFAULT_COLUMNS = 80
#: The values of these options are code or prose, which may start with a dash.
_FREE_TEXT = ("--pattern", "--rewrite", "--message", "--reason")
_LONG_NAMES = {"-p": "--pattern", "-r": "--rewrite", "-m": "--message"}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message, f"run '{self.prog} -h'")


def _columns() -> int:
    """The terminal's width, as argparse would find it. It would import shutil for that, which slows the hook."""
    setting = os.environ.get("COLUMNS", "")
    if setting.isdecimal() and int(setting) > 0:
        return int(setting)
    try:
        return os.get_terminal_size(1).columns or _DEFAULT_COLUMNS
    except OSError:
        return _DEFAULT_COLUMNS


def _settings(description: str, examples: str) -> dict[str, Any]:
    return {
        "description": description,
        "epilog": "examples:\n" + "".join(f"  {line}\n" for line in examples.splitlines()),
        "formatter_class": partial(argparse.RawDescriptionHelpFormatter, width=_columns() - 2),
        "allow_abbrev": False,
    }


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"{__package__}.commands.{name}")


def _describe(name: str) -> dict[str, Any]:
    summary = COMMANDS[name]
    return _settings(f"{summary[0].upper()}{summary[1:]}.", _module(name).EXAMPLES)


def full_parser(prog: str = "git astedit") -> Parser:
    """Every command. Help, the man page and the completions come from this."""
    top = Parser(prog=prog, **_settings(DESCRIPTION, EXAMPLES))
    top.add_argument("--version", action="version", version=f"git-astedit {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        _module(name).configure(commands.add_parser(name, help=summary, **_describe(name)))
    return top


def parse(words: Sequence[str]) -> tuple[ModuleType, argparse.Namespace]:
    """The module of the command that the words name, and its options. No other command is loaded."""
    name, *rest = _with_help_as_option(words)
    if name.startswith("-"):
        full_parser().parse_args([name])
    if name not in COMMANDS:
        raise UsageError(f"'{name}' is not a command", suggest(name, COMMANDS, "run 'git astedit -h'"))
    parser = Parser(prog=f"git astedit {name}", **_describe(name))
    _module(name).configure(parser)
    before, after = _split_at_dashes(rest)
    options = _parse_keeping_dashes(parser, before)
    if after:
        if not hasattr(options, "paths"):
            parser.error(f"unrecognized arguments: {' '.join(after)}")
        options.paths = [*options.paths, *after]
    return _module(name), options


def _with_help_as_option(words: Sequence[str]) -> Sequence[str]:
    """The words, with `help preview` as `preview -h`, and a lone `help` or nothing at all as `-h`."""
    match words:
        case [] | ["help"]:
            return ["-h"]
        case ["help", command, *_]:
            return [command, "-h"]
    return words


def _split_at_dashes(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words before `--` and those after it.

    Free text is joined to its option, so that argparse does not take it for another:
    `-p -x -- a.py` gives `--pattern=-x` and `a.py`.
    """
    before = []
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            break
        option = _LONG_NAMES.get(word, word)
        value = None
        if option in _FREE_TEXT:
            value = next(remaining, None)
        if value is None:
            before.append(word)
        else:
            before.append(f"{option}={value}")
    return before, list(remaining)


def _parse_keeping_dashes(parser: Parser, words: list[str]) -> argparse.Namespace:
    """Parse the words. argparse drops a value that is just `--`, such as the operator, so that one is disguised."""
    disguise = "\0--"

    def restored(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(restored, value))
        if value == disguise:
            return "--"
        return value

    disguised = [re.sub(r"\A(--[\w-]+=|-\w=?)--\Z", lambda found: found[1] + disguise, word) for word in words]
    options = parser.parse_intermixed_args(disguised)
    return argparse.Namespace(**{name: restored(value) for name, value in vars(options).items()})


def wants_json(words: Sequence[str]) -> bool:
    """Whether the words ask for JSON. This is known before parsing, so that a usage error is JSON too."""
    return "--format=json" in words or ("--format", "json") in pairwise(words)
