"""Narrows a plan to the rewrites that someone accepts."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..plans.plan import Located
from ..rewrite.results import Status
from ..text.edits import Edit
from ..text.source import Source
from .planner import Planner
from .sides import Sides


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


def review(planner: Planner, accepts: Chooser) -> None:
    """Ask about each rewrite once, and decline those that are not accepted.

    Declining a match can bring up one that it would have replaced, so this goes on until none is new. With
    `f($X)` to `g()`, declining the outer call of `f(f(1))` raises the question of the inner one.
    """
    asked = set()
    while True:
        declined = []
        for question in _questions(planner):
            located = question.located
            identity = (located.path, located.unstaged, located.match.key)
            if identity in asked:
                continue
            asked.add(identity)
            if not accepts(question):
                declined.append(located)
        if not declined:
            return
        planner.decline(declined)


def _questions(planner: Planner) -> Iterator[Question]:
    for sides in planner.files_to_review:
        for located in sides.matches:
            if located.match.status is Status.REWRITTEN:
                yield _question(sides, located)


def _question(sides: Sides, located: Located) -> Question:
    """The question about a match, which shows the first edit that ends after its start, or else the last edit."""
    side = sides.worktree if located.unstaged else sides.index
    assert side is not None
    edits = side.outcome.edits
    position = bisect_right(edits, located.match.start, key=lambda edit: edit.end)
    position = min(position, len(edits) - 1)
    return Question(located, side.before, edits[position : position + 1])
