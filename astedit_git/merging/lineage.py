"""Finds the recorded rewrites of a history that count: those that their commits hold, and that still stand."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

from ..errors import DamagedError, NewerFormatError, RuleError
from ..git import commits, index
from ..git.commits import Commit
from ..git.repository import Repository
from ..planning.context import Context
from ..plans import record
from ..plans.record import Record
from .account import Ignored
from .evidence import Sign, Witness, majority
from .memory import Memory
from .rewrites import FileSites, Rewrite, examine

_REVERT_MARK = "This reverts commit"
#: `git revert --reference` names a commit by at least this much of its id.
_SHORTEST_ID = 7


def marked_commits(repository: Repository, tip: str, without: Sequence[str]) -> list[Commit]:
    """The commits of a stretch that have a record or are reverts, parents first; none if there is no record."""
    marked = commits.mentioning(repository, [record.MARK, _REVERT_MARK], tip, without)
    # A merge may quote the message of a commit that it brings in.
    marked = [commit for commit in marked if len(commit.parents) == 1]
    if any(record.MARK in commit.message for commit in marked):
        return marked
    return []


class Lineage:
    """Answers questions about rewrites and commits. `ignored` gathers what does not count."""

    def __init__(self, context: Context, repository: Repository) -> None:
        self._context = context
        self._repository = repository
        self._signs: dict[tuple[str, int, str], dict[str, Sign]] = {}
        self._is_ancestor = cache(partial(commits.is_ancestor, repository))
        self.ignored: list[Ignored] = []

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self._context.store.folder)

    def quietly(self) -> "Lineage":
        """A lineage for rewrites that would not be replayed in any case, so that none is reported as ignored."""
        return Lineage(self._context, self._repository)

    def rewrites_in(self, marked: Sequence[Commit], tip: str, paths: Collection[str]) -> list[Rewrite]:
        """The rewrites among the marked commits that stand at `tip` and may cover any of the paths, oldest first."""
        # Whether a rewrite was reverted depends on those after it, so the newest is judged first.
        standing: list[Rewrite] = []
        for position in reversed(range(len(marked))):
            later = list(standing)
            held = self._held_by(marked[position], paths)
            kept = [self._unless_reverted(rewrite, marked[position + 1 :], later, tip) for rewrite in held]
            standing[:0] = [rewrite for rewrite in kept if rewrite.rules]
        return standing

    def is_ancestor(self, earlier: Rewrite, later: Rewrite) -> bool:
        return self._is_ancestor(earlier.commit.id, later.commit.id)

    def signs_at(self, rewrite: Rewrite, commit: str) -> dict[str, Sign]:
        """By rule, what most of a rewrite's sites show in another commit."""
        key = (rewrite.commit.id, rewrite.findings.number, commit)
        if key not in self._signs:
            self._signs[key] = self._count_signs(rewrite, commit)
        return self._signs[key]

    # Whether a commit holds its record

    def _held_by(self, commit: Commit, paths: Collection[str]) -> list[Rewrite]:
        try:
            records = record.find_all(commit.message)
            if not any(_may_cover(recorded, paths) for recorded in records):
                return []
            findings = self._memory.get(commit.id)
            if findings is None:
                findings = examine(self._context, self._repository, commit, records)
                self._memory.put(commit.id, findings)
        except (DamagedError, RuleError) as error:
            self.ignored.append(Ignored(commit, error.message))
            return []
        except NewerFormatError as error:
            raise NewerFormatError(f"{commit.id[:12]}: {error.message}", error.hint) from None
        for found in findings:
            if found.absent:
                self.ignored.append(Ignored(commit, "the commit holds no such rewrite", tuple(found.absent)))
        return [Rewrite(commit, records[found.number], found, frozenset(found.rules)) for found in findings]

    # Whether it still stands

    def _unless_reverted(
        self, rewrite: Rewrite, marked: Sequence[Commit], later: Sequence[Rewrite], tip: str
    ) -> Rewrite:
        """The rewrite without the rules that were taken back by hand.

        Its sites are looked at after each revert that names it, before each later rewrite of the same files, and at
        the tip. Once a later rewrite has changed what they show, they can say no more: replaying both gives the same.
        """
        undecided = set(rewrite.rules)
        reverted: set[str] = set()

        def look_at(commit: str) -> dict[str, Sign]:
            signs = self.signs_at(rewrite, commit)
            reverted.difference_update(rule for rule in undecided if signs[rule] is Sign.TAKEN)
            reverted.update(rule for rule in undecided if signs[rule] is Sign.LEFT)
            return signs

        overlapping = {other.commit.id for other in later if _share_a_file(rewrite, other)}
        for commit in marked:
            is_of_interest = commit.id in overlapping or _is_revert_of(commit, rewrite.commit)
            if not undecided or not is_of_interest or not self._is_ancestor(rewrite.commit.id, commit.id):
                continue
            if commit.id in overlapping:
                before = look_at(commit.parents[0])
                after = self.signs_at(rewrite, commit.id)
                undecided -= {rule for rule in undecided if before[rule] is not after[rule]}
            else:
                look_at(commit.id)
        if undecided:
            look_at(tip)
        if reverted:
            self.ignored.append(Ignored(rewrite.commit, "it was reverted", tuple(sorted(reverted))))
        return replace(rewrite, rules=rewrite.rules - reverted)

    def _count_signs(self, rewrite: Rewrite, commit: str) -> dict[str, Sign]:
        changes = index.between(self._repository, rewrite.commit.id, commit)
        signs: dict[str, Counter[Sign]] = defaultdict(Counter)
        edited: list[tuple[FileSites, str]] = []
        for file in rewrite.findings.files.values():
            change = changes.get(file.path)
            if change is None:
                _add(signs, file, Sign.TAKEN)
            elif change.new and change.new.blob == file.before:
                _add(signs, file, Sign.LEFT)
            elif change.new and change.new.is_regular_file:
                edited.append((file, change.new.blob))

        # An edited file has to be compared word by word, so only as many are read as could change the majority.
        unread = Counter(site.key.rule for file, _ in edited for site in file.taken)
        for file, blob in edited:
            rules = {site.key.rule for site in file.taken}
            if any(abs(signs[rule][Sign.TAKEN] - signs[rule][Sign.LEFT]) <= unread[rule] for rule in rules):
                contents = self._repository.read_objects([file.before, file.after, blob])
                witness = Witness(contents[file.before], contents[file.after], contents[blob])
                for site in file.taken:
                    signs[site.key.rule][witness.sign(site)] += 1
                    unread[site.key.rule] -= 1
        return {rule: majority(signs[rule]) for rule in rewrite.findings.rules}


def _add(signs: dict[str, Counter[Sign]], file: FileSites, sign: Sign) -> None:
    for site in file.taken:
        signs[site.key.rule][sign] += 1


def _may_cover(recorded: Record, paths: Collection[str]) -> bool:
    chosen = recorded.selection.paths
    return chosen is None or any(path in paths for path in chosen)


def _share_a_file(earlier: Rewrite, later: Rewrite) -> bool:
    return any(file.path in later.findings.files for file in earlier.findings.files.values())


def _is_revert_of(commit: Commit, earlier: Commit) -> bool:
    """Whether a commit says that it reverts another, or that it reverts such a revert."""
    names_it = earlier.id[:_SHORTEST_ID] in commit.message or earlier.subject in commit.subject
    return names_it and _REVERT_MARK in commit.message
