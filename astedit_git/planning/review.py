"""Narrows a plan to the rewrites that someone accepts."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from ..plans.plan import Located, Plan
from ..text.edits import Edit
from ..text.source import Source
from .survey import Survey


class Question(NamedTuple):
    """One rewrite to accept or decline, with the file before it."""

    located: Located
    before: bytes
    edits: tuple[Edit, ...]

    @property
    def after(self) -> bytes:
        """The file after this rewrite alone. It is built only for a question that is shown."""
        return Source(self.before).edited(self.edits)


Chooser = Callable[[Question], bool]


def review(survey: Survey, plan: Plan, accepts: Chooser) -> Plan:
    """Declining a match can bring up one that it would have replaced, so this goes on until none is new."""
    files = {sides.candidate.path: sides for sides in survey.files}
    asked = set()
    declined: dict[bool, dict[str, list[tuple[str, int, int]]]] = {False: {}, True: {}}
    while True:
        refused = False
        for located in plan.with_status("rewritten"):
            path, match, unstaged = located
            key = (match.rule, match.start, match.end)
            if (path, unstaged, key) in asked:
                continue
            asked.add((path, unstaged, key))
            sides = files[path]
            before = (sides.worktree if unstaged else sides.index) or b""
            edits = (sides.worktree_outcome if unstaged else sides.index_outcome).edits
            at = min(bisect_right(edits, match.start, key=lambda edit: edit.end), len(edits) - 1)
            if not accepts(Question(located, before, edits[at : at + 1])):
                declined[unstaged].setdefault(path, []).append(key)
                refused = True
        if not refused:
            return plan
        plan = survey.plan(plan.recipe._replace(declined=declined[False], declined_in_worktree=declined[True]))
