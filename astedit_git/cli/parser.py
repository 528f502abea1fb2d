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
#: Their values are code or prose, which may start with a dash.
_FREE_TEXT = {"-p": "--pattern", "-r": "--rewrite", "-m": "--message"}
_FREE_TEXT |= {name: name for name in (*_FREE_TEXT.values(), "--reason")}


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
    return _settings(f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.", _module(name).EXAMPLES)


def full_parser(prog: str = "git astedit") -> Parser:
    """Every command. Help, the man page and the completions come from this."""
    top = Parser(prog=prog, **_settings(DESCRIPTION, EXAMPLES))
    top.add_argument("--version", action="version", version=f"git-astedit {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        _module(name).configure(commands.add_parser(name, help=summary, **_describe(name)))
    return top


def parse(words: Sequence[str]) -> tuple[ModuleType, argparse.Namespace]:
    """Only the command that is run is loaded."""
    name, *rest = words or ["-h"]
    if name == "help":
        name, rest = (rest[0], ["-h"]) if rest else ("-h", [])
    if name.startswith("-"):
        full_parser().parse_args([name])
    if name not in COMMANDS:
        raise UsageError(f"'{name}' is not a command", suggest(name, COMMANDS, "run 'git astedit -h'"))
    parser = Parser(prog=f"git astedit {name}", **_describe(name))
    _module(name).configure(parser)
    before: list[str] = []
    remaining = iter(rest)
    for word in remaining:
        if word == "--":
            break
        value = next(remaining, None) if word in _FREE_TEXT else None
        before.append(word if value is None else f"{_FREE_TEXT[word]}={value}")
    options = _parse_keeping_dashes(parser, before)
    if after := list(remaining):
        if not hasattr(options, "paths"):
            parser.error(f"unrecognized arguments: {' '.join(after)}")
        options.paths = [*options.paths, *after]
    return _module(name), options


def _parse_keeping_dashes(parser: Parser, words: list[str]) -> argparse.Namespace:
    """argparse drops a value that is just `--`, such as the operator, so it goes through in a disguise."""
    disguise = "\0--"

    def restored(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(restored, value))
        return "--" if value == disguise else value

    disguised = [re.sub(r"\A(--[\w-]+=|-\w=?)--\Z", lambda found: found[1] + disguise, word) for word in words]
    options = parser.parse_intermixed_args(disguised)
    return argparse.Namespace(**{name: restored(value) for name, value in vars(options).items()})


def wants_json(words: Sequence[str]) -> bool:
    """Known before parsing, so that a usage error is JSON too."""
    return "--format=json" in words or ("--format", "json") in pairwise(words)
