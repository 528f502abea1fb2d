"""Applies a recipe to the bytes of one file.

Every file that is written, staged or compared comes from `rewrite_file`: in a preview, the hook, a commit for each
rule, a rule test, `verify` and the merge strategy. The formatter runs there too, so all of them agree.
"""

from typing import TYPE_CHECKING, NamedTuple

from ..formatting.settings import covering
from ..plans.recipe import LineRanges, Recipe
from ..rewrite.results import EVERY_MATCH, Match, MatchFilter, Outcome
from ..rewrite.rewriter import Rewriter, Target
from ..rules.ruleset import RuleSet
from ..text.source import Source

if TYPE_CHECKING:
    from ..formatting.processes import Formatters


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

    def without_formatting(self) -> "BuiltRecipe":
        return BuiltRecipe(self.recipe._replace(formatted=()), self.rules)

    def formats(self, target: Target) -> bool:
        return covering(target.language, self.recipe.formatted) is not None


class Job(NamedTuple):
    """One version of one file, to be rewritten."""

    path: str
    target: Target
    data: bytes
    wanted: MatchFilter = EVERY_MATCH
    #: What the rules make of exactly these bytes and matches, if a worker or the cache has already said so.
    outcome: Outcome | None = None
    #: Lines that the formatter may change, although the rules do not. It has changed them on the file's other side.
    also_touched: LineRanges = ()


class Rewritten(NamedTuple):
    """One version of one file, before and after its rewrite."""

    path: str
    before: bytes
    after: bytes
    #: Its edits are those of the rules, without any formatting.
    outcome: Outcome
    #: A formatter had its say on it, even if that changed nothing or took the rewrite back.
    is_formatted: bool = False
    #: Why its language's formatter could not be used on it; empty if there is none, or if it could.
    why_unformatted: str = ""

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.outcome.matches

    @property
    def is_changed(self) -> bool:
        return self.after != self.before


def rewrite_file(built: BuiltRecipe, job: Job, formatters: "Formatters | None" = None) -> Rewritten:
    """The bytes that a recipe makes of a file, with its matches. `Scanner.rewrite` does this for many files.

    `formatters` are needed if the file changes, and the recipe formats its language.
    """
    outcome = job.outcome
    if outcome is None:
        outcome = built.rewriter.rewrite(job.data, job.target, job.wanted)
    if not outcome.edits:
        return Rewritten(job.path, before=job.data, after=job.data, outcome=outcome)
    rewritten = Rewritten(job.path, before=job.data, after=Source(job.data).edited(outcome.edits), outcome=outcome)
    if not built.formats(job.target):
        return rewritten
    assert formatters is not None
    return _formatted(rewritten, job, formatters)


def _formatted(file: Rewritten, job: Job, formatters: "Formatters") -> Rewritten:
    # An idle hook formats nothing.
    from ..formatting.layout import Layout, Unformatted
    from ..formatting.places import matches_after_formatting

    try:
        formatted = Layout(formatters, file.path, job.target, file.before, file.after).formatted(job.also_touched)
    except Unformatted as reason:
        return file._replace(why_unformatted=str(reason))
    file = file._replace(is_formatted=True)
    if formatted == file.after:
        return file
    matches = matches_after_formatting(file.before, formatted, file.outcome)
    more = file.outcome.more and formatted != file.before
    return file._replace(after=formatted, outcome=file.outcome._replace(matches=matches, more=more))
