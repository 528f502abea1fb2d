"""Finds the recorded rewrites of a history that count: those that their commits hold, and that still stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from ..errors import DamagedError, NewerFormatError, RuleError
from ..git import commits, index
from ..git.commits import Commit
from ..planning.context import Context
from ..plans import record
from ..plans.record import Record
from .account import Ignored
from .evidence import Sign, Witness, majority
from .memory import Memory
from .owning import identities_in, identities_of
from .rewrites import FileSites, Rewrite, examine

#: Where all of a rewrite's places have been edited since, this many commits are searched for one that shows them.
_MOST_COMMITS_BACK = 50


class Claim(NamedTuple):
    """A commit whose message has records. They have not been checked."""

    commit: Commit
    records: list[Record]


class Lineage:
    """Answers questions about rewrites and commits. What does not count is added to `ignored`."""

    def __init__(self, context: Context, ignored: list[Ignored], *, formatter: bool = False) -> None:
        self._formatter = formatter
        self._context = context
        self._repository = context.repository
        self._ignored = ignored
        self._signs: dict[tuple[str, int, str], dict[str, Sign]] = {}
        self.is_ancestor = cache(partial(commits.is_ancestor, context.repository))

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self._context.store.folder)

    def claims(self, tip: str, without: Sequence[str]) -> list[Claim]:
        """The commits with records that `tip` has and none of `without` does, parents first."""
        found = []
        for commit in commits.mentioning(self._repository, record.MARK, tip, without):
            try:
                records = record.find_all(commit.message)
            except DamagedError as error:
                self._ignored.append(Ignored(commit, error.message))
                continue
            except NewerFormatError as error:
                raise NewerFormatError(f"{commit.id[:12]}: {error.message}", error.hint) from None
            # A merge may quote the message of a commit that it brings in.
            if records and len(commit.parents) == 1:
                found.append(Claim(commit, records))
        return found

    def rewrites(self, claims: Sequence[Claim], tip: str, fork: str) -> list[Rewrite]:
        """The rewrites of these commits that stand at `tip` and are new since `fork`, oldest first."""
        # Whether a rewrite was reverted depends on those after it, so the newest is judged first.
        standing: list[Rewrite] = []
        for claim in reversed(claims):
            kept = [self._unless_reverted(rewrite, standing, tip) for rewrite in self._examined(claim)]
            standing[:0] = [rewrite for rewrite in kept if rewrite.rules]
        new = [self._unless_at_fork(rewrite, standing[:number], fork) for number, rewrite in enumerate(standing)]
        return [rewrite for rewrite in new if rewrite.rules]

    def signs_at(self, rewrite: Rewrite, commit: str) -> dict[str, Sign]:
        """By rule, what most of a rewrite's sites show in another commit."""
        key = (rewrite.commit.id, rewrite.findings.number, commit)
        if key not in self._signs:
            self._signs[key] = self._count_signs(rewrite, commit)
        return self._signs[key]

    def taken_at(self, rewrite: Rewrite, commit: str) -> set[str]:
        """The rules whose result most of a rewrite's sites show in another commit."""
        return {rule for rule, sign in self.signs_at(rewrite, commit).items() if sign is Sign.TAKEN}

    def _examined(self, claim: Claim) -> list[Rewrite]:
        commit, records = claim
        findings = self._memory.get(commit.id)
        if findings is None:
            try:
                findings = examine(self._context, self._repository, commit, records, formatter=self._formatter)
            except (DamagedError, RuleError) as error:
                self._ignored.append(Ignored(commit, error.message))
                return []
            # With another formatter, or with one at all, a rule that is absent now could be found.
            if not any(found.absent and records[found.number].recipe.formatted for found in findings):
                self._memory.put(commit.id, findings)
        for found in findings:
            # Beside rules that count, one with nothing to rewrite is named only where it would change something.
            unproved = found.absent if found.rules else [*found.absent, *found.idle]
            if unproved:
                self._ignored.append(Ignored(commit, "the commit holds no such rewrite", tuple(unproved)))
        return [Rewrite(commit, records[found.number], found, frozenset(found.rules)) for found in findings]

    def _unless_reverted(self, rewrite: Rewrite, later: Sequence[Rewrite], tip: str) -> Rewrite:
        """The rewrite without the rules that were taken back by hand.

        A rule's sites are read at the tip, unless a later rewrite has changed what they show. Then they are read just
        before that one, since replaying both gives what the side has.
        """
        # To run other rules once too often does no harm, so for them it is enough that their result is there.
        if not rewrite.findings.rewrites_itself and rewrite.rules <= self.taken_at(rewrite, tip):
            return rewrite
        read_at: dict[str, str] = {}
        for other in later:
            if len(read_at) < len(rewrite.rules) and self._builds_on(other, rewrite):
                for rule in self._turned_by(other, rewrite):
                    read_at.setdefault(rule, other.parent)
        reverted = {
            rule for rule in rewrite.rules if self._last_sign(rewrite, rule, read_at.get(rule, tip)) is Sign.LEFT
        }
        if reverted:
            self._ignored.append(Ignored(rewrite.commit, "it was reverted", tuple(sorted(reverted))))
        return replace(rewrite, rules=rewrite.rules - reverted)

    def _unless_at_fork(self, rewrite: Rewrite, earlier: Sequence[Rewrite], fork: str) -> Rewrite:
        """The rewrite without the rules that both sides have from before the fork, as when one is landed again.

        The fork also shows the result of a second swap. But there an earlier rewrite has taken that result away.
        """
        if not rewrite.findings.rewrites_itself:
            return rewrite
        old = self.taken_at(rewrite, fork)
        for other in earlier:
            if old and self._builds_on(rewrite, other):
                old -= self._turned_by(other, rewrite)
        if old:
            before_the_fork = Lineage(self._context, ignored=[]).claims(fork, without=[])
            recorded = identities_of(recorded for claim in before_the_fork for recorded in claim.records)
            old = {
                rule
                for (_, rule), identity in identities_in(rewrite.record).items()
                if rule in old and identity in recorded
            }
        if old:
            self._ignored.append(
                Ignored(rewrite.commit, "both sides have it from before they forked", tuple(sorted(old)))
            )
        return replace(rewrite, rules=rewrite.rules - old)

    def _builds_on(self, later: Rewrite, earlier: Rewrite) -> bool:
        shares_a_file = any(file.path in later.findings.files for file in earlier.findings.files.values())
        return shares_a_file and self.is_ancestor(earlier.commit.id, later.commit.id)

    def _turned_by(self, other: Rewrite, rewrite: Rewrite) -> set[str]:
        """The rules of a rewrite whose sites show something else after another rewrite than before it."""
        before = self.signs_at(rewrite, other.parent)
        after = self.signs_at(rewrite, other.commit.id)
        return {rule for rule in rewrite.rules if before[rule] is not after[rule]}

    def _last_sign(self, rewrite: Rewrite, rule: str, commit: str) -> Sign:
        """What a rule's sites show in a commit, or else in the latest before it in which they show anything."""
        sign = self.signs_at(rewrite, commit)[rule]
        if sign is not Sign.UNKNOWN:
            return sign
        paths = {file.path for file in rewrite.findings.files.values()}
        earlier = commits.touching(self._repository, paths, rewrite.commit.id, commit, _MOST_COMMITS_BACK)
        signs = (self.signs_at(rewrite, one)[rule] for one in earlier)
        return next((sign for sign in signs if sign is not Sign.UNKNOWN), Sign.TAKEN)

    def _count_signs(self, rewrite: Rewrite, commit: str) -> dict[str, Sign]:
        changes = index.between(self._repository, rewrite.commit.id, commit, renames=True)
        new_names = index.new_names(changes)
        signs: dict[str, Counter[Sign]] = defaultdict(Counter)
        edited: list[tuple[FileSites, str]] = []
        for file in rewrite.findings.files.values():
            change = changes.get(new_names.get(file.path, file.path))
            if change is None or (change.new and change.new.blob == file.after):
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
