"""Checks what rules say of one another in `overrides`."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from ..errors import suggest
from .fields import Place
from .model import Rule


def notes_on_overrides(rules: Sequence[Rule]) -> list[str]:
    """A note on each id that no rule has. Rules that override one another are an error, since neither could win."""
    overriding = [rule for rule in rules if rule.overrides]
    try:
        TopologicalSorter({rule.id: rule.overrides for rule in overriding}).prepare()
    except CycleError as error:
        _, cycle = error.args
        rule = next(rule for rule in overriding if rule.id == cycle[0])
        problem = f"the rules override one another: {', '.join(cycle)}"
        raise (
            Place(rule.origin).in_rule(rule.id).error(problem, "list only the general rule in the specific one")
        ) from None
    ids = {rule.id for rule in rules}
    notes = []
    for rule in overriding:
        for name in sorted(set(rule.overrides) - ids):
            hint = suggest(name, ids, "it has no effect")
            notes.append(f"{rule.origin}: rule '{rule.id}' overrides '{name}', which no rule here is called; {hint}")
    return notes
