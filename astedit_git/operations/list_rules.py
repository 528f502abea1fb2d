"""Lists the rules that a run would have."""

from ..config.wanted import Rules
from ..git.repository import Repository
from ..planning.sources import load_whole
from ..rules.model import Rule


def list_rules(repository: Repository, wanted: Rules) -> tuple[tuple[Rule, ...], list[str]]:
    """The rules that would run or are switched off, and notes on those that were passed over."""
    loaded = load_whole(repository, wanted)
    return loaded.rules.defined, list(loaded.notes)
