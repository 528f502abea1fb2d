"""Options that several commands share."""

import argparse
import os
from argparse import ArgumentParser, Namespace

from ..api import LAST, Last, Rules, Scope, Workspace
from ..errors import UsageError
from ..report import formats
from .terminal import Terminal


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 1024):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 1 to 1024")
    return int(text)


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules (by default, the repository's own)")
    add = group.add_argument
    add(
        "-p",
        "--pattern",
        dest="ops",
        action="append",
        type=lambda v: ("p", v),
        metavar="PATTERN",
        help="code to match",
    )
    add(
        "-r",
        "--rewrite",
        dest="ops",
        action="append",
        type=lambda v: ("r", v),
        metavar="REWRITE",
        help="what replaces it; -p and -r can be repeated",
    )
    add("-l", "--language", "--lang", help="the language of the patterns; also picks among other rules")
    add("--rules", action="append", metavar="PATH", help="a rule file, a folder of them, or an sgconfig.yml")
    add("--pack", action="append", metavar="NAME", help="built-in rules: python or javascript")
    add("--only", action="append", metavar="RULE_ID", help="run only this rule")
    add("--repeat", action="store_true", help="run passes until nothing changes")
    add(
        "--allow",
        action="append",
        metavar="REASON",
        help="rewrite matches that would be held for this reason",
    )


def add_scope(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("scope (by default, every tracked file)").add_argument
    add("paths", nargs="*", metavar="PATHSPEC", help="files, folders and globs, as git reads them")
    add("--staged", action="store_true", help="only staged matches in files with staged changes")
    add("--since", metavar="REV", help="only files changed since the merge base with REV")
    add("--changed-lines", action="store_true", help="with --staged or --since, only matches on changed lines")
    add("--untracked", action="store_true", help="also untracked files, which are never staged")


def add_work(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=_positive, metavar="N", help="worker processes (default: one for each core)"
    )
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the result cache")


def add_output(parser: ArgumentParser, format_names: tuple[str, ...] = formats.FOR_ANY_RESULT) -> None:
    parser.add_argument("--format", choices=format_names, default="text", help="the output format")
    parser.add_argument("--color", choices=("auto", "always", "never"), default="auto", help="when to use colour")


def add_plan(parser: ArgumentParser, default: str = "the plan of the last preview") -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help=f"a plan's id, or its start (default: {default})")


def add_reason(parser: ArgumentParser) -> None:
    parser.add_argument("--reason", default="", metavar="TEXT", help="why; 'list' shows it")


def add_commit(parser: ArgumentParser) -> None:
    parser.add_argument("--commit", action="store_true", help="commit the rewrite and nothing else")
    parser.add_argument("-m", "--message", metavar="TEXT", help="the start of the commit message")


def add_interactive(parser: ArgumentParser) -> None:
    parser.add_argument("-i", "--interactive", action="store_true", help="accept or decline each rewrite")


def rules_of(options: Namespace, needs_rewrite: bool = False) -> Rules:
    given = options.ops or []
    patterns, rewrites = ([value for kind, value in given if kind == wanted] for wanted in "pr")
    ops: list[tuple[str, str | None]] = []
    if len(patterns) == len(rewrites):
        ops += zip(patterns, rewrites, strict=True)
    else:
        for kind, value in given:
            if kind == "r" and (not ops or ops[-1][1] is not None):
                raise UsageError("-r has no pattern", "write -p PATTERN -r REWRITE; a rule file is given with --rules")
            ops.append((value, None) if kind == "p" else (ops.pop()[0], value))
        if needs_rewrite:
            raise UsageError("a pattern has no rewrite", "add -r REWRITE (-r '' deletes), or use 'git astedit search'")
    return Rules(
        ops,
        options.language,
        options.rules or (),
        options.pack or (),
        only=options.only or (),
        repeat=options.repeat,
        allow=[risk.strip() for value in options.allow or () for risk in value.split(",")],
    )


def rule_arguments(rules: Rules, folder: str) -> list[str]:
    """The options that name the same rules from any folder."""
    words = [word for pat, out in rules.ops for word in ("-p", pat, *(() if out is None else ("-r", out)))]
    files = [os.path.normpath(os.path.join(folder, path)) for path in rules.files]
    lists = {
        "-l": filter(None, [rules.language]),
        "--rules": files,
        "--pack": rules.packs,
        "--only": rules.only,
        "--allow": rules.allow,
    }
    return words + [word for flag, values in lists.items() for value in values for word in (flag, value)]


def plan_of(options: Namespace) -> str | Last:
    return LAST if options.id is None else str(options.id)


def scope_of(options: Namespace) -> Scope:
    return Scope(options.paths, options.staged, options.since, options.changed_lines, options.untracked)


def open_workspace(options: Namespace, terminal: Terminal, bare: bool = False) -> Workspace:
    jobs, cache = getattr(options, "jobs", None), not getattr(options, "no_cache", False)
    workspace = Workspace(on_event=terminal.on_event, jobs=jobs, cache=cache, bare=bare)
    terminal.attach(workspace.repository, getattr(options, "color", "auto"))
    return workspace


def scope_arguments(scope: Scope) -> list[str]:
    flags = {"--staged": scope.staged, "--changed-lines": scope.changed_lines, "--untracked": scope.untracked}
    since = [f"--since={scope.since}"] if scope.since else []
    return [
        *(flag for flag, given in flags.items() if given),
        *since,
        *(("--", *scope.paths) if scope.paths else ()),
    ]
