"""Applies a recipe to the bytes of one file.

Every file that is written, staged or compared comes from `rewrite_file`: in a preview, the hook, a commit for each
rule, a rule test and `verify`. So a step that is added there, after the edits, shapes all of them alike.
"""

from typing import NamedTuple

from ..plans.recipe import Recipe
from ..rewrite.results import EVERY_MATCH, Match, MatchFilter, Outcome
from ..rewrite.rewriter import Rewriter, Target
from ..rules.ruleset import RuleSet
from ..text.source import Source


class BuiltRecipe:
    """A recipe with its rules built, ready to run."""

    def __init__(self, recipe: Recipe, rules: RuleSet) -> None:
        self.recipe = recipe
        self.rules = rules
        self.rewriter = Rewriter(rules, recipe.repeat, recipe.allow)

    @classmethod
    def of(cls, recipe: Recipe, origin: str) -> "BuiltRecipe":
        """Build a stored recipe. Errors call it `origin`."""
        return cls(recipe, RuleSet.from_stored(recipe.rules, origin))

    def with_only(self, rule_id: str) -> "BuiltRecipe":
        rules = self.rules.only([rule_id])
        return BuiltRecipe(self.recipe._replace(rules=rules.to_stored()), rules)


class Job(NamedTuple):
    """One version of one file, to be rewritten."""

    path: str
    target: Target
    data: bytes
    wanted: MatchFilter = EVERY_MATCH
    #: What the rules make of exactly these bytes and matches, if a worker or the cache has already said so.
    outcome: Outcome | None = None


class Rewritten(NamedTuple):
    """One version of one file, before and after its rewrite."""

    path: str
    before: bytes
    after: bytes
    outcome: Outcome

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.outcome.matches

    @property
    def is_changed(self) -> bool:
        return bool(self.outcome.edits)


def rewrite_file(built: BuiltRecipe, job: Job) -> Rewritten:
    """The bytes that a recipe makes of a file, with its matches. `Scanner.rewrite` does this for many files."""
    outcome = job.outcome
    if outcome is None:
        outcome = built.rewriter.rewrite(job.data, job.target, job.wanted)
    after = job.data
    if outcome.edits:
        after = Source(job.data).edited(outcome.edits)
    return Rewritten(job.path, before=job.data, after=after, outcome=outcome)
