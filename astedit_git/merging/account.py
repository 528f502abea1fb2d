"""What the strategy did in one merge or pick, for its report."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ..errors import AsteditError
from ..git.commits import Commit
from ..planning.rewriting import Rewritten
from ..plans.plan import Located, Skipped
from ..rewrite.results import Status


@dataclass(frozen=True, slots=True)
class Replayed:
    """One rewrite, and what it did to the side that lacked it."""

    commit: Commit
    rules: tuple[str, ...]
    #: By path, the number of replacements.
    files: dict[str, int] = field(default_factory=dict)
    #: Held matches, and places that could not be searched.
    problems: list[Located] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unformatted: list[str] = field(default_factory=list)
    #: Code that the rewrite changes in the base, and that the side has edited so that no rule matches it.
    escaped: list[Located] = field(default_factory=list)
    #: Files that were left alone, since the side has made the same change without a record.
    had: list[str] = field(default_factory=list)
    #: It is the picked commit, and was made again from its rules.
    is_anew: bool = False

    def add(self, file: Rewritten) -> None:
        """Account for one file of the side."""
        if file.is_changed:
            self.files[file.path] = sum(match.status is Status.REWRITTEN for match in file.matches)
        if file.outcome.skipped and not file.outcome.ruled_out:
            self.skipped.append(Skipped(file.path, file.outcome.skipped))
        if file.is_unformatted:
            self.unformatted.append(file.path)
        for match in file.matches:
            if match.status in (Status.HELD, Status.UNSEARCHED):
                self.problems.append(Located(file.path, match._replace(region=match.moved or match.region)))

    def without(self, paths: Collection[str]) -> "Replayed":
        """The account without some files, which were merged from their originals after all."""
        return replace(
            self,
            files={path: count for path, count in self.files.items() if path not in paths},
            problems=[located for located in self.problems if located.path not in paths],
            escaped=[located for located in self.escaped if located.path not in paths],
        )


@dataclass(frozen=True, slots=True)
class Ignored:
    """A record, or some of its rules, that was not replayed."""

    commit: Commit
    why: str
    rules: tuple[str, ...] = ()


@dataclass(slots=True)
class Account:
    """All that there is to say of one merge."""

    replayed: list[Replayed] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)
    #: By path, why a file was merged from its originals.
    originals: dict[str, str] = field(default_factory=dict)
    #: What kept the rewrites from being replayed. The merge is then git's own, and stops.
    failure: AsteditError | None = None
    #: What git said of the merge.
    messages: tuple[str, ...] = ()
    has_conflicts: bool = False

    @property
    def stops(self) -> bool:
        return self.has_conflicts or self.failure is not None
