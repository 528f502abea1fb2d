"""Tells from the code where a version has a rewrite already, although no record of its history says so.

That matters only for rules that match their own result, as a swap does. Any others find nothing to do there.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from ..git import commits, index
from ..git.repository import Repository
from ..rewrite.results import Match, MatchKey, Outcome
from ..text.alignment import Alignment, changed_line_numbers
from ..text.edits import Span, merged, splice
from ..text.source import Source
from .call import Role
from .evidence import Sign, Witness, majority, sites_of
from .rewrites import FileSites, Rewrite
from .situation import Situation


class Having:
    """The evidence on one side's rewrite, for some files. They are known by their names in the rewrite's parent."""

    def __init__(
        self, repository: Repository, situation: Situation, rewrite: Rewrite, owner: Role, names: Collection[str]
    ) -> None:
        self._repository = repository
        self._situation = situation
        self._rewrite = rewrite
        self._tip = situation.tips.get(owner, rewrite.commit.id)
        self._names = names
        self._matters = rewrite.findings.rewrites_itself

    def rules_run(self, role: Role, name: str, texts: Sequence[bytes]) -> set[str]:
        """The rules that a history has run on a file by other means, as by `fix` without `--commit`.

        `texts` are the file's latest versions in that history and in the base.
        """
        if not self._matters:
            return set()
        situation = self._situation
        # A picked commit has what its parent has, even if it takes that back.
        since_the_fork = {situation.commits[Role.BASE], situation.commits[role]} - {situation.fork}
        gained = {rule for commit in since_the_fork for rule in situation.lineage.taken_at(self._rewrite, commit)}
        if gained:
            gained -= situation.lineage.taken_at(self._rewrite, situation.fork)
        # The run may have had a narrower scope.
        return {rule for rule in gained if not all(self._has_left(name, rule, text) for text in texts)}

    def changed_alike(self, name: str, data: bytes, outcome: Outcome) -> set[MatchKey]:
        """The matches in code that a version has changed just as the rewrite does, since the fork."""
        sites = self._rewrite.findings.files.get(name)
        if not self._matters or sites is None:
            return set()
        now = self._witness(sites, data)
        taken = [site for site in sites.taken if now.sign(site) is Sign.TAKEN]
        if taken and name in self._at_fork:
            at_fork = self._witness(sites, self._at_fork[name])
            taken = [site for site in taken if at_fork.sign(site) is not Sign.TAKEN]
        return _matches_within(map(now.place_of_taken, taken), outcome)

    def changed_as_the_base_is(self, base: bytes, in_base: Outcome, data: bytes, outcome: Outcome) -> set[MatchKey]:
        """The same for code that the base has and the rewrite's commit did not, such as that of an earlier pick."""
        if not self._matters or not in_base.edits:
            return set()
        witness = Witness(base, Source(base).edited(in_base.edits), data)
        taken = (site for site in sites_of(in_base) if witness.sign(site) is Sign.TAKEN)
        return _matches_within(map(witness.place_of_taken, taken), outcome)

    def written_after(self, name: str, data: bytes, outcome: Outcome, original: bytes) -> set[MatchKey]:
        """The matches in code that came from a commit after the rewrite, as a backport or an early fixup does.

        `original` is the version before any replay.
        """
        if not self._matters or not outcome.edits or name not in self._at_tip:
            return set()
        at_tip = self._at_tip[name]
        later = changed_line_numbers(self._at_commit.get(name, b""), at_tip)
        if not later:
            return set()
        original_lines = Source(original).text.split("\n")
        own = {original_lines[line - 1] for line in changed_line_numbers(self._at_fork.get(name, b""), original)}
        unlike_the_tip = changed_line_numbers(at_tip, data)
        source = Source(data)
        old_lines = source.text.split("\n")
        rewritten = f"\n{splice(source.text, outcome.edits)}\n"
        alignment = Alignment(data, at_tip)

        def is_from_later(match: Match) -> bool:
            lines = range(match.region.line, match.region.end_line + 1)
            at_the_tip = alignment.lines(lines[0], lines[-1])
            if at_the_tip is None or not unlike_the_tip.isdisjoint(lines):
                return False
            first, last = at_the_tip
            is_whole_there = last - first + 1 == len(lines)
            is_new = any(old_lines[line - 1] in own and line - lines.start + first in later for line in lines)
            # The tip may also have the code because it is the rewrite of other code, as in a test of symmetry.
            code = "\n".join(old_lines[line - 1] for line in lines)
            return is_whole_there and is_new and f"\n{code}\n" not in rewritten

        return {match.key for match in outcome.matches if is_from_later(match)}

    def _has_left(self, name: str, rule: str, data: bytes) -> bool:
        sites = self._rewrite.findings.files.get(name)
        if sites is None:
            return False
        signs = self._witness(sites, data).signs(site for site in sites.taken if site.key.rule == rule)
        return signs[Sign.LEFT] > 0 and majority(signs) is not Sign.TAKEN

    def _witness(self, sites: FileSites, data: bytes) -> Witness:
        return Witness(self._blobs[sites.before], self._blobs[sites.after], data)

    @cached_property
    def _blobs(self) -> dict[str, bytes]:
        files = [sites for name, sites in self._rewrite.findings.files.items() if name in self._names]
        return self._repository.read_objects(blob for sites in files for blob in (sites.before, sites.after))

    @cached_property
    def _at_fork(self) -> dict[str, bytes]:
        return self._files_in(self._situation.fork)

    @cached_property
    def _at_commit(self) -> dict[str, bytes]:
        return self._files_in(self._rewrite.commit.id)

    @cached_property
    def _at_tip(self) -> dict[str, bytes]:
        commit = self._rewrite.commit.id
        if self._tip == commit or not self._situation.lineage.is_ancestor(commit, self._tip):
            return {}
        return self._files_in(self._tip)

    def _files_in(self, commit: str) -> dict[str, bytes]:
        new_names = index.new_names(index.between(self._repository, self._rewrite.parent, commit, renames=True))
        paths = {name: new_names.get(name, name) for name in self._names}
        contents = commits.files_in(self._repository, commit, set(paths.values()))
        return {name: contents[path] for name, path in paths.items() if path in contents}


def _matches_within(spans: Iterable[Span], outcome: Outcome) -> set[MatchKey]:
    places = merged(spans)
    starts = [place.start for place in places]
    found = set()
    for match in outcome.matches:
        earlier = bisect_right(starts, match.start)
        if earlier and places[earlier - 1].covers(match.span):
            found.add(match.key)
    return found
