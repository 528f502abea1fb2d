"""Which rules the user asked for, before any file is read."""

from collections.abc import Sequence
from typing import NamedTuple


class Rules(NamedTuple):
    """Which rules to run. With no source named, the repository's own rules run and repeat."""

    #: Pairs of pattern and rewrite; a rewrite of None only reports.
    ops: Sequence[tuple[str, str | None]] = ()
    language: str | None = None
    files: Sequence[str] = ()
    packs: Sequence[str] = ()
    #: The text of a rule file.
    yaml: str | None = None
    only: Sequence[str] = ()
    repeat: bool = False
    allow: Sequence[str] = ()
    #: Import statements that say what the names in the patterns of `ops` mean. With None, they match as spelt.
    given: Sequence[str] | None = None
    #: Import statements that say what the names in their rewrites mean.
    imports: Sequence[str] = ()
    #: A commit whose recorded rules are the source.
    commit: str | None = None
    #: Whether the formatters of git's configuration run on what the rules change.
    formatter: bool = True
    #: The ids of rules to leave out.
    skip: Sequence[str] = ()

    @property
    def standing(self) -> bool:
        """Whether no source is named, so that the repository's own rules are meant."""
        return not (self.ops or self.files or self.packs or self.yaml is not None or self.commit is not None)
