"""The wording of a commit message, around its record. Nothing that is proved depends on it.

Rewrite old($X) as new($X)

2 replacements in 1 file:
  op-1: 2

Open branches follow with: ...

(the record)

Astedit-Version: 0.2.0
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..errors import plural
from ..plans import record
from ..plans.plan import DueCommit
from ..plans.recipe import Recipe
from ..plans.record import Record

_LONGEST_SUBJECT = 72
_HOW_TO_FOLLOW = "Open branches follow with: git rebase -s astedit, or git merge -s astedit"
_TOTALS_LINE = re.compile(r"(?m)^[ \t]*(\d{1,15}) replacements? in (\d{1,15}) files?:$")


@dataclass(frozen=True, slots=True)
class Totals:
    """The size of a rewrite."""

    replacements: int
    files: int


def compose(commit: DueCommit, recorded: Record) -> str:
    lines = [
        _own_words(commit) or _subject(commit.counts, recorded.recipe),
        "",
        f"{plural(sum(commit.counts.values()), 'replacement')} in {plural(len(commit.files), 'file')}:",
        *(f"  {_rule_name(rule)}: {count}" for rule, count in sorted(commit.counts.items())),
        "",
        _HOW_TO_FOLLOW,
        "",
        record.block(recorded),
        "",
        f"Astedit-Version: {recorded.version}",
        "",
    ]
    return "\n".join(lines)


def claimed_totals(message: str) -> Totals | None:
    """The size that a message says its commit has."""
    claims = _TOTALS_LINE.findall(message.replace("\r\n", "\n"))
    if not claims:
        return None
    replacements, files = claims[-1]
    return Totals(int(replacements), int(files))


def _own_words(commit: DueCommit) -> str:
    """What the user gave as the start of the message. In a commit for each rule, the subject also names the rule."""
    text = commit.text or ""
    if text.strip() and commit.rule is not None:
        subject, _, body = text.strip().partition("\n")
        text = f"{subject} ({_rule_name(commit.rule)})\n{body}"
    text = text.replace("\0", "").replace("\r\n", "\n").strip()
    return record.without_records(text)


def _subject(counts: Mapping[str, int], recipe: Recipe) -> str:
    if len(counts) != 1:
        return f"Apply {plural(len(counts), 'rewrite rule')}"
    (rule_id,) = counts
    # An op that was given no id is better told by what it does.
    if re.fullmatch(r"op-\d+", rule_id):
        told = _what_op_does(recipe, rule_id)
        if told and told.isprintable() and len(told) <= _LONGEST_SUBJECT:
            return told
    return f"Apply {_rule_name(rule_id)}"


def _what_op_does(recipe: Recipe, rule_id: str) -> str | None:
    """None if the rule is no op."""
    for document in recipe.rules["rules"]:
        for op in document.get("ops", ()):
            if op["id"] != rule_id:
                continue
            if op.get("out"):
                return f"Rewrite {op['pat']} as {op['out']}"
            return f"Delete {op['pat']}"
    return None


def _rule_name(rule_id: str) -> str:
    """The id, quoted unless it is plain, so that it cannot add a line or a trailer."""
    if re.fullmatch(r"[\w.+/-]+", rule_id):
        return rule_id
    return json.dumps(rule_id)
