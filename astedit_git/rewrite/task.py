"""One file to rewrite, with all that stays the same from one attempt at it to the next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..languages.base import Home, Language
from ..rules.model import Rule
from ..text.source import Source
from .match.embedded import Host
from .match.matcher import Step
from .results import MatchFilter
from .routine.precedents import Learnt


class Task(NamedTuple):
    """A file, its rules and its settings."""

    source: Source
    language: Language
    #: The release of the language that the result has to compile with; None for its default.
    version: str | None
    home: Home
    host: Host
    steps: Sequence[Step]
    #: The steps with only the matchers that the prefilter lets through: for the source, and for any later text.
    likely_steps: Sequence[Step]
    likely_steps_for: Callable[[bytes], Sequence[Step]]
    wanted: MatchFilter
    #: Whether passes run until one changes nothing.
    repeat: bool
    allow: frozenset[str]
    #: What earlier files have taught about the rules' fixes. None if no shortcut is to be taken.
    lessons: Learnt | None
    #: Whether the caller will ask the judge about the result.
    may_presume: bool

    @property
    def rules(self) -> list[Rule]:
        return [matcher.rule for matcher in all_matchers(self.steps)]


def all_matchers(steps: Sequence[Step]) -> Step:
    return [matcher for step in steps for matcher in step]
