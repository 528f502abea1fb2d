"""Writes the man page, the completions and the command reference from the parser, and lists the packs' rules.

Run it with `make generate`.
"""

import argparse
import os
import re
from pathlib import Path

import shtab
from argparse_manpage.manpage import Manpage

from astedit_git.cli.parser import COMMANDS, DESCRIPTION, full_parser
from astedit_git.config import packs
from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules

ROOT = Path(__file__).resolve().parent.parent
LONGEST_EXAMPLE = 160
# git's own completion looks for this function, and passes it the words from `git` on.
AFTER_GIT = """
_git_astedit() {
  local at=1
  while [ "$at" -lt "$COMP_CWORD" ] && [ "${COMP_WORDS[at]}" != astedit ]; do at=$((at + 1)); done
  local COMP_WORDS=(git-astedit "${COMP_WORDS[@]:at+1}") COMP_CWORD=$((COMP_CWORD - at))
  _shtab_git_astedit
}
"""


def subcommands(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    return next(action.choices for action in parser._actions if isinstance(action.choices, dict))


def completions() -> dict[str, str]:
    parser = full_parser("git-astedit")
    for command in subcommands(parser).values():
        for action in command._actions:
            if action.dest in ("paths", "rules"):
                action.complete = shtab.FILE
    return {
        "hooks/completions/git-astedit.bash": shtab.complete(parser, "bash") + AFTER_GIT,
        "hooks/completions/_git-astedit": shtab.complete(parser, "zsh"),
        "hooks/completions/git-astedit.fish": shtab.complete(parser, "fish"),
    }


def man_page() -> str:
    parser = full_parser("git-astedit")
    parser.man_short_description = DESCRIPTION
    page = str(Manpage(parser, _data={"project_name": "git-astedit", "manual_title": "Git Manual"}))
    return re.sub(r'"\d{4}\\-\d\d\\-\d\d"', '""', page, count=1)


def reference() -> str:
    def rows(command: argparse.ArgumentParser) -> dict[str, str]:
        shown = (action for action in command._actions if action.help != argparse.SUPPRESS and action.dest != "help")
        return {", ".join(action.option_strings) or action.metavar: row(action) for action in shown}

    def row(action: argparse.Action) -> str:
        value = "\\|".join(action.choices) if action.choices else action.metavar or action.dest.upper()
        name = " ".join(filter(None, [", ".join(action.option_strings), value if action.nargs != 0 else ""]))
        return f"| `{name}` | {action.help} |"

    commands = subcommands(full_parser())
    shared = {name: text for name, text in rows(commands["search"]).items() if name != "--format"}
    table = ["| Option | Meaning |", "|---|---|"]
    lines = ["# Command reference", "", "<!-- Written by `make generate`. -->", "", "## Shared options", ""]
    lines += [*table, *shared.values()]
    for name, command in commands.items():
        own = {key: text for key, text in rows(command).items() if shared.get(key) != text}
        common = [f"`{key.split()[-1]}`" for key in rows(command) if key not in own]
        examples = [line.strip() for line in (command.epilog or "").splitlines()[1:]]
        lines += [
            "",
            f"## {name}",
            "",
            f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.",
            "",
            "```sh",
            *examples,
            "```",
        ]
        lines += ["", *table, *own.values()] if own else []
        lines += ["", f"Shared options: {', '.join(common)}."] if common else []
    return "\n".join(lines) + "\n"


def cell(text: str) -> str:
    return text.replace("|", "\\|")


def example(case: dict[str, str]) -> str:
    """The one line of a test case that changes, imports aside; empty if it has no such line."""
    before, after = case["before"].splitlines(), case["after"].splitlines()

    def only_in(lines: list[str], others: list[str]) -> list[str]:
        changed = [line.strip() for line in lines if line.strip() and line not in others]
        return [line for line in changed if not line.startswith(("import ", "from "))]

    old, new = only_in(before, after), only_in(after, before)
    pair = f"`{' '.join(old)}` to `{' '.join(new)}`"
    is_worth_showing = len(old) == len(new) == 1 and len(pair) < LONGEST_EXAMPLE and "`" not in old[0] + new[0]
    return pair if is_worth_showing else ""


def pack_rules() -> str:
    lines = ["# The packs' rules", "", "<!-- Written by `make generate`. -->", ""]
    lines += ["`--only` and `--skip` take these ids. [Packs](packs.md) says what each pack assumes."]
    for name in packs.names():
        pack = load_rules(Rules(packs=[name]), str(ROOT), ".")
        cases = {test.body["id"]: test.body["cases"] for _, test in pack.tests if "cases" in test.body}
        lines += ["", f"## {name}", "", "| Rule | What it does |", "|---|---|"]
        for rule in pack.rules.defined:
            examples = filter(None, map(example, cases.get(rule.id, [])))
            effect = next(examples, rule.message) if rule.fix else f"Only reports. {rule.message}"
            lines.append(f"| `{rule.id}` | {cell(effect)} |")
    return "\n".join(lines) + "\n"


def generated() -> dict[str, str]:
    os.environ["COLUMNS"] = "100"
    pages = {"docs/reference.md": reference(), "docs/pack-rules.md": pack_rules()}
    return {"hooks/man/git-astedit.1": man_page(), **pages, **completions()}


if __name__ == "__main__":
    for name, text in generated().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
