"""Options that several commands share."""

import argparse
import os
from argparse import ArgumentParser, Namespace

from ..api import LAST, FailOn, Last, Rules, Scope, Workspace
from ..errors import UsageError
from ..report import formats
from .terminal import Terminal

_MOST_JOBS = 1024


def _job_count(text: str) -> int:
    is_number = text.isascii() and text.isdigit()
    if not is_number or not 1 <= int(text) <= _MOST_JOBS:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from 1 to {_MOST_JOBS}")
    return int(text)


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules (by default, the repository's own)")
    add = group.add_argument
    # -p and -r go into one list, each with its flag, since their order can say which belong together.
    add(
        "-p",
        "--pattern",
        dest="ops",
        action="append",
        type=lambda code: ("-p", code),
        metavar="PATTERN",
        help="code to match",
    )
    add(
        "-r",
        "--rewrite",
        dest="ops",
        action="append",
        type=lambda code: ("-r", code),
        metavar="REWRITE",
        help="what replaces it; -p and -r can be repeated",
    )
    add(
        "--given",
        action="append",
        metavar="STATEMENT",
        help="an import that says what a name in the patterns means; '' matches builtins only where nothing hides them",
    )
    add(
        "--import",
        dest="imports",
        action="append",
        metavar="STATEMENT",
        help="an import that says what a name in the rewrites means; it is added where it is needed",
    )
    add("-l", "--language", "--lang", help="the language of the patterns; also picks among other rules")
    add("--rules", action="append", metavar="PATH", help="a rule file, a folder of them, or an sgconfig.yml")
    add("--pack", action="append", metavar="NAME", help="built-in rules, such as python or python-typing")
    add("--rules-from", metavar="COMMIT", help="the rules that a commit records")
    add("--only", action="append", metavar="RULE_ID", help="run only this rule")
    add("--skip", action="append", metavar="RULE_ID", help="leave this rule out")
    add("--repeat", action="store_true", help="run passes until nothing changes")
    add(
        "--allow",
        action="append",
        metavar="REASON",
        help="rewrite matches that would be held for this reason",
    )
    add_no_formatter(parser)


def add_no_formatter(parser: ArgumentParser) -> None:
    parser.add_argument("--no-formatter", action="store_true", help="run none of the formatters in astedit.formatter.*")


def add_scope(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("scope (by default, every tracked file)").add_argument
    add("paths", nargs="*", metavar="PATHSPEC", help="files, folders and globs, as git reads them")
    add("--staged", action="store_true", help="only staged matches in files with staged changes")
    add("--since", metavar="REV", help="only files changed since the merge base with REV")
    add("--changed-lines", action="store_true", help="with --staged or --since, only matches on changed lines")
    add("--new", action="store_true", help="with --staged or --since, only matches that HEAD or the merge base lacks")
    add("--untracked", action="store_true", help="also untracked files, which are never staged")


def add_fail_on(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--fail-on",
        choices=[level.value for level in FailOn],
        help="the least severity that fails, of a match of any kind",
    )


def fail_on_of(options: Namespace) -> FailOn | None:
    return FailOn(options.fail_on) if options.fail_on else None


def add_work(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=_job_count, metavar="N", help="worker processes (default: one for each core)"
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


def rules_of(options: Namespace, *, needs_rewrite: bool = False) -> Rules:
    """What the options of `add_rules` ask for."""
    ops = _paired(options.ops or [])
    if needs_rewrite and any(rewrite is None for _, rewrite in ops):
        raise UsageError("a pattern has no rewrite", "add -r REWRITE (-r '' deletes), or use 'git astedit search'")
    allowed = []
    for value in options.allow or ():
        allowed += [reason.strip() for reason in value.split(",")]
    return Rules(
        ops=ops,
        language=options.language,
        files=options.rules or (),
        packs=options.pack or (),
        only=options.only or (),
        repeat=options.repeat,
        allow=allowed,
        given=options.given,
        imports=options.imports or (),
        commit=options.rules_from,
        skip=options.skip or (),
        formatter=not options.no_formatter,
    )


def _paired(given: list[tuple[str, str]]) -> list[tuple[str, str | None]]:
    """Each pattern with its rewrite, if it has one.

    As many of each are paired in order, so `-p a -p b -r c -r d` rewrites a to c. Otherwise a rewrite belongs to
    the pattern just before it, so `-p a -p b -r c` rewrites b to c.
    """
    patterns = [code for flag, code in given if flag == "-p"]
    rewrites = [code for flag, code in given if flag == "-r"]
    if len(patterns) == len(rewrites):
        return list(zip(patterns, rewrites, strict=True))
    ops: list[tuple[str, str | None]] = []
    previous_flag = None
    for flag, code in given:
        if flag == "-p":
            ops.append((code, None))
        elif previous_flag == "-p":
            pattern, _ = ops.pop()
            ops.append((pattern, code))
        else:
            raise UsageError("-r has no pattern", "write -p PATTERN -r REWRITE; a rule file is given with --rules")
        previous_flag = flag
    return ops


def rule_arguments(rules: Rules, folder: str) -> list[str]:
    """The options that name the same rules from any folder."""
    words = []
    for pattern, rewrite in rules.ops:
        words += ["-p", pattern]
        if rewrite is not None:
            words += ["-r", rewrite]
    values_by_option = {
        "--given": rules.given or (),
        "--import": rules.imports,
        "-l": [rules.language] if rules.language else (),
        "--rules": [os.path.normpath(os.path.join(folder, path)) for path in rules.files],
        "--pack": rules.packs,
        "--rules-from": [rules.commit] if rules.commit else (),
        "--only": rules.only,
        "--skip": rules.skip,
        "--allow": rules.allow,
    }
    for option, values in values_by_option.items():
        for value in values:
            words += [option, value]
    if not rules.formatter:
        words.append("--no-formatter")
    return words


def scope_of(options: Namespace) -> Scope:
    """What the options of `add_scope` ask for."""
    return Scope(
        options.paths,
        staged=options.staged,
        since=options.since,
        changed_lines=options.changed_lines,
        untracked=options.untracked,
        new=options.new,
    )


def scope_arguments(scope: Scope) -> list[str]:
    """The options that name this scope."""
    flags = {
        "--staged": scope.staged,
        "--changed-lines": scope.changed_lines,
        "--new": scope.new,
        "--untracked": scope.untracked,
    }
    words = [flag for flag, is_set in flags.items() if is_set]
    if scope.since:
        words.append(f"--since={scope.since}")
    if scope.paths:
        words += ["--", *scope.paths]
    return words


def plan_of(options: Namespace) -> str | Last:
    if options.id is None:
        return LAST
    return str(options.id)


def open_workspace(options: Namespace, terminal: Terminal, *, bare: bool = False) -> Workspace:
    """The workspace of the current folder. Not every command has the options of `add_work` and `add_output`."""
    jobs = getattr(options, "jobs", None)
    uses_cache = not getattr(options, "no_cache", False)
    workspace = Workspace(on_event=terminal.on_event, jobs=jobs, cache=uses_cache, bare=bare)
    terminal.attach(workspace.repository, getattr(options, "color", "auto"))
    return workspace
