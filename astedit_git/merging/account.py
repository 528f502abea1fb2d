"""What the strategy did in one merge or pick, for its report."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ..errors import AsteditError
from ..git.commits import Commit
from ..planning.rewriting import Rewritten
from ..plans.plan import Located, Skipped
from ..rewrite.results import Status
from ..skips import Skip

_PROBLEMS = (Status.HELD, Status.UNSEARCHED)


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
    left_alone: list[str] = field(default_factory=list)
    #: Single matches that were left alone, since they seem to be the rewrite's result already.
    taken_for_new: list[Located] = field(default_factory=list)
    #: By rule, the files that it would change. It rewrote nothing in its own commit, and so was not replayed.
    idle: dict[str, list[str]] = field(default_factory=dict)
    #: The files that have more problems than their base.
    newly_troubled: list[str] = field(default_factory=list)
    #: It is the picked commit, and was made again from its rules.
    is_anew: bool = False

    @property
    def needs_a_look(self) -> bool:
        return bool(self.escaped or self.left_alone or self.taken_for_new or self.newly_troubled)

    def add(self, file: Rewritten, base: Rewritten | None = None) -> None:
        """Account for one file of the side."""
        if _troubles(file) > _troubles(base):
            self.newly_troubled.append(file.path)
        if file.is_changed:
            self.files[file.path] = sum(match.status is Status.REWRITTEN for match in file.matches)
        if file.outcome.skipped and not file.outcome.ruled_out:
            self.skipped.append(Skipped(file.path, file.outcome.skipped))
        if file.why_unformatted:
            self.unformatted.append(file.path)
        for match in file.matches:
            if match.status in _PROBLEMS:
                self.problems.append(Located(file.path, match._replace(region=match.moved or match.region)))

    def without(self, paths: Collection[str]) -> "Replayed":
        """The account without some files, which were merged from their originals after all."""
        return replace(
            self,
            files={path: count for path, count in self.files.items() if path not in paths},
            problems=[located for located in self.problems if located.path not in paths],
            newly_troubled=[path for path in self.newly_troubled if path not in paths],
            escaped=[located for located in self.escaped if located.path not in paths],
        )


def _troubles(file: Rewritten | None) -> int:
    if file is None:
        return 0
    is_skipped = file.outcome.skipped not in (None, Skip.GENERATED) and not file.outcome.ruled_out
    return is_skipped + sum(match.status in _PROBLEMS for match in file.matches)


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
    notes: list[str] = field(default_factory=list)
    is_strict: bool = False

    @property
    def stops_for_a_look(self) -> bool:
        needs_a_look = self.originals or any(replayed.needs_a_look for replayed in self.replayed)
        return self.is_strict and bool(needs_a_look)

    @property
    def stops(self) -> bool:
        return self.has_conflicts or self.failure is not None or self.stops_for_a_look
