"""Lets one run of a judge's program see the results of many files.

Nearly every result compiles. So a file's outcome is first worked out on the presumption that its result does. Where
that turns out to be wrong, the outcome is dropped and the file is rewritten again, with the judge at hand.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ..languages.catalog import load_language
from ..syntax.engine import ParserCrashed
from .results import Outcome


class Presumption(NamedTuple):
    """A text that is taken to compile."""

    language: str
    version: str | None
    text: str


class Tentative(NamedTuple):
    """An outcome that must not be used before its presumption, if it has one, has been put to `refuted`."""

    outcome: Outcome
    presumption: Presumption | None = None


def refuted(presumptions: Mapping[int, Presumption]) -> set[int]:
    """The keys of the presumptions that are wrong, or that could not be confirmed."""
    keys_by_judge = defaultdict(list)
    for key, presumption in presumptions.items():
        keys_by_judge[presumption.language, presumption.version].append(key)
    wrong: set[int] = set()
    for (language, version), keys in keys_by_judge.items():
        judge = load_language(language).judge(version)
        assert judge is not None, "only a language with a judge has presumptions"
        texts = [presumptions[key].text for key in keys]
        try:
            wrong.update(keys[position] for position in judge.refused(texts))
        except (ParserCrashed, OSError):
            wrong.update(keys)
    return wrong
