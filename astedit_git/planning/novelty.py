"""Tells the matches that a change has brought from those that were there before, for `--new`.

Matches are counted by rule and tokens over all the changed files. If there are no more of one kind than before, none
of them is new, wherever they have moved. If there are more, the old ones are those that still stand where they stood,
then those in the same file, then any.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..git import index
from ..git.index import Entry
from ..git.worktree import Unreadable, Worktree
from ..plans.recipe import Declined, Selection
from ..rewrite.results import Match, MatchKey
from ..rewrite.rewriter import Target
from ..text.alignment import Alignment
from ..text.tokens import Tokens
from .context import Context
from .listing import Listing
from .request import Request
from .rewriting import Job
from .scanner import Scanner
from .targets import Targets

#: Formatters add it when they wrap a list.
_LAST_COMMA = re.compile(r",(?=\s*[)\]}])")
#: A match's rule and its tokens.
_Kind = tuple[str, tuple[str, ...]]


class _Searched(NamedTuple):
    """One version of a file, with the kind of each of its matches."""

    data: bytes
    kinds: dict[MatchKey, _Kind]


def with_old_declined(context: Context, request: Request, listing: Listing) -> Selection:
    """The request's selection, in which every match that one of its earlier commits has is declined."""
    search = _Search(context, request)
    selection = request.selection
    in_index: dict[str, set[MatchKey]] = defaultdict(set)
    in_worktree: dict[str, set[MatchKey]] = defaultdict(set)
    edited = {} if selection.staged else search.unstaged(listing)
    for commit in request.old_in:
        changes = index.staged(context.repository, commit, renames=True)
        before = search.old_sides(changes)
        staged = search.blobs({path: change.new for path, change in changes.items()})
        # A file with only unstaged edits is in the index as it is in that commit.
        unchanged = search.blobs(search.entries(edited.keys() - changes.keys()))
        before |= unchanged
        staged |= unchanged
        for path, keys in _old_matches(before, staged).items():
            in_index[path] |= keys
        if edited:
            for path, keys in _old_matches(before, staged | edited).items():
                in_worktree[path] |= keys

    listed = {candidate.path for candidate in listing.candidates}
    if selection.worktree_only:
        return selection._replace(declined_in_worktree=_declined(in_worktree if edited else in_index, listed))
    return selection._replace(
        declined=_declined(in_index, listed), declined_in_worktree=_declined(in_worktree, listed & edited.keys())
    )


def _declined(old: Mapping[str, set[MatchKey]], paths: set[str]) -> Declined:
    return {path: sorted(keys) for path, keys in old.items() if keys and path in paths}


def _old_matches(before: Mapping[str, _Searched], now: Mapping[str, _Searched]) -> dict[str, set[MatchKey]]:
    """By path, the present matches that stand for earlier ones."""
    old: dict[str, set[MatchKey]] = {path: set() for path in now}
    elsewhere: Counter[_Kind] = Counter()
    for path, earlier in before.items():
        spare = Counter(earlier.kinds.values())
        if path in now:
            _claim(_in_their_places(earlier, now[path]), now[path], spare, old[path])
            _claim(now[path].kinds, now[path], spare, old[path])
        elsewhere += spare
    for path, file in now.items():
        _claim(file.kinds, file, elsewhere, old[path])
    return old


def _claim(keys: Iterable[MatchKey], file: _Searched, spare: Counter[_Kind], old: set[MatchKey]) -> None:
    """Take each of these matches for an old one, for as long as one of its kind is spare."""
    for key in keys:
        if key not in old and spare[file.kinds[key]] > 0:
            spare[file.kinds[key]] -= 1
            old.add(key)


def _in_their_places(earlier: _Searched, now: _Searched) -> list[MatchKey]:
    if not earlier.kinds or not now.kinds:
        return []
    alignment = Alignment(earlier.data, now.data)
    places = {(key.rule, *alignment.span(key.start, key.end)) for key in earlier.kinds}
    return [key for key in now.kinds if key in places]


class _Search:
    """Searches versions of files with a request's rules, whether or not the files are in its scope."""

    def __init__(self, context: Context, request: Request) -> None:
        self._repository = context.repository
        self._built = request.built
        self._scanner = Scanner(context, request.built, search=True)
        self._targets = Targets(context.repository, request.built, in_worktree=False, earlier=request.old_in)

    def entries(self, paths: set[str]) -> dict[str, Entry | None]:
        if not paths:
            return {}
        return {
            path: entry
            for path, entry in index.entries(self._repository, index.narrowing(paths)).items()
            if path in paths
        }

    def blobs(self, entries: Mapping[str, Entry | None]) -> dict[str, _Searched]:
        regular = {path: entry for path, entry in entries.items() if entry and entry.is_regular_file}
        targets = self._targets.of(regular)
        contents = self._repository.read_objects(regular[path].blob for path in targets)
        return self._searched(targets, {path: contents[regular[path].blob] for path in targets})

    def old_sides(self, changes: Mapping[str, index.Difference]) -> dict[str, _Searched]:
        """The earlier versions, by their present names. A file may have moved with its rules, or out of them."""
        searched = self.blobs({path: change.old for path, change in changes.items()})
        moved_out = {old: new for old, new in index.new_names(changes).items() if new not in searched}
        by_old_names = self.blobs({old: changes[new].old for old, new in moved_out.items()})
        return searched | {moved_out[old]: file for old, file in by_old_names.items()}

    def unstaged(self, listing: Listing) -> dict[str, _Searched]:
        """The worktree's version of each file that may have unstaged edits, or is untracked and in scope."""
        untracked = [candidate.path for candidate in listing.candidates if candidate.entry is None]
        paths = sorted({*index.maybe_modified(self._repository, ()), *untracked})
        worktree = Worktree(self._repository.root)
        targets = Targets(self._repository, self._built, in_worktree=True).of(dict.fromkeys(paths))
        contents = dict.fromkeys(targets, b"")
        for path in targets:
            with suppress(Unreadable):
                contents[path] = worktree.read(path) or b""
        return self._searched(targets, contents)

    def _searched(self, targets: Mapping[str, Target], contents: Mapping[str, bytes]) -> dict[str, _Searched]:
        jobs = [Job(path, target, contents[path]) for path, target in targets.items()]
        outcomes = self._scanner.outcomes(jobs)
        return {
            job.path: _Searched(job.data, {match.key: _kind_of(match) for match in outcome.matches})
            for job, outcome in zip(jobs, outcomes, strict=True)
        }


def _kind_of(match: Match) -> _Kind:
    return match.rule, tuple(Tokens(_LAST_COMMA.sub("", match.bare_text or match.text)).words)
