"""Matches as ast-grep itself treats them, without our suppressions, repairs and holds. Rule tests compare with them."""

from collections.abc import Sequence

from ..rules.model import Variable
from ..text.edits import Edit, splice
from .match.hits import find_hits
from .match.matcher import Matcher
from .names.file import File
from .names.fitting import fitted
from .results import PlainMatch
from .values import Values, prepare


def plain_matches(file: File, matchers: Sequence[Matcher]) -> list[PlainMatch]:
    hits = find_hits(file.tree, [fitted(matcher, file) for matcher in matchers])
    return [PlainMatch(hit.node.text, _unrepaired(Values(hit))) for hit in hits]


def _unrepaired(values: Values) -> tuple[str, ...]:
    """The whole text with this match fixed, both with and without a final `;` that the pattern does not mention."""
    if values.hit.rule.fix is None:
        return ()
    site = prepare(values).site
    parts = (values.text(part.name) or "" if isinstance(part, Variable) else part for part in site.template)
    result = "".join(parts)
    tails = dict.fromkeys((site.tail, ""))
    return tuple(splice(values.hit.tree.text, [Edit(*site.reach, result + tail)]) for tail in tails)
