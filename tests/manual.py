"""Follows a page of the manual as a reader would.

A block with `file=PATH` is saved, and committed if no command has run yet. In a `console` block, each line that starts
with `$ ` is run, and what follows it is what it must print.
"""

import re
from typing import NamedTuple

from tests.support import PROJECT

BLOCK = re.compile(r"^```(?:\w+ file=(?P<path>\S+)|console)\n(?P<text>.*?)^```$", re.S | re.M)
HASH = re.compile(r"\b[0-9a-f]{7,40}\b")


class Step(NamedTuple):
    command: str
    output: str


def text_of(page):
    return (PROJECT / page).read_text("utf-8")


def sections(page):
    """The sections that have commands, by their headings."""
    parts = text_of(page).split("\n## ")[1:]
    return {part.partition("\n")[0]: part for part in parts if "```console" in part}


def steps(console):
    for step in re.split(r"^\$ ", console, flags=re.M)[1:]:
        command, _, output = step.partition("\n")
        yield Step(command, output)


def follow(repo, text):
    """Each step as the text shows it, with what it really printed."""
    has_begun = False
    for block in BLOCK.finditer(text):
        if block["path"]:
            save = repo.write if has_begun else repo.commit
            save({block["path"]: block["text"]})
            continue
        has_begun = True
        for step in steps(block["text"]):
            yield step, repo.run("sh", "-c", f"exec 2>&1; {step.command}").stdout


def comparable(output):
    """The output without commit ids, which depend on the time, and without spaces at the ends of lines."""
    return [HASH.sub("ID", line).rstrip() for line in output.splitlines()]
